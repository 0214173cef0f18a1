"""One replay of a history: the aggregates, the findings, and what became of each event."""

import datetime as dt
import html
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from copy import copy
from enum import StrEnum
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from ledger.engine.fold import Fold
from ledger.engine.history import History, Origin
from ledger.engine.missing import with_missing_explained
from ledger.engine.points import PeriodEnd, Point
from ledger.engine.recording import (
    EVERYTHING,
    NOTHING,
    POSTINGS_ONLY,
    Detail,
    Posted,
    Trace,
    usual_detail,
)
from ledger.engine.repairs import suggestions_for, would_apply
from ledger.engine.shared_fold import SharedFold
from ledger.engine.stages import StageReader
from ledger.engine.timeline_view import TimelineView
from ledger.engine.verdicts import judge
from ledger.errors import UsageError
from ledger.rulebook import Campaign, Event, Snapshot, count, listing
from ledger.rulebook.events import CampaignStarted, Correction, EventAmended, EventVoided
from ledger.rulebook.findings import Finding
from ledger.rulebook.names import name_key
from ledger.rulebook.suggestions import Settle, Suggestion
from ledger.values.event_reader import EventReader

T = TypeVar("T")
CampaignT = TypeVar("CampaignT", bound=Campaign[Any, Any, Any])
CampaignT_co = TypeVar("CampaignT_co", bound=Campaign[Any, Any, Any], covariant=True)


class Status(StrEnum):
    """What became of an event: it is applied, refused or void."""

    APPLIED = "applied"
    REFUSED = "refused"
    VOID = "void"


Memory = dict[Hashable, Any]

_LAST_FOLD = "the fold that `cached_at` made last"
_EVENTS_TO_KEEP_FOLDED = 100_000
_MOST_POINTS_TO_KEEP = 32


