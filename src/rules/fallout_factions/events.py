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
    Reporter,
    Roll,
    Subject,
    Text,
    labelled,
)
from rules.fallout_factions.boston import Location, LocationName, ScenarioName
from rules.fallout_factions.models import Legend, Model, ModelName, ModelNames, Role

Inches = Annotated[float, Meta(ge=-1000, le=1000)]
Spot = tuple[Inches, Inches]


class Fate(StrEnum):
    """What is done with a captive."""

    RANSOM = "ransom"
    INTERROGATE = "interrogate"


class PlayerJoined(Joining, frozen=True, kw_only=True):
    """A crew enters the campaign, with its roster and any opening balances."""

    models: Annotated[tuple[Model, ...], labelled("Models", "The crew's roster.")] = ()
    crew: Annotated[Text | None, labelled("Crew", "The name of the crew.")] = None
    faction: Annotated[Text | None, labelled("Faction", "The Faction that it belongs to.")] = None
    tier: Annotated[Count, labelled("Tier", "The Tier at which it starts.")] = 1
    home_turf: Annotated[
        LocationName | None, labelled("Home Turf", "The Location where it is based, if it has one.")
    ] = None
    games_played: Annotated[
        Count, labelled("Games played", "How many it played before this campaign.")
    ] = 0
    caps: Annotated[Count, labelled("Caps", "Its opening Caps.")] = 0
    parts: Annotated[Count, labelled("Parts", "Its opening Parts.")] = 0
    xp: Annotated[Count, labelled("XP", "Its opening experience.")] = 0
    control: Annotated[
        dict[LocationName, Count], labelled("Control", "Its opening Control in each Location.")
    ] = {}
    scouting: Annotated[
        dict[LocationName, Count],
        labelled("Scouting Points", "Its opening Scouting Points in each Location."),
    ] = {}

    def introduces(self) -> Iterable[Subject]:
        models = (Subject("model", model.name, self.player) for model in self.models)
        return [*Joining.introduces(self), *models]


class CrewFormed(Event, frozen=True, kw_only=True):
    """A crew that joined with no models gives its roster."""

    player: Annotated[PlayerName, labelled("Player", "Whose crew it is.")]
    models: Annotated[
        tuple[Model, ...], Meta(min_length=1), labelled("Models", "The crew's roster.")
    ]
    faction: Annotated[Text | None, labelled("Faction", "The Faction that it belongs to.")] = None
    home_turf: Annotated[
        LocationName | None, labelled("Home Turf", "The Location where it is based, if it has one.")
    ] = None

    def introduces(self) -> Iterable[Subject]:
        return [Subject("model", model.name, self.player) for model in self.models]


class CrewChanged(Event, frozen=True, kw_only=True):
    """A crew's new Tier or Home Turf."""

    player: Annotated[PlayerName, labelled("Player", "Whose crew it is.")]
    tier: Annotated[Count | None, labelled("Tier", "Its new Tier.")] = None
    home_turf: Annotated[LocationName | None, labelled("Home Turf", "Its new Home Turf.")] = None


class ModelRecruited(Event, frozen=True, kw_only=True):
    """A whole model joins the roster, for the `caps` that were paid."""

    player: Annotated[PlayerName, labelled("Player", "Whose crew it joins.")]
    model: Annotated[Model, labelled("Model", "Its line on the roster.")]
    caps: Annotated[Count, labelled("Caps", "What was paid for it.")] = 0

    def introduces(self) -> Iterable[Subject]:
        return [Subject("model", self.model.name, self.player)]


class ModelChanged(Event, frozen=True, kw_only=True):
    """New figures for a model. What is left out stays as it was."""

    player: Annotated[PlayerName, labelled("Player", "Whose model it is.")]
    model: Annotated[ModelName, labelled("Model", "Its name on the roster.")]
    role: Annotated[Role | None, labelled("Role", "Its new role.")] = None
    rating: Annotated[Count | None, labelled("Rating", "Its new Rating.")] = None
    health: Annotated[Count | None, labelled("Health", "Its new Health.")] = None
    natural_leader: Annotated[
        bool | None, labelled("Natural Leader", "Whether it has that Perk from now on.")
    ] = None
    absent: Annotated[bool | None, labelled("Absent", "Whether it is Absent from now on.")] = None


class ModelRenamed(Event, frozen=True, kw_only=True):
    """A model takes another name. Its old one goes on meaning it."""

    player: Annotated[PlayerName, labelled("Player", "Whose model it is.")]
    model: Annotated[ModelName, labelled("Model", "Its name on the roster.")]
    name: Annotated[Name, labelled("New name", "What the roster shows from here on.")]

    def introduces(self) -> Iterable[Subject]:
        return [Subject("model", self.name, self.player)]


