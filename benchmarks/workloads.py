"""The work that is timed. Each runs in a new process, which imports before the clock starts."""

import gc
import io
import json
import resource
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import ParamSpec, TypeVar

import cli
import ledger
import projections
import rules.bolt_action as ba
from benchmarks import stock
from benchmarks.campaigns import WIDE, Shape, campaign, player_name
from ledger.rulebook import Result

P = ParamSpec("P")
T = TypeVar("T")
Clock = Callable[[], float]

_APPENDS = 200


def apart(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs it in a new process, so that no work inherits another's heap or caches."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *args, **kwargs).result()


def cpu_time() -> float:
    """Of this process and those that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(clock: Clock, work: Callable[[], object]) -> float:
    start = clock()
    work()
    return clock() - start


def write_journal(events: int, seed: int, path: Path, shape: Shape = WIDE) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(ledger.journal_text(campaign(events, seed, shape), "jsonl"))


def command(clock: Clock, *arguments: object) -> float:
    """All that `campaign` does for these arguments, the printing included."""
    gc.set_threshold(cli.COLLECT_AFTER)
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
        start = clock()
        status = cli.run([str(argument) for argument in arguments])
        seconds = clock() - start
    if status:
        raise RuntimeError(f"campaign {arguments} failed: {errors.getvalue()}")
    return seconds


def seconds_and_peak(clock: Clock, *arguments: object) -> tuple[float, int]:
    """As `command`, with the most bytes that the process held."""
    seconds = command(clock, *arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak if sys.platform == "darwin" else peak * 1024


def stock_save(clock: Clock, journal: Path, path: Path) -> float:
    """Reading the journal is not counted, though it is for `import`."""
    with journal.open("rb") as lines:
        entries = [json.loads(line) for line in lines]
    return timed(clock, lambda: stock.save(entries, path))


def stock_replay(clock: Clock, path: Path, events: int) -> float:
    start = clock()
    if stock.replay(path) != events:
        raise RuntimeError(f"{path} does not hold {events} events")
    return clock() - start


def append(clock: Clock, path: Path) -> float:
    """The mean cost of recording a game. The first, which folds the history, is left out."""
    one, other = player_name(1), player_name(2)
    games = [
        ba.GamePlayed(
            id=f"extra-{number}",
            player=one,
            opponent=other,
            result=Result.WIN,
            roll=3,
            rematch=True,
        )
        for number in range(_APPENDS + 1)
    ]
    with ledger.Ledger.open(path) as book:
        book.append(games.pop())
        return statistics.mean(
            timed(clock, lambda: book.append(games.pop())) for _ in range(_APPENDS)
        )


def fresh_replay(clock: Clock, path: Path) -> float:
    """The cheapest replay there is: it records nothing for its readers."""
    return timed(clock, lambda: ledger.replay(path).brief().campaign)


def read_tables(clock: Clock, path: Path, *names: str) -> float:
    def read() -> None:
        replay = ledger.replay(path)
        for name in names:
            projections.rows(replay, name)

    return timed(clock, read)


def write_and_read(clock: Clock, path: Path) -> float:
    """The median cost of 30 games in one append, and then the standings and a statement."""
    one, other = player_name(1), player_name(2)

    def round_of(number: int) -> None:
        ids = (f"extra-{number}-{game}" for game in range(30))
        book.append(
            *(
                ba.GamePlayed(id=n, player=one, opponent=other, result=Result.WIN, rematch=True)
                for n in ids
            )
        )
        replay = book.replay()
        projections.rows(replay, "standings")
        projections.audit(replay, one)

    with ledger.Ledger.open(path) as book:
        round_of(0)
        return statistics.median(timed(clock, partial(round_of, n)) for n in range(1, 6))


def ask_and_answer(clock: Clock, path: Path) -> float:
    """A game is told twice. From the second telling to the standings with both games in them."""
    game = ledger.Draft(
        "GamePlayed", {"player": player_name(1), "opponent": player_name(2), "result": "win"}
    )
    another = {"duplicate": "another"}

    def tell_again() -> None:
        if not isinstance(book.submit(game), ledger.Question):
            raise RuntimeError("It was not asked about.")
        projections.rows(book.replay(), "standings")
        if not isinstance(book.submit(game, answers=another), ledger.Stored):
            raise RuntimeError("It was not stored.")
        projections.rows(book.replay(), "standings")

    with ledger.Ledger.open(path) as book:
        projections.rows(book.replay(), "standings")
        book.submit(game, answers=another)
        projections.rows(book.replay(), "standings")
        return timed(clock, tell_again)


def settle(clock: Clock, path: Path, game: str) -> float:
    """From opening the ledger to a stored ruling, with its preview."""

    def rule() -> None:
        with ledger.Ledger.open(path) as book:
            swap = ledger.EventAmended(target=game, set={"result": "loss"}, reason="The photo")
            ruling = book.propose(swap).as_ruling("trim")
            projections.settlement(ruling.before, ruling.after)
            book.commit(ruling)

    return timed(clock, rule)
