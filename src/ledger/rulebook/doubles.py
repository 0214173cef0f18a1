"""Noticing one game that was entered twice, as happens when both sides report it."""

import datetime as dt
from collections.abc import Hashable, Iterator

from msgspec import Struct

from ledger.rulebook.campaign import Game
from ledger.rulebook.messages import say
from ledger.rulebook.outcomes import Objection
from ledger.rulebook.section import Section

DOUBLES = Section("Games entered twice")
"""A game that keeps `Meetings` lists this among its sections."""

GAME_DOUBLE = DOUBLES.warning(
    "game.double",
    "An earlier game has the same players, winner and roll, and the same date or, if either has "
    "no date, the same week or turn. A `rematch` is taken at its word.",
    serious=True,
)
_ANY_DAY = "any day"


class Meeting(Struct, frozen=True, gc=False):
    """A game, with what tells it from another between the same players."""

    game: Game
    period: int
    date: dt.date | None
    roll: int | None = None

    @property
    def outcome(self) -> Hashable:
        return frozenset(self.game.results()), self.roll


class Meetings:
    """The games that a new one might repeat: those of this week or turn, and of the last day."""

    def __init__(self) -> None:
        self._period = 0
        self._by_day: dict[tuple[Hashable, object], Meeting] = {}

    def add(self, meeting: Meeting) -> None:
        """For effects only."""
        if meeting.period != self._period:
            days = (day for _, day in self._by_day if isinstance(day, dt.date))
            last = max(days, default=dt.date.min)
            self._by_day = {key: met for key, met in self._by_day.items() if key[1] == last}
            self._period = meeting.period
        outcome = meeting.outcome
        self._by_day[outcome, meeting.date] = self._by_day[outcome, _ANY_DAY] = meeting

    def doubles(self, meeting: Meeting) -> Iterator[Objection]:
        """The warning, if this repeats a game that was added."""
        outcome = meeting.outcome
        for day in (meeting.date, None) if meeting.date else (_ANY_DAY,):
            met = self._by_day.get((outcome, day))
            if met and (met.period == meeting.period or isinstance(day, dt.date)):
                same = "players, result and roll" if meeting.roll else "players and result"
                yield GAME_DOUBLE(
                    say(
                        "{} has the same {}, so this may be that game again. "
                        "If both stand, it counts twice.",
                        met.game,
                        same,
                    ),
                    met.game,
                )
                return
