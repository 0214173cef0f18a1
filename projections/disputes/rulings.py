"""The organiser's rulings: corrections with what they changed, waivers, and changes by hand."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ledger import BalanceAdjusted, EventVoided, OptionChanged, Replay, Severity, Status
from ledger.rulebook.events import Correction
from projections.disputes.differences import Difference, compare
from rules.territory import TerritoryAssigned

# Each comparison costs two replays, so a very long history compares only the latest few.
_EVENTS_TO_SPEND = 30_000


class Ruling(Struct, frozen=True):
    position: int
    kind: str
    difference: Difference | None = None
    """What a correction changed when it was made, unless it is too far back to compare."""


def rulings_of(replay: Replay[Any]) -> list[Ruling]:
    """The latest first."""
    kinds = dict(_kinds(replay))
    corrections = [kind for kind in kinds if isinstance(replay.event(kind), Correction)]
    compared = set(corrections[: max(3, _EVENTS_TO_SPEND // len(replay.history))])

    return [
        Ruling(
            at, kind, replay.cached_at(at, _change, _reach(replay, at)) if at in compared else None
        )
        for at, kind in kinds.items()
    ]


def _change(replay: Replay[Any], until: int | None) -> Difference:
    """What the last event of this replay changed."""
    before = replay.known_at(len(replay.history) - 1)
    return compare(before.until(until), replay.until(until)) if until else compare(before, replay)


def _kinds(replay: Replay[Any]) -> Iterator[tuple[int, str]]:
    """A waiver that an amendment set is told once, as that amendment."""
    waived = {
        finding.position for finding in replay.findings if finding.severity is Severity.WAIVED
    }
    for position in sorted(replay.positions, reverse=True):
        event, status = replay.event(position), replay.status(position)
        if isinstance(event, Correction):
            if status is not Status.REFUSED:
                yield position, "Struck out" if isinstance(event, EventVoided) else "Amended"
        elif status is Status.APPLIED:
            if position in waived and replay.history.events[position - 1].waive:
                yield position, "Waived"
            elif isinstance(event, BalanceAdjusted | TerritoryAssigned):
                yield position, "By hand"
            elif isinstance(event, OptionChanged):
                yield position, "House rule"


def _reach(replay: Replay[Any], correction: int) -> int | None:
    """A report that stops early must not show what a correction did to later events."""
    if len(replay.positions) == len(replay.history):
        return None
    known = (position for position in reversed(replay.positions) if position < correction)
    return next(
        position for position in known if not isinstance(replay.event(position), Correction)
    )