class ModelRemoved(Event, frozen=True, kw_only=True):
    """A model leaves the roster for good."""

    player: Annotated[PlayerName, labelled("Player", "Whose model it is.")]
    model: Annotated[ModelName, labelled("Model", "Its name on the roster.")]


class StoryActionTaken(Event, frozen=True, kw_only=True):
    """A Story Action, with the signed changes that it made and what it did to its `model`.
    A `free` one must have been earned.
    """

    player: Annotated[PlayerName, labelled("Player", "Whose crew takes it.")]
    action: Annotated[Name, labelled("Story Action", "Its name, such as Recuperate.")]
    model: Annotated[ModelName | None, labelled("Model", "The model that it is for, if any.")] = (
        None
    )
    free: Annotated[bool, labelled("Free", "Whether it is one that a game has earned.")] = False
    caps: Annotated[Amount, labelled("Caps", "The Caps gained. Spending is negative.")] = 0
    parts: Annotated[Amount, labelled("Parts", "The Parts gained. Spending is negative.")] = 0
    xp: Annotated[Amount, labelled("XP", "The experience gained. Spending is negative.")] = 0
    scouting: Annotated[
        dict[LocationName, Amount], labelled("Scouting Points", "The change in each Location.")
    ] = {}
    rating: Annotated[Count | None, labelled("Rating", "The model's new Rating.")] = None
    health: Annotated[Count | None, labelled("Health", "The model's new Health.")] = None
    absent: Annotated[
        bool | None, labelled("Absent", "Whether the model is Absent from now on.")
    ] = None

    def __post_init__(self) -> None:
        if not self.model and (self.rating, self.health, self.absent) != (None, None, None):
            raise ValueError("rating, health and absent need the model that they change")


class GameStarted(GameOpening, frozen=True, kw_only=True):
    """Opens a game. With a `scenario` other than Skirmish, `player` attacks or `defends`."""

    location: Annotated[
        LocationName | None,
        labelled("Location", "Only if it is settled. There are then no Strategy Tests."),
    ] = None
    scenario: Annotated[
        ScenarioName | None,
        labelled("Scenario", "Only if it is settled. There is then no roll for it."),
    ] = None
    defends: Annotated[
        bool, labelled("Defends", "Whether it is the opponent who attacks in that Scenario.")
    ] = False

    def __post_init__(self) -> None:
        if self.scenario and not self.location:
            raise ValueError("a scenario needs the location where it is played")

    @property
    def begins_now(self) -> bool:
        return self.scenario is None


class LeaderNominated(GameEvent, frozen=True, kw_only=True):
    """Step 1: the model that leads a crew in this game."""

    player: Annotated[PlayerName, labelled("Player", "Whose crew it leads.")]
    model: Annotated[ModelName, labelled("Leader", "The model that leads.")]


class LocationChosen(GameEvent, frozen=True, kw_only=True):
    """Step 2: the `hits` of both crews' Strategy Tests, and the choice of whoever had more."""

    hits: Annotated[
        dict[PlayerName, Count], labelled("Hits", "Each player's Hits in the Strategy Test.")
    ]
    player: Annotated[PlayerName | None, labelled("Chosen by", "The player with more Hits.")] = None
    location: Annotated[LocationName, labelled("Location", "Where the game is played.")] = (
        Location.WASTELAND
    )

    def __post_init__(self) -> None:
        if len(self.hits) < 2:
            raise ValueError("hits needs a figure for both crews, such as {Red: 2, Blue: 0}")


class ScenarioRolled(GameEvent, frozen=True, kw_only=True):
    """Step 3: the die, and the Scouting Points spent on it. `higher` breaks level Reputations."""

    roll: Annotated[Roll, labelled("Roll", "The die, before any Scouting Points.")]
    scouting: Annotated[
        dict[PlayerName, Count],
        labelled("Scouting Points", "How many each player spends on the roll."),
    ] = {}
    higher: Annotated[
        PlayerName | None,
        labelled("Counts as higher", "The player who does, if Reputations are level."),
    ] = None


class ScenarioChosen(GameEvent, frozen=True, kw_only=True):
    """Step 3: the choice that the roll gave to a crew, which is then the Attacker."""

    player: Annotated[PlayerName, labelled("Player", "The one whom the roll gave the choice.")]
    scenario: Annotated[ScenarioName, labelled("Scenario", "The one that is to be played.")]


