"""What comes next at the table, in few enough words for a column."""

from ledger.rulebook import GameEvent, listing
from ledger.rulebook.messages import at_terminal
from rules.fallout_factions import events
from rules.fallout_factions.aggregates import Battle
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.play import last_round
from rules.fallout_factions.steps import SETUP, setup_left

_STEPS: dict[type[GameEvent], str] = {
    events.LeaderNominated: "{} to nominate a Leader",
    events.LocationChosen: "Strategy Tests for the Location",
    events.ScenarioRolled: "roll for the Scenario",
    events.ScenarioChosen: "{} to choose the Scenario and attack",
    events.BattlefieldSet: "set up the Battlefield",
    events.ModelsSatOut: "{} to sit any models out",
    events.ChemsPurchased: "{} to roll for and buy Chems",
    events.CrewDeployed: "{} to deploy",
}


def next_step(options: FalloutOptions, game: Battle) -> str | None:
    """The first step that can still be recorded. Nothing is next once a game is done with."""
    if game.ended_at:
        captives = listing(game.unresolved)
        choice = f"{game.attacker} to ransom or interrogate {captives}"
        return choice + at_terminal(" (CaptiveResolved)") if captives else None
    for event, sides in setup_left(game):
        if event in _STEPS:
            step = f"Step {SETUP[event]}: {_STEPS[event].format(listing(sides))}"
            return step + at_terminal(f" ({event.__name__})")
    last = last_round(options, game)
    then = "GameEnded" if last and game.round >= last else "RoundStarted or GameEnded"
    return f"Play Round {game.round}{f' of {last}' if last else ''}" + at_terminal(
        f" (then {then})"
    )
