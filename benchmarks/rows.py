"""The rows of the table. Each is one measurement against another from the same run."""

import json
import shlex
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks import growth, web, workloads
from benchmarks.campaigns import CLUB, RULED, player_name
from benchmarks.inputs import Inputs
from benchmarks.workloads import Clock, apart, timed

Timing = Callable[[], float]

_BARE = (sys.executable, "-c", "import eventsourcing.sqlite, msgspec, click")
_CAMPAIGN = Path(sys.executable).with_name("campaign")
_SHORT_WORK = 5
"""Work of under a second is repeated so many times more often."""


@dataclass(frozen=True)
class Row:
    work: str
    result: str
    figures: str


@dataclass(frozen=True)
class Bench:
    inputs: Inputs
    clock: Clock
    repeats: int
    shrink: int
    million: bool

    def size(self, events: int) -> int:
        return max(100, events // self.shrink)

    def medians(self, *timings: Timing, times: int = 1) -> list[float]:
        """They take turns, so that a busy spell of the machine falls on all of them."""
        rounds = [[timing() for timing in timings] for _ in range(self.repeats * times)]
        return [statistics.median(seconds) for seconds in zip(*rounds, strict=True)]

    def beside_a_replay(
        self, events: int, work: Callable[..., float], *arguments: str, times: int = 1
    ) -> list[float]:
        """The medians of some work on a copy of the ledger, and of a replay of it."""
        return self.medians(
            lambda: apart(work, self.clock, self.inputs.copy(events), *arguments),
            partial(apart, workloads.fresh_replay, self.clock, self.inputs.ledger(events)),
            times=times,
        )

    def verifying(self, events: int) -> float:
        return apart(workloads.command, self.clock, "verify", self.inputs.ledger(events))

    def importing(self, events: int) -> float:
        journal = self.inputs.journal(events)
        return apart(workloads.command, self.clock, "import", self.inputs.vacant(), journal)

    def process(self, *arguments: str | Path) -> float:
        run = partial(subprocess.run, arguments, check=True, capture_output=True)
        return timed(self.clock, run)


def verify(bench: Bench) -> Iterator[Row]:
    events = bench.size(100_000)
    ours, stock = bench.medians(
        partial(bench.verifying, events),
        partial(apart, workloads.stock_replay, bench.clock, bench.inputs.stock(events), events),
    )
    yield _ratio(f"`verify`, {events:,} events, against a stock replay", ours, stock)


def importing(bench: Bench) -> Iterator[Row]:
    events = bench.size(100_000)
    journal = bench.inputs.journal(events)
    ours, stock = bench.medians(
        partial(bench.importing, events),
        lambda: apart(workloads.stock_save, bench.clock, journal, bench.inputs.vacant()),
    )
    yield _ratio(f"`import`, {events:,} events, against a stock `save`", ours, stock)


def start_up(bench: Bench) -> Iterator[Row]:
    events, player = bench.size(5_000), player_name(1)
    path = bench.inputs.ledger(events)
    game = f"GamePlayed id=extra player={player!r} opponent={player_name(2)!r} result=win roll=3"
    game += " --duplicate another"
    ruled = bench.inputs.ledger(events, RULED)
    bare, usage, *commands, replaying = bench.medians(
        partial(bench.process, *_BARE),
        partial(bench.process, _CAMPAIGN, "--help"),
        partial(bench.process, _CAMPAIGN, "show", path),
        lambda: bench.process(_CAMPAIGN, "record", bench.inputs.copy(events), *shlex.split(game)),
        partial(bench.process, _CAMPAIGN, "audit", path, player),
        partial(bench.process, _CAMPAIGN, "audit", ruled, player),
        times=_SHORT_WORK,
    )
    yield _ratio("`--help`, against bare imports", usage, bare)
    for name, seconds in zip(("show", "record", "audit"), commands, strict=True):
        yield _ratio(f"`{name}`, {events:,} events, against bare imports", seconds, bare)
    yield _ratio("the same `audit`, if the rules read what each ruling changed", replaying, bare)


def report(bench: Bench) -> Iterator[Row]:
    events = bench.size(5_000)
    path, site = bench.inputs.ledger(events), bench.inputs.vacant()
    ours, show = bench.medians(
        lambda: bench.process(_CAMPAIGN, "report", path, bench.inputs.vacant()),
        partial(bench.process, _CAMPAIGN, "show", path),
    )
    told = len(list(site.glob("pages/ruling-*.html")))
    work = f"`report`, {events:,} events, all {told} rulings told, against `show`"
    yield _ratio(work, ours, show)


def million(bench: Bench) -> Iterator[Row]:
    """Each command runs once, for both its time and its memory. It verifies what it imported."""
    if not bench.million:
        return
    tenth, events = bench.size(100_000), bench.size(1_000_000)
    usual = bench.medians(partial(bench.importing, tenth), partial(bench.verifying, tenth))
    journal, path = bench.inputs.journal(events), bench.inputs.vacant()
    runs = [("import", (path, journal)), ("verify", (path,))]
    for (name, arguments), smaller in zip(runs, usual, strict=True):
        seconds, peak = apart(workloads.seconds_and_peak, bench.clock, name, *arguments)
        work = f"`{name}`, {events:,} events"
        yield _ratio(f"{work}, against {tenth:,}", seconds, smaller)
        yield Row(f"{work}, peak memory", f"{peak / 1e9:.2f} GB", f"{peak // events:,} B an event")


def append(bench: Bench) -> Iterator[Row]:
    def appending(events: int) -> float:
        return apart(workloads.append, bench.clock, bench.inputs.copy(events))

    few, many = bench.size(1_000), bench.size(200_000)
    late, early = bench.medians(partial(appending, many), partial(appending, few))
    yield _ratio(f"an append, held open, at {many:,} events against {few:,}", late, early)


def open_ledger(bench: Bench) -> Iterator[Row]:
    events = bench.size(5_000)
    ours, fresh = bench.beside_a_replay(events, workloads.write_and_read)
    work = f"append 30, read standings and a statement, held open at {events:,}, against a replay"
    yield _ratio(work, ours, fresh)


def history(bench: Bench) -> Iterator[Row]:
    """A second fold would make it nearly twice as long."""
    events = bench.size(5_000)
    read = partial(apart, workloads.read_tables, bench.clock, bench.inputs.ledger(events))
    both, one = bench.medians(
        partial(read, "standings", "history"), partial(read, "standings"), times=_SHORT_WORK
    )
    work = f"a replay with its standings and `history`, {events:,} events, against standings alone"
    yield _ratio(work, both, one)


def preview(bench: Bench) -> Iterator[Row]:
    events = bench.size(5_000)
    path = bench.inputs.ledger(events)
    turned_round = (
        _first_win(bench, events),
        "result=loss",
        "--reason",
        "The wrong way round",
        "--dry-run",
    )
    ours, show = bench.medians(
        partial(bench.process, _CAMPAIGN, "amend", path, *turned_round),
        partial(bench.process, _CAMPAIGN, "show", path),
        times=_SHORT_WORK,
    )
    work = f"the preview of a correction to week 1, {events:,} events, against `show`"
    yield _ratio(work, ours, show)


def settle(bench: Bench) -> Iterator[Row]:
    events = bench.size(5_000)
    game = _first_win(bench, events)
    ours, fresh = bench.beside_a_replay(events, workloads.settle, game, times=_SHORT_WORK)
    yield _ratio(f"settling a week 1 game, {events:,} events, against a replay", ours, fresh)


def question(bench: Bench) -> Iterator[Row]:
    events = bench.size(5_000)
    ours, fresh = bench.beside_a_replay(events, workloads.ask_and_answer)
    work = f"a duplicate's question and answer, held open at {events:,}, against a replay"
    yield _ratio(work, ours, fresh)


def serving(bench: Bench) -> Iterator[Row]:
    few, many = bench.size(500), bench.size(5_000)

    def measured(events: int) -> tuple[float, float]:
        inputs = bench.inputs
        return apart(web.page_and_write, bench.clock, inputs.ledger(events), inputs.vacant())

    rounds = [(measured(many), measured(few)) for _ in range(bench.repeats)]
    for index, work in enumerate(("a player's page", "a player's write")):
        late, early = (statistics.median(r[size][index] for r in rounds) for size in (0, 1))
        yield _ratio(f"{work} on the web, at {many:,} events against {few:,}", late, early)


def chores(bench: Bench) -> Iterator[Row]:
    events, inputs = bench.size(5_000), bench.inputs
    rounds = [
        apart(web.write_among_chores, bench.clock, inputs.ledger(events), inputs.vacant())
        for _ in range(bench.repeats)
    ]
    alone, *others = map(statistics.median, zip(*rounds, strict=True))
    for chore, seconds in zip(("a backup", "a notice to a slow chat"), others, strict=True):
        work = f"a player's write during {chore}, {events:,} events, against one alone"
        yield _ratio(work, seconds, alone)


def serving_memory(bench: Bench) -> Iterator[Row]:
    requests = bench.size(10_000)
    first, last = apart(
        web.blocks_held, bench.inputs.ledger(bench.size(500)), bench.inputs.vacant(), requests
    )
    work = f"the server's memory after {requests:,} requests, against {requests // 10:,}"
    figures = f"{last:,} blocks against {first:,}"
    yield Row(work, f"{last / first:.2f} times as much", figures)


def growing(bench: Bench) -> Iterator[Row]:
    """The players and the territories grow with the events."""
    few, many = bench.size(5_000), bench.size(50_000)

    def measured(events: int) -> list[float]:
        inputs = bench.inputs
        return apart(growth.costs, bench.clock, inputs.ledger(events, CLUB), inputs.vacant())

    rounds = [(*measured(many), *measured(few)) for _ in range(bench.repeats)]
    medians = [statistics.median(seconds) for seconds in zip(*rounds, strict=True)]
    late, early = medians[: len(medians) // 2], medians[len(medians) // 2 :]
    for work, large, small in zip(growth.WORKS, late, early, strict=False):
        yield _ratio(f"{work}, at {many:,} events against {few:,}", large, small)
    yield _ratio(f"a take-back, {many:,} events, against a replay", late[1], late[-1])


def _first_win(bench: Bench, events: int) -> str:
    with bench.inputs.journal(events).open("rb") as lines:
        return str(
            next(game["id"] for game in map(json.loads, lines) if game.get("result") == "win")
        )


ROWS = {
    "verify": verify,
    "import": importing,
    "start-up": start_up,
    "report": report,
    "million": million,
    "append": append,
    "open": open_ledger,
    "history": history,
    "preview": preview,
    "settle": settle,
    "question": question,
    "web": serving,
    "chores": chores,
    "growth": growing,
    "web-memory": serving_memory,
}


def _ratio(work: str, ours: float, theirs: float) -> Row:
    figures = f"{_in_words(ours)} against {_in_words(theirs)}"
    return Row(work, f"{ours / theirs:.2f} times as long", figures)


def _in_words(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