class BattlefieldSet(GameEvent, frozen=True, kw_only=True):
    """Step 4: the Major Terrain, and tokens as `[x, y]` in inches from the Attacker's corner."""

    major_terrain: Annotated[
        Count | None, labelled("Major Terrain", "How many pieces are on the table.")
    ] = None
    objectives: Annotated[
        Annotated[tuple[Spot, ...], Meta(max_length=100)] | None,
        labelled("Objective Tokens", "Where each lies, in inches from the Attacker's corner."),
    ] = None
    search: Annotated[
        Annotated[tuple[Spot, ...], Meta(max_length=100)] | None,
        labelled("Search Tokens", "Where each lies, in inches from the Attacker's corner."),
    ] = None


class ModelsSatOut(GameEvent, frozen=True, kw_only=True):
    """Step 5: the models that a crew leaves out of this game."""

    player: Annotated[PlayerName, labelled("Player", "Whose models they are.")]
    models: Annotated[ModelNames, labelled("Sitting Out", "The models that miss this game.")]


class ReputationRolledOff(GameEvent, frozen=True, kw_only=True):
    """In steps 1 to 5, with level Reputations: the `loser` has 1 less for this game."""

    loser: Annotated[PlayerName, labelled("Loser", "The player who lost the Roll Off.")]


class ChemsPurchased(GameEvent, frozen=True, kw_only=True):
    """Step 7: a die for each Tier, the doses bought and the Legends hired."""

    player: Annotated[PlayerName, labelled("Player", "Who buys.")]
    rolls: Annotated[tuple[Roll, ...], labelled("Dice", "One for each of the crew's Tiers.")]
    chems: Annotated[dict[Name, Count], labelled("Chems", "The doses bought of each.")] = {}
    legends: Annotated[
        tuple[Legend, ...], labelled("Legends", "The Legends of the Wasteland that are hired.")
    ] = ()

    def introduces(self) -> Iterable[Subject]:
        return [Subject("model", legend.name, self.player) for legend in self.legends]


class ModelsRepositioned(GameEvent, frozen=True, kw_only=True):
    """Step 7: Scouting Points of the game's Location, spent on Repositioning."""

    player: Annotated[PlayerName, labelled("Player", "Who repositions.")]
    points: Annotated[Count, labelled("Scouting Points", "How many are spent.")]


class CrewDeployed(GameEvent, frozen=True, kw_only=True):
    """Step 8. A Defender names its `forward` models and, in Sabotage, its two `groups`."""

    player: Annotated[PlayerName, labelled("Player", "Who deploys.")]
    forward: Annotated[
        ModelNames,
        labelled("Forward models", "The Defender's models that start outside its Setup Area."),
    ] = ()
    groups: Annotated[
        tuple[ModelNames, ModelNames] | None,
        labelled("Reinforcements", "In Sabotage, the Defender's other models in two groups."),
    ] = None


class RoundStarted(GameEvent, frozen=True, kw_only=True):
    """The next Round. A game is in Round 1 until one is recorded."""

    round: Annotated[Count, labelled("Round", "The number of the Round that begins.")]


class ChemUsed(GameEvent, frozen=True, kw_only=True):
    """One dose is taken."""

    player: Annotated[PlayerName, labelled("Player", "Whose dose it is.")]
    chem: Annotated[Name, labelled("Chem", "The Chem that is taken.")]


class PloyUsed(GameEvent, frozen=True, kw_only=True):
    """A Ploy, for one Ploy Token. Short Fuse! is recorded as TokenDetonated."""

    player: Annotated[PlayerName, labelled("Player", "Who uses it.")]
    ploy: Annotated[Name, labelled("Ploy", "Its name.")]


class ModelIncapacitated(GameEvent, frozen=True, kw_only=True):
    """A model of `player` is out of action. `body` is false if it was not the Attacker's doing."""

    player: Annotated[PlayerName, labelled("Player", "Whose model it is.")]
    model: Annotated[ModelName, labelled("Model", "The model that is out of action.")]
    body: Annotated[bool, labelled("Leaves a body", "No, if it was not the Attacker's doing.")] = (
        True
    )

    reported_by = Reporter.EITHER_SIDE


class ChampionKidnapped(GameEvent, frozen=True, kw_only=True):
    """Kidnap: a body reaches the Attacker's Setup Area, and leaves play with its `carrier`."""

    model: Annotated[ModelName, labelled("Champion", "The Defender's model that is carried off.")]
    carrier: Annotated[
        ModelName | None, labelled("Carrier", "The Attacker's model that leaves with it.")
    ] = None


