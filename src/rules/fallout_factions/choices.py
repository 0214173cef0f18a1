"""What is legal now in Fallout: Factions, where the rules can list it."""

from collections.abc import Iterable

from ledger.rulebook import Offered, Section
from rules.fallout_factions import events
from rules.fallout_factions.aggregates import Fallout, Side
from rules.fallout_factions.boston import COVERED, Location, Scenario, chem_account
from rules.fallout_factions.due_in_setup import scouts
from rules.fallout_factions.leaders import fit_to_lead
from rules.fallout_factions.models import Role
from rules.fallout_factions.play import ploy_tokens_left
from rules.fallout_factions.scenarios import offered
from rules.fallout_factions.steps import side_of

rules = Section("What is legal now")

_LONGEST_LIST = 100


def _up_to(most: int) -> range | None:
    """None if there are too many to pick from, so that the number is typed."""
    return range(most + 1) if most < _LONGEST_LIST else None


def _names(things: Iterable[object]) -> list[str]:
    return list(map(str, things))


def _side(campaign: Fallout, game: str, player: str) -> Side:
    return side_of(campaign, campaign.game(game), player)


@rules.offers(events.LeaderNominated)
def leaders(campaign: Fallout, player: str) -> Offered:
    return {"model": _names(fit_to_lead(campaign.player(player)))}


@rules.offers(events.LocationChosen)
def locations(campaign: Fallout) -> Offered:
    return {"location": Location}


@rules.offers(events.ScenarioRolled)
def scouting(campaign: Fallout, game: str) -> Offered:
    battle = campaign.game(game)
    one, other = battle.sides
    return {
        "scouting": _names(scouts(campaign.options, battle)),
        "higher": _names(battle.sides) if one.reputation == other.reputation else (),
    }


@rules.offers(events.ScenarioChosen)
def scenarios(campaign: Fallout, game: str, player: str) -> Offered:
    battle, side = campaign.game(game), _side(campaign, game, player)
    return {"scenario": offered(campaign.options, battle, side) if battle.location else None}


@rules.offers(events.ModelsSatOut)
def spare_models(campaign: Fallout, game: str, player: str) -> Offered:
    side = _side(campaign, game, player)
    return {"models": _names(model for model in side.crew.available if side.leaders != [model])}


@rules.offers(events.ChemsPurchased)
def chems(campaign: Fallout, player: str) -> Offered:
    crew, options = campaign.player(player), campaign.options
    held = {chem: crew.balance(chem_account(chem)) for chem in options.chem_prices}
    return {"chems": [chem for chem, doses in held.items() if doses < options.dose_limit]}


@rules.offers(events.ModelsRepositioned)
def scouting_points(campaign: Fallout, game: str, player: str) -> Offered:
    location = campaign.game(game).location
    return {"points": _up_to(campaign.player(player).balance(location.scouting) if location else 0)}


@rules.offers(events.CrewDeployed)
def deployment(campaign: Fallout, game: str, player: str) -> Offered:
    battle, side = campaign.game(game), _side(campaign, game, player)
    if side is not battle.defender or battle.scenario not in COVERED:
        return {"forward": ()}
    options = campaign.options
    grunts = [
        m for m in side.playing if m.role is Role.GRUNT and m.health <= options.forward_health
    ]
    if battle.scenario is Scenario.SABOTAGE:
        everyone = _names([*side.playing, *side.legends])
        return {"groups": everyone, "forward": _names([*grunts, *side.legends])}
    champions = side.champions if options.forward_champions else []
    return {"forward": _names([*champions, *grunts, *side.legends])}


@rules.offers(events.GameEnded)
def figures(campaign: Fallout, game: str) -> Offered:
    """Those that the recorded play has not settled."""
    battle = campaign.game(game)
    found: dict[str, Iterable[object] | None] = {}
    if battle.scenario is Scenario.SABOTAGE and not battle.scored_in_play:
        fuses = ploy_tokens_left(campaign.options, battle, battle.opposed()[0])
        tokens = len(battle.tokens)
        found = {"primed": _up_to(tokens), "detonated": _up_to(min(tokens, fuses))}
    elif battle.scenario is Scenario.KIDNAP:
        _, defender = battle.opposed()
        at_large = [champion for champion in defender.champions if champion not in battle.captives]
        standing = [champion for champion in at_large if champion not in defender.out_of_action]
        found = {} if battle.scored_in_play else {"kidnapped": _names(at_large)}
        found |= {"bodies_home": _up_to(len(at_large)), "champions_out": _up_to(len(standing))}
    elif battle.scenario not in COVERED:
        found = {"winner": _names(battle.sides)}
    return {**found, "retreated": _names(battle.sides)}


@rules.offers(events.StoryActionTaken)
def free_actions(
    campaign: Fallout,
    player: str,
    free: object,
    action: str | None = None,
    model: str | None = None,
) -> Offered:
    crew = campaign.player(player)
    owed = [
        each
        for each in crew.free_actions
        if action in (None, *each.actions) and (model is None or str(each.model or model) == model)
    ]
    if not (free and owed):
        return {}
    models = (m for each in owed for m in ([each.model] if each.model else crew.roster))
    actions = (name for each in owed for name in each.actions)
    return {"action": dict.fromkeys(actions), "model": dict.fromkeys(_names(models))}