class Replay(TimelineView, Generic[CampaignT_co]):
    """A campaign as its corrected timeline has it, up to a point.

    It folds when it is first read. It never changes, and any number of threads may read it.
    """

    def __init__(
        self,
        history: History,
        until: Point | tuple[Point, ...] | None = None,
        *,
        detail: Detail | None = None,
        shared: SharedFold | None = None,
        memory: Memory | None = None,
        parent: "Replay[Any] | None" = None,
    ) -> None:
        """The arguments by name are for the ledger's own use."""
        self.history = history
        self.ruleset = history.ruleset
        super().__init__(shared.timeline if shared else history.timeline)
        self._limits = until if isinstance(until, tuple) else () if until is None else (until,)
        self._detail = detail or usual_detail(len(history))
        self._cache: Memory = {}
        self._memory: Memory = parent._memory if parent else {} if memory is None else memory
        self._other_points: Memory = parent._other_points if parent else {}
        self.positions = self._timeline.order.positions
        """The events that this replay covers, in timeline order."""
        if self._limits:
            self.positions = self._up_to(min(map(self._cut, self._limits)))
        self._shared = shared or SharedFold(history, self._detail, positions=self.positions)

    def __str__(self) -> str:
        known = f"the campaign as known at event {len(self.history)}"
        return f"{known} (up to {listing(self._limits)})" if self._limits else known

    def __repr__(self) -> str:
        return f"<Replay of {self._summary!r}>"

    def _repr_html_(self) -> str:
        """For a notebook: a summary, and the standings if the game has them."""
        parts = (part for layer in self.ruleset.parts("projections") for part in layer.values())
        standings = {table.name: table for part in parts for table in part.tables}.get("standings")
        heading = f'<p class="tex2jax_ignore mathjax_ignore">{html.escape(self._summary)}</p>'
        return f"{heading}{standings(self)._repr_html_()}" if standings else heading

    @property
    def _summary(self) -> str:
        with self.reading():
            name = self.campaign.name
        cut = f" up to {listing(self._limits)}" if self._limits else ""
        events = f"{count(len(self.positions), 'event')}{cut}, {len(self.refused):,} refused"
        return f"{name} ({self.ruleset.title}): {events}"

    def of(self, game: type[CampaignT]) -> "Replay[CampaignT]":
        """The same replay, typed as one of this game, such as `BoltAction`. Raises UsageError."""
        if not isinstance(game, type):
            raise UsageError("Name the game by its class, such as rules.bolt_action.BoltAction.")
        ruleset = self.ruleset
        started = cast(CampaignStarted, self.event(1))
        if not isinstance(ruleset.campaign(started, ruleset.options()), game):
            raise UsageError(f"This is a campaign of {ruleset.title}, not of {game.__name__}.")
        return cast("Replay[CampaignT]", self)

    def with_events(
        self, *events: Event | Suggestion, settle: Settle = None
    ) -> "Replay[CampaignT_co]":
        """The campaign as it would be with these events recorded next. Nothing is stored.

        `settle` is as for a write. Without it, an event that a rule stands against, new or old, is
        among the `refused`. Raises MalformedError or UnsettledError.
        """
        from ledger.sources import history_with

        what_if = Replay[CampaignT_co](history_with(self.history, events, settle), self._limits)
        # What a ruling adds by itself may lie past the cut.
        given = {type(e) for n in events for e in (n.events if isinstance(n, Suggestion) else [n])}
        for position in range(len(self.history) + 1, len(what_if.history) + 1):
            if (
                type(event := what_if.event(position)) in given
                and event.is_play
                and not what_if.covers(position)
            ):
                raise UsageError(
                    f"That {type(event).__name__} would come after "
                    f"{listing(self._limits)}, where this replay stops. Give it an earlier date, "
                    "or add it to the whole replay."
                )
        return what_if

    def until(self, point: Point | None) -> "Replay[CampaignT_co]":
        """This replay, cut short after an event, a date, or a period such as `week:3`."""
        if point is None:
            return self
        return self._at(self.history, tuple(dict.fromkeys([*self._limits, point])))

    def known_at(self, point: Point) -> "Replay[CampaignT_co]":
        """What was believed when only the events up to an event, date or time were recorded."""
        return self._at(self.history.known_at(point), self._limits)

    def covers(self, position: int) -> bool:
        """Whether the event at this position is one of `positions`."""
        return position in (self._covered if self._limits else range(1, len(self.history) + 1))

    @cached_property
    def _covered(self) -> set[int]:
        return set(self.positions)

    def brief(self) -> "Replay[CampaignT_co]":
        """The same replay for one quick question: its fold records only what is first asked for."""
        if self._shared.is_folded:
            return self
        return Replay(self.history, self._limits, detail=NOTHING, parent=self)

    @property
    def campaign(self) -> CampaignT_co:
        """The aggregates. Read them, and never change them."""
        return cast(CampaignT_co, self._shared.campaign())

    def reading(self) -> AbstractContextManager[None]:
        """A block in which `campaign` is only borrowed, so keep no aggregate past its end.

        Reading `campaign` outside such a block is safe too, but costs an open ledger one fold.
        """
        return self._shared.reading()

    def cached(self, function: Callable[..., T], *arguments: Hashable) -> T:
        """`function(replay, *arguments)`, worked out once. Its result must hold no aggregate."""
        key = function, *arguments
        if key not in self._cache:
            with self.reading():
                self._cache.setdefault(key, function(self, *arguments))
        return cast(T, self._cache[key])

    def cached_at(self, position: int, function: Callable[..., T], *arguments: Hashable) -> T:
        """As `cached`, on all that was known at a position. An open ledger's replays share it.

        Ask in rising order: each fold then carries on from the last, unless it corrects that.
        """
        key = position, function, *arguments
        if key not in self._memory and position == len(self.history) and not self._limits:
            self._memory.setdefault(key, self.cached(function, *arguments))
        elif key not in self._memory:
            history, last = self.history.known_at(position), self._memory.pop(_LAST_FOLD, None)
            shared = SharedFold(history, POSTINGS_ONLY, last and last.continued(history.timeline))
            earlier = Replay[Any](history, detail=NOTHING, shared=shared)
            self._memory.setdefault(key, earlier.cached(function, *arguments))
            self._memory[_LAST_FOLD] = shared
        return cast(T, self._memory[key])

    @property
    def findings(self) -> list[Finding]:
        """What the rules say against events, in timeline order."""
        return list(self._findings)

    @cached_property
    def _findings(self) -> list[Finding]:
        fold = self._shared.fold()
        return with_missing_explained(fold.findings, fold)

    @property
    def refused(self) -> set[int]:
        """The positions of the refused events."""
        return set(self._shared.fold().refused)

    @property
    def postings(self) -> Sequence[Posted]:
        """Every change to every account, in timeline order."""
        return self._shared.fold(POSTINGS_ONLY).recording.postings

    @property
    def trail(self) -> dict[int, list[Trace]]:
        """The effects of each event that had any, by position, in timeline order."""
        return self._shared.fold(EVERYTHING).recording.trail

    def trail_of(self, positions: Container[int] | None) -> dict[int, list[Trace]]:
        needed = max(positions.start, 1) if isinstance(positions, range) else EVERYTHING
        trail = self._shared.fold(needed).recording.trail
        if isinstance(positions, range):
            wanted = sorted(filter(trail.__contains__, positions), key=self._timeline.order.index)
            return {at: trail[at] for at in wanted}
        return {at: traces for at, traces in trail.items() if positions is None or at in positions}

    @property
    def snapshots(self) -> Mapping[int, Snapshot]:
        """The state of play at the start and at each period's end, by the last event covered."""
        return self._shared.fold(EVERYTHING).recording.snapshots

    def stages(self, reader: StageReader[T]) -> Mapping[int, T]:
        """What the reader saw as each period, or else game, ended, by the last event covered."""
        return self._shared.stages(reader)

    def suggestions(self, findings: Iterable[Finding] | None = None) -> dict[int, list[Suggestion]]:
        """For each event that these findings, or any, refuse or would move, the ways to mend it."""
        chosen = self.findings if findings is None else findings
        return suggestions_for(chosen, self._shared.fold(), self.history)

    def stands(self, position: int) -> bool:
        """Whether the event is part of this replay, and is neither void nor refused."""
        return self.covers(position) and self.status(position) is Status.APPLIED

    def status(self, position: int) -> Status:
        """What became of the event at this position."""
        if position in self._corrections.void:
            return Status.VOID
        return Status.REFUSED if position in self._shared.fold().refused else Status.APPLIED

    def corrections_of(self, position: int) -> list[int]:
        """The positions of the corrections in force on an event. Voiding its ruling is one."""
        on_ruling = self._aimed_at.get(self._corrections.ruling_of.get(position, 0), ())
        voids = (at for at in on_ruling if isinstance(self.event(at), EventVoided))
        aimed = sorted([*self._aimed_at.get(position, ()), *voids])
        return [correction for correction in aimed if self.status(correction) is Status.APPLIED]

    def waiver_reason(self, position: int) -> str:
        """The reason of the amendment that waived an event's rules, or else the event's note."""
        for at in reversed(self._corrections.amendments.get(position, ())):
            amendment = self.event(at)
            if isinstance(amendment, EventAmended) and "waive" in map(name_key, amendment.set):
                return amendment.reason
        return self.event(position).note or ""

    def judge(self, event: Event) -> list[Finding]:
        """What the rules would say of this event, if it were recorded next. Nothing changes.

        With `until`, it is judged at that point, wherever its date would have put it.
        """
        event, position = EventReader(self.ruleset).checked(event), len(self.history) + 1
        if not self._limits and not self._timeline.lands_last(event):
            longer = Replay[Any](self.history.followed_by([event], [Origin()]), detail=NOTHING)
            return [finding for finding in longer.findings if finding.position == position]
        with self.reading():
            # Judging notes the position on the campaign, which other threads must not see.
            verdict = judge(self.ruleset, copy(self.campaign), position, event)
        return with_missing_explained(verdict.findings, self._shared.fold())

    def accepts(self, *events: Event) -> bool:
        """Whether these events, and any that they amend, would stand if they were recorded next."""
        if len(events) == 1 and self._timeline.lands_last(events[0]):
            return not any(finding.refuses for finding in self.judge(events[0]))
        return would_apply(self.history, events)

    def refusals_without(self, position: int, up_to: int) -> list[Finding]:
        """What would be refused as far as the event `up_to`, had this one done nothing."""
        others = [at for at in self.positions[: self.index_of(up_to) + 1] if at != position]
        return [f for f in Fold(self.ruleset, self._timeline).run(others).findings if f.refuses]

    @cached_property
    def unused(self) -> frozenset[str]:
        """The sections, events, options and columns that this club does without."""
        with self.reading():
            return self.campaign.unused

    def period_of(self, position: int) -> int | None:
        """The week or turn in which an event falls."""
        period, index = self.ruleset.period, self.index_of(position)
        if period is None:
            return None
        if period.marker_opens:
            return bisect_right(self._markers, index) or None
        closed = bisect_left(self._markers, index)
        if not period.is_optional:
            return closed + 1
        if self._does_without_periods:
            return None
        return closed if closed and self._only_ends_play(position, closed) else closed + 1

    @cached_property
    def _does_without_periods(self) -> bool:
        """Whether the club has none, or play is past the first week and nobody has closed one."""
        period, order = self.ruleset.period, self._timeline.order
        if period and period.marker.__name__ in self.unused:
            return True
        has_closed = period and period.marker in map(type, self._corrections.events)
        return not has_closed and order.earliest_day_at_end > order.weeks.last_day(1)

    def _only_ends_play(self, position: int, closed: int) -> bool:
        """The end of a campaign, straight after a close, makes no week of its own."""
        event, period = self.event(position), self.ruleset.period
        if (
            not isinstance(event, self.ruleset.boundaries)
            or not period
            or type(event) is period.marker
        ):
            return False
        since = self.positions[self._markers[closed - 1] + 1 : self.index_of(position)]
        return not any(map(self._took_effect, since))

    def period_on(self, day: dt.date) -> int | None:
        """The week or turn in which an event with this date would fall."""
        period, order = self.ruleset.period, self._timeline.order
        if period and period.marker_opens:
            return bisect_left(self._markers, order.index_after(day)) or None
        return order.weeks.holding(day) if period and order.has_weeks else None

    def period_name(self, number: int | None) -> str | None:
        """Such as `Week 3`."""
        period = self.ruleset.period
        return f"{period.name.title()} {number}" if period and number else None

    @property
    def periods(self) -> range:
        """The numbers of the weeks or turns in which anything happened."""
        applied = (position for position in reversed(self.positions) if self._took_effect(position))
        return range(1, (self.period_of(next(applied, 1)) or 0) + 1)

    def _took_effect(self, position: int) -> bool:
        return self.event(position).is_play and self.status(position) is Status.APPLIED

    def _at(self, history: History, limits: tuple[Point, ...]) -> "Replay[CampaignT_co]":
        """The replay at another point. A few are kept, with their folds."""
        if (len(history), limits) == (len(self.history), self._limits):
            return self
        key, kept = (len(history), limits), self._other_points
        replay: Replay[Any] | None = kept.get(key)
        if replay is None:
            if len(kept) >= min(_MOST_POINTS_TO_KEEP, _EVENTS_TO_KEEP_FOLDED // len(history)):
                kept.clear()
            if not self._limits:
                kept[len(self.history), ()] = self
            replay = kept.setdefault(key, Replay(history, limits, detail=self._detail, parent=self))
        return replay

    @cached_property
    def _aimed_at(self) -> dict[int, list[int]]:
        aimed: dict[int, list[int]] = {}
        for correction, target in self._corrections.targets.items():
            aimed.setdefault(target, []).append(correction)
        return aimed

    @cached_property
    def _markers(self) -> list[int]:
        """The timeline indexes of the applied events that divide the periods."""
        period, events = self.ruleset.period, self._corrections.events
        return [
            self.index_of(position)
            for position in self.positions
            if period and type(events[position - 1]) is period.marker
            if self.status(position) is Status.APPLIED
        ]

    def _cut(self, point: Point) -> int:
        """How many events of the timeline lie up to and including the point."""
        at = self.history.locate(point)
        if isinstance(at, dt.date):
            return self._timeline.order.index_after(at)
        if isinstance(at, PeriodEnd):
            return self._end_of(*at)
        while isinstance(self.event(at), Correction):
            at -= 1
        return self.index_of(at) + 1

    def _end_of(self, name: str, number: int) -> int:
        period = self.ruleset.period
        if period is None or name != period.name or number < 1:
            remedy = f"{period.name}:1 or later" if period else "a date, an id or a position"
            raise UsageError(f"{self.ruleset.title} has no {name} {number}. Give {remedy}.")
        markers = self._at(self.history, ()).cached(_period_markers)
        ends = markers[1:] if period.marker_opens else [index + 1 for index in markers]
        return ends[number - 1] if number <= len(ends) else len(self.positions)

    def _up_to(self, cut: int) -> list[int]:
        """The events before the cut, and the corrections that bear on them."""
        covered = self.positions[:cut]
        return [*covered, *self._corrections_on(set(covered))]

    def _corrections_on(self, covered: set[int]) -> Iterator[int]:
        for correction, target in self._corrections.targets.items():
            if target in covered and correction not in covered:
                covered.add(correction)
                yield correction


def _period_markers(replay: Replay[Any]) -> list[int]:
    return replay.brief()._markers