class TokenPrimed(GameEvent, frozen=True, kw_only=True):
    """Sabotage: the Attacker primes a safe Objective Token."""

    token: Annotated[Count, labelled("Token", "The number of the Objective Token.")]
    model: Annotated[
        ModelName | None, labelled("Model", "The Attacker's model that primes it.")
    ] = None


class ExplosivesTested(GameEvent, frozen=True, kw_only=True):
    """Sabotage: the Hits of the Defender's Explosives Test on a primed token."""

    token: Annotated[Count, labelled("Token", "The number of the primed token.")]
    hits: Annotated[Count, labelled("Hits", "The Hits of the test.")]
    model: Annotated[
        ModelName | None, labelled("Model", "The Defender's model that takes the test.")
    ] = None


class TokenDetonated(GameEvent, frozen=True, kw_only=True):
    """Sabotage: Short Fuse! removes a primed token, for one of the Attacker's Ploy Tokens."""

    token: Annotated[Count, labelled("Token", "The number of the primed token.")]


class ReinforcementsArrived(GameEvent, frozen=True, kw_only=True):
    """Sabotage: one of the Defender's two groups is set up."""

    group: Annotated[int, Meta(ge=1, le=2), labelled("Group", "Which of the two groups arrives.")]


class GameEnded(GameEvent, frozen=True, kw_only=True):
    """The end. Sabotage has the figures `primed` (and not detonated) and `detonated`; Kidnap has
    `kidnapped`, `bodies_home` and `champions_out`. With nothing to count, `winner` is a fact.
    """

    retreated: Annotated[
        PlayerName | None, labelled("Retreated", "The player who did, if any.")
    ] = None
    winner: Annotated[
        PlayerName | None, labelled("Winner", "Needed only where there are no points to count.")
    ] = None
    primed: Annotated[
        Count | None,
        labelled("Tokens primed", "In Sabotage: those that are primed and not detonated."),
    ] = None
    detonated: Annotated[
        Count | None, labelled("Tokens detonated", "In Sabotage: those that were detonated.")
    ] = None
    kidnapped: Annotated[
        ModelNames | None, labelled("Kidnapped", "In Kidnap: the Champions that were carried off.")
    ] = None
    bodies_home: Annotated[
        Count | None,
        labelled("Bodies home", "In Kidnap: the bodies that lie in the Defender's Setup Area."),
    ] = None
    champions_out: Annotated[
        Count | None,
        labelled(
            "Champions out",
            "In Kidnap: the Defender's Champions still standing outside its Setup Area.",
        ),
    ] = None


class CaptiveResolved(GameEvent, frozen=True, kw_only=True):
    """Kidnap: the Attacker ransoms or interrogates a captive."""

    model: Annotated[ModelName, labelled("Captive", "The Champion that was kidnapped.")]
    choice: Annotated[Fate, labelled("Fate", "What the Attacker does with the captive.")]


class IncomeCollected(GameEvent, frozen=True, kw_only=True):
    """After a game: the signed changes that it brought, besides the outcomes that the ledger pays
    for a Kidnap or a Sabotage.
    """

    player: Annotated[PlayerName, labelled("Player", "Whose crew collects it.")]
    caps: Annotated[Amount, labelled("Caps", "The Caps gained. A loss is negative.")] = 0
    parts: Annotated[Amount, labelled("Parts", "The Parts gained. A loss is negative.")] = 0
    xp: Annotated[Amount, labelled("XP", "The experience gained. A loss is negative.")] = 0
    control: Annotated[Amount, labelled("Control", "The change in the game's Location.")] = 0
    scouting: Annotated[
        Amount, labelled("Scouting Points", "The change in the game's Location.")
    ] = 0

    is_usually_single = True


class ModelInjured(GameEvent, frozen=True, kw_only=True):
    """After a game: a model misses some games, has a new Rating, or is dead."""

    player: Annotated[PlayerName, labelled("Player", "Whose model it is.")]
    model: Annotated[ModelName, labelled("Model", "Its name on the roster.")]
    injury: Annotated[Text | None, labelled("Injury", "What it suffered.")] = None
    absent_for: Annotated[
        Count, labelled("Games missed", "It is Absent until its crew has ended so many more.")
    ] = 0
    dead: Annotated[bool, labelled("Dead", "Whether it leaves the roster for good.")] = False
    rating: Annotated[Count | None, labelled("Rating", "Its new Rating.")] = None


class CampaignEnded(Event, frozen=True, kw_only=True):
    """The organiser calls time, and the most Control in all wins."""
