"""Seeded Bolt Action campaigns of any size. Simulated players try things, and the rules judge.

A campaign lasts eight weeks, and stops with the last one open. Its players and its territories grow
with its events. Every other player keeps a Company.
"""

import datetime as dt
import math
import random
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from benchmarks.armies import COMPANY, LMG, RECRUITS
from ledger import CampaignStarted, EventAmended
from ledger.engine.fold import Fold
from ledger.engine.timeline import Timeline
from ledger.rulebook import Event, Result
from rules import bolt_action as ba
from rules.bolt_action.aggregates import LP, Battle, Commander, Feature, Side
from rules.bolt_action.company import RosterUnit
from rules.territory.events import Grid

WEEKS = 8


class Shape(NamedTuple):
    name: str
    events_a_player: int
    homeland: int
    """The side of the square of territories that has a player's capital in its middle."""
    correction: tuple[str, Any] = ("venue", "The club")
    """What is amended in one game in fifty. It must change no outcome."""


WIDE = Shape("wide", 200, 7)
"""At 5,000 events, 25 players and 1,225 territories."""
RULED = WIDE._replace(name="ruled", correction=("points", 1250))
"""The rules read what these corrections change, so only a replay can tell what each did."""
CLUB = Shape("club", 416, 3)
"""At 5,000 events, 12 players and 108 territories."""

_STARTED = CampaignStarted(name="Summer", rules="bolt-action", start=dt.date(2019, 5, 13))
_RESULTS = (Result.WIN, Result.WIN, Result.DRAW, Result.LOSS, Result.LOSS)


def campaign(events: int, seed: int = 1, shape: Shape = WIDE) -> Iterator[Event]:
    """Exactly so many events, against which no rule says anything."""
    return islice(_Simulation(events, seed, shape).legal_events(), events)


def player_name(number: int) -> str:
    return f"Force {number}"


