"""A crew that goes on into the next season, with the games that its injured have yet to miss."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from ledger.rulebook import Carried, Event, Positive, Ruling, Section, labelled
from rules.fallout_factions.aftermath import LayOff
from rules.fallout_factions.aggregates import Crew, Fallout
from rules.fallout_factions.crews import model_of
from rules.fallout_factions.events import PlayerJoined
from rules.fallout_factions.models import Model, ModelName
from rules.fallout_factions.steps import between_games

rules = Section("Crews in the next season")

CARRIED = rules.effect("injury.carried", "An injury from the last season keeps a model Absent.")

_OF_ITS_START = ("models", "tier", "games_played", "caps", "parts", "xp", "control", "scouting")


class InjuryCarried(Carried, frozen=True, kw_only=True):
    """A model that was hurt in the last season has games yet to miss."""

    model: Annotated[ModelName, labelled("Model", "Its name on the roster.")]
    absent_for: Annotated[Positive, labelled("Games to miss", "How many are left.")]


@rules.on(InjuryCarried)
def keep_out(campaign: Fallout, event: InjuryCarried) -> Ruling:
    crew = between_games(campaign, event.player)
    yield LayOff(CARRIED, crew, model_of(crew, event.model), event.absent_for, None)


def rejoin(crew: Crew, joining: PlayerJoined, carry: bool) -> Iterator[Event]:
    """A crew that is not carried is a new one at Tier 1, whose player has yet to list it."""
    usual = PlayerJoined(player=crew.name)
    opening = {name: getattr(usual, name) for name in _OF_ITS_START}
    afresh = replace(joining, **opening, faction=crew.faction, home_turf=crew.home_turf)
    if not carry:
        yield afresh
        return
    models = tuple(
        Model(**{name: getattr(model, name) for name in Model.__struct_fields__})
        for model in crew.roster
    )
    yield replace(afresh, models=models, tier=crew.tier, games_played=crew.games_played)
    for model in crew.roster:
        if games := crew.games_to_miss(model):
            yield InjuryCarried(player=crew.name, model=model.name, absent_for=games)
