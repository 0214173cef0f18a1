"""Starting a game, and the first clash of a crew that has never played."""

from collections.abc import Iterable

from ledger.rulebook import HasSubject, Objection, Ruling, Section, listing, require_different, say
from ledger.rulebook.messages import at_terminal
from rules.fallout_factions import locations, scenarios, story
from rules.fallout_factions.aggregates import Battle, Fallout, Side, Step
from rules.fallout_factions.boston import Location, Scenario
from rules.fallout_factions.events import (
    GameStarted,
    LocationChosen,
    ScenarioChosen,
    ScenarioRolled,
)
from rules.fallout_factions.steps import GAME_OPEN, GameEffect

rules = Section("Starting a game")

FIRST_CLASH = rules.refusal(
    "setup.first-clash",
    "Step 2 or 3, or anything but a Skirmish in the Wasteland, when a crew has played no game.",
)
GAME_STARTED = rules.effect("game.started", "Two crews start a game, and their rosters are fixed.")
rules.point(FIRST_CLASH, at=["scenario", "location"])


class Start(GameEffect):
    def apply(self, campaign: Fallout) -> None:
        game = campaign.games[self.game.name] = self.game
        game.reach(Step.STARTED, campaign.position)
        for side in game.sides:
            side.crew.open_game = game
        if game.entered_by:
            game.entered_by.lapsed = []

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game, *(side.crew for side in self.game.sides)]

    def describe(self) -> str:
        one, other = self.game.sides
        meets = f"{one} (Reputation {one.reputation}) meets {other} ({other.reputation})"
        clash = ", a first clash and so a Skirmish in the Wasteland"
        return meets + at_terminal(f" in {self.game}") + (clash if self.game.first_clash else "")


def attacker_named(start: GameStarted, player: Side, opponent: Side) -> Side | None:
    """The die may have forced a Skirmish, so that needs no Attacker and is always legal."""
    if start.scenario is Scenario.SKIRMISH:
        return None
    return opponent if start.defends else player


@rules.on(GameStarted)
def start(campaign: Fallout, event: GameStarted) -> Ruling:
    options = campaign.options
    crews = campaign.player(event.player), campaign.player(event.opponent)
    require_different(*crews)
    for playing in dict.fromkeys(crew.open_game for crew in crews if crew.open_game):
        one, other = playing.sides
        late = "Record its GameEnded, which follows it into the past if it was entered late."
        message = say("{} and {} are still playing {}. ", one.crew, other.crew, playing)
        yield GAME_OPEN(message + at_terminal(late, "Report its end first."), playing)

    player, opponent = (Side(crew, crew.reputation) for crew in crews)
    first_clash = any(crew.games_played < options.first_clash_games for crew in crews)
    writer = campaign.find_player(event.by or "")
    entered_by = writer if writer in crews else None
    game = Battle(event.id, (player, opponent), event.date, first_clash, entered_by)
    location, scenario = event.location, event.scenario
    if first_clash:
        if {location, scenario} - {None, Location.WASTELAND, Scenario.SKIRMISH}:
            yield _first_clash(campaign, game, "", repair={"location": None, "scenario": None})
        # It skips step 3, where these would otherwise be kept.
        place = location or Location.WASTELAND
        for side in game.sides:
            side.scenarios = scenarios.choices(options, place, side, game.against(side))

    yield Start(GAME_STARTED, game)
    if location:
        yield locations.SettleLocation(GAME_STARTED, game, location)
    if location and scenario:
        attacker = attacker_named(event, player, opponent)
        yield from scenarios.settle(GAME_STARTED, options, game, location, scenario, attacker)
    for crew in crews:
        if crew.free_actions:
            is_forced = entered_by not in (None, crew)
            yield story.Lapse(story.STORY_LAPSED, crew, crew.free_actions, is_forced)


@rules.on(LocationChosen, ScenarioRolled, ScenarioChosen)
def skip_to_the_battlefield(
    campaign: Fallout, event: LocationChosen | ScenarioRolled | ScenarioChosen
) -> Ruling:
    game = campaign.game(event.game)
    if game.first_clash and not game.ended_at:
        yield _first_clash(campaign, game, ", with no Strategy Tests and no roll")


def _first_clash(
    campaign: Fallout, game: Battle, detail: str, repair: dict[str, None] | None = None
) -> Objection:
    crews = [side.crew for side in game.sides]
    newcomers = [crew for crew in crews if crew.games_played < campaign.options.first_clash_games]
    words = "{} is a first clash for {}, so it is a Skirmish in the Wasteland{}."
    return FIRST_CLASH(
        say(words, game, listing(newcomers or crews), detail), game, *newcomers, repair=repair
    )