class _Simulation:
    def __init__(self, size: int, seed: int, shape: Shape) -> None:
        self._size, self._homeland, self._correction = size, shape.homeland, shape.correction
        self._dice = random.Random(seed)
        self._players = max(4, size // shape.events_a_player)
        self._across = math.isqrt(self._players - 1) + 1
        if self._players % self._across and not self._players % (self._across + 1):
            # The last row of homelands is then full.
            self._across += 1
        self._fold = Fold(ba.RULES, Timeline(ba.RULES, [_STARTED]))
        self._state = cast(ba.BoltAction, self._fold.campaign)
        self._recorded = self._games = 0

    def legal_events(self) -> Iterator[Event]:
        for event in self._attempts():
            if not isinstance(event, EventAmended):
                verdict = self._fold.judge(self._recorded + 1, event)
                if verdict.findings:
                    continue
                self._fold.apply(verdict)
            self._recorded += 1
            yield event

    def _attempts(self) -> Iterator[Event]:
        yield from self._opening()
        players = list(self._state.players)
        for week in range(1, WEEKS + 1):
            first, last = self._recorded, self._size * week // WEEKS
            while self._recorded < last:
                day = dt.timedelta(days=7 * (self._recorded - first) // (last - first))
                yield from self._game(*self._pair(players), self._state.week.first_day + day)
            yield ba.WeekClosed(week=week)

    def _opening(self) -> Iterator[Event]:
        side = self._homeland
        columns, rows = self._across * side, -(-self._players // self._across) * side
        cells = range(1, columns * rows + 1)
        features = {
            feature.value: tuple(map(str, sorted(self._dice.sample(cells, len(cells) // 40))))
            for feature in Feature
        }
        yield _STARTED
        yield ba.MapDrawn(grid=Grid.HEX, columns=columns, rows=rows, features=features)
        for index in range(self._players):
            row, column = (at * side + side // 2 for at in divmod(index, self._across))
            name = player_name(index + 1)
            yield ba.PlayerJoined(player=name, capital=str(row * columns + column + 1))
            if index % 2 == 0:
                units = (replace(unit, painted=self._chance(0.5)) for unit in COMPANY)
                yield ba.CompanyFormed(player=name, units=tuple(units))

    def _pair(self, players: list[Commander]) -> tuple[Commander, Commander]:
        """Neighbours on the map, so that they come to take each other's land."""
        one = self._dice.randrange(len(players))
        other = (one + self._dice.choice((1, self._across))) % len(players)
        return players[one], players[other]

    def _game(self, player: Commander, opponent: Commander, day: dt.date) -> Iterator[Event]:
        self._games += 1
        name, week = f"g{self._games}", self._state.week.number
        yield ba.GamePlayed(
            id=name, date=day, player=player.name, opponent=opponent.name, points=1000,
            result=self._dice.choice(_RESULTS), roll=self._roll({1: 10, 2: 8}.get(week, 6)),
        )  # fmt: skip
        battle = self._state.games.get(name)
        if battle is None:
            # By chance it looked like an earlier game entered twice, so it was left out.
            return
        for side in battle.sides:
            yield from self._claim(battle, side)
            if side.player.company.formed:
                yield from self._fighting(name, side.player)
                yield from self._rebuilding(side.player)
            elif self._chance(0.6):
                yield ba.LogisticsSpent(player=side.player.name, amount=10 * self._roll(30))
        if self._chance(0.02):
            yield EventAmended(target=name, set=dict([self._correction]), reason="Left out")

    def _claim(self, battle: Battle, side: Side) -> Iterator[Event]:
        player, loser = side.player, battle.against(side).player
        frontier = [territory for territory in player.frontier() if not territory.seat_of]
        free = [territory for territory in frontier if territory.owner is None]
        held = [
            territory
            for territory in frontier
            if territory.owner is loser and side.result is Result.WIN
        ]
        self._dice.shuffle(free)
        self._dice.shuffle(held)
        # With a capture if the rules allow it, and otherwise without.
        for wanted in (held[:1] + free, free):
            if not side.claimed and (land := tuple(map(str, wanted[: side.allowance]))):
                yield ba.TerritoryClaimed(game=battle.name, player=player.name, territories=land)

    def _fighting(self, game: str, player: Commander) -> Iterator[Event]:
        roster = list(player.company.units)
        army = self._dice.sample(roster, min(len(roster), 7))
        yield ba.ArmyFielded(game=game, player=player.name, units=tuple(u.name for u in army))
        for unit in army:
            who: dict[str, Any] = {"game": game, "player": player.name, "unit": unit.name}
            if self._chance(0.4 if unit.strength.men > 1 else 0.05):
                removed = self._roll(max(1, unit.strength.men * 2 // 3))
                yield ba.CasualtyRolled(**who, rolls=tuple(self._roll() for _ in range(removed)))
            who["soft_kills" if unit.is_vehicle else "shooting_kills"] = self._roll() // 5
            yield ba.ExperienceEarned(**who, inflicted=self._chance(0.5))

    def _rebuilding(self, player: Commander) -> Iterator[Event]:
        for unit in list(player.company.units):
            yield from self._improving(player, unit)
        if player.balance(LP) > 300:
            recruit = self._dice.choice(RECRUITS)
            recruit = replace(recruit, name=f"{recruit.name} of game {self._games}")
            yield ba.RecruitRolled(
                player=player.name, unit=recruit, roll=self._roll(), quality_roll=self._roll()
            )

    def _improving(self, player: Commander, unit: RosterUnit) -> Iterator[Event]:
        who: dict[str, Any] = {"player": player.name, "unit": unit.name}
        if (missing := unit.bought.men - unit.strength.men) > 0:
            yield ba.ModelsReplaced(**who, men=missing, roll=self._roll())
        if unit.experience >= 5 and self._chance(0.15):
            promote = self._chance(0.5)
            yield (
                ba.UnitPromoted(**who) if promote else ba.SkillRolled(**who, rolls=(self._roll(),))
            )
        if not unit.painted and self._chance(0.02):
            yield ba.UnitPainted(**who)
        if unit.kind is ba.Kind.SQUAD and self._chance(0.02):
            yield ba.EquipmentRequisitioned(**who, weapons=(LMG,))

    def _roll(self, sides: int = 6) -> int:
        return self._dice.randint(1, sides)

    def _chance(self, share: float) -> bool:
        return self._dice.random() < share
