"""The state of a Control campaign: its crews and their games."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Any

from ledger.rulebook import Campaign, Game, Influence, Player, Result, Snapshot, Subject, name_key
from ledger.rulebook.messages import at_terminal
from ledger.rulebook.names import Named
from rules.fallout_factions import boston
from rules.fallout_factions.boston import LOCATION_UNKNOWN, Location, Scenario
from rules.fallout_factions.events import BattlefieldSet, IncomeCollected, ModelInjured
from rules.fallout_factions.models import Model, Role
from rules.fallout_factions.options import FalloutOptions


@dataclass(eq=False, slots=True, repr=False)
class Member:
    """A model. A hired Legend has no role, since the ledger has no profile for it."""

    name: str
    owner: "Crew"
    role: Role | None = None
    rating: int = 0
    health: int = 0
    natural_leader: bool = False
    absent: bool = False
    back_after: int | None = None
    """While an injury keeps it Absent: its crew's Games Played at which it returns."""

    @property
    def subject(self) -> Subject:
        return Subject("model", self.name, self.owner.name)

    @property
    def names(self) -> list[str]:
        """All that it has had, its first one first."""
        renamed = self.owner.renamed_members
        return [*(name for name in renamed.names() if renamed[name] is self), self.name]

    def __str__(self) -> str:
        return self.name


def reputation_of(models: Iterable[Member | Model]) -> int:
    """The Reputation of a crew with these models."""
    return sum(model.rating for model in models if not model.absent)


@dataclass(frozen=True, slots=True)
class FreeAction:
    """One Story Action that a game has earned, out of these."""

    actions: tuple[str, ...]
    model: Member | None = None

    def __str__(self) -> str:
        return " or ".join(self.actions) + (f" for {self.model}" if self.model else "")


@dataclass(eq=False, slots=True, repr=False, kw_only=True)
class Crew(Player):
    """A player."""

    title: str | None
    faction: str | None
    tier: int
    home_turf: Location | None
    games_played: int
    roster: Named[Member]
    free_actions: list[FreeAction] = field(default_factory=list)
    lapsed: list[FreeAction] = field(default_factory=list)
    """Those that it lost by its opponents' entries, since it last entered a game itself."""
    story_actions: int = 0
    """Those taken since its last game that were not free."""
    ploys: Named[str] = field(default_factory=Named)
    """Those that it has used in any game."""
    open_game: "Battle | None" = None
    last_game: "Battle | None" = None
    """The last that it ended."""

    @property
    def story_phase(self) -> "Battle | None":
        """Its last game, until it starts the next."""
        return None if self.open_game else self.last_game

    @property
    def informal_names(self) -> tuple[str, ...]:
        return (self.title,) if self.title else ()

    @property
    def available(self) -> list[Member]:
        return [model for model in self.roster if not model.absent]

    @property
    def natural_leaders(self) -> list[Member]:
        """Those that are available."""
        return [model for model in self.available if model.natural_leader]

    @property
    def reputation(self) -> int:
        return reputation_of(self.roster)

    @property
    def control(self) -> int:
        return sum(self.balance(location.control) for location in Location)

    @property
    def doses(self) -> dict[str, int]:
        """Of each Chem that it holds."""
        named = ((account.name.partition(":"), account.balance) for account in self.accounts)
        return {chem: n for (kind, _, chem), n in named if kind == boston.CHEM and chem and n}

    @property
    def roster_subject(self) -> Subject:
        """The models, Tier and Home Turf, apart from the accounts."""
        return Subject("roster", "roster", self.name)

    @property
    def free_actions_subject(self) -> Subject:
        return Subject("allowance", "free Story Actions", self.name)

    def amount_in_words(self, account: str, amount: int) -> str:
        usual = Player.amount_in_words(self, account, amount)
        return at_terminal(usual, boston.amount_in_words(account, amount) or usual)

    def games_to_miss(self, model: Member) -> int | None:
        """None unless an injury keeps the model Absent."""
        return None if model.back_after is None else model.back_after - self.games_played


class Step(IntEnum):
    """How far a game has come. Set-up's steps have the rulebook's numbers."""

    STARTED = 0
    LEADERS = 1
    LOCATION = 2
    SCENARIO = 3
    BATTLEFIELD = 4
    SITTING_OUT = 5
    LEG_UP = 6
    CHEMS = 7
    DEPLOYMENT = 8
    PLAY = 9

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").title()


@dataclass(frozen=True, slots=True)
class LegUp:
    temporary_reputation: int
    bonus_ploys: int
    chem_budget: int
    ploy_tokens: int
    """With those for the crew's Tier."""


@dataclass(eq=False, slots=True, repr=False)
class Side:
    """One crew's part in one game."""

    crew: Crew
    reputation: int
    """For this game, before the Leg-Up."""
    leader: Member | None = None
    scenarios: tuple[Scenario, ...] | None = None
    """What it could choose, kept once step 3 is past."""
    sitting_out: list[Member] = field(default_factory=list)
    leg_up: LegUp | None = None
    """Kept once step 6 is past."""
    chem_dice: int = 0
    legends: Named[Member] = field(default_factory=Named)
    groups: list[list[Member]] = field(default_factory=list)
    """Its Reinforcements, if they were recorded."""
    ploys_used: int = 0
    out_of_action: list[Member] = field(default_factory=list)
    carriers: list[Member] = field(default_factory=list)
    """Those that left play unhurt, with a captive."""
    points: int | None = None
    result: Result | None = None
    income: list[IncomeCollected] = field(default_factory=list)
    injuries: list[tuple[Member, ModelInjured]] = field(default_factory=list)

    @property
    def playing(self) -> list[Member]:
        """The roster's models that take part. Rosters are fixed only while the game is open."""
        return [model for model in self.crew.available if model not in self.sitting_out]

    @property
    def fielded(self) -> list[Member]:
        return [*self.playing, *self.legends]

    @property
    def leaders(self) -> list[Member]:
        """The nominee or, with none, each model that would lead by right."""
        return [self.leader] if self.leader else self.crew.natural_leaders

    @property
    def champions(self) -> list[Member]:
        return [model for model in self.playing if model.role is Role.CHAMPION]

    def __str__(self) -> str:
        return self.crew.name


