"""What comes next at the table, with the event that records it."""

from collections.abc import Iterator

from ledger.rulebook import listing
from rules.fallout_factions import (
    ChemsPurchased,
    CrewDeployed,
    FalloutOptions,
    LeaderNominated,
    ModelsSatOut,
)
from rules.fallout_factions.aggregates import Battle, Side, Step
from rules.fallout_factions.play import last_round
from rules.fallout_factions.sitting_out import may_sit_out


def next_step(options: FalloutOptions, game: Battle) -> str | None:
    """The first step that can still be recorded. Nothing is next once a game is done with."""
    if game.ended_at:
        captives = listing(game.unresolved)
        choice = f"{game.attacker} to ransom or interrogate {captives} (CaptiveResolved)"
        return choice if captives else None
    return next(_setup_left(game), None) or _round(options, game)


def _setup_left(game: Battle) -> Iterator[str]:
    if sides := _yet_to(game, Step.LEADERS, LeaderNominated):
        yield f"Step 1: {listing(sides)} to nominate a Leader (LeaderNominated)"
    if not game.location:
        yield "Step 2: Strategy Tests for the Location (LocationChosen)"
    if game.chooser and not game.settled_scenario and game.step is Step.SCENARIO:
        yield f"Step 3: {game.chooser} to choose the Scenario and attack (ScenarioChosen)"
    if not game.scenario:
        yield "Step 3: roll for the Scenario (ScenarioRolled)"
    if game.step < Step.BATTLEFIELD:
        yield "Step 4: set up the Battlefield (BattlefieldSet)"
    undeclared = _yet_to(game, Step.SITTING_OUT, ModelsSatOut)
    if sides := [side for side in undeclared if may_sit_out(game, side)]:
        yield f"Step 5: {listing(sides)} to sit any models out (ModelsSatOut)"
    if sides := _yet_to(game, Step.CHEMS, ChemsPurchased):
        yield f"Step 7: {listing(sides)} to roll for and buy Chems (ChemsPurchased)"
    if sides := _yet_to(game, Step.DEPLOYMENT, CrewDeployed):
        yield f"Step 8: {listing(sides)} to deploy (CrewDeployed)"


def _yet_to(game: Battle, step: Step, event: type) -> list[Side]:
    """The sides that may still record it, the Attacker first."""
    sides = sorted(game.sides, key=lambda side: side is not game.attacker)
    return [side for side in sides if game.step <= step and (event, side) not in game.recorded]


def _round(options: FalloutOptions, game: Battle) -> str:
    last = last_round(options, game)
    then = "GameEnded" if last and game.round >= last else "RoundStarted or GameEnded"
    return f"Play Round {game.round}{f' of {last}' if last else ''} (then {then})"
