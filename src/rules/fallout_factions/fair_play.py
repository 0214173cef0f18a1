"""What is one crew's to choose, what the other must agree to, and the secret of the Chems."""

from collections.abc import Iterator

from ledger.rulebook import (
    Event,
    Forbidden,
    GameEvent,
    NeedsConsent,
    Secret,
    Section,
    ShutsOut,
    count,
    listing,
)
from rules.fallout_factions import events
from rules.fallout_factions.aggregates import Battle, Crew, Fallout, Side, Step
from rules.fallout_factions.boston import COVERED
from rules.fallout_factions.due_in_setup import has_a_say
from rules.fallout_factions.locations import LOCATION_CHOOSER
from rules.fallout_factions.steps import PLAY, SETUP, setup_left, side_of
from rules.fallout_factions.story import free_in_words

rules = Section("Playing fair")

_OWN_STEPS: dict[type[GameEvent], str] = {
    events.LeaderNominated: "name a Leader",
    events.ModelsSatOut: "sit models out",
    events.ChemsPurchased: "buy Chems",
    events.ModelsRepositioned: "reposition",
    events.CrewDeployed: "deploy",
}


_ATTACKERS = events.CaptiveResolved, events.TokenPrimed, events.TokenDetonated
_DEFENDERS = events.ExplosivesTested, events.ReinforcementsArrived


@rules.guards(*_ATTACKERS, *_DEFENDERS)
def leave_the_choice(campaign: Fallout, event: GameEvent, writer: Crew) -> Iterator[Forbidden]:
    attacker, defender = campaign.game(event.game).opposed()
    is_defenders = isinstance(event, _DEFENDERS)
    side, role = (defender, "Defender") if is_defenders else (attacker, "Attacker")
    if side.crew is not writer:
        yield Forbidden(f"That is the {role}'s choice, and the {role} is {side}.")


@rules.guards(events.LocationChosen)
def leave_the_location(
    campaign: Fallout, event: events.LocationChosen, writer: Crew
) -> Iterator[Forbidden]:
    hits = {campaign.player(name): scored for name, scored in event.hits.items()}
    leader = max(hits, key=hits.__getitem__)
    if hits[leader] > hits[writer] and campaign.options.enforces(LOCATION_CHOOSER):
        yield Forbidden(f"{leader} has more Hits, and so must choose and enter the Location.")


@rules.guards(events.ScenarioRolled)
def ask_the_scout(
    campaign: Fallout, event: events.ScenarioRolled, writer: Crew
) -> Iterator[NeedsConsent]:
    for name, points in event.scouting.items():
        if points and (crew := campaign.player(name)) is not writer:
            yield NeedsConsent(crew, f"{crew} spends {count(points, 'Scouting Point')} on it.")


@rules.guards(events.GameStarted)
def let_the_story_end(
    campaign: Fallout, event: events.GameStarted, writer: Crew
) -> Iterator[NeedsConsent | ShutsOut]:
    crew = campaign.player(event.opponent)
    if why := cut_short(crew):
        yield NeedsConsent(crew, why, unless_finished=not event.begins_now)
    if writer.free_actions:
        yield ShutsOut(writer, f"{writer} loses, unused, {free_in_words(writer.free_actions)}.")


def cut_short(crew: Crew) -> str | None:
    """What is left of a crew's Story Phase, and what a new game does to it."""
    left = {}
    if crew.last_game and crew.last_game.owes_income_to(crew):
        left["collect the last game's income"] = (
            "Income is kept, and can be collected once this game has ended."
        )
    if crew.free_actions:
        lapses = "A free Story Action lapses, and then only the organiser can allow it."
        left[f"take {free_in_words(crew.free_actions)}"] = lapses
    return f"{crew} has yet to {listing(left)}. {' '.join(left.values())}" if left else None


@rules.guards(*SETUP, *PLAY)
def let_them_set_up(campaign: Fallout, event: GameEvent, writer: Crew) -> Iterator[ShutsOut]:
    game = campaign.game(event.game)
    other = game.against(side_of(campaign, game, writer.name))
    lost = [
        _OWN_STEPS[step]
        for step, sides in setup_left(game)
        if step in _OWN_STEPS and other in sides and _ends(event, step, game, other)
        if has_a_say(campaign, game, other, step)
    ]
    if lost:
        yield ShutsOut(other.crew, f"After this, {other} can no longer {listing(lost, 'or')}.")


def _ends(event: GameEvent, step: type[GameEvent], game: Battle, side: Side) -> bool:
    if type(event) is step is events.ModelsSatOut:
        return side is game.attacker and game.scenario in COVERED
    if type(event) is events.ModelsRepositioned and step is events.ChemsPurchased:
        return True  # It comes after the reveal.
    return SETUP.get(type(event), Step.PLAY) > SETUP[step]


def _other_crew(campaign: Fallout, event: events.ChemsPurchased) -> Crew | None:
    game = campaign.game(event.game)
    is_past = game.ended_at or game.step > Step.CHEMS
    return None if is_past else game.against(side_of(campaign, game, event.player)).crew


def _bought_at(campaign: Fallout, event: events.ChemsPurchased, crew: Crew) -> int | None:
    game = campaign.game(event.game)
    return game.recorded.get((events.ChemsPurchased, side_of(campaign, game, crew.name)))


def _follows_the_reveal(campaign: Fallout, chems: events.ChemsPurchased, event: Event) -> bool:
    later = events.ModelsRepositioned, events.CrewDeployed, *PLAY, events.GameEnded
    return isinstance(event, later) and campaign.games.get(event.game) is campaign.game(chems.game)


CHEMS = Secret(events.ChemsPurchased, _other_crew, _bought_at, _follows_the_reveal)
