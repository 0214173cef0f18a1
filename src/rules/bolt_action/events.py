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
    GameName,
    GameOpening,
    Joining,
    Name,
    PlayerName,
    Positive,
    Reporter,
    Result,
    Roll,
    RolledBy,
    Subject,
    Text,
    labelled,
    names_a,
)
from ledger.rulebook import events as common
from ledger.rulebook.fields import spelt_by
from ledger.rulebook.weeks import WeekEnding
from rules.territory import Territories, TerritoryName


class PlayerJoined(Joining, frozen=True, kw_only=True):
    """A player starts, in any week, with their capital and no Logistics Points."""

    capital: Annotated[TerritoryName, labelled("Capital", "The territory where they start.")]
    nation: Annotated[Text | None, labelled("Nation", "The army that they play.")] = None


Points = Annotated[Count | None, labelled("Points", "The size of game that was agreed.")]
Capital = Annotated[
    TerritoryName | None,
    labelled("Capital attacked", "Only for a game that is fought over a capital."),
]
Sponsor = Annotated[
    PlayerName | None, labelled("Hired by", "The sponsor, if the first player is a mercenary.")
]
OpponentsSponsor = Annotated[
    PlayerName | None, labelled("Opponent hired by", "The sponsor, if the opponent is a mercenary.")
]


class GameArranged(common.GameArranged, frozen=True, kw_only=True):
    """Two players mean to play, on these terms. It lapses with the week of its `day`."""

    points: Points = None
    capital: Capital = None
    hired_by: Sponsor = None
    opponent_hired_by: OpponentsSponsor = None


class GamePlayed(GameOpening, frozen=True, kw_only=True):
    """A game, with its `result` for `player` and the one territory `roll` of both sides.

    `capital` is the one under attack. `hired_by` and `opponent_hired_by` name sponsors.
    """

    result: Annotated[Result, labelled("Result", "How it ended for the first player.")]
    roll: Annotated[
        Roll | None,
        labelled("Territory roll", "The one die that sets how much land both sides may claim."),
    ] = None
    reroll: Annotated[
        Roll | None, labelled("Reroll", "The second die, if the winner used a depot.")
    ] = None
    points: Points = None
    venue: Annotated[Text | None, labelled("Venue", "Where it was played.")] = None
    mission: Annotated[Text | None, labelled("Mission", "The scenario that was played.")] = None
    posted: Annotated[
        dt.datetime | None,
        labelled("Posted at", "When the result was posted, for the Sunday deadline."),
    ] = None
    capital: Capital = None
    hired_by: Sponsor = None
    opponent_hired_by: OpponentsSponsor = None

    remarks = ("note", "venue")

    def __post_init__(self) -> None:
        if self.reroll is not None and self.roll is None:
            raise ValueError("a reroll needs the roll that it replaces")


class TerritoryClaimed(GameEvent, frozen=True, kw_only=True):
    """Land taken with a game's allowance, which several claims may share."""

    player: Annotated[
        PlayerName, labelled("Player", "Who takes the land. For a mercenary, it is the sponsor.")
    ]
    territories: Annotated[
        Territories,
        Meta(min_length=1),
        labelled("Territories", "The land to take. It must join up with their own."),
    ]
    posted: Annotated[
        dt.datetime | None,
        labelled("Posted at", "When the claim was posted, for the Sunday deadline."),
    ] = None


class LogisticsSpent(Event, frozen=True, kw_only=True):
    """Spending by a player who keeps their roster elsewhere."""

    player: Annotated[PlayerName, labelled("Player", "Who pays.")]
    amount: Annotated[Count, labelled("Logistics Points", "How many are spent.")]


class WeekClosed(WeekEnding, frozen=True, kw_only=True):
    """Ends the open week: cut-off land lapses, ports pay, and the weekly counts start again."""


