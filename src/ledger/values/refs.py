"""Renumbering the positions that an event refers to."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ledger.rulebook.events import Correction, DisputeRaised, Event, EventAmended, Procedural
from ledger.rulebook.names import name_key

_ANY_EVENTS = ("before", "ruling")
_ALL = (*_ANY_EVENTS, "target", "dispute")


def with_positions(event: Event, renumbered: Callable[[int], int]) -> Event:
    """The event with each REF that is a position replaced. Ids stay as they are."""

    def moved(ref: Any) -> Any:
        is_position = isinstance(ref, int) or (
            isinstance(ref, str) and ref.isdecimal() and len(ref) < 10
        )
        return renumbered(int(ref)) if is_position else ref

    def within(fields: dict[str, Any]) -> dict[str, Any]:
        return {n: moved(v) if name_key(n) in _ANY_EVENTS else v for n, v in fields.items()}

    names = _ALL if isinstance(event, Correction | Procedural) else _ANY_EVENTS
    changes = {name: moved(getattr(event, name)) for name in names if hasattr(event, name)}
    if isinstance(event, EventAmended | DisputeRaised):
        changes["set"] = within(event.set)
    if isinstance(event, DisputeRaised):
        changes["events"] = tuple(map(within, event.events))
    return replace(event, **changes)
