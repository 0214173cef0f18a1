"""A suggested fix, as a sentence and the events that would carry it out."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from ledger.rulebook.events import Correction, Event, EventAmended, EventVoided

REASON_TO_GIVE = "..."
"""Stands in a suggested correction for the reason, which only the organiser knows."""
Settle = Literal["trim", "stand", "leave"] | list[str] | tuple[str, ...] | None
"""What to do with events that would fall. A list may add choices such as `"g3=void"`."""


class Suggestion(Struct, frozen=True):
    """One way to put something right. Append its events, or show it as a command or a button."""

    sentence: str
    events: tuple[Event, ...]

    @classmethod
    def of(cls, sentence: str, *events: Event) -> Self:
        return cls(sentence, events)

    @classmethod
    def to_amend(cls, sentence: str, target: int | str, changes: Mapping[str, Any]) -> Self:
        amendment = EventAmended(target=target, set=dict(changes), reason=REASON_TO_GIVE)
        return cls(sentence, (amendment,))

    @classmethod
    def to_void(cls, sentence: str, target: int | str) -> Self:
        return cls(sentence, (EventVoided(target=target, reason=REASON_TO_GIVE),))

    @property
    def changes(self) -> dict[str, Any]:
        """The fields that its amendments set."""
        amendments = (event for event in self.events if isinstance(event, EventAmended))
        return {name: value for each in amendments for name, value in each.set.items()}

    def because(self, reason: str) -> Self:
        """The same suggestion, with this reason on each of its corrections."""
        events = (
            replace(e, reason=reason) if isinstance(e, Correction) else e for e in self.events
        )
        return replace(self, events=tuple(events))
