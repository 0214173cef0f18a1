"""What players report of weeks, games, land and their Companies."""

import datetime as dt
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from ledger.rulebook import (
    Count,
    Event,
    GameEvent,
    GameOpening,
    Joining,
    Name,
    PlayerName,
    Positive,
    Result,
    Roll,
    Subject,
    Text,
    names_a,
    spelt_by,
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


UnitName = Annotated[Name, names_a("unit")]
_EITHER_SPELLING = spelt_by(lambda text: text.replace("rmor", "rmour"))


class Kind(StrEnum):
    COMMANDER = "commander"
    LIEUTENANT = "lieutenant"
    MEDIC = "medic"
    SQUAD = "squad"
    TEAM = "team"
    ARTILLERY = "artillery"
    SOFT_SKIN = "soft-skin"
    ARMOURED = "armoured"
    TRANSPORT = "transport"
    ARMOURED_TRANSPORT = "armoured-transport"


OFFICERS = frozenset({Kind.COMMANDER, Kind.LIEUTENANT})
VEHICLES = frozenset({Kind.SOFT_SKIN, Kind.ARMOURED, Kind.TRANSPORT, Kind.ARMOURED_TRANSPORT})


class Quality(StrEnum):
    INEXPERIENCED = "inexperienced"
    REGULAR = "regular"
    VETERAN = "veteran"

    @property
    def step(self) -> int:
        """0, 1 or 2: its place in an option that has a figure for each quality."""
        return _QUALITIES.index(self)

    @property
    def better(self) -> "Quality":
        return _QUALITIES[min(self.step + 1, 2)]

    @property
    def worse(self) -> "Quality":
        return _QUALITIES[max(self.step - 1, 0)]


_QUALITIES = tuple(Quality)


class Trait(StrEnum):
    """What rules out a skill for a vehicle."""

    NO_PINTLE = "no-pintle"
    NO_PENETRATION = "no-penetration"
    ARMOUR_7 = "armour-7"
    ONE_WEAPON = "one-weapon"


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, gc=False):
    """The base of the values that events hold."""


class Weapon(Part, frozen=True, kw_only=True):
    """Purchased weapons of one name, with the `cost` of each."""

    name: Name
    count: Count = 1
    cost: Count


class Upgrade(Part, frozen=True, kw_only=True):
    """Equipment or a special rule of the whole unit."""

    name: Name
    cost: Count


class Unit(Part, frozen=True, kw_only=True):
    """A unit as it is bought. `cost` is its book price at the minimum size, without extras.

    `min_men` and `max_men` default to `men`, `slot` to its kind, and `man_cost` to a rifleman's.
    """

    name: Name
    kind: Annotated[Kind, _EITHER_SPELLING]
    quality: Quality
    cost: Count
    men: Positive = 1
    min_men: Count | None = None
    max_men: Positive | None = None
    man_cost: Count | None = None
    weapons: tuple[Weapon, ...] = ()
    upgrades: tuple[Upgrade, ...] = ()
    painted: bool = False
    veteran_only: bool = False
    slot: Name | None = None
    traits: tuple[Annotated[Trait, _EITHER_SPELLING], ...] = ()

    def __post_init__(self) -> None:
        if self.max_men is not None and self.men > self.max_men:
            raise ValueError(f"{self.name} has {self.men} men, above its max_men of {self.max_men}")


class FieldedUnit(Part, frozen=True, kw_only=True):
    """A unit taken below its full strength. A field that is left out is as on the roster."""

    unit: Name
    men: Positive | None = None
    weapons: dict[Name, Count] | None = None
    upgrades: tuple[Name, ...] | None = None


def company_subject(player: str) -> Subject:
    return Subject("company", "Company", player)


class CompanyFormed(Event, frozen=True, kw_only=True):
    """A player's starting Company. `slots` gives the selector's own limit for each slot."""

    player: PlayerName
    units: tuple[Unit, ...]
    selector: Text | None = None
    slots: dict[Name, Count] | None = None
    armoured: bool = False

    def introduces(self) -> Iterable[Subject]:
        units = (Subject("unit", each.name, self.player) for each in self.units)
        return [company_subject(self.player), *units]


class ArmyFielded(GameEvent, frozen=True, kw_only=True):
    """The units that a player took to a game. `patrol` is for an agreed other format."""

    player: PlayerName
    units: tuple[UnitName | FieldedUnit, ...]
    platoons: Positive = 1
    patrol: bool = False


class ExperienceEarned(GameEvent, frozen=True, kw_only=True):
    """A unit came through a game, with these deeds."""

    player: PlayerName
    unit: UnitName
    inflicted: bool = False
    snap_to: bool = False
    morale_bonus: bool = False
    shooting_kills: Count = 0
    assault_kills: Count = 0
    soft_kills: Count = 0
    armour_kills: Count = 0
    medic_saves: Count = 0


class CasualtyRolled(GameEvent, frozen=True, kw_only=True):
    """The `rolls` for a unit's removed models, or else how many were `removed` and `saved`.

    `keep` names the weapons that the survivors carry back first.
    """

    player: PlayerName
    unit: UnitName
    rolls: tuple[Roll, ...] | None = None
    removed: Count | None = None
    saved: Count | None = None
    keep: dict[Name, Count] = {}

    def __post_init__(self) -> None:
        counted = self.rolls is None
        if (self.removed is not None) != counted or (self.saved is not None) != counted:
            raise ValueError("give either rolls, or both removed and saved")


class UnitEvent(Event, frozen=True, kw_only=True):
    """The base of what happens to one unit between games."""

    player: PlayerName
    unit: UnitName


class UnitPromoted(UnitEvent, frozen=True, kw_only=True):
    """Experience buys one step of quality."""


class UnitPainted(UnitEvent, frozen=True, kw_only=True):
    """A unit is painted from now on."""


class UnitDisbanded(UnitEvent, frozen=True, kw_only=True):
    """A unit is struck off the roster. Nothing is paid back."""


class SkillRolled(UnitEvent, frozen=True, kw_only=True):
    """Experience buys a roll on the unit's skill chart. The last of the `rolls` stands."""

    rolls: Annotated[tuple[Roll, ...], Meta(min_length=1)]


class ModelsReplaced(UnitEvent, frozen=True, kw_only=True):
    """Men bought for a unit. `cost` is their total, where the army book's differs."""

    men: Positive
    roll: Roll | None = None
    cost: Count | None = None


class EquipmentRequisitioned(UnitEvent, frozen=True, kw_only=True):
    """Weapons and upgrades bought for a unit. They always arrive."""

    weapons: tuple[Weapon, ...] = ()
    upgrades: tuple[Upgrade, ...] = ()


class RecruitRolled(Event, frozen=True, kw_only=True):
    """A new unit is paid for, and arrives if the `roll` is enough, `using` fields or factories."""

    player: PlayerName
    unit: Unit
    roll: Roll
    quality_roll: Roll | None = None
    using: Territories = ()

    def introduces(self) -> Iterable[Subject]:
        return [Subject("unit", self.unit.name, self.player)]


COMPANY_EVENTS = (
    CompanyFormed,
    ArmyFielded,
    ExperienceEarned,
    CasualtyRolled,
    UnitPromoted,
    SkillRolled,
    UnitPainted,
    UnitDisbanded,
    ModelsReplaced,
    RecruitRolled,
    EquipmentRequisitioned,
)
