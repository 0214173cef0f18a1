"""What has been recorded since a follower last looked."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ledger import Ledger, Receipt, Replay
from ledger.engine.queries import query
from ledger.rulebook import Event
from projections.history.narrator import Narrator
from projections.kit.rows import Rows, without_references
from projections.tables.common import LogRow, log_rows


class Followed(NamedTuple):
    """A stored event, with its `sentence` and the `receipt` by which to resume after it."""

    position: int
    event: Event
    sentence: str
    receipt: Receipt


def follow(
    club: Ledger, after: int | str | Receipt = 0, *, poll: float | None = None
) -> Iterator[Followed]:
    """Each event past a position or a receipt, with a sentence. With `poll` it does not end.

    Raises BrokenChainError if the receipt is not the ledger's, as after a restore from a backup.
    """
    replay = None
    for position, event in club.follow(after, poll=poll):
        if replay is None or position > len(replay.history):
            replay = club.replay()
        yield Followed(
            position, event, _sentence(replay, position), replay.history.receipt_at(position)
        )


@query
def _sentence(replay: Replay[Any], position: int) -> str:
    return str(Narrator(replay).summary(position, as_recorded=True))


@query
def log_after(
    replay: Replay[Any], after: int | str | Receipt, most: int | None = None
) -> Rows[LogRow]:
    """The next rows of `log` past a position or a receipt, without the work for the others."""
    history = replay.history
    positions = range(history.resume_at(after) + 1, len(history) + 1)[:most]
    rows = log_rows(replay, positions) if positions else ()
    return Rows(LogRow, (without_references(row) for row in rows if replay.covers(row.position)))
