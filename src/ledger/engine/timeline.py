"""The recorded events after corrections and back-dating, in the order in which they are folded."""

from collections.abc import Sequence

from ledger.engine.corrections import Corrections
from ledger.engine.order import Order
from ledger.rulebook import Event, RuleSet
from ledger.rulebook.events import Correction
from ledger.util.progress import collector_paused


class Timeline:
    def __init__(self, ruleset: RuleSet, recorded: Sequence[Event]) -> None:
        with collector_paused():
            self.corrections = Corrections(ruleset, recorded)
            self.order = Order(ruleset, self.corrections)

    def __len__(self) -> int:
        return len(self.corrections.events)

    def event(self, position: int) -> Event:
        """The event at a position, as amended."""
        return self.corrections.events[position - 1]

    def lands_last(self, event: Event) -> bool:
        """Whether recording this event would put it at the end, and disturb nothing else."""
        return (
            not isinstance(event, Correction)
            and event.before is None
            and not (event.id and self.corrections.holder(event.id))
            and self.order.lands_last(event)
        )

    def append(self, event: Event) -> None:
        """Records an event that `lands_last`, at a cost that does not grow with the timeline."""
        self.corrections.append(event)
        self.order.append(event)
