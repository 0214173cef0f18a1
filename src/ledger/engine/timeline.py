"""The recorded events after corrections and back-dating, in the order in which they are folded."""

from collections.abc import Sequence
from copy import copy
from typing import Self

from ledger.engine.copies import with_own_collections
from ledger.engine.corrections import Corrections
from ledger.engine.order import Order
from ledger.rulebook import Event, RuleSet
from ledger.rulebook.events import Correction


class Timeline:
    def __init__(self, ruleset: RuleSet, recorded: Sequence[Event]) -> None:
        self.corrections = Corrections(ruleset, recorded)
        self.order = Order(ruleset, self.corrections)

    def __len__(self) -> int:
        return len(self.corrections.events)

    def copy(self) -> Self:
        """One that can be appended to, while this one is read."""
        twin = copy(self)
        twin.corrections = with_own_collections(self.corrections)
        twin.order = self.order.copy(twin.corrections)
        return twin

    def event(self, position: int) -> Event:
        """The event at a position, as amended."""
        return self.corrections.events[position - 1]

    def lands_last(self, event: Event) -> bool:
        """Whether recording this event would put it at the end, and disturb nothing else."""
        return (
            not isinstance(event, Correction)
            and event.before is None
            and not (event.id and self.corrections.holder(event.id))
            and self.corrections.refers_rightly(event)
            and self.order.lands_last(event)
        )

    def append(self, event: Event) -> None:
        """Records an event that `lands_last`, at a cost that does not grow with the timeline."""
        self.corrections.append(event)
        self.order.append(event)
