"""Which day a post means, when it has no year or reads both ways."""

import datetime as dt
import re
from collections.abc import Iterable

from ledger.schema.dates import ASK_FOR_ORDER, TIME, DateOrder, Readings, order_shown, readings
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.events import sunday_of
from rules.importers.posts.post import UnclearError

_LATEST_POST = dt.timedelta(days=27)


class EitherWayError(UnclearError):
    """Only `--dates` can tell."""


class Calendar:
    def __init__(self, campaign: BoltAction, dates: Iterable[str], order: DateOrder) -> None:
        """`dates` are those of all the posts, whose order settles the doubtful ones."""
        self._first = campaign.start
        self._last = sunday_of(campaign.options.weeks, campaign.start)
        self._today = campaign.week.sunday
        self._years = range(max(self._first.year, self._today.year - 1), self._today.year + 2)
        self._order = order or order_shown(map(self._inside, dates))

    def day(self, text: str) -> dt.date:
        """Raises UnclearError."""
        inside = self._inside(text)
        if not inside:
            if not readings(text, self._years):
                raise UnclearError(f'"{text}" is not a date.' if text else "It has no date.")
            raise UnclearError(f"{text} is not in the campaign, {self._first} to {self._last}.")
        days = [candidate.date() for candidate, its in inside.items() if its == self._order]
        days = days or sorted(moment.date() for moment in inside)
        if len(days) > 1:
            raise EitherWayError(f"{text} could be {days[0]} or {days[1]}. Give {ASK_FOR_ORDER}.")
        return days[0]

    def posted(self, stamp: str, played: dt.date) -> dt.datetime | None:
        """The time of a stamp that falls in the weeks after its game. It cannot read both ways."""
        stamp = re.sub(rf"^({TIME}),? (.+)", r"\2 \1", stamp, flags=re.IGNORECASE)
        after = (
            reading
            for reading in readings(stamp)
            if played <= reading.date() <= played + _LATEST_POST
        )
        return min(after, default=None)

    def _inside(self, text: str) -> Readings:
        """The readings in the campaign; if it runs for years, those nearest to the open week."""
        found = readings(text, self._years).items()
        inside = [(at, order) for at, order in found if self._first <= at.date() <= self._last]
        inside.sort(key=lambda pair: abs(pair[0].date() - self._today), reverse=True)
        nearest = {order: at for at, order in inside}
        return {at: order for order, at in nearest.items()}