class PostSettled(common.Procedural, frozen=True, kw_only=True):
    """The organiser's answer to a decision about a pasted post, so that it is asked only once.

    It says how to read the post from now on. With only its `decision`, it dismisses that.
    """

    decision: Annotated[Name, labelled("Decision", "The key that the decision was given.")]
    reading: Annotated[Text | None, labelled("Reading", "What the post should have said.")] = None
    author: Annotated[Name | None, labelled("Author", "The player whose post it is.")] = None
    sent: Annotated[Name | None, labelled("Sent at", "Its time stamp, on the club's clock.")] = None
    game: Annotated[GameName | None, labelled("Game", "The stored game that it tells of.")] = None

    reported_by = Reporter.ORGANISER

    @property
    def dismisses(self) -> bool:
        return not (self.reading or self.author or self.sent or self.game)


UnitName = Annotated[Name, names_a("unit")]
_EITHER_SPELLING = spelt_by(lambda text: text.replace("rmor", "rmour"))


class Kind(StrEnum):
    """What sort of unit it is."""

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

    @property
    def noun(self) -> str:
        """As a sentence calls it."""
        if self in (Kind.SOFT_SKIN, Kind.ARMOURED):
            return f"{self} vehicle"
        return self.replace("-", " ")


OFFICERS = frozenset({Kind.COMMANDER, Kind.LIEUTENANT})
VEHICLES = frozenset({Kind.SOFT_SKIN, Kind.ARMOURED, Kind.TRANSPORT, Kind.ARMOURED_TRANSPORT})


class Quality(StrEnum):
    """How seasoned a unit is."""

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

    name: Annotated[Name, labelled("Weapon", "Its name in the army book.")]
    count: Annotated[Count, labelled("Number", "How many the unit has.")] = 1
    cost: Annotated[Count, labelled("Cost", "The points for one.")]


class Upgrade(Part, frozen=True, kw_only=True):
    """Equipment or a special rule of the whole unit."""

    name: Annotated[Name, labelled("Upgrade", "Its name in the army book.")]
    cost: Annotated[Count, labelled("Cost", "The points for the whole unit.")]


class Unit(Part, frozen=True, kw_only=True):
    """A unit as it is bought. `cost` is its book price at the minimum size, without extras.

    `min_men` and `max_men` default to `men`, `slot` to its kind, and `man_cost` to a rifleman's.
    """

    name: Annotated[Name, labelled("Name", "No other living unit of the Company may have it.")]
    kind: Annotated[Kind, _EITHER_SPELLING, labelled("Kind", "What sort of unit it is.")]
    quality: Annotated[Quality, labelled("Quality", "How seasoned it is.")]
    cost: Annotated[
        Count, labelled("Base cost", "Its points at its smallest size, with no extras.")
    ]
    men: Annotated[Positive, labelled("Men", "How many models it has.")] = 1
    min_men: Annotated[Count | None, labelled("Men in the base cost", "Its smallest size.")] = None
    max_men: Annotated[Positive | None, labelled("Most men", "How many it may grow to.")] = None
    man_cost: Annotated[
        Count | None, labelled("Each extra man", "The points for a man above its smallest size.")
    ] = None
    weapons: Annotated[tuple[Weapon, ...], labelled("Weapons", "Only those that cost points.")] = ()
    upgrades: Annotated[
        tuple[Upgrade, ...], labelled("Upgrades", "Equipment and special rules that cost points.")
    ] = ()
    painted: Annotated[bool, labelled("Painted", "Whether its models are painted.")] = False
    veteran_only: Annotated[
        bool, labelled("Veteran only", "Whether the army book offers it at no other quality.")
    ] = False
    slot: Annotated[
        Name | None,
        labelled(
            "Slot", "The selector's slot, company-hq or platoon-hq. Mostly it can be left out."
        ),
    ] = None
    traits: Annotated[
        tuple[Annotated[Trait, _EITHER_SPELLING], ...],
        labelled("Traits", "For a vehicle: what rules out a skill."),
    ] = ()

    def __post_init__(self) -> None:
        if self.max_men is not None and self.men > self.max_men:
            raise ValueError(f"{self.name} has {self.men} men, above its maximum of {self.max_men}")


