"""What players have put to the organiser: disputes, requests for late entries, and questions."""

import datetime as dt
from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from ledger import DisputeRaised, Replay, RulingMade
from ledger.engine.queries import query
from ledger.rulebook import say
from ledger.rulebook.messages import entry_at
from projections.disputes.rulings import steps_of
from projections.history.entries import entry
from projections.history.omissions import addition_asked
from projections.tables.awaited import disputes

_ANSWERS = {
    "dispute": {"upheld": "Upheld", "dismissed": "Turned down"},
    "request": {"upheld": "Entered", "dismissed": "Not entered"},
    "question": {"upheld": "Answered", "dismissed": "Answered"},
}


class Complaint(Struct, frozen=True):
    """One dispute, request or question, and what became of it."""

    position: int
    player: str
    kind: Literal["dispute", "request", "question"]
    topic: str
    """What a request asks for, or else the player's own words."""
    day: dt.date | None
    target: int | None
    ruling: int | None
    """None while it is open."""
    outcome: str | None
    """Such as `Upheld`, or `Answered`."""
    answer: str | None


@query
def complaints(replay: Replay[Any], player: str | None = None) -> list[Complaint]:
    """All that stand, or one player's, the oldest first."""
    return list(_complaints(replay, player))


def _complaints(replay: Replay[Any], player: str | None) -> Iterator[Complaint]:
    for row in disputes(replay):
        if player not in (None, row.player):
            continue
        event = replay.event(row.position)
        assert isinstance(event, DisputeRaised)
        ruling = replay.event(row.ruling) if row.ruling else None
        kind: Any = "question"
        if row.target:
            kind = "dispute"
        elif event.events:
            kind = "request"
        topic, *more = entry(replay, row.position).asked if event.events else [event.reason]
        if row.target and (added := addition_asked(replay, row.position)):
            kind, topic = (
                "request",
                say("Add {} to {}", added, entry_at(row.target, as_at=row.position)),
            )
        yield Complaint(
            position=row.position,
            player=row.player,
            kind=kind,
            topic=topic + f", and {len(more)} more" if more else topic,
            day=event.date,
            target=row.target,
            ruling=row.ruling,
            outcome=_ANSWERS[kind].get(row.status),
            answer=ruling.reason if isinstance(ruling, RulingMade) else None,
        )


def whole_ruling(replay: Replay[Any], position: int) -> list[int]:
    """What must be struck out to undo the ruling that an entry is part of. Empty if it is none."""
    for ruling, step in steps_of(replay):
        if position in step:
            return [ruling] if isinstance(replay.event(ruling), RulingMade) else list(step)
    return []
