"""What players report of their crews, of setting a game up, and of playing it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from ledger.rulebook import (
    Amount,
    Count,
    Event,
    GameEvent,
    GameOpening,
    Joining,
    Name,
    PlayerName,
    Roll,
    Subject,
    Text,
)
from rules.fallout_factions.boston import Location, LocationName, ScenarioName
from rules.fallout_factions.models import Legend, Model, ModelName, ModelNames, Role

Inches = Annotated[float, Meta(ge=-1000, le=1000)]
Spot = tuple[Inches, Inches]


class Fate(StrEnum):
    RANSOM = "ransom"
    INTERROGATE = "interrogate"


class PlayerJoined(Joining, frozen=True, kw_only=True):
    """A crew enters the campaign, with its roster and any opening balances."""

    models: tuple[Model, ...]
    crew: Text | None = None
    faction: Text | None = None
    tier: Count = 1
    home_turf: LocationName | None = None
    games_played: Count = 0
    caps: Count = 0
    parts: Count = 0
    xp: Count = 0
    control: dict[LocationName, Count] = {}
    scouting: dict[LocationName, Count] = {}

    def introduces(self) -> Iterable[Subject]:
        models = (Subject("model", each.name, self.player) for each in self.models)
        return [*Joining.introduces(self), *models]


class CrewChanged(Event, frozen=True, kw_only=True):
    """A crew's new Tier or Home Turf."""

    player: PlayerName
    tier: Count | None = None
    home_turf: LocationName | None = None


class ModelRecruited(Event, frozen=True, kw_only=True):
    """A whole model joins the roster, for the `caps` that were paid."""

    player: PlayerName
    model: Model
    caps: Count = 0

    def introduces(self) -> Iterable[Subject]:
        return [Subject("model", self.model.name, self.player)]


class ModelChanged(Event, frozen=True, kw_only=True):
    """New figures for a model. What is left out stays as it was."""

    player: PlayerName
    model: ModelName
    role: Role | None = None
    rating: Count | None = None
    health: Count | None = None
    natural_leader: bool | None = None
    absent: bool | None = None


class ModelRemoved(Event, frozen=True, kw_only=True):
    """A model leaves the roster for good."""

    player: PlayerName
    model: ModelName


class StoryActionTaken(Event, frozen=True, kw_only=True):
    """A Story Action, with the signed changes that it made. A `free` one must have been earned."""

    player: PlayerName
    action: Name
    model: ModelName | None = None
    free: bool = False
    caps: Amount = 0
    parts: Amount = 0
    xp: Amount = 0
    scouting: dict[LocationName, Amount] = {}


class GameStarted(GameOpening, frozen=True, kw_only=True):
    """Opens a game. With a `scenario` other than Skirmish, `player` is the Attacker."""

    location: LocationName | None = None
    scenario: ScenarioName | None = None

    def __post_init__(self) -> None:
        if self.scenario and not self.location:
            raise ValueError("a scenario needs the location where it is played")


class LeaderNominated(GameEvent, frozen=True, kw_only=True):
    """Step 1: the model that leads a crew in this game."""

    player: PlayerName
    model: ModelName


class LocationChosen(GameEvent, frozen=True, kw_only=True):
    """Step 2: the `hits` of both crews' Strategy Tests, and the choice of whoever had more."""

    hits: dict[PlayerName, Count]
    player: PlayerName | None = None
    location: LocationName = Location.WASTELAND

    def __post_init__(self) -> None:
        if len(self.hits) < 2:
            raise ValueError("hits needs a figure for both crews, such as {Red: 2, Blue: 0}")


class ScenarioRolled(GameEvent, frozen=True, kw_only=True):
    """Step 3: the die, and the Scouting Points spent on it. `higher` breaks level Reputations."""

    roll: Roll
    scouting: dict[PlayerName, Count] = {}
    higher: PlayerName | None = None


class ScenarioChosen(GameEvent, frozen=True, kw_only=True):
    """Step 3: the choice that the roll gave to a crew, which is then the Attacker."""

    player: PlayerName
    scenario: ScenarioName