class FieldedUnit(Part, frozen=True, kw_only=True):
    """A unit taken below its full strength. A field that is left out is as on the roster."""

    unit: Annotated[Name, labelled("Unit", "Its name on the roster.")]
    men: Annotated[Positive | None, labelled("Men", "How many of them go.")] = None
    weapons: Annotated[
        dict[Name, Count] | None, labelled("Weapons", "How many of each they take.")
    ] = None
    upgrades: Annotated[tuple[Name, ...] | None, labelled("Upgrades", "Those that they take.")] = (
        None
    )


def company_subject(player: str) -> Subject:
    return Subject("company", "Company", player)


class CompanyFormed(Event, frozen=True, kw_only=True):
    """A player's starting Company. `slots` gives the selector's own limit for each slot."""

    player: Annotated[PlayerName, labelled("Player", "Whose Company it is.")]
    units: Annotated[
        tuple[Unit, ...],
        labelled(
            "Units", "By the book, at least 1 commander, 2 lieutenants and 6 squads, for the HQs."
        ),
    ]
    selector: Annotated[
        Text | None, labelled("Selector", "The theatre selector that it is built from.")
    ] = None
    slots: Annotated[
        dict[Name, Count] | None, labelled("Slot limits", "The selector's own limit for each slot.")
    ] = None
    armoured: Annotated[bool, labelled("Armoured", "Whether the selector is an armoured one.")] = (
        False
    )

    def introduces(self) -> Iterable[Subject]:
        units = (Subject("unit", unit.name, self.player) for unit in self.units)
        return [company_subject(self.player), *units]


class ArmyFielded(GameEvent, frozen=True, kw_only=True):
    """The units that a player took to a game. `patrol` is for an agreed other format."""

    player: Annotated[PlayerName, labelled("Player", "Whose army it is.")]
    units: Annotated[
        tuple[UnitName | FieldedUnit, ...],
        labelled("Units", "Those of the roster that went to the game."),
    ]
    platoons: Annotated[Positive, labelled("Platoons", "How many platoons the list has.")] = 1
    patrol: Annotated[
        bool, labelled("Patrol", "Whether the players agreed a format that needs no full platoon.")
    ] = False


class ExperienceEarned(GameEvent, frozen=True, kw_only=True):
    """A unit came through a game, with these deeds."""

    player: Annotated[PlayerName, labelled("Player", "Whose unit it is.")]
    unit: Annotated[UnitName, labelled("Unit", "The unit that came through the game.")]
    inflicted: Annotated[bool, labelled("Inflicted casualties", "Whether it caused any.")] = False
    snap_to: Annotated[bool, labelled("Snap to action", "For an officer: whether he used it.")] = (
        False
    )
    morale_bonus: Annotated[
        bool, labelled("Morale bonus", "For an officer: whether his bonus made a difference.")
    ] = False
    shooting_kills: Annotated[
        Count, labelled("Destroyed by shooting", "How many units it finished off by fire.")
    ] = 0
    assault_kills: Annotated[
        Count, labelled("Destroyed by assault", "How many units it finished off at close quarters.")
    ] = 0
    soft_kills: Annotated[
        Count, labelled("Soft kills", "For a vehicle: the unarmoured units that it destroyed.")
    ] = 0
    armour_kills: Annotated[
        Count, labelled("Armour kills", "For a vehicle: the armoured units that it destroyed.")
    ] = 0
    medic_saves: Annotated[Count, labelled("Saves", "For a medic: how many men he saved.")] = 0


