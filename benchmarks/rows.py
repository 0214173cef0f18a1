"""The targets, each with the measurement that it is held to."""

import json
import os
import shlex
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks import workloads
from benchmarks.campaigns import player_name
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
    target: str
    result: str
    met: bool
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

    def verifying(self, events: int) -> float:
        return apart(workloads.command, self.clock, "verify", self.inputs.ledger(events))

    def importing(self, events: int) -> float:
        journal = self.inputs.journal(events)
        return apart(workloads.command, self.clock, "import", self.inputs.vacant(), journal)

    def process(self, *arguments: str | Path) -> float:
        # Otherwise every start would compile the source again, as no installation does.
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
        run = partial(subprocess.run, arguments, env=env, check=True, capture_output=True)
        return timed(self.clock, run)


def verify(bench: Bench) -> Iterator[Row]:
    events = bench.size(100_000)
    ours, stock = bench.medians(
        partial(bench.verifying, events),
        partial(apart, workloads.stock_replay, bench.clock, bench.inputs.stock(events), events),
    )
    yield _faster(f"`verify`, {events:,} events, against a stock replay", 1.25, ours, stock)


def importing(bench: Bench) -> Iterator[Row]:
    events = bench.size(100_000)
    journal = bench.inputs.journal(events)
    ours, stock = bench.medians(
        partial(bench.importing, events),
        lambda: apart(workloads.stock_save, bench.clock, journal, bench.inputs.vacant()),
    )
    yield _faster(f"`import`, {events:,} events, against a stock `save`", 1.5, ours, stock)


def start_up(bench: Bench) -> Iterator[Row]:
    events, player = bench.size(5_000), player_name(1)
    path = bench.inputs.ledger(events)
    game = f"GamePlayed id=extra player={player!r} opponent={player_name(2)!r} result=win roll=3"
    bare, *commands = bench.medians(
        partial(bench.process, *_BARE),
        partial(bench.process, _CAMPAIGN, "show", path),
        partial(bench.process, _CAMPAIGN, "audit", path, player),
        lambda: bench.process(_CAMPAIGN, "record", bench.inputs.copy(events), *shlex.split(game)),
        times=_SHORT_WORK,
    )
    for name, seconds in zip(("show", "audit", "record"), commands, strict=True):
        work = f"`{name}`, {events:,} events, whole process, against a bare import"
        yield _at_most(work, 4, seconds, bare)


def scaling(bench: Bench) -> Iterator[Row]:
    sizes = [bench.size(events) for events in (10_000, 100_000, 1_000_000)[: 2 + bench.million]]
    for name, timing in (("verify", bench.verifying), ("import", bench.importing)):
        seconds = bench.medians(*(partial(timing, size) for size in sizes))
        for step, limit in enumerate((12, 15)[: len(sizes) - 1]):
            work = f"`{name}`, {sizes[step + 1]:,} events against {sizes[step]:,}"
            yield _at_most(work, limit, seconds[step + 1], seconds[step])


def memory(bench: Bench) -> Iterator[Row]:
    events = bench.size(1_000_000)
    for name in ("verify", "show") if bench.million else ():
        peak = apart(workloads.peak_bytes, name, bench.inputs.ledger(events))
        work, figures = f"`{name}`, {events:,} events, peak memory", f"{peak // events} B an event"
        yield Row(work, "under 1 GB", f"{peak / 1e9:.2f} GB", peak < 1e9, figures)


def append(bench: Bench) -> Iterator[Row]:
    def appending(events: int) -> float:
        return apart(workloads.append, bench.clock, bench.inputs.copy(events))

    few, many = bench.size(1_000), bench.size(200_000)
    late, early = bench.medians(partial(appending, many), partial(appending, few))
    # "The same cost", with room for the noise of a disk.
    yield _at_most(f"an append, held open, at {many:,} events against {few:,}", 1.2, late, early)


def open_ledger(bench: Bench) -> Iterator[Row]:
    events = bench.size(5_000)
    ours, fresh = bench.medians(
        lambda: apart(workloads.write_and_read, bench.clock, bench.inputs.copy(events)),
        partial(apart, workloads.fresh_replay, bench.clock, bench.inputs.ledger(events)),
    )
    work = f"append 30, read standings and a statement, held open at {events:,}, against a replay"
    yield _at_most(work, 0.15, ours, fresh)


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
    yield _at_most(work, 3, ours, show)


def settle(bench: Bench) -> Iterator[Row]:
    events = bench.size(5_000)
    game = _first_win(bench, events)
    ours, fresh = bench.medians(
        lambda: apart(workloads.settle, bench.clock, bench.inputs.copy(events), game),
        partial(apart, workloads.fresh_replay, bench.clock, bench.inputs.ledger(events)),
        times=_SHORT_WORK,
    )
    yield _at_most(f"settling a week 1 game, {events:,} events, against a replay", 6, ours, fresh)


def _first_win(bench: Bench, events: int) -> str:
    with bench.inputs.journal(events).open("rb") as lines:
        return str(
            next(game["id"] for game in map(json.loads, lines) if game.get("result") == "win")
        )


ROWS = {
    "verify": verify,
    "import": importing,
    "start-up": start_up,
    "scaling": scaling,
    "memory": memory,
    "append": append,
    "open": open_ledger,
    "preview": preview,
    "settle": settle,
}


def _faster(work: str, least: float, ours: float, theirs: float) -> Row:
    ratio, target = theirs / ours, f"at least {least} times as fast"
    return Row(work, target, f"{ratio:.2f}", ratio >= least, _against(ours, theirs))


def _at_most(work: str, most: float, ours: float, theirs: float) -> Row:
    ratio, target = ours / theirs, f"at most {most} times as long"
    return Row(work, target, f"{ratio:.2f}", ratio <= most, _against(ours, theirs))


def _against(*seconds: float) -> str:
    return " against ".join(f"{s:.2f} s" if s >= 1 else f"{s * 1000:.3g} ms" for s in seconds)