class BattlefieldSet(GameEvent, frozen=True, kw_only=True):
    """Step 4: the Major Terrain, and tokens as `[x, y]` in inches from the Attacker's corner."""

    major_terrain: Count | None = None
    objectives: Annotated[tuple[Spot, ...], Meta(max_length=100)] | None = None
    search: Annotated[tuple[Spot, ...], Meta(max_length=100)] | None = None


class ModelsSatOut(GameEvent, frozen=True, kw_only=True):
    """Step 5: the models that a crew leaves out of this game."""

    player: PlayerName
    models: ModelNames


class ReputationRolledOff(GameEvent, frozen=True, kw_only=True):
    """In steps 1 to 5, with level Reputations: the `loser` has 1 less for this game."""

    loser: PlayerName


class ChemsPurchased(GameEvent, frozen=True, kw_only=True):
    """Step 7, after the reveal: a die for each Tier, the doses bought and the Legends hired."""

    player: PlayerName
    rolls: tuple[Roll, ...]
    chems: dict[Name, Count] = {}
    legends: tuple[Legend, ...] = ()

    def introduces(self) -> Iterable[Subject]:
        return [Subject("model", each.name, self.player) for each in self.legends]


class ModelsRepositioned(GameEvent, frozen=True, kw_only=True):
    """Step 7: Scouting Points of the game's Location, spent on Repositioning."""

    player: PlayerName
    points: Count


class CrewDeployed(GameEvent, frozen=True, kw_only=True):
    """Step 8. A Defender names its `forward` models and, in Sabotage, its two `groups`."""

    player: PlayerName
    forward: ModelNames = ()
    groups: tuple[ModelNames, ModelNames] | None = None


class RoundStarted(GameEvent, frozen=True, kw_only=True):
    """The next Round. A game is in Round 1 until one is recorded."""

    round: Count


class ChemUsed(GameEvent, frozen=True, kw_only=True):
    """One dose is taken."""

    player: PlayerName
    chem: Name


class PloyUsed(GameEvent, frozen=True, kw_only=True):
    """A Ploy, for one Ploy Token. Short Fuse! is recorded as TokenDetonated."""

    player: PlayerName
    ploy: Name


class ModelIncapacitated(GameEvent, frozen=True, kw_only=True):
    """A model of `player` is out of action. `body` is false if it was not the Attacker's doing."""

    player: PlayerName
    model: ModelName
    body: bool = True


class ChampionKidnapped(GameEvent, frozen=True, kw_only=True):
    """Kidnap: a body reaches the Attacker's Setup Area, and leaves play with its `carrier`."""

    model: ModelName
    carrier: ModelName | None = None


class TokenPrimed(GameEvent, frozen=True, kw_only=True):
    """Sabotage: the Attacker primes a safe Objective Token."""

    token: Count
    model: ModelName | None = None


class ExplosivesTested(GameEvent, frozen=True, kw_only=True):
    """Sabotage: the Hits of the Defender's Explosives Test on a primed token."""

    token: Count
    hits: Count
    model: ModelName | None = None


class TokenDetonated(GameEvent, frozen=True, kw_only=True):
    """Sabotage: Short Fuse! removes a primed token, for one of the Attacker's Ploy Tokens."""

    token: Count


class ReinforcementsArrived(GameEvent, frozen=True, kw_only=True):
    """Sabotage: one of the Defender's two groups is set up."""

    group: Annotated[int, Meta(ge=1, le=2)]


class GameEnded(GameEvent, frozen=True, kw_only=True):
    """The end. Sabotage has the figures `primed` (and not detonated) and `detonated`; Kidnap has
    `kidnapped`, `bodies_home` and `champions_out`. With nothing to count, `winner` is a fact.
    """

    retreated: PlayerName | None = None
    winner: PlayerName | None = None
    primed: Count | None = None
    detonated: Count | None = None
    kidnapped: ModelNames | None = None
    bodies_home: Count | None = None
    champions_out: Count | None = None


class CaptiveResolved(GameEvent, frozen=True, kw_only=True):
    """Kidnap: the Attacker ransoms or interrogates a captive."""

    model: ModelName
    choice: Fate
