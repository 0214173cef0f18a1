"""What a player must know of each thing that they can pick."""

from collections.abc import Mapping
from typing import Any

from ledger import Replay
from ledger.engine.queries import query
from ledger.rulebook import count, listing
from projections.fallout_factions.battlefields import state_of
from projections.kit.phrases import full_stop
from rules.fallout_factions import Fallout, Fate, Location
from rules.fallout_factions.aggregates import Battle, Crew, Member, Side
from rules.fallout_factions.choices import first_clash
from rules.fallout_factions.scenarios import choices


@query
def notes(
    replay: Replay[Fallout], field: str, known: Mapping[str, Any], reader: str | None
) -> dict[str, str]:
    """A few words on each value of a field, given the `game` and `player` that are known."""
    campaign, options = replay.campaign, replay.campaign.options
    game = campaign.games.get(known.get("game", ""))
    crew = campaign.find_player(known.get("player") or "")
    match field:
        case "model" | "models" | "forward" if crew:
            return {model.name: _model(model) for model in crew.roster}
        case "chem" if crew:
            return {chem: f"{count(held, 'dose')} left" for chem, held in crew.doses.items()}
        case "choice":
            ransom, xp = count(options.ransom_caps, "Cap"), options.interrogation_xp
            return {Fate.RANSOM: f"Brings {ransom}", Fate.INTERROGATE: f"Brings {xp} XP"}
        case "token" if game:
            return {str(token.number): state_of(token) for token in game.tokens}
        case "group" if game and game.defender:
            return {str(n): listing(group) for n, group in enumerate(game.defender.groups, 1)}
        case "location" if game:
            return {place: _location(campaign, game, reader, place) for place in Location}
        case "opponent":
            return {each.name: _opponent(campaign, each) for each in campaign.players}
    return {}


def _model(model: Member) -> str:
    facts = [str(model.role).title(), f"Rating {model.rating}", f"Health {model.health}"]
    if model.natural_leader:
        facts.append("Natural Leader")
    if model.absent:
        facts.append("Absent")
    return " · ".join(facts)


def _opponent(campaign: Fallout, crew: Crew) -> str:
    if crew.open_game:
        return "Still playing a game"
    if first_clash(campaign, crew.name):
        return f"Reputation {crew.reputation}. A first clash is a Skirmish in the Wasteland"
    return f"Reputation {crew.reputation}"


def _location(campaign: Fallout, game: Battle, reader: str | None, place: Location) -> str:
    def held(side: Side) -> str:
        turf = " (Home Turf)" if side.crew.home_turf is place else ""
        return f"{side} {side.crew.balance(place.control)}{turf}"

    note = f"Control: {listing(map(held, game.sides))}."
    if place is Location.WASTELAND:
        note = "Always here if Hits are level."
    for side in (side for side in game.sides if side.crew.name == reader):
        scenarios = choices(campaign.options, place, side, game.against(side))
        note += full_stop(f" You could choose {listing(scenarios, 'or')}")
    return note
