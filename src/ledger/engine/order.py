"""The timeline's order: as recorded, but moved by dates, by `before`, or with a late game."""

import datetime as dt
from array import array
from bisect import bisect_right, insort
from collections.abc import Iterator
from itertools import count, islice
from typing import Self

from ledger.engine.copies import with_own_collections
from ledger.engine.corrections import Corrections
from ledger.rulebook import Event, GameEvent, GameOpening, RuleSet
from ledger.rulebook.events import CampaignStarted, Procedural, game_of
from ledger.rulebook.weeks import WeekEnding, WeekExtended, Weeks

Rank = tuple[int, ...]


def _moment(day: dt.date, *, at_close: bool = False) -> int:
    """A number to sort by. The close of a day comes after every event dated on that day."""
    return 2 * day.toordinal() + at_close


class Order:
    """Every position, corrections and void events included, in timeline order."""

    def __init__(self, ruleset: RuleSet, corrections: Corrections) -> None:
        self._corrections = corrections
        self._events = corrections.events
        self._boundary_types = {
            kind for kind in ruleset.event_types if issubclass(kind, ruleset.boundaries)
        }
        self._closes = {kind for kind in ruleset.event_types if issubclass(kind, WeekEnding)}
        self.has_weeks = WeekExtended in ruleset.events
        self.weeks = self._weeks_with()
        self._latest = 0
        self._tied: dict[int, list[int]] = {}
        self._moved: dict[int, Rank] = {}
        self._moves = count()
        for position, anchor in sorted(corrections.anchors.items()):
            self._tied.setdefault(anchor, []).append(position)

        self.positions = self._by_date()
        if self._tied:
            self.positions = self._with_tied(self.positions)
        self._number()
        if self.positions != sorted(self.positions):
            self._bring_late_events_along()

    def copy(self, corrections: Corrections) -> Self:
        twin = with_own_collections(self)
        twin._corrections, twin._events = corrections, corrections.events
        return twin

    def index(self, position: int) -> int:
        """How many events come before this one."""
        return self._indexes[position]

    def index_after(self, day: dt.date) -> int:
        """How many events come before the first one that is dated later than this day."""
        close = _moment(day, at_close=True)
        for index, position in enumerate(self.positions):
            counts = position > 1 and position not in self._corrections.void
            if counts and (self._moment_of(self._events[position - 1]) or 0) > close:
                later = (n for n in self._block(position) if self._is_dated_after(n, close))
                return min(map(self.index, later), default=index)
        return len(self.positions)

    def _is_dated_after(self, position: int, moment: int) -> bool:
        event = self._events[position - 1]
        day = None if isinstance(event, Procedural) else event.date
        return day is not None and position > 1 and _moment(day) > moment

    @property
    def earliest_day_at_end(self) -> dt.date:
        """An event with this date, or a later one, goes at the end."""
        return dt.date.fromordinal(max((self._latest + 1) // 2, self._started.start.toordinal()))

    @property
    def _started(self) -> CampaignStarted:
        started = self._events[0]
        assert isinstance(started, CampaignStarted)
        return started

    def day_closed_by(self, event: Event) -> dt.date | None:
        """The day at whose very end a week's close counts as dated."""
        return self.weeks.last_day(event.week) if isinstance(event, WeekEnding) else None

    def _weeks_with(self, *more: Event) -> Weeks:
        events, void = enumerate(self._events if self.has_weeks else (), 1), self._corrections.void
        kinds = {*self._closes, WeekExtended}
        standing = [event for at, event in events if type(event) in kinds and at not in void]
        return Weeks.of(self._started, [*standing, *more])

    def _moves_a_close(self, extension: WeekExtended) -> bool:
        weeks = self._weeks_with(extension)
        closed = (event.week for event in self._events if isinstance(event, WeekEnding))
        return any(weeks.last_day(week) != self.weeks.last_day(week) for week in closed)

    def lands_last(self, event: Event) -> bool:
        if isinstance(event, WeekExtended) and self._moves_a_close(event):
            return False
        moment = self._moment_of(event)
        if moment is not None:
            return moment >= self._latest
        position = len(self._events) + 1
        return self._obstacle(event, position, (len(self.positions),)) is None

    def append(self, event: Event) -> None:
        position = len(self.positions) + 1
        if isinstance(event, WeekExtended):
            self.weeks = self._weeks_with()
        self._latest = self._moment_of(event) or self._latest
        self._indexes.append(len(self.positions))
        self.positions.append(position)
        if self._is_boundary(position):
            self._boundaries.append(position)

    def _moment_of(self, event: Event) -> int | None:
        """When the event counts as dated, if its date has a say in the order."""
        if event.before is not None or not event.is_play:
            return None
        if type(event) in self._closes:
            assert isinstance(event, WeekEnding)
            return _moment(self.weeks.last_day(event.week), at_close=True)
        return None if event.date is None else _moment(event.date)

    def _by_date(self) -> list[int]:
        """Sorts by date, then as recorded. An undated event counts as of the latest date so far."""
        groups: dict[int, list[int]] = {0: [1]}
        moments = [0]
        for position, event in enumerate(islice(self._events, 1, None), 2):
            if position in self._corrections.anchors:
                continue
            moment = self._moment_of(event)
            if moment is None:
                moment = moments[-1]
            elif position in self._corrections.void:
                moment = moments[bisect_right(moments, moment) - 1]
            elif moment not in groups:
                groups[moment] = []
                insort(moments, moment)
            groups[moment].append(position)
        self._latest = moments[-1]
        return [position for moment in moments for position in groups[moment]]

    def _with_tied(self, positions: list[int]) -> list[int]:
        placed = [tied for position in positions for tied in self._block(position)]
        placed.remove(1)
        return [1, *placed]

    def _block(self, position: int) -> list[int]:
        """The events that `before` ties to this one, in order, and then itself."""
        block, waiting = [], [position]
        while waiting:
            block.append(waiting.pop())
            waiting += self._tied.get(block[-1], ())
        return block[::-1]

    def _number(self) -> None:
        self._indexes = array("i", [0]) * (len(self.positions) + 1)
        for index, position in enumerate(self.positions):
            self._indexes[position] = index
        events, kinds = self._events, self._boundary_types
        of_their_kind = [at for at in self.positions if type(events[at - 1]) in kinds]
        self._boundaries = list(filter(self._is_boundary, of_their_kind))

    def _is_boundary(self, position: int) -> bool:
        event = self._events[position - 1]
        return (
            type(event) in self._boundary_types
            and event.is_play
            and position not in self._corrections.void
        )

    def _rank(self, position: int) -> Rank:
        return self._moved.get(position) or (self._indexes[position],)

    def _bring_late_events_along(self) -> None:
        for position, event in enumerate(self._events, 1):
            if obstacle := self._obstacle(event, position, self._rank(position)):
                for tied in self._block(position):
                    self._move(tied, before=obstacle)
        if self._moved:
            self.positions.sort(key=self._rank)
            self._moved.clear()
            self._number()

    def _move(self, position: int, before: int) -> None:
        """Gives it a rank such as (6, 0), between (6,) and (7,), so that nothing is renumbered."""
        is_boundary = self._is_boundary(position)
        if is_boundary:
            del self._boundaries[self._boundaries_up_to(self._rank(position)) - 1]
        *head, last = self._rank(before)
        self._moved[position] = (*head, last - 1, next(self._moves))
        if is_boundary:
            insort(self._boundaries, position, key=self._rank)

    def _boundaries_up_to(self, rank: Rank) -> int:
        return bisect_right(self._boundaries, rank, key=self._rank)

    def _obstacle(self, event: Event, position: int, rank: Rank) -> int | None:
        """The boundary that parts an event from its late game, and that it must go in front of."""
        if not isinstance(event, GameEvent) or event.date or event.before is not None:
            return None
        game = self._corrections.holder(event.game)
        if game is None or not isinstance(self._events[game - 1], GameOpening):
            return None
        first, last = sorted((game, position))
        for index in range(self._boundaries_up_to(self._rank(game)), len(self._boundaries)):
            boundary = self._boundaries[index]
            if self._rank(boundary) >= rank:
                break
            if not first < boundary < last and game not in self._games_tied_to(boundary):
                return boundary
        return None

    def _games_tied_to(self, position: int | None) -> Iterator[int | None]:
        """The game of this event, and of each event that its `before` leads to."""
        while position is not None:
            if name := game_of(self._events[position - 1]):
                yield self._corrections.holder(name)
            position = self._corrections.anchors.get(position)
