"""The state of a Bolt Action campaign: its players, weeks and games."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from ledger import CampaignStarted, rulebook
from ledger.rulebook import (
    GAME_PLAYER,
    Game,
    Meetings,
    Player,
    Result,
    Subject,
    WeekEnding,
    Weekly,
    say,
)
from rules.bolt_action.company import Army, Company, unit_of_account
from rules.bolt_action.events import GamePlayed, WeekClosed
from rules.bolt_action.options import BoltActionOptions
from rules.territory import Landholder, MapCampaign, Territory

LP = "lp"


class Feature(StrEnum):
    CITY = "city"
    PORT = "port"
    AIRBASE = "airbase"
    FIELD = "field"
    FACTORY = "factory"
    DEPOT = "depot"


@dataclass(eq=False, slots=True, repr=False, kw_only=True)
class Commander(Landholder):
    """A player."""

    seat: Territory
    nation: str | None = None
    deadlines: dict[Territory, int] = field(default_factory=dict)
    """Their cut-off land, with the week at whose close it lapses."""
    battles: list["Battle"] = field(default_factory=list)
    """Those that they played themselves."""
    company: Company = field(init=False)
    has_paper_roster: bool = False
    """Whether they have spent LP on something that the ledger does not keep."""

    def __post_init__(self) -> None:
        self.company = Company(self)

    @property
    def capital_occupied(self) -> bool:
        """A leaver's capital may have become ordinary land, which nobody occupies."""
        return self.seat.seat_of is self and self.seat.owner not in (self, None)

    def lose(self, territory: Territory) -> None:
        Landholder.lose(self, territory)
        self.deadlines.pop(territory, None)


@dataclass(eq=False, slots=True, repr=False)
class Week(rulebook.Week):
    battles: list["Battle"] = field(default_factory=list)
    lp_slots: Counter[Commander] = field(default_factory=Counter)
    land_slots: Counter[Commander] = field(default_factory=Counter)
    captures: Counter[tuple[Landholder, Landholder]] = field(default_factory=Counter)
    """By taker and victim."""
    best_rolls: dict[tuple[Landholder, Landholder], int] = field(default_factory=dict)
    """By winning and losing claimant."""
    used: set[Territory] = field(default_factory=set)
    """The fields and factories that have helped a recruit."""


@dataclass(eq=False, slots=True, repr=False)
class Side:
    player: Commander
    claimant: Commander
    """The sponsor of a mercenary, else the player."""
    result: Result
    share: int
    """Their part of the roll, whether or not they have a land slot for it."""
    has_land_slot: bool
    lp: int
    points_limit: int | None
    claimed: int = 0
    captured_from: tuple[Landholder, ...] = ()
    """One entry for each territory captured."""
    army: Army | None = None

    @property
    def hired(self) -> bool:
        return self.claimant is not self.player

    @property
    def allowance(self) -> int:
        return self.share if self.has_land_slot else 0


@dataclass(eq=False, slots=True, repr=False)
class Battle(Game):
    """A game."""

    report: GamePlayed
    position: int
    number: int
    """How many games come before it in the timeline."""
    week: Week
    roll: int
    """The die that stands, or 0 if none was reported."""
    capital: Territory | None
    defender: Landholder | None
    sides: tuple[Side, Side]
    arranged_at: int | None = None
    """The position of its GameArranged."""

    def results(self) -> list[tuple[Player, Result | None, int | None]]:
        return [(side.player, side.result, None) for side in self.sides]

    def against(self, side: Side) -> Side:
        return self.sides[side is self.sides[0]]

    def allowance_of(self, side: Side) -> Subject:
        return Subject("allowance", f"allowance from {self}", side.claimant.name)

    def army_of(self, side: Side) -> Subject:
        return Subject("army", f"army in {self}", side.player.name)

    def side_played_by(self, player: Commander) -> Side:
        one, other = self.sides
        if player is not one.player and player is not other.player:
            raise GAME_PLAYER(
                say("{} and {} played {}, not {}.", one.player, other.player, self, player), self
            )
        return one if player is one.player else other

    def side_claimed_by(self, claimant: Commander) -> Side:
        for side in self.sides:
            if side.claimant is claimant:
                return side
        one, other = (side.claimant for side in self.sides)
        message = say("Only {} and {} may claim with {}, and not {}.", one, other, self, claimant)
        raise GAME_PLAYER(message, self)


class BoltAction(Weekly[Week], MapCampaign[BoltActionOptions, Commander, Battle]):
    """The state of play of a Bolt Action campaign."""

    week_type, week_closed = Week, WeekClosed
    seat_word = "capital"
    known_accounts = (LP, "xp:")
    known_features = tuple(feature.value for feature in Feature)

    def __init__(self, started: CampaignStarted, options: BoltActionOptions) -> None:
        super().__init__(started, options)
        self.meetings = Meetings()

    def automatic_close(self) -> tuple[dt.date, WeekEnding] | None:
        """The last week's close ends the campaign, and so is the organiser's."""
        return super().automatic_close() if self.week.number < self.options.weeks else None

    def account_name(self, player: Commander, name: str) -> str:
        """In a Company, `xp:` is followed by one of its units, living or fallen."""
        company, unit = player.company, unit_of_account(name)
        if unit is None or not company.formed:
            return name
        return (company.living_or_fallen(unit) or company.unit(unit)).account

    def names_of(self, kind: str, owners: Iterable[Commander]) -> Iterable[str]:
        if kind == "unit":
            return [unit.name for owner in owners for unit in owner.company.units]
        return super().names_of(kind, owners)

    def open_army(self, battle: Battle, side: Side) -> Army:
        """The side's army, kept from now on. For effects only."""
        if side.army is None:
            side.army = Army(battle.name, battle.number, self.position)
        return side.army

    def cut_off(self) -> Collection[Territory]:
        return {territory for player in self.players for territory in player.deadlines}

    def worth(self, territory: Territory) -> int:
        """What it scores for its holder: the highest figure that applies."""
        scores = [self.options.territory_score]
        if Feature.CITY in territory.features:
            scores.append(self.options.city_score)
        if territory.seat_of:
            own = territory.seat_of is territory.owner
            scores.append(self.options.own_capital if own else self.options.capital_score)
        return max(scores)

    def score(self, player: Commander) -> int:
        return sum(map(self.worth, player.land))
