"""Step 1 of the timeline: which events are void, how the others now read, and what REFs mean."""

from collections import Counter
from collections.abc import Sequence

from ledger.faults import UnreadableError
from ledger.rulebook import Event, Objection, RuleSet
from ledger.rulebook.events import CampaignStarted, Correction, EventAmended, EventVoided
from ledger.rulebook.fields import Ref
from ledger.rulebook.lifecycle import CORRECTION_TARGET, ID_DUPLICATE
from ledger.schema.event_reader import EventReader
from ledger.schema.values import reader_of
from ledger.util.names import did_you_mean, name_key


class Corrections:
    """The recorded events as corrected. All numbers here are positions."""

    def __init__(self, ruleset: RuleSet, recorded: Sequence[Event]) -> None:
        self.events: list[Event] = []
        self.void: set[int] = set()
        self.targets: dict[int, int] = {}
        """For each correction that names a real event, that event."""
        self.amendments: dict[int, list[int]] = {}
        """For each amended event, the amendments in force."""
        self.readings: dict[int, Event] = {}
        """For each amendment in force, its target as it left it."""
        self.anchors: dict[int, int] = {}
        """For each event with a `before`, the event that it goes before."""
        self.objections: dict[int, Objection] = {}
        """What is refused before any rule of the game is asked."""

        self.reader = EventReader(ruleset)
        self._first_holders: dict[str, int] = {}
        self._later_holders: dict[str, list[int]] = {}
        self._voids_in_force: Counter[int] = Counter()
        self._amended_anchors: dict[int, int] = {}
        for event in recorded:
            self.append(event)
        for position in list(self.targets):
            self._amend(position)
        self._refuse_duplicates()

    def append(self, event: Event) -> None:
        """Resolves its REFs now: an id means the event that held it when this one was recorded."""
        position = len(self.events) + 1
        try:
            anchor = None if event.before is None or position == 1 else self._resolve(event.before)
            if isinstance(event, Correction):
                self._aim(position, event)
            elif anchor:
                self.anchors[position] = anchor
        except Objection as objection:
            self.objections[position] = objection
        self.events.append(event)
        if event.id is not None:
            key = name_key(event.id)
            if self._first_holders.setdefault(key, position) != position:
                self._later_holders.setdefault(key, []).append(position)

    def holder(self, event_id: str) -> int | None:
        """The first event with this id that is not void, else the last."""
        key = name_key(event_id)
        position = self._first_holders.get(key)
        if position in self.void:
            for position in self._later_holders.get(key, ()):
                if position not in self.void:
                    break
        return position

    def find(self, ref: int | str) -> int | None:
        if isinstance(ref, str):
            return self.holder(ref)
        return ref if 1 <= ref <= len(self.events) else None

    def no_such(self, ref: int | str) -> str:
        """Why `find` found nothing."""
        if isinstance(ref, int):
            return f"There is no event {ref}: positions run from 1 to {len(self.events)}."
        ids = (event.id for event in reversed(self.events) if event.id)
        return f"No earlier event has the id {ref}.{did_you_mean(ref, ids)}"

    def _resolve(self, ref: int | str) -> int:
        position = self.find(ref)
        if position is None:
            raise CORRECTION_TARGET(self.no_such(ref))
        return position

    def _aim(self, position: int, correction: Correction) -> None:
        earlier = self.holder(correction.id) if correction.id else None
        if earlier and earlier not in self.void:
            raise ID_DUPLICATE(f"Event {earlier} had the id {correction.id}. Choose another.")
        target = self._resolve(correction.target)
        if isinstance(correction, EventAmended):
            self._check_amendment(position, correction, self.events[target - 1])
        elif target == 1:
            raise CORRECTION_TARGET("CampaignStarted cannot be voided. Amend it instead.")
        else:
            self._count_void(target, +1)
        self.targets[position] = target

    def _count_void(self, target: int, change: int) -> None:
        """Adds or removes one void. Voiding a void restores its target, which may be a void too."""
        while True:
            self._voids_in_force[target] += change
            is_void = self._voids_in_force[target] > 0
            if is_void == (target in self.void):
                return
            self.void ^= {target}
            if not isinstance(self.events[target - 1], EventVoided) or target not in self.targets:
                return
            target, change = self.targets[target], -1 if is_void else +1

    def _check_amendment(self, position: int, amendment: EventAmended, target: Event) -> None:
        changes = {name_key(name): value for name, value in amendment.set.items()}
        if isinstance(target, Correction):
            raise CORRECTION_TARGET("A correction cannot be amended. Void it, and make another.")
        if "id" in changes:
            raise CORRECTION_TARGET("An id cannot be amended. Void the event, and record it anew.")
        if "rules" in changes and isinstance(target, CampaignStarted):
            raise CORRECTION_TARGET("A campaign cannot change its rules. Start another.")
        if changes.get("before") is not None:
            try:
                self._amended_anchors[position] = self._resolve(reader_of(Ref)(changes["before"]))
            except UnreadableError as error:
                raise CORRECTION_TARGET(f"before: {error}") from None

    def _amend(self, position: int) -> None:
        amendment, target = self.events[position - 1], self.targets[position]
        if not isinstance(amendment, EventAmended) or position in self.void:
            return
        anchor = self._amended_anchors.get(position)
        try:
            amended = self.reader.amended(self.events[target - 1], amendment.set, amendment.reason)
        except UnreadableError as error:
            message = f"This would make event {target} malformed. {error}"
            self.objections[position] = CORRECTION_TARGET(message)
            return
        if anchor and self._leads_to(anchor, target):
            message = f"Event {target} cannot go before event {anchor}, which leads back to it."
            self.objections[position] = CORRECTION_TARGET(message)
            return
        self.events[target - 1] = self.readings[position] = amended
        self.amendments.setdefault(target, []).append(position)
        if anchor or amended.before is None:
            self.objections.pop(target, None)
            self.anchors.pop(target, None)
        if anchor and target > 1:
            self.anchors[target] = anchor

    def _leads_to(self, start: int | None, goal: int) -> bool:
        while start is not None and start != goal:
            start = self.anchors.get(start)
        return start == goal

    def _refuse_duplicates(self) -> None:
        for key, later in self._later_holders.items():
            holders = [
                holder for holder in (self._first_holders[key], *later) if holder not in self.void
            ]
            for position in holders[1:]:
                event = self.events[position - 1]
                if not isinstance(event, Correction):
                    self.objections[position] = _duplicate(event, holders[0])


def _duplicate(event: Event, first: int) -> Objection:
    return ID_DUPLICATE(
        f"Event {first} has the id {event.id}. Choose another id, or void that one."
    )
