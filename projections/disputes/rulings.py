"""The organiser's rulings: corrections with what they changed, waivers, and changes by hand."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any

from msgspec import Struct

from ledger import BalanceAdjusted, EventVoided, OptionChanged, Replay, Severity, Status
from ledger.rulebook.events import Correction
from projections.disputes.differences import Change, Difference, compare
from rules.territory import TerritoryAssigned

# Each comparison costs two replays, so a very long history compares only the latest few.
_EVENTS_TO_SPEND = 30_000


class Ruling(Struct, frozen=True):
    position: int
    kind: str
    difference: Difference | None = None
    """What a correction changed when it was made, unless it is too far back to compare."""


class Shift(Struct, frozen=True):
    """Rows of one table that a ruling changed alike, as the territories of one claim are."""

    table: str
    rows: list[str]
    changes: list[Change]


def rulings_of(replay: Replay[Any]) -> list[Ruling]:
    """The latest first."""
    kinds = dict(_kinds(replay))
    corrections = [each for each in kinds if isinstance(replay.event(each), Correction)]
    compared = set(corrections[: max(3, _EVENTS_TO_SPEND // len(replay.history))])

    @lru_cache(maxsize=2)
    def known_at(last: int, until: int | None) -> Replay[Any]:
        return Replay(replay.history.known_at(last), until)

    def difference(position: int) -> Difference:
        until = _reach(replay, position)
        after = known_at(position, until)
        return compare(known_at(position - 1, until), after)

    return [
        Ruling(at, kind, difference(at) if at in compared else None) for at, kind in kinds.items()
    ]


def _kinds(replay: Replay[Any]) -> Iterator[tuple[int, str]]:
    """A waiver that an amendment set is told once, as that amendment."""
    waived = {each.position for each in replay.findings if each.severity is Severity.WAIVED}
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
    known = (each for each in reversed(replay.positions) if each < correction)
    return next(each for each in known if not isinstance(replay.event(each), Correction))


def shifts(difference: Difference) -> list[Shift]:
    alike: dict[str, Shift] = {}
    for (table, row), cells in groupby(difference.changes, lambda each: (each.table, each.row)):
        changes = list(cells)
        key = repr([(table, each.column, each.before, each.after) for each in changes])
        alike.setdefault(key, Shift(table, [], changes)).rows.append(row)
    return list(alike.values())
