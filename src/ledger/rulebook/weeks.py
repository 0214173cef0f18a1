"""The calendar of a game that is played in weeks, each of which ends on a Sunday."""

import datetime as dt
from bisect import bisect_left
from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from ledger.rulebook.events import CampaignStarted, Event
from ledger.rulebook.fields import labelled

_MOST_WEEKS = 100_000
WeekNumber = Annotated[int, Meta(ge=1, le=_MOST_WEEKS)]
WholeWeeks = Annotated[int, Meta(ge=7, le=364, multiple_of=7)]
"""A number of days."""
_LAST_ORDINAL = dt.date.max.toordinal() - 1


class WeekEnding(Event, frozen=True, kw_only=True):
    """The base of a WeekClosed. It counts as dated at its week's very end, whatever its `date`."""

    week: Annotated[WeekNumber, labelled("Week", "The number of the open week.")]


class WeekExtended(Event, frozen=True, kw_only=True):
    """A holiday: the open week ends so many `days` later, and the later weeks follow."""

    week: Annotated[WeekNumber, labelled("Week", "The number of the open week.")]
    days: Annotated[WholeWeeks, labelled("Days", "How many are added: 7, 14 and so on.")]


class Weeks(Struct, frozen=True):
    start: dt.date
    days: int = 7
    extensions: tuple[WeekExtended, ...] = ()

    @classmethod
    def of(cls, started: CampaignStarted, events: Iterable[Event] = ()) -> Self:
        """As the timeline is ordered, which is before any rule has judged these events."""
        closed, extensions = set(), []
        for event in events:
            if isinstance(event, WeekEnding):
                closed.add(event.week)
            elif isinstance(event, WeekExtended) and event.week not in closed:
                extensions.append(event)
        return cls(started.start, started.options.get("week_days", 7), tuple(extensions))

    def extended(self, extension: WeekExtended) -> Self:
        return replace(self, extensions=(*self.extensions, extension))

    def first_day(self, week: int) -> dt.date:
        """Week 1's is the Monday on or before the start."""
        return self.last_day(week - 1) + dt.timedelta(days=1)

    def holding(self, day: dt.date) -> int:
        """The number of the week that has this day."""
        return bisect_left(range(1, _MOST_WEEKS), day, key=self.last_day) + 1

    def last_day(self, week: int) -> dt.date:
        eve = self.start.toordinal() - self.start.weekday() - 1
        holidays = sum(each.days for each in self.extensions if each.week <= week)
        return dt.date.fromordinal(max(1, min(eve + week * self.days + holidays, _LAST_ORDINAL)))