class CasualtyRolled(GameEvent, frozen=True, kw_only=True):
    """The `rolls` for a unit's removed models, or else how many were `removed` and `saved`.

    `keep` names the weapons that the survivors carry back first.
    """

    player: Annotated[PlayerName, labelled("Player", "Whose unit it is.")]
    unit: Annotated[UnitName, labelled("Unit", "The unit that lost models.")]
    rolls: Annotated[
        tuple[Roll, ...] | None, labelled("Dice", "One for each model that was removed.")
    ] = None
    removed: Annotated[
        Count | None,
        labelled("Removed", "How many models were removed, if the dice are not given."),
    ] = None
    saved: Annotated[Count | None, labelled("Saved", "How many of those survive.")] = None
    keep: Annotated[
        dict[Name, Count], labelled("Weapons to keep", "What the survivors carry back first.")
    ] = {}

    def __post_init__(self) -> None:
        counted = self.rolls is None
        if (self.removed is not None) != counted or (self.saved is not None) != counted:
            raise ValueError("give either rolls, or both removed and saved")


class UnitEvent(Event, frozen=True, kw_only=True):
    """The base of what happens to one unit between games."""

    player: Annotated[PlayerName, labelled("Player", "Whose unit it is.")]
    unit: Annotated[UnitName, labelled("Unit", "Its name on the roster.")]


class UnitPromoted(UnitEvent, frozen=True, kw_only=True):
    """Experience buys one step of quality."""


class UnitPainted(UnitEvent, frozen=True, kw_only=True):
    """A unit is painted from now on."""


class UnitDisbanded(UnitEvent, frozen=True, kw_only=True):
    """A unit is struck off the roster. Nothing is paid back."""


class UnitRenamed(UnitEvent, frozen=True, kw_only=True):
    """A unit takes another name. Its old one goes on meaning it."""

    name: Annotated[Name, labelled("New name", "What the roster shows from here on.")]

    def introduces(self) -> Iterable[Subject]:
        return [Subject("unit", self.name, self.player)]


class SkillRolled(UnitEvent, frozen=True, kw_only=True):
    """Experience buys a roll on the unit's skill chart. The last of the `rolls` stands."""

    rolls: Annotated[
        tuple[Roll, ...],
        Meta(min_length=1),
        labelled("Dice", "Each roll in order, with any that had to be rolled again."),
    ]
    rolled_by: RolledBy = None


class ModelsReplaced(UnitEvent, frozen=True, kw_only=True):
    """Men bought for a unit. `cost` is their total, where the army book's differs."""

    men: Annotated[Positive, labelled("Men", "How many are bought.")]
    roll: Annotated[
        Roll | None,
        labelled("Roll", "The die for whether so many new men lower the unit's quality."),
    ] = None
    cost: Annotated[
        Count | None, labelled("Total cost", "Only if the army book's price is not the usual one.")
    ] = None
    rolled_by: RolledBy = None


class EquipmentRequisitioned(UnitEvent, frozen=True, kw_only=True):
    """Weapons and upgrades bought for a unit. They always arrive."""

    weapons: Annotated[tuple[Weapon, ...], labelled("Weapons", "The weapons that are bought.")] = ()
    upgrades: Annotated[
        tuple[Upgrade, ...], labelled("Upgrades", "The upgrades that are bought.")
    ] = ()


class RecruitRolled(Event, frozen=True, kw_only=True):
    """A new unit is paid for, and arrives if the `roll` is enough, `using` fields or factories."""

    player: Annotated[PlayerName, labelled("Player", "Who recruits.")]
    unit: Annotated[Unit, labelled("Unit", "The new unit, as it is paid for.")]
    roll: Annotated[
        Roll, labelled("Arrival roll", "The die for whether it comes, before any bonus.")
    ]
    quality_roll: Annotated[
        Roll | None, labelled("Quality roll", "The die for whether it keeps its quality.")
    ] = None
    using: Annotated[
        Territories, labelled("Fields and factories", "The territories that add to the roll.")
    ] = ()
    rolled_by: RolledBy = None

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
    UnitRenamed,
    UnitDisbanded,
    ModelsReplaced,
    RecruitRolled,
    EquipmentRequisitioned,
)
