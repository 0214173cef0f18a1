"""When an event may come: in an open game or between games, and in the order of the steps."""

from collections.abc import Iterable, Iterator

from ledger.rulebook import Effect, GameEvent, HasSubject, Objection, Ruling, Section, say
from ledger.rulebook.campaign import GAME_PLAYER
from ledger.rulebook.messages import at_terminal, entry_at, to_change_it
from rules.fallout_factions import events
from rules.fallout_factions.aggregates import Battle, Crew, Fallout, Side, Step
from rules.fallout_factions.boston import COVERED, Scenario

rules = Section("The order of a game")

GAME_OPEN = rules.refusal(
    "game.open",
    "A change to a crew, or a new game, before its last game has ended; "
    "or an event of a game that has ended.",
    waivable=False,
)
SETUP_ORDER = rules.refusal(
    "setup.order",
    "A step that comes after a later one, twice, or before the Location or Scenario it needs.",
    waivable=False,
)
SCENARIO_ACTION = rules.refusal(
    "scenario.action", "An event or a field of another Scenario.", waivable=False
)

SETUP: dict[type[GameEvent], Step] = {
    events.LeaderNominated: Step.LEADERS,
    events.LocationChosen: Step.LOCATION,
    events.ScenarioRolled: Step.SCENARIO,
    events.ScenarioChosen: Step.SCENARIO,
    events.BattlefieldSet: Step.BATTLEFIELD,
    events.ModelsSatOut: Step.SITTING_OUT,
    events.ChemsPurchased: Step.CHEMS,
    events.ModelsRepositioned: Step.CHEMS,
    events.CrewDeployed: Step.DEPLOYMENT,
}
ONE_FOR_EACH_CREW = (
    events.LeaderNominated,
    events.ModelsSatOut,
    events.ChemsPurchased,
    events.ModelsRepositioned,
    events.CrewDeployed,
)
PLAY = (
    events.RoundStarted,
    events.ChemUsed,
    events.PloyUsed,
    events.ModelIncapacitated,
    events.ChampionKidnapped,
    events.TokenPrimed,
    events.ExplosivesTested,
    events.TokenDetonated,
    events.ReinforcementsArrived,
)


class GameEffect(Effect):
    """A change to one game."""

    game: Battle

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game]


class TakeStep(GameEffect):
    """The base of the effects that move set-up on."""

    event: GameEvent

    def apply(self, campaign: Fallout) -> None:
        self.game.reach(SETUP[type(self.event)], campaign.position)
        self.game.recorded[_slot(campaign, self.game, self.event)] = campaign.position


def between_games(campaign: Fallout, name: str) -> Crew:
    crew = campaign.player(name)
    if game := crew.open_game:
        message = say("{} is still playing {}. Record its {} first.", crew, game, events.GameEnded)
        raise GAME_OPEN(message, game, belongs_before=game.reached_at[Step.STARTED])
    return crew


def side_of(campaign: Fallout, game: Battle, name: str) -> Side:
    crew = campaign.player(name)
    for side in game.sides:
        if side.crew is crew:
            return side
    one, other = game.sides
    raise GAME_PLAYER(
        say("{} has no part in {}, which {} and {} play.", crew, game, one, other), game
    )


def repeated(game: Battle, event: type, side: Side | None = None) -> Objection:
    what = say("{} for {}", event, side) if side else event
    first = entry_at(game.recorded[event, side])
    return SETUP_ORDER(say("{} has its {} already.", game, what) + to_change_it(first), game)


def other_scenario(game: Battle, scenario: Scenario, what: str) -> Objection:
    played = f"is {game.scenario}" if game.scenario else "has no Scenario yet"
    return SCENARIO_ACTION(say("{} belongs to {}, and {} {}.", what, scenario, game, played), game)


def game_of(campaign: Fallout, event: GameEvent, scenario: Scenario) -> Battle:
    """The game of an event that only one Scenario has."""
    game = campaign.game(event.game)
    if game.scenario is not scenario:
        raise other_scenario(game, scenario, say("{}", type(event)))
    return game


