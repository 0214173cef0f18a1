"""What a correction of one of a game's entries can change."""

from typing import Any

from msgspec.structs import replace

from ledger import Replay
from ledger.engine.queries import query
from ledger.rulebook import Event, GameEvent
from rules.fallout_factions import Fallout, Role, Scenario, events
from rules.fallout_factions.aggregates import Battle, Side
from rules.fallout_factions.battlefield import TOKENS, tokens_wanted
from rules.fallout_factions.boston import COVERED
from rules.fallout_factions.due import settled_in_play
from rules.fallout_factions.results import FIGURES


@query
def as_played(replay: Replay[Fallout], event: Event) -> Event:
    """The entry, with the figures of a game's end that it left to the recorded play."""
    game = _game_of(replay, event)
    settled = settled_in_play(game) if game and isinstance(event, events.GameEnded) else {}
    return replace(event, **{n: v for n, v in settled.items() if getattr(event, n) is None})


@query
def correctable(replay: Replay[Fallout], event: Event) -> dict[str, list[Any]]:
    """The values of each field that its game narrows down. One of another Scenario has none."""
    game = _game_of(replay, event)
    if not game:
        return {}
    attackers, defenders = _models(game.attacker), _models(game.defender)
    quarry = [*map(str, game.captives), *_models(game.defender, Role.CHAMPION)]
    champions = list(dict.fromkeys(quarry)) if game.scenario is Scenario.KIDNAP else []
    match event:
        case events.GameEnded():
            others = (names for scenario, names in FIGURES.items() if scenario is not game.scenario)
            return {"kidnapped": champions} | {name: [] for names in others for name in names}
        case events.ChampionKidnapped() | events.CaptiveResolved():
            return {"model": champions, "carrier": attackers}
        case events.TokenPrimed():
            return {"model": attackers}
        case events.ExplosivesTested():
            return {"model": defenders}
        case events.BattlefieldSet():
            wanted = tokens_wanted(replay.campaign.options, game.scenario)
            return {name: [] for name in TOKENS if name not in wanted}
        case events.CrewDeployed() if game.scenario not in COVERED:
            return {"forward": [], "groups": []}
    return {}


def _game_of(replay: Replay[Fallout], event: Event) -> Battle | None:
    return replay.campaign.games.get(event.game) if isinstance(event, GameEvent) else None


def _models(side: Side | None, role: Role | None = None) -> list[str]:
    models = [*side.crew.roster, *side.legends] if side else []
    return [model.name for model in models if role in (None, model.role)]
