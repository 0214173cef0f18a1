"""One replay of a history: the aggregates, the findings, and what became of each event."""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from enum import StrEnum
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from ledger.engine.fold import Fold, Observer
from ledger.engine.hindsight import with_hindsight
from ledger.engine.history import History, Origin
from ledger.engine.points import PeriodEnd, Point
from ledger.engine.trail import Trace, Trail
from ledger.errors import UsageError
from ledger.rulebook import Campaign, Event, Finding
from ledger.rulebook.events import Correction, EventAmended
from ledger.schema.event_reader import EventReader
from ledger.util.names import name_key
from ledger.util.progress import tracked

CampaignT_co = TypeVar("CampaignT_co", bound=Campaign[Any, Any, Any], covariant=True)


class Status(StrEnum):
    APPLIED = "applied"
    REFUSED = "refused"
    VOID = "void"


class Replay(Generic[CampaignT_co]):
    """The corrected timeline, folded up to a point. It folds when first asked, and only once."""

    def __init__(self, history: History, until: Point | None = None) -> None:
        self.history = history
        self.ruleset = history.ruleset
        self.timeline = history.timeline
        self._until = until
        self._folded: Fold | None = None
        self.positions = self.timeline.order.positions
        """The events that this replay covers, in timeline order."""
        if until is not None:
            self.positions = self._up_to(self._cut(until))

    def __str__(self) -> str:
        known = f"the campaign as known at event {len(self.history)}"
        return known if self._until is None else f"{known} (up to {self._until})"

    def until(self, point: Point) -> "Replay[CampaignT_co]":
        """The same history, up to and including an event, a date, or a period such as `week:3`."""
        return Replay(self.history, point)

    def known_at(self, point: Point) -> "Replay[CampaignT_co]":
        """What was believed when only the events up to an event, date or time were recorded."""
        return Replay(self.history.known_at(point), self._until)

    @property
    def campaign(self) -> CampaignT_co:
        """The aggregates. Read them, and never change them."""
        return cast(CampaignT_co, self._fold.campaign)

    @cached_property
    def findings(self) -> list[Finding]:
        return with_hindsight(self._fold.findings, self._fold)

    @property
    def refused(self) -> set[int]:
        """The positions of the refused events."""
        return self._fold.refused

    def event(self, position: int) -> Event:
        """The event at a position, as amended."""
        return self.timeline.event(position)

    def status(self, position: int) -> Status:
        if position in self.timeline.corrections.void:
            return Status.VOID
        return Status.REFUSED if position in self.refused else Status.APPLIED

    def corrections_of(self, position: int) -> list[int]:
        """The positions of the corrections in force on an event."""
        aimed = self._aimed_at.get(position, ())
        return [each for each in aimed if self.status(each) is Status.APPLIED]

    def waiver_reason(self, position: int) -> str:
        """The reason of the amendment that waived an event's rules, or else the event's note."""
        for each in reversed(self.timeline.corrections.amendments.get(position, ())):
            amendment = self.event(each)
            if isinstance(amendment, EventAmended) and "waive" in map(name_key, amendment.set):
                return amendment.reason
        return self.event(position).note or ""

    def judge(self, event: Event) -> list[Finding]:
        """What the rules would say of this event, if it were recorded next. Nothing changes.

        With `until`, it is judged at that point, wherever its date would have put it.
        """
        event, position = EventReader(self.ruleset).checked(event), len(self.history) + 1
        if self._until is not None or self.timeline.lands_last(event):
            return with_hindsight(self._fold.judge(position, event).findings, self._fold)
        longer = Replay[Any](self.history.followed_by([event], [Origin()]))
        return [each for each in longer.findings if each.position == position]

    def observe(self, observer: Observer) -> None:
        """Shows the observer every effect, in order."""
        self._folded = self._run(observer)

    @cached_property
    def trail(self) -> dict[int, list[Trace]]:
        """The effects of each event that had any, by position, in timeline order."""
        return self.trail_of(None)

    def trail_of(self, positions: Container[int] | None) -> dict[int, list[Trace]]:
        trail = Trail(positions)
        self.observe(trail)
        return trail.traces

    def period_of(self, position: int) -> int | None:
        """The week or turn in which an event falls."""
        period, index = self.ruleset.period, self.timeline.order.index(position)
        if period is None:
            return None
        if period.marker_opens:
            return bisect_right(self._markers, index) or None
        return bisect_left(self._markers, index) + 1

    @property
    def periods(self) -> range:
        """The numbers of the weeks or turns in which anything happened."""
        applied = (each for each in reversed(self.positions) if self._took_effect(each))
        return range(1, (self.period_of(next(applied, 1)) or 0) + 1)

    def _took_effect(self, position: int) -> bool:
        is_correction = isinstance(self.event(position), Correction)
        return not is_correction and self.status(position) is Status.APPLIED

    @property
    def _fold(self) -> Fold:
        if self._folded is None:
            self._folded = self._run(None)
        return self._folded

    def _run(self, observer: Observer | None) -> Fold:
        fold = Fold(self.ruleset, self.timeline, observer)
        fold.run(tracked(self.positions, len(self.positions), "Replaying"))
        return fold

    @cached_property
    def _aimed_at(self) -> dict[int, list[int]]:
        aimed: dict[int, list[int]] = {}
        for correction, target in self.timeline.corrections.targets.items():
            aimed.setdefault(target, []).append(correction)
        return aimed

    @cached_property
    def _markers(self) -> list[int]:
        """The timeline indexes of the applied events that divide the periods."""
        period, events = self.ruleset.period, self.timeline.corrections.events
        return [
            self.timeline.order.index(position)
            for position in self.positions
            if period and type(events[position - 1]) is period.marker
            if self.status(position) is Status.APPLIED
        ]

    def _cut(self, point: Point) -> int:
        """How many events of the timeline lie up to and including the point."""
        at = self.history.locate(point)
        if isinstance(at, dt.date):
            return self.timeline.order.index_after(at)
        if isinstance(at, PeriodEnd):
            return self._end_of(*at)
        while isinstance(self.event(at), Correction):
            at -= 1
        return self.timeline.order.index(at) + 1

    def _end_of(self, name: str, number: int) -> int:
        period = self.ruleset.period
        if period is None or name != period.name or number < 1:
            remedy = f"{period.name}:1 or later" if period else "a date, an id or a position"
            raise UsageError(f"{self.ruleset.title} has no {name} {number}. Give {remedy}.")
        markers = Replay[Any](self.history)._markers
        ends = markers[1:] if period.marker_opens else [index + 1 for index in markers]
        return ends[number - 1] if number <= len(ends) else len(self.positions)

    def _up_to(self, cut: int) -> list[int]:
        """The events before the cut, and the corrections that bear on them."""
        covered = self.positions[:cut]
        return [*covered, *self._corrections_on(set(covered))]

    def _corrections_on(self, covered: set[int]) -> Iterator[int]:
        for correction, target in self.timeline.corrections.targets.items():
            if target in covered and correction not in covered:
                covered.add(correction)
                yield correction
