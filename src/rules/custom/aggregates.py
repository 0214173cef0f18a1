"""The state of a club's own campaign: its players, their units, and its games."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product

from ledger import CampaignStarted
from ledger.rulebook import (
    GAME_PLAYER,
    Game,
    Meetings,
    Named,
    Occasion,
    Player,
    Result,
    Subject,
    Week,
    WeekEnding,
    Weekly,
    listing,
    say,
)
from rules.custom.events import GamePlayed, WeekClosed
from rules.custom.options import POINTS, CustomOptions
from rules.territory import Landholder, MapCampaign, Territory

_OF_LAND = (
    "The map", "Claims", "Claims that are reopened",
    "TerritoryAssigned", "TerritoryClaimed", "ClaimReopened",
    "claim_win", "claim_draw", "claim_loss", "territory_score", "feature_score",
    "territories", "allowance", "claimed",
)  # fmt: skip
_OF_WEEKS = ("WeekClosed", "WeekExtended", "ClaimReopened", "week_days", "auto_close", "week")


@dataclass(frozen=True)
class Unit:
    name: str
    value: int | None
    notes: str | None


@dataclass(eq=False, slots=True, repr=False, kw_only=True)
class Member(Landholder):
    """A player."""

    faction: str | None
    units: Named[Unit] = field(default_factory=Named)

    def unit_subject(self, name: str) -> Subject:
        return Subject("unit", name, self.name)


@dataclass(eq=False, slots=True, repr=False)
class Part:
    """One player's part in a game."""

    player: Member
    result: Result
    opponents: tuple[Member, ...]
    allowance: int
    claimed: int = 0


@dataclass(eq=False, slots=True, repr=False)
class GameWeek(Week):
    games: list["Battle"] = field(default_factory=list)


@dataclass(eq=False, slots=True, repr=False)
class Battle(Game):
    """A game."""

    report: GamePlayed
    week: GameWeek
    parts: tuple[Part, ...]

    def results(self) -> list[tuple[Player, Result | None, int | None]]:
        return [(part.player, part.result, None) for part in self.parts]

    def pairs(self) -> Iterable[frozenset[Player]]:
        return map(frozenset, product(self.parts[-1].opponents, self.parts[0].opponents))

    def allowance_of(self, part: Part) -> Subject:
        return Subject("allowance", f"allowance from {self}", part.player.name)

    def part_of(self, player: Member) -> Part:
        for part in self.parts:
            if part.player is player:
                return part
        players = listing(part.player for part in self.parts)
        raise GAME_PLAYER(say("{} played {}, and not {}.", players, self, player), self)


class Custom(Weekly[GameWeek], MapCampaign[CustomOptions, Member, Battle]):
    """The state of play of a club's own campaign."""

    week_type, week_closed = GameWeek, WeekClosed
    seat_word = "home"
    known_accounts = (POINTS,)

    def __init__(self, started: CampaignStarted, options: CustomOptions) -> None:
        super().__init__(started, options)
        self.meetings = Meetings()

    @property
    def keeps_dates(self) -> bool:
        """A club that begins to close its weeks loses no game that it had entered by then."""
        closed_at = self.last_closed.closed_at if self.last_closed else None
        return self.options.in_weeks and closed_at is not None and closed_at < self.position

    @property
    def keeps_weeks(self) -> bool:
        pays_weekly = any(reward.when is Occasion.CLOSE for reward in self.options.rewards)
        is_begun = self.options.auto_close or pays_weekly or self.last_closed is not None
        return self.options.in_weeks and is_begun

    def automatic_close(self) -> tuple[dt.date, WeekEnding] | None:
        return super().automatic_close() if self.options.in_weeks else None

    @property
    def unused(self) -> frozenset[str]:
        """A map comes before the first player, or not at all."""
        is_a_league = self.players and not self.drawing
        of_land, of_weeks = (
            _OF_LAND if is_a_league else (),
            () if self.options.in_weeks else _OF_WEEKS,
        )
        return frozenset([*of_land, *of_weeks])

    def names_of(self, kind: str, owners: Iterable[Member]) -> Iterable[str]:
        if kind == "unit":
            return [unit.name for owner in owners for unit in owner.units]
        return super().names_of(kind, owners)

    def scored_features(self) -> Iterable[str]:
        return [*super().scored_features(), *self.options.feature_score]

    def worth(self, territory: Territory) -> int:
        """What it scores for its holder: the highest figure that applies."""
        if not territory.features:
            return self.options.territory_score
        scores = map(Named(self.options.feature_score.items()).get, territory.features)
        return max([self.options.territory_score, *filter(None, scores)])

    def score(self, player: Member) -> int:
        """A point adds 1, unless the club has given it another worth among its currencies."""
        is_revalued = POINTS in Named(self.options.accounts.items())
        return sum(map(self.worth, player.land)) + (0 if is_revalued else player.balance(POINTS))
