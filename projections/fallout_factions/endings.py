"""What must be said to end a game, and what each figure scores."""

from typing import Any

from msgspec import Struct

from ledger import Replay
from ledger.engine.queries import query
from ledger.rulebook import count, listing
from rules.fallout_factions import Fallout, GameStarted, Scenario
from rules.fallout_factions.aggregates import Battle, Side, TokenState
from rules.fallout_factions.boston import COVERED
from rules.fallout_factions.figures import as_if_begun, counts_wanted, figures
from rules.fallout_factions.options import FalloutOptions


class Ending(Struct, frozen=True):
    """The fields of GameEnded that one game has."""

    sides: tuple[str, ...]
    is_scored: bool
    choices: dict[str, tuple[Any, ...]]
    """The legal values of each field that the recorded play has not settled."""
    needed: tuple[str, ...]
    """Those of them that must not be left to count as 0."""
    worth: dict[str, str]
    """What each field scores, and for whom."""
    settled: str | None
    """What the recorded play has settled, if anything."""


@query
def ending(replay: Replay[Fallout], game: str | GameStarted) -> Ending:
    """Of a game that is in, or of one that is told whole."""
    campaign = replay.campaign
    battle = campaign.game(game) if isinstance(game, str) else as_if_begun(campaign, game)
    return Ending(
        tuple(map(str, battle.sides)),
        battle.scenario in COVERED,
        {name: tuple(values or ()) for name, values in figures(campaign.options, battle).items()},
        counts_wanted(battle),
        _worth(campaign.options, battle),
        _settled(battle) if battle.scored_in_play else None,
    )


def _worth(options: FalloutOptions, game: Battle) -> dict[str, str]:
    def each(points: int, side: Side | None) -> str:
        return f"{count(points, 'point')} each to {side}."

    if game.scenario is Scenario.SABOTAGE:
        attack = each(options.primed_points, game.attacker)
        safe = each(options.safe_points, game.defender)
        retreat = count(options.sabotage_retreat_points, "point")
        return {
            "primed": f"Primed at the end, and not detonated: {attack}",
            "detonated": f"By Short Fuse!: {attack} The rest are safe: {safe}",
            "retreated": f"If {game.attacker} did, {retreat} to {game.defender}.",
        }
    if game.scenario is Scenario.KIDNAP:
        captive = each(options.captive_points, game.attacker)
        rescue = each(options.rescue_points, game.defender)
        return {
            "kidnapped": f"Any that were carried off: {captive}",
            "bodies_home": f"Bodies that lie in {game.defender}'s Setup Area: {rescue}",
            "champions_out": f"{game.defender}'s Champions that still stand outside it: {rescue}",
            "retreated": f"{count(options.kidnap_retreat_points, 'point')} to the other crew.",
        }
    return {}


def _settled(game: Battle) -> str:
    if game.scenario is Scenario.KIDNAP:
        return f"{game.attacker} has kidnapped {listing(game.captives)}."
    return f"Tokens: {listing(f'{game.count_tokens(state)} {state}' for state in TokenState)}."
