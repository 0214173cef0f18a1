"""Fallout's events in words, and what the organiser is waiting for."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ledger import Event, Replay
from ledger.rulebook import count, listing
from ledger.rulebook.english import in_words
from projections.tables.projection import due_in_words
from rules.fallout_factions import Fallout, events
from rules.fallout_factions.aftermath import harm_in_words
from rules.fallout_factions.battlefield import contents
from rules.fallout_factions.crews import changes_of, crew_changes, model_changes
from rules.fallout_factions.results import FIGURES


def sentence(event: Event) -> str | None:
    word = _SENTENCES.get(type(event))
    return word(event) if word else None


def _joined(*parts: object) -> str:
    """The parts that are there: one for a field that was left out is not text."""
    return "".join(part for part in parts if isinstance(part, str))


def _amounts(amounts: Mapping[Any, int], form: str) -> str:
    return listing(form.format(name=name, n=n) for name, n in amounts.items() if n)


def _story_action(event: events.StoryActionTaken) -> str:
    scouting = {location.scouting: points for location, points in event.scouting.items()}
    changes = {"Caps": event.caps, "Parts": event.parts, "XP": event.xp, **scouting}
    return _joined(
        f"{event.player} takes the {'free ' if event.free else ''}Story Action {event.action}",
        event.model and f" for {event.model}",
        any(changes.values()) and f": {_amounts(changes, '{n:+} {name}')}",
        changes_of(event) and f"; {event.model} {model_changes(changes_of(event))}",
    )


def _income_collected(event: events.IncomeCollected) -> str:
    changes = {
        "Caps": event.caps,
        "Parts": event.parts,
        "XP": event.xp,
        "Control": event.control,
        "Scouting Points": event.scouting,
    }
    collected = _amounts(changes, "{n:+} {name}") or "nothing"
    return f"{event.player} collects its income from {event.game}: {collected}"


def _model_injured(event: events.ModelInjured) -> str:
    harm = f"{event.player}'s {event.model} {harm_in_words(event, event.game)}"
    lasting = [
        event.absent_for and f"misses {count(event.absent_for, 'game')}",
        changes_of(event) and model_changes(changes_of(event)),
    ]
    return harm if event.dead else listing([harm, *filter(None, lasting)])


def _game_started(event: events.GameStarted) -> str:
    return _joined(
        f"{event.player} and {event.opponent} start {event.id}",
        event.location and f" in {event.location.in_prose}",
        event.scenario and f", playing {event.scenario}",
    )


def _location_chosen(event: events.LocationChosen) -> str:
    hits = listing(f"{count(hits, 'Hit')} for {name}" for name, hits in event.hits.items())
    chosen = f"{event.player} takes {event.game} to" if event.player else f"{event.game} is in"
    return f"On {hits}, {chosen} {event.location.in_prose}"


def _scenario_rolled(event: events.ScenarioRolled) -> str:
    spent = _amounts(event.scouting, "{n} by {name}")
    return _joined(
        f"The scenario roll of {event.game} is {event.roll}",
        spent and f", with Scouting Points spent: {spent}",
        event.higher and f", and {event.higher} counts as the higher",
    )


def _chems_purchased(event: events.ChemsPurchased) -> str:
    hired = listing(f"{legend.name} for {legend.cost}" for legend in event.legends)
    return _joined(
        f"{event.player} rolls {listing(event.rolls) or 'no dice'} for Chems in {event.game}",
        f", and buys {_amounts(event.chems, '{n} {name}') or 'none'}",
        hired and f", and hires {hired}",
    )


def _crew_deployed(event: events.CrewDeployed) -> str:
    return _joined(
        f"{event.player} deploys in {event.game}",
        event.forward and f", with {listing(event.forward)} forward",
        event.groups and f", in the groups {in_words(event.groups)}",
    )


def _game_ended(event: events.GameEnded) -> str:
    stated = {name: getattr(event, name) for names in FIGURES.values() for name in names}
    figures = listing(
        f"{name.replace('_', ' ')} {in_words(value) or 'nobody'}"
        for name, value in stated.items()
        if value is not None
    )
    return _joined(
        f"The game {event.game} ends",
        figures and f" with {figures}",
        event.retreated and f", {event.retreated} having retreated",
        event.winner and f", and {event.winner} wins",
    )


_SENTENCES: dict[type[Event], Callable[[Any], str]] = {
    events.PlayerJoined: lambda e: _joined(
        f"{e.player} joins with {count(len(e.models), 'model')}", e.crew and f", as {e.crew}"
    ),
    events.CrewChanged: lambda e: f"{e.player} {crew_changes(e.tier, e.home_turf)}",
    events.ModelRecruited: lambda e: _joined(
        f"{e.player} recruits {e.model.name}", e.caps and f" for {e.caps} Caps"
    ),
    events.ModelChanged: lambda e: f"{e.player}'s {e.model} {model_changes(changes_of(e))}",
    events.ModelRemoved: lambda e: f"{e.player}'s {e.model} leaves the roster",
    events.StoryActionTaken: _story_action,
    events.GameStarted: _game_started,
    events.LeaderNominated: lambda e: f"{e.model} leads {e.player} in {e.game}",
    events.LocationChosen: _location_chosen,
    events.ScenarioRolled: _scenario_rolled,
    events.ScenarioChosen: lambda e: f"{e.player} chooses {e.scenario} for {e.game}",
    events.BattlefieldSet: lambda e: f"The Battlefield of {e.game} is set{contents(e)}",
    events.ModelsSatOut: lambda e: (
        f"{e.player} sits {listing(e.models) or 'nobody'} out of {e.game}"
    ),
    events.ReputationRolledOff: lambda e: f"{e.loser} loses the Roll Off in {e.game}",
    events.ChemsPurchased: _chems_purchased,
    events.ModelsRepositioned: lambda e: (
        f"{e.player} repositions in {e.game} for {count(e.points, 'Scouting Point')}"
    ),
    events.CrewDeployed: _crew_deployed,
    events.RoundStarted: lambda e: f"Round {e.round} of {e.game} begins",
    events.ChemUsed: lambda e: f"{e.player} uses a dose of {e.chem} in {e.game}",
    events.PloyUsed: lambda e: f"{e.player} uses the Ploy {e.ploy} in {e.game}",
    events.ModelIncapacitated: lambda e: _joined(
        f"{e.player}'s {e.model} is Incapacitated in {e.game}", not e.body and ", leaving no body"
    ),
    events.ChampionKidnapped: lambda e: _joined(
        f"{e.model} is kidnapped in {e.game}", e.carrier and f" by {e.carrier}"
    ),
    events.TokenPrimed: lambda e: _joined(
        f"Token {e.token} of {e.game} is primed", e.model and f" by {e.model}"
    ),
    events.ExplosivesTested: lambda e: (
        f"{e.model or 'The Defender'} scores {count(e.hits, 'Hit')} on token {e.token} of {e.game}"
    ),
    events.TokenDetonated: lambda e: f"Short Fuse! detonates token {e.token} of {e.game}",
    events.ReinforcementsArrived: lambda e: f"Group {e.group} arrives in {e.game}",
    events.GameEnded: _game_ended,
    events.CaptiveResolved: lambda e: f"The Attacker of {e.game} {e.choice}s {e.model}",
    events.IncomeCollected: _income_collected,
    events.ModelInjured: _model_injured,
    events.CampaignEnded: lambda e: "The campaign ends",
}


def chase(replay: Replay[Fallout]) -> Iterator[str]:
    yield from due_in_words(replay)
    crews = [crew for crew in replay.campaign.players if not crew.left]
    if idle := [crew for crew in crews if not crew.open_game and not any(crew.results.values())]:
        yield f"No game yet: {listing(idle)}."
