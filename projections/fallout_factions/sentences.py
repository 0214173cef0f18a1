"""Fallout's events in words, and what the organiser is waiting for."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ledger import Replay
from ledger.rulebook import Event, count, game_called, listing, say
from ledger.rulebook.messages import at_terminal, joined
from projections.fallout_factions.aftermath import self_reported
from projections.kit.projection import due_in_words
from rules.fallout_factions import Fallout, InjuryCarried, Scenario, events
from rules.fallout_factions.aftermath import harm_in_words
from rules.fallout_factions.battlefield import contents
from rules.fallout_factions.crews import changes_of, crew_changes, model_changes
from rules.fallout_factions.deployment import places


def sentence(event: Event) -> str | None:
    word = _SENTENCES.get(type(event))
    return word(event) if word else None


def _joined(*parts: object) -> str:
    """The parts that are there: one for a field that was left out is not text."""
    return joined("", (part for part in parts if isinstance(part, str)))


def _amounts(amounts: Mapping[Any, int], form: str) -> str:
    return listing(form.format(name=name, n=n) for name, n in amounts.items() if n)


def _story_action(event: events.StoryActionTaken) -> str:
    scouting = {
        f"Scouting Points in {location.in_prose}": points
        for location, points in event.scouting.items()
    }
    changes = {"Caps": event.caps, "Parts": event.parts, "XP": event.xp, **scouting}
    return _joined(
        f"{event.player} takes the {'free ' if event.free else ''}Story Action {event.action}",
        event.model and f" for {event.model}",
        any(changes.values()) and f": {_amounts(changes, '{n:+} {name}')}",
        changes_of(event) and f"; {event.model} {model_changes(changes_of(event))}",
    )


def _income_collected(event: events.IncomeCollected) -> str:
    collected = _amounts(self_reported(event), "{n:+} {name}") or "nothing"
    return say("{} collects income from {}: {}", event.player, game_called(event.game), collected)


def _model_injured(event: events.ModelInjured) -> str:
    harm = f"{event.player}'s {event.model} " + harm_in_words(event, event.game)
    lasting = [
        event.absent_for and f"misses {count(event.absent_for, 'game')}",
        changes_of(event) and model_changes(changes_of(event)),
    ]
    return harm if event.dead else listing([harm, *filter(None, lasting)])


def _game_started(event: events.GameStarted) -> str:
    return _joined(
        f"{event.player} and {event.opponent} start " + at_terminal(event.id, "a game"),
        event.location and f" in {event.location.in_prose}",
        event.scenario and f", playing {event.scenario}",
        event.defends
        and event.scenario not in (None, Scenario.SKIRMISH)
        and f" with {event.opponent} attacking",
    )


def _location_chosen(event: events.LocationChosen) -> str:
    hits = listing(f"{count(hits, 'Hit')} for {name}" for name, hits in event.hits.items())
    game = game_called(event.game)
    chosen = say("{} takes {} to", event.player, game) if event.player else game + " is in"
    return say("On {}, {} {}", hits, chosen, event.location.in_prose)


def _scenario_rolled(event: events.ScenarioRolled) -> str:
    spent = _amounts(event.scouting, "{n} by {name}")
    return _joined(
        say("The scenario roll of {} is {}", game_called(event.game), event.roll),
        spent and f", with Scouting Points spent: {spent}",
        event.higher and f", and {event.higher} counts as the higher",
    )


def _chems_purchased(event: events.ChemsPurchased) -> str:
    hired = listing(f"{legend.name} for {legend.cost}" for legend in event.legends)
    rolls = listing(event.rolls) or "no dice"
    return _joined(
        say("{} rolls {} for Chems in {}", event.player, rolls, game_called(event.game)),
        f", buying {_amounts(event.chems, '{n} {name}') or 'none'}",
        hired and f", and hiring {hired}",
    )


_FIGURES: dict[str, Callable[[Any], str]] = {
    "primed": lambda number: f"{count(number, 'token')} primed",
    "detonated": lambda number: f"{count(number, 'token')} detonated",
    "kidnapped": lambda models: f"{listing(models) or 'nobody'} kidnapped",
    "bodies_home": lambda number: f"{count(number, 'body', 'bodies')} at home",
    "champions_out": lambda number: f"{count(number, 'Champion')} standing outside",
}


def _game_ended(event: events.GameEnded) -> str:
    figures = listing(
        words(value)
        for name, words in _FIGURES.items()
        if (value := getattr(event, name)) is not None
    )
    return _joined(
        say("{}{} ends", at_terminal("The game "), game_called(event.game)),
        figures and f" with {figures}",
        event.retreated and f", {event.retreated} having retreated",
        event.winner and f", and {event.winner} wins",
    )


_SENTENCES: dict[type[Event], Callable[[Any], str]] = {
    events.PlayerJoined: lambda e: _joined(
        f"{e.player} joins",
        e.models and f" with {count(len(e.models), 'model')}",
        e.crew and f", as {e.crew}",
    ),
    events.CrewFormed: lambda e: f"{e.player} forms a crew of {count(len(e.models), 'model')}",
    InjuryCarried: lambda e: f"{e.player}'s {e.model} is still hurt from the last season",
    events.CrewChanged: lambda e: f"{e.player} {crew_changes(e.tier, e.home_turf)}",
    events.ModelRecruited: lambda e: _joined(
        f"{e.player} recruits {e.model.name}", e.caps and f" for {e.caps} Caps"
    ),
    events.ModelChanged: lambda e: f"{e.player}'s {e.model} {model_changes(changes_of(e))}",
    events.ModelRenamed: lambda e: f"{e.player} renames {e.model} to {e.name}",
    events.ModelRemoved: lambda e: f"{e.player}'s {e.model} leaves the roster",
    events.StoryActionTaken: _story_action,
    events.GameStarted: _game_started,
    events.LeaderNominated: lambda e: say(
        "{} names {} as Leader in {}", e.player, e.model, game_called(e.game)
    ),
    events.LocationChosen: _location_chosen,
    events.ScenarioRolled: _scenario_rolled,
    events.ScenarioChosen: lambda e: say(
        "{} chooses {} for {}", e.player, e.scenario, game_called(e.game)
    ),
    events.BattlefieldSet: lambda e: say(
        "The Battlefield of {} is set{}", game_called(e.game), contents(e)
    ),
    events.ModelsSatOut: lambda e: say(
        "{} sits {} out of {}", e.player, listing(e.models) or "nobody", game_called(e.game)
    ),
    events.ReputationRolledOff: lambda e: say(
        "{} loses the Roll Off in {}", e.loser, game_called(e.game)
    ),
    events.ChemsPurchased: _chems_purchased,
    events.ModelsRepositioned: lambda e: say(
        "{} spends {} on Repositioning in {}",
        e.player,
        count(e.points, "Scouting Point") if e.points else "nothing",
        game_called(e.game),
    ),
    events.CrewDeployed: lambda e: say(
        "{} deploys in {}{}", e.player, game_called(e.game), places(e.forward, e.groups or ())
    ),
    events.RoundStarted: lambda e: say("Round {} of {} begins", e.round, game_called(e.game)),
    events.ChemUsed: lambda e: say(
        "{} uses a dose of {} in {}", e.player, e.chem, game_called(e.game)
    ),
    events.PloyUsed: lambda e: say(
        "{} uses the Ploy {} in {}", e.player, e.ploy, game_called(e.game)
    ),
    events.ModelIncapacitated: lambda e: _joined(
        say("{}'s {} is Incapacitated in {}", e.player, e.model, game_called(e.game)),
        not e.body and ", leaving no body",
    ),
    events.ChampionKidnapped: lambda e: _joined(
        say("{} is kidnapped in {}", e.model, game_called(e.game)), e.carrier and f" by {e.carrier}"
    ),
    events.TokenPrimed: lambda e: _joined(
        say("Token {} of {} is primed", e.token, game_called(e.game)), e.model and f" by {e.model}"
    ),
    events.ExplosivesTested: lambda e: say(
        "{} scores {} on token {} of {}",
        e.model or "The Defender",
        count(e.hits, "Hit"),
        e.token,
        game_called(e.game),
    ),
    events.TokenDetonated: lambda e: say(
        "Short Fuse! detonates token {} of {}", e.token, game_called(e.game)
    ),
    events.ReinforcementsArrived: lambda e: say(
        "Group {} arrives in {}", e.group, game_called(e.game)
    ),
    events.GameEnded: _game_ended,
    events.CaptiveResolved: lambda e: say(
        "The Attacker of {} {}s {}", game_called(e.game), e.choice, e.model
    ),
    events.IncomeCollected: _income_collected,
    events.ModelInjured: _model_injured,
    events.CampaignEnded: lambda e: "The campaign ends",
}


def chase(replay: Replay[Fallout]) -> Iterator[str]:
    yield from due_in_words(replay)
    crews = [crew for crew in replay.campaign.players if not crew.left]
    if idle := [crew for crew in crews if not crew.open_game and not any(crew.results.values())]:
        yield f"No game yet: {listing(idle)}."
