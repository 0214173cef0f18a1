"""The state of a Malifaux campaign: its syndicates, businesses, turns, crews and games."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import takewhile

from ledger import CampaignStarted
from ledger.rulebook import Game, Player, Result, Subject, name_key, say
from ledger.rulebook.campaign import GAME_PLAYER
from ledger.rulebook.doubles import Meetings
from ledger.rulebook.names import Named
from rules.malifaux.events import Flips, Picks
from rules.malifaux.options import MalifauxOptions
from rules.territory import Landholder, MapCampaign, Territory


@dataclass(eq=False, slots=True, repr=False)
class PoolModel:
    name: str
    cost: int
    owner: "Syndicate"
    starting: bool
    benched: bool = False

    @property
    def subject(self) -> Subject:
        """Namesakes share one, since nobody could ask for them apart."""
        return Subject("model", self.name, self.owner.name)

    def __str__(self) -> str:
        return self.name


@dataclass(eq=False, slots=True, repr=False)
class Pool:
    owner: "Syndicate"
    limit: int
    starting_limit: int
    models: list[PoolModel] = field(default_factory=list)
    """The starting list, and then the additions in their order."""

    @property
    def subject(self) -> Subject:
        return Subject("pool", "pool", self.owner.name)

    @property
    def cost(self) -> int:
        """With the benched models."""
        return sum(model.cost for model in self.models)

    @property
    def active_cost(self) -> int:
        return sum(model.cost for model in self.models if not model.benched)

    def called(self, name: str) -> list[PoolModel]:
        key = name_key(name)
        return [model for model in self.models if name_key(model.name) == key]


@dataclass(eq=False, slots=True, repr=False, kw_only=True)
class Syndicate(Landholder):
    """A player."""

    seat: Territory
    faction: str | None
    leader: str | None
    leader_cache: int
    pool: Pool = field(init=False)
    monopolies: list["Business"] = field(default_factory=list)
    severed: dict[Territory, None] = field(default_factory=dict)
    """Their land that has no unbroken chain to their base."""
    last_side: "Side | None" = None
    crew: "Crew | None" = None
    """The last that they hired. Where there are no turns, it lasts for one game."""

    @property
    def loot(self) -> str | None:
        """What they take into their next game."""
        return self.last_side.loot_won if self.last_side else None

    @property
    def loot_subject(self) -> Subject:
        return Subject("loot", "loot", self.name)

    def has_a(self, model: str) -> bool:
        """Whether their leader, or a model of their pool, is called that now."""
        return name_key(model) == name_key(self.leader or "") or bool(self.pool.called(model))

    def present_name(self, model: str) -> str:
        """A model's old name means it still, until another model is given that name."""
        renamed = self.renamed_members.get(model)
        return renamed.name if renamed and not self.has_a(model) else model

    def connects(self, section: Territory) -> bool:
        """Whether it is theirs, with an unbroken chain to their base."""
        return section.owner is self and section not in self.severed

    def lose(self, territory: Territory) -> None:
        Landholder.lose(self, territory)
        self.severed.pop(territory, None)


@dataclass(eq=False, slots=True, repr=False)
class Business:
    name: str
    sections: tuple[Territory, ...]
    monopolist: Syndicate | None = None

    @property
    def subject(self) -> Subject:
        return Subject("business", self.name)

    def __str__(self) -> str:
        return self.name


@dataclass(eq=False, slots=True, repr=False)
class Mission:
    turn: int
    number: int
    flips: Flips
    seated: list[Syndicate] = field(default_factory=list)
    games: list["Battle"] = field(default_factory=list)
    """One at most, unless the organiser allowed more."""

    @property
    def subject(self) -> Subject:
        return Subject("mission", f"{self.number} of turn {self.turn}")

    def __str__(self) -> str:
        return f"mission {self.subject}"


