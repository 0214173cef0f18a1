"""What players report of weeks, games and land."""

import datetime as dt
from typing import Annotated

from msgspec import Meta

from ledger.rulebook import (
    Count,
    Event,
    GameEvent,
    GameOpening,
    Joining,
    PlayerName,
    Result,
    Roll,
    Text,
)
from rules.territory import Territories, TerritoryName

WeekNumber = Annotated[int, Meta(ge=1, le=100_000)]


def sunday_of(week: int, start: dt.date) -> dt.date:
    """Week 1 runs from the start to the first Sunday on or after it."""
    return start + dt.timedelta(days=6 - start.weekday(), weeks=week - 1)


class PlayerJoined(Joining, frozen=True, kw_only=True):
    """A player starts, in any week, with their capital and no Logistics Points."""

    capital: TerritoryName
    nation: Text | None = None


class GamePlayed(GameOpening, frozen=True, kw_only=True):
    """A game, with its `result` for `player` and the one territory `roll` of both sides.

    `capital` is the one under attack. `hired_by` and `opponent_hired_by` name sponsors.
    """

    result: Result
    roll: Roll | None = None
    reroll: Roll | None = None
    points: Count | None = None
    venue: Text | None = None
    mission: Text | None = None
    posted: dt.datetime | None = None
    capital: TerritoryName | None = None
    hired_by: PlayerName | None = None
    opponent_hired_by: PlayerName | None = None

    def __post_init__(self) -> None:
        if self.reroll is not None and self.roll is None:
            raise ValueError("a reroll needs the roll that it replaces")


class TerritoryClaimed(GameEvent, frozen=True, kw_only=True):
    """Land taken with a game's allowance, which several claims may share."""

    player: PlayerName
    territories: Annotated[Territories, Meta(min_length=1)]
    posted: dt.datetime | None = None


class LogisticsSpent(Event, frozen=True, kw_only=True):
    """Spending by a player who keeps their roster elsewhere."""

    player: PlayerName
    amount: Count


class WeekClosed(Event, frozen=True, kw_only=True):
    """Ends the open week: cut-off land lapses, ports pay, and the weekly counts start again."""

    week: WeekNumber

    def closes_day(self, start: dt.date) -> dt.date:
        return sunday_of(self.week, start)
