"""What a reader may ask of the timeline: each event's reading, its place and its ties."""

from collections.abc import Collection, Sequence

from ledger.engine.timeline import Timeline
from ledger.rulebook import Event


class TimelineView:
    """The part of a replay that needs no fold. Every number here is a position."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._corrections = timeline, timeline.corrections

    def event(self, position: int) -> Event:
        """The event at a position, as amended."""
        return self._corrections.events[position - 1]

    def index_of(self, position: int) -> int:
        """How many events come before this one in the timeline. It is a key to sort by."""
        return self._timeline.order.index(position)

    def holder_of(self, event_id: str) -> int | None:
        """The event that an id means now."""
        return self._corrections.holder(event_id)

    @property
    def void(self) -> Collection[int]:
        return self._corrections.void

    @property
    def corrections(self) -> Collection[int]:
        """Each void and amendment that names a real event, whether or not it is in force."""
        return self._corrections.targets.keys()

    @property
    def procedural(self) -> Sequence[int]:
        """The confirmations, disputes and rulings."""
        return self._corrections.procedural

    @property
    def parts(self) -> Collection[int]:
        """The events that belong to a ruling."""
        return self._corrections.ruling_of.keys()

    def is_misdirected(self, position: int) -> bool:
        """Whether it is refused for its id, or for what it points at, before any rule is asked."""
        return position in self._corrections.objections

    def target_of(self, correction: int) -> int | None:
        return self._corrections.targets.get(correction)

    def subject_of(self, position: int) -> int | None:
        """A confirmation's game, the event in a dispute, or the dispute that a ruling closes."""
        return self._corrections.links.get(position)

    def ruling_of(self, part: int) -> int | None:
        return self._corrections.ruling_of.get(part)

    def parts_of(self, ruling: int) -> Sequence[int]:
        return self._corrections.parts.get(ruling, ())

    def amendments_of(self, position: int) -> Sequence[int]:
        """Those in force, in the order in which they apply."""
        return self._corrections.amendments.get(position, ())

    def reading_after(self, amendment: int) -> Event | None:
        """Its target as this amendment left it, while it is in force."""
        return self._corrections.readings.get(amendment)