class TokenState(StrEnum):
    SAFE = "safe"
    PRIMED = "primed"
    DETONATED = "detonated"


@dataclass(eq=False, slots=True)
class Token:
    """One of Sabotage's Objective Tokens."""

    number: int
    state: TokenState = TokenState.SAFE
    harm: int = 0


@dataclass(eq=False, slots=True, repr=False)
class Battle(Game):
    """A game."""

    sides: tuple[Side, Side]
    date: dt.date | None
    first_clash: bool
    entered_by: Crew | None = None
    """None unless one of its players entered it."""
    step: Step = Step.STARTED
    reached_at: dict[Step, int] = field(default_factory=dict)
    """The position at which each recorded step began."""
    recorded: dict[tuple[type, Side | None], int] = field(default_factory=dict)
    """The position of each kind of set-up event, by side where each has its own."""
    settled_location: Location | None = None
    settled_scenario: Scenario | None = None
    chooser: Side | None = None
    attacker: Side | None = None
    battlefield: BattlefieldSet | None = None
    round: int = 1
    tokens: list[Token] = field(default_factory=list)
    tokens_handled_in: int | None = None
    """The last Round in which a token was primed or tested."""
    arrivals: list[tuple[int, int]] = field(default_factory=list)
    """Each group of Reinforcements that has come, with its Round."""
    bodies: list[Member] = field(default_factory=list)
    captives: list[Member] = field(default_factory=list)
    resolved: list[Member] = field(default_factory=list)
    granted: list[tuple[Crew, FreeAction]] = field(default_factory=list)
    """The free Story Actions that it earned."""
    ended_at: int | None = None

    @property
    def location(self) -> Location | None:
        return self.settled_location or (Location.WASTELAND if self.first_clash else None)

    @property
    def scenario(self) -> Scenario | None:
        return self.settled_scenario or (Scenario.SKIRMISH if self.first_clash else None)

    @property
    def defender(self) -> Side | None:
        return self.against(self.attacker) if self.attacker else None

    def setting(self, player: Player) -> dict[str, Any]:
        named = {"scenario": self.scenario, "location": self.location}
        sides = {"defends": self.attacker.crew is not player} if self.attacker else {}
        return {name: str(value) for name, value in named.items() if value} | sides

    @property
    def unresolved(self) -> list[Member]:
        return [captive for captive in self.captives if captive not in self.resolved]

    @property
    def scored_in_play(self) -> bool:
        """Whether any token or kidnap is recorded."""
        return self.tokens_handled_in is not None or bool(self.captives)

    @property
    def with_rosters(self) -> tuple[Subject, ...]:
        """All that a figure of this game may depend on."""
        return self.subject, *(side.crew.roster_subject for side in self.sides)

    def results(self) -> list[tuple[Player, Result | None, int | None]]:
        return [(side.crew, side.result, side.points) for side in self.sides]

    def side_of(self, crew: Crew) -> Side:
        return self.sides[crew is self.sides[1].crew]

    def against(self, side: Side) -> Side:
        return self.sides[side is self.sides[0]]

    def owes_income_to(self, crew: Crew) -> bool:
        return any(side.crew is crew and not side.income for side in self.sides)

    def opposed(self) -> tuple[Side, Side]:
        """The Attacker and the Defender, which a Kidnap or a Sabotage always has."""
        assert self.attacker
        return self.attacker, self.against(self.attacker)

    def count_tokens(self, state: TokenState) -> int:
        return sum(token.state is state for token in self.tokens)

    def reach(self, step: Step, position: int) -> None:
        self.step = step
        self.reached_at.setdefault(step, position)


class Fallout(Campaign[FalloutOptions, Crew, Battle]):
    """The state of play of a Fallout: Factions campaign."""

    known_accounts = (boston.CAPS, boston.PARTS, boston.XP, "control:", "scouting:", "chem:")

    @property
    def chem_prices(self) -> Named[tuple[str, int]]:
        """Each Chem's spelling and price."""
        return Named((chem, (chem, price)) for chem, price in self.options.chem_prices.items())

    def names_of(self, kind: str, owners: Iterable[Crew]) -> Iterable[str]:
        return [model.name for crew in owners for model in crew.roster] if kind == "model" else ()

    def snapshot(self) -> Snapshot:
        influence = (
            Influence(place.value, crew.name, crew.balance(place.control), crew.home_turf is place)
            for place in boston.BOSTON
            for crew in self.players
        )
        return Snapshot(influence=tuple(influence))

    def account_name(self, player: Crew, name: str) -> str:
        prefix, colon, rest = (part.strip() for part in name.partition(":"))
        kind = name_key(prefix)
        if not colon and kind in (boston.CAPS, boston.PARTS, boston.XP):
            return kind
        if colon and kind == boston.CHEM:
            chem, _ = self.chem_prices.get(rest) or (rest, 0)
            return boston.chem_account(chem)
        if kind not in (boston.CONTROL, boston.SCOUTING):
            return name
        if not rest:
            raise LOCATION_UNKNOWN(f"Name the Location too, as in {kind}:Goodneighbor.")
        try:
            return f"{kind}:{boston.titled(Location, rest)}"
        except ValueError as error:
            raise LOCATION_UNKNOWN(str(error)) from None
