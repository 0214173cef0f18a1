"""The recorded events after corrections and back-dating, in the order in which they are folded."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import compress, count
from operator import ne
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

    def alike(self, other: "Timeline") -> int:
        """How many events, from the first on, are folded just as in another timeline.

        Both are of one history, at any two lengths.
        """
        shorter = min(len(self), len(other))
        moved = compress(count(), map(ne, self.order.positions, other.order.positions))
        changed = (self.order.index(at) for at in self._read_otherwise(other) if at <= shorter)
        return min([next(moved, shorter), *changed])

    def _read_otherwise(self, other: "Timeline") -> Iterator[int]:
        ours, theirs = self.corrections, other.corrections
        yield from ours.void ^ theirs.void
        yield from ours.lapsed ^ theirs.lapsed
        for at in ours.amendments.keys() | theirs.amendments.keys():
            if ours.amendments.get(at) != theirs.amendments.get(at):
                yield at
        for at in ours.objections.keys() | theirs.objections.keys():
            if str(ours.objections.get(at)) != str(theirs.objections.get(at)):
                yield at
        if self.order.weeks != other.order.weeks:
            for at, event in enumerate(ours.events, 1):
                if self.order.day_closed_by(event) != other.order.day_closed_by(event):
                    yield at

    def append(self, event: Event) -> None:
        """Records an event that `lands_last`, at a cost that does not grow with the timeline."""
        self.corrections.append(event)
        self.order.append(event)