def may_sit_out(game: Battle, side: Side) -> bool:
    """In Kidnap and Sabotage the Attacker has the Initiative, and so declares first."""
    goes_first = side is game.attacker and game.scenario in COVERED
    return not (goes_first and (events.ModelsSatOut, game.defender) in game.recorded)


def setup_left(game: Battle) -> Iterator[tuple[type[GameEvent], list[Side]]]:
    """The steps that can still be recorded, in order, each with those who have yet to take it.

    The list stops at a step that the next one needs. The Attacker is named first.
    """
    sides = sorted(game.sides, key=lambda side: side is not game.attacker)
    for event, step in SETUP.items():
        takers = [side for side in sides if (event, side) not in game.recorded]
        match event:
            case events.LocationChosen:
                takers = [] if game.location else sides
            case events.ScenarioRolled:
                takers = [] if game.scenario or game.chooser else sides
            case events.ScenarioChosen:
                takers = [game.chooser] if game.chooser and not game.settled_scenario else []
            case events.BattlefieldSet if game.step is step:
                takers = []
            case events.ModelsSatOut:
                takers = [side for side in takers if may_sit_out(game, side)]
        if takers and game.step <= step:
            yield event, takers
            if step in (Step.LOCATION, Step.SCENARIO) and not game.scenario:
                return


def _slot(campaign: Fallout, game: Battle, event: GameEvent) -> tuple[type, Side | None]:
    """What a game may record only once."""
    if isinstance(event, ONE_FOR_EACH_CREW):
        return type(event), side_of(campaign, game, event.player)
    return type(event), None


@rules.on(*SETUP, events.ReputationRolledOff, *PLAY, events.GameEnded)
def keep_order(campaign: Fallout, event: GameEvent) -> Ruling:
    """Runs before an event's own rules, which can rely on its game and on the earlier steps."""
    game, kind = campaign.game(event.game), type(event)
    if game.ended_at:
        late = None if isinstance(event, events.GameEnded) else game.ended_at
        remedy = at_terminal(
            f"ended at event {game.ended_at}, so it takes no further {kind.__name__}.",
            "has ended, so it is too late for that."
            if late
            else "has its result already. Open it, to confirm that or dispute it.",
        )
        raise GAME_OPEN(say("{} {}", game, remedy), game, belongs_before=late)
    if isinstance(event, events.ReputationRolledOff):
        yield from _too_late(game, kind, Step.SITTING_OUT)
        return
    step = SETUP.get(kind, Step.PLAY)
    if step > Step.SCENARIO and not game.scenario:
        raise SETUP_ORDER(say("{} has no Scenario yet. {}", game, _way_to_scenario(game)), game)
    if step is Step.SCENARIO and not game.location:
        raise SETUP_ORDER(
            say("{} has no Location yet. Record {} first.", game, events.LocationChosen), game
        )
    slot = _slot(campaign, game, event)
    if slot in game.recorded:
        raise repeated(game, *slot)
    if step is Step.LOCATION and game.settled_location:
        raise SETUP_ORDER(say("The Location of {} is settled: {}.", game, game.location), game)
    # A choice against the die is `scenario.chooser`, which the organiser can waive.
    is_rolled = (events.ScenarioRolled, None) in game.recorded
    if step is Step.SCENARIO and game.settled_scenario and not is_rolled:
        raise SETUP_ORDER(say("The Scenario of {} is settled: {}.", game, game.scenario), game)
    yield from _too_late(game, kind, step)


def _too_late(game: Battle, kind: type[GameEvent], step: Step) -> Iterator[Objection]:
    if game.step > step:
        first_later = min(at for reached, at in game.reached_at.items() if reached > step)
        message = say("It is too late for {}: {} has gone on to {}.", kind, game, game.step.title)
        yield SETUP_ORDER(message, game, belongs_before=first_later)


def _way_to_scenario(game: Battle) -> str:
    if game.chooser:
        return say("Record the {} of {} first.", events.ScenarioChosen, game.chooser)
    step = events.ScenarioRolled if game.location else events.LocationChosen
    shortcut = at_terminal(", or give GameStarted a location and a scenario")
    return say("Record {} first{}.", step, shortcut)
