"""Step 1 of the timeline: which events are void, how the others now read, and what REFs mean."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from heapq import heappop, heappush

from ledger.rulebook import Event, Objection, RuleSet
from ledger.rulebook.events import (
    CampaignStarted,
    Correction,
    DisputeRaised,
    EventAmended,
    EventVoided,
    GameConfirmed,
    Procedural,
    RulingMade,
)
from ledger.rulebook.fields import Ref
from ledger.rulebook.lifecycle import CORRECTION_TARGET, ID_DUPLICATE
from ledger.rulebook.messages import at_terminal, entry_at, say
from ledger.rulebook.names import did_you_mean, name_key
from ledger.values.event_fields import mentions
from ledger.values.event_reader import EventReader
from ledger.values.faults import UnreadableError
from ledger.values.readers import reader_of


class Corrections:
    """The recorded events as corrected. All numbers here are positions."""

    def __init__(self, ruleset: RuleSet, recorded: Sequence[Event]) -> None:
        self.events: list[Event] = []
        self.void: set[int] = set()
        self.targets: dict[int, int] = {}
        """For each correction that names a real event, that event."""
        self.amendments: dict[int, list[int]] = {}
        """For each amended event, the amendments in force."""
        self.originals: dict[int, Event] = {}
        """For each amended event, how it was recorded."""
        self.readings: dict[int, Event] = {}
        """For each amendment in force, its target as it left it."""
        self.anchors: dict[int, int] = {}
        """For each event with a `before`, the event that it goes before."""
        self.ruling_of: dict[int, int] = {}
        """For each part of a ruling, its RulingMade."""
        self.parts: dict[int, tuple[int, ...]] = {}
        """For each RulingMade that has any, its parts."""
        self.procedural: list[int] = []
        """The confirmations, disputes, rulings and other events that are about the record."""
        self.links: dict[int, int] = {}
        """What each confirmation, dispute and ruling is about: a game, an event or a dispute."""
        self.lapsed: set[int] = set()
        """The confirmations whose game was later struck out, or amended to other players."""
        self.objections: dict[int, Objection] = {}
        """What is refused before any rule of the game is asked."""

        self.reader = EventReader(ruleset)
        self._first_holders: dict[str, int] = {}
        self._later_holders: dict[str, list[int]] = {}
        self._voids_in_force: Counter[int] = Counter()
        self._amended_anchors: dict[int, int] = {}
        self._amended_links: dict[int, int | None] = {}
        self._ever_voided: set[int] = set()
        self._unsettled: list[int] = []
        """A heap, latest first, of the events whose count of voids has changed."""
        for event in recorded:
            self.append(event)
        self._settle_voids()
        for position in list(self.targets):
            self._amend(position)
        self._refuse_duplicates()
        self.lapsed.update(at for at in self.links if self._has_lapsed(at, recorded))

    def append(self, event: Event) -> None:
        """Resolves its REFs now: an id means the event that held it when this one was recorded."""
        position = len(self.events) + 1
        if not event.is_play or event.ruling is not None or event.before is not None:
            self._follow_refs(position, event)
        self.events.append(event)
        if event.id is not None:
            key = name_key(event.id)
            if self._first_holders.setdefault(key, position) != position:
                self._later_holders.setdefault(key, []).append(position)

    def _follow_refs(self, position: int, event: Event) -> None:
        if isinstance(event, Procedural):
            self.procedural.append(position)
        try:
            if event.ruling is not None:
                ruling = self.ruling_of[position] = self._ruling_joined_by(event)
                self.parts[ruling] = (*self.parts.get(ruling, ()), position)
            if isinstance(event, Procedural) and (link := self._link_of(event)):
                self.links[position] = link
            anchor = None if event.before is None or position == 1 else self._resolve(event.before)
            if isinstance(event, Correction):
                self._aim(position, event)
            elif anchor:
                self.anchors[position] = anchor
        except Objection as objection:
            self.objections[position] = objection

    def holder(self, event_id: str) -> int | None:
        """The first event with this id that is not void, else the last."""
        key = name_key(event_id)
        position = self._first_holders.get(key)
        if key in self._later_holders and self._is_void(position):
            for position in self._later_holders[key]:
                if not self._is_void(position):
                    break
        return position

    def find(self, ref: int | str) -> int | None:
        if isinstance(ref, str):
            return self.holder(ref)
        return ref if 1 <= ref <= len(self.events) else None

    def no_such(self, ref: int | str) -> str:
        """Why `find` found nothing."""
        if isinstance(ref, int):
            return say(
                "There is no {}: positions run from 1 to {}.",
                at_terminal(f"event {ref}", "such entry"),
                len(self.events),
            )
        ids = (event.id for event in reversed(self.events) if event.id)
        return f"No earlier event has the id {ref}.{did_you_mean(ref, ids)}"

    def _resolve(self, ref: int | str) -> int:
        position = self.find(ref)
        if position is None:
            raise CORRECTION_TARGET(self.no_such(ref), value=ref)
        return position

    def refers_rightly(self, event: Event) -> bool:
        """Whether its `ruling`, `dispute` or disputed `target` would be accepted now."""
        try:
            if event.ruling is not None:
                self._ruling_joined_by(event)
            if isinstance(event, Procedural):
                self._link_of(event)
        except Objection:
            return False
        return True

    def _resolve_as(self, ref: int | str, kind: type[Event]) -> int:
        position = self._resolve(ref)
        if not isinstance(found := self.events[position - 1], kind):
            named = entry_at(position, f"Event {position}")
            message = say("{} is a {}, and not a {}.", named, type(found), kind)
            raise CORRECTION_TARGET(message, value=ref)
        return position

    def _ruling_joined_by(self, part: Event) -> int:
        assert part.ruling is not None
        ruling = self._resolve_as(part.ruling, RulingMade)
        if isinstance(part, RulingMade):
            fault = "A ruling cannot be part of another."
        elif isinstance(part, Correction) and self.find(part.target) == ruling:
            fault = "A part cannot correct its own ruling."
        elif ruling in self._ever_voided:
            fault = say(
                "The ruling in {} has been voided, so it takes no more parts.", entry_at(ruling)
            )
        elif ruling in self.objections:
            fault = say("The ruling in {} is refused, so it takes no parts.", entry_at(ruling))
        else:
            return ruling
        raise CORRECTION_TARGET(fault + " Leave out ruling.", value=part.ruling)

    def _link_of(self, event: Procedural) -> int | None:
        match event:
            case DisputeRaised(target=int() | str() as target):
                return self._resolve(target)
            case RulingMade(dispute=int() | str() as dispute):
                return self._resolve_as(dispute, DisputeRaised)
            case GameConfirmed() if not self._is_void(game := self.holder(event.game)):
                return game
        return None

    def _has_lapsed(self, position: int, recorded: Sequence[Event]) -> bool:
        confirmation, game = self.events[position - 1], self.links[position]
        if not isinstance(confirmation, GameConfirmed):
            return False
        was, now = (
            {s.key for s in mentions(events[game - 1]) if s.kind == "player"}
            for events in (recorded, self.events)
        )
        is_written_out = bool(was - now) and self.amendments[game][-1] > position
        return game in self.void or is_written_out

    def _aim(self, position: int, correction: Correction) -> None:
        earlier = self.holder(correction.id) if correction.id else None
        if earlier and not self._is_void(earlier):
            raise ID_DUPLICATE(
                entry_at(earlier, f"Event {earlier}")
                + f" had the id {correction.id}. Choose another."
            )
        target = self._resolve(correction.target)
        if isinstance(correction, EventAmended):
            self._check_amendment(position, correction, self.events[target - 1])
        elif target == 1:
            raise CORRECTION_TARGET("CampaignStarted cannot be voided. Amend it instead.")
        else:
            self._ever_voided.add(target)
            self._count_void(target, +1)
        self.targets[position] = target

    def _count_void(self, target: int, change: int) -> None:
        self._voids_in_force[target] += change
        heappush(self._unsettled, -target)

    def _is_void(self, position: int | None) -> bool:
        if position in self._ever_voided or position in self.ruling_of:
            self._settle_voids()
        return position in self.void

    def _settle_voids(self) -> None:
        """Voiding a void restores its target, and voiding a ruling voids its parts, and so on.

        This waits until it matters, or each void in a chain of voids would turn all the rest over.
        """
        while self._unsettled:
            target = -heappop(self._unsettled)
            if (self._voids_in_force[target] > 0) != (target in self.void):
                self.void ^= {target}
                change = +1 if target in self.void else -1
                for part in self.parts.get(target, ()):
                    self._count_void(part, change)
                if isinstance(self.events[target - 1], EventVoided) and target in self.targets:
                    self._count_void(self.targets[target], -change)

    def _check_amendment(self, position: int, amendment: EventAmended, target: Event) -> None:
        changes = {name_key(name): value for name, value in amendment.set.items()}
        if isinstance(target, Correction):
            raise CORRECTION_TARGET("A correction cannot be amended. Void it, and make another.")
        if "id" in changes:
            raise CORRECTION_TARGET("An id cannot be amended. Void the event, and record it anew.")
        if "rules" in changes and isinstance(target, CampaignStarted):
            raise CORRECTION_TARGET("A campaign cannot change its rules. Start another.")
        if "ruling" in changes:
            raise CORRECTION_TARGET("The ruling of an event cannot be amended. Record it anew.")
        try:
            if changes.get("before") is not None:
                self._amended_anchors[position] = self._resolve(reader_of(Ref)(changes["before"]))
        except UnreadableError as error:
            raise CORRECTION_TARGET(f"before: {error}") from None
        if isinstance(target, Procedural) and changes.keys() & {"target", "dispute", "game"}:
            # If it is malformed, `_amend` says so.
            with suppress(UnreadableError):
                amended = self.reader.amended(target, amendment.set, amendment.reason)
                assert isinstance(amended, Procedural)
                self._amended_links[position] = self._link_of(amended)

    def _amend(self, position: int) -> None:
        amendment, target = self.events[position - 1], self.targets[position]
        if not isinstance(amendment, EventAmended) or position in self.void:
            return
        anchor = self._amended_anchors.get(position)
        try:
            amended = self.reader.amended(self.events[target - 1], amendment.set, amendment.reason)
        except UnreadableError as error:
            message = say("This would make {} malformed. {}", entry_at(target), error.message)
            self.objections[position] = CORRECTION_TARGET(message)
            return
        if anchor and self._leads_to(anchor, target):
            message = say(
                "{} cannot go before {}, which leads back to it.",
                entry_at(target, f"Event {target}"),
                entry_at(anchor),
            )
            self.objections[position] = CORRECTION_TARGET(message)
            return
        self.originals.setdefault(target, self.events[target - 1])
        self.events[target - 1] = self.readings[position] = amended
        self.amendments.setdefault(target, []).append(position)
        if position in self._amended_links:
            self.links.pop(target, None)
            if link := self._amended_links[position]:
                self.links[target] = link
        if anchor or amended.before is None:
            if self._refs_hold(target, amended):
                self.objections.pop(target, None)
            self.anchors.pop(target, None)
        if anchor and target > 1:
            self.anchors[target] = anchor

    def _refs_hold(self, position: int, event: Event) -> bool:
        """Whether its REFs other than `before` found their events."""
        about = getattr(event, "dispute", getattr(event, "target", None))
        is_linked = about is None or not isinstance(event, Procedural) or position in self.links
        return is_linked and (event.ruling is None or position in self.ruling_of)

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
        entry_at(first, f"Event {first}")
        + f" has the id {event.id}. Choose another id"
        + at_terminal(", or void that one.", ".")
    )