@dataclass(eq=False, slots=True, repr=False)
class Turn:
    number: int
    started_at: int
    missions: tuple[Mission, ...]
    present: dict[Syndicate, int]
    """Those who take part in the picking, with the sections they had when the turn started."""
    waiting: dict[Syndicate, None]
    """Those present who have not picked; in picking order, once that is chosen."""
    chooser: Syndicate | None = None
    chooser_picks: Picks | None = None
    picks: dict[Syndicate, Mission] = field(default_factory=dict)
    games: dict[Syndicate, "Battle"] = field(default_factory=dict)

    @property
    def subject(self) -> Subject:
        return Subject("turn", str(self))

    @property
    def smallest(self) -> list[Syndicate]:
        """Those who may choose the order."""
        fewest = min(self.present.values(), default=0)
        return [player for player, sections in self.present.items() if sections == fewest]

    def mission(self, number: int) -> Mission | None:
        return self.missions[number - 1] if 1 <= number <= len(self.missions) else None

    def place(self, player: Syndicate) -> tuple[bool, int]:
        """The lower picks earlier, and equals pick in any order."""
        if self.chooser_picks is Picks.LAST:
            return player is self.chooser, -self.present[player]
        return player is not self.chooser, self.present[player]

    def ahead_of(self, player: Syndicate) -> list[Syndicate]:
        place = self.place(player)
        return list(takewhile(lambda other: self.place(other) < place, self.waiting))

    def __str__(self) -> str:
        return f"turn {self.number}"


@dataclass(eq=False, slots=True, repr=False)
class Crew:
    position: int
    turn: Turn | None
    player: Syndicate
    opponent: Syndicate
    models: tuple[str, ...]
    cost: int
    leader_cache: int
    sponsorship: int
    bought: int

    @property
    def spent(self) -> int:
        return self.cost + self.bought

    @property
    def cache(self) -> int:
        return self.leader_cache + self.sponsorship + self.bought


@dataclass(eq=False, slots=True, repr=False)
class Side:
    player: Syndicate
    result: Result
    played_at: int
    allowance: int
    loot_used: str | None = None
    loot_won: str | None = None
    claimed: tuple[Territory, ...] = ()

    @property
    def unclaimed(self) -> int:
        return max(self.allowance - len(self.claimed), 0)


@dataclass(eq=False, slots=True, repr=False)
class Battle(Game):
    """A game."""

    mission: Mission | None
    sides: tuple[Side, Side]

    @property
    def turn(self) -> int:
        """Its turn's number, or 0 before any turn."""
        return self.mission.turn if self.mission else 0

    @property
    def allowance_subject(self) -> Subject:
        return Subject("allowance", f"allowance from {self}")

    def player_with(self, result: Result) -> Syndicate | None:
        return next((side.player for side in self.sides if side.result is result), None)

    def results(self) -> list[tuple[Player, Result | None, int | None]]:
        return [(side.player, side.result, None) for side in self.sides]

    def against(self, side: Side) -> Side:
        return self.sides[side is self.sides[0]]

    def side_played_by(self, player: Syndicate) -> Side:
        for side in self.sides:
            if side.player is player:
                return side
        one, other = (side.player for side in self.sides)
        raise GAME_PLAYER(say("{} and {} played {}, and not {}.", one, other, self, player), self)


class Malifaux(MapCampaign[MalifauxOptions, Syndicate, Battle]):
    """The state of play of a Malifaux campaign."""

    seat_word = "base"

    def __init__(self, started: CampaignStarted, options: MalifauxOptions) -> None:
        super().__init__(started, options)
        self.meetings = Meetings()
        self.businesses: Named[Business] = Named()
        self.turns: list[Turn] = []
        self.crews: list[Crew] = []

    @property
    def turn(self) -> Turn | None:
        """The latest turn to start."""
        return self.turns[-1] if self.turns else None

    @property
    def remaining(self) -> list[Syndicate]:
        """The players who have not left."""
        return [player for player in self.players if not player.left]

    def holding(self, player: Syndicate, name: str) -> int | None:
        return len(player.land) if name_key(name) == "sections" else None

    def names_of(self, kind: str, owners: Iterable[Syndicate]) -> Iterable[str]:
        if kind == "model":
            return [model.name for owner in owners for model in owner.pool.models]
        return super().names_of(kind, owners)

    def bye_at(self, mission: Mission) -> Syndicate | None:
        """Whoever is left alone at this mission, once nobody else can pick it."""
        turn = self.turns[mission.turn - 1]
        if len(mission.seated) != 1 or mission.games or mission.seated[0] in turn.games:
            return None
        return None if turn.waiting and turn is self.turn else mission.seated[0]

    def cut_off(self) -> Collection[Territory]:
        return {section for player in self.players for section in player.severed}
