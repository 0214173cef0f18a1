"""What is legal now in Fallout: Factions, where the rules can list it."""

from collections.abc import Iterable

from ledger.rulebook import Offered, Section
from ledger.rulebook.accounts import FUNDS
from ledger.rulebook.events import BalanceAdjusted, BalanceStated
from rules.fallout_factions import events
from rules.fallout_factions.aggregates import Battle, Fallout, Side, TokenState
from rules.fallout_factions.boston import CAPS, COVERED, PARTS, XP, Location, Scenario, chem_account
from rules.fallout_factions.chems import doses_to_buy
from rules.fallout_factions.deployment import DEPLOY_FORWARD
from rules.fallout_factions.due_in_setup import scouts
from rules.fallout_factions.figures import figures, up_to
from rules.fallout_factions.games import FIRST_CLASH
from rules.fallout_factions.leaders import LEADER_CHAMPION, LEADER_NATURAL, fit_to_lead
from rules.fallout_factions.models import Role
from rules.fallout_factions.sabotage import REINFORCEMENTS_ROUND
from rules.fallout_factions.scenarios import offered
from rules.fallout_factions.sitting_out import SITTING_OUT_LEADER
from rules.fallout_factions.steps import side_of
from rules.fallout_factions.story import STORY_FREE

rules = Section("What is legal now")


def _names(things: Iterable[object]) -> list[str]:
    return list(map(str, things))


def _side(campaign: Fallout, game: str, player: str) -> Side:
    return side_of(campaign, campaign.game(game), player)


@rules.offers(BalanceAdjusted)
@rules.offers(BalanceStated)
def accounts(campaign: Fallout) -> Offered:
    local = (account for place in Location for account in (place.control, place.scouting))
    return {"account": [CAPS, PARTS, XP, *local, *map(chem_account, campaign.options.chem_prices)]}


@rules.offers(events.GameStarted)
def first_clash(campaign: Fallout, player: str, opponent: str | None = None) -> Offered:
    crews = map(campaign.player, filter(None, (player, opponent)))
    is_first = any(crew.games_played < campaign.options.first_clash_games for crew in crews)
    if is_first and campaign.options.enforces(FIRST_CLASH):
        return {"location": [Location.WASTELAND], "scenario": [Scenario.SKIRMISH]}
    return {}


@rules.offers(events.LeaderNominated)
def leaders(campaign: Fallout, player: str) -> Offered:
    crew = campaign.player(player)
    rule = LEADER_NATURAL if crew.natural_leaders else LEADER_CHAMPION
    return {
        "model": _names(fit_to_lead(crew) if campaign.options.enforces(rule) else crew.available)
    }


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
    side = _side(campaign, game, player)
    return {"scenario": offered(campaign.options, campaign.game(game), side)}


@rules.offers(events.ModelsSatOut)
def spare_models(campaign: Fallout, game: str, player: str) -> Offered:
    side = _side(campaign, game, player)
    needed = side.leaders if campaign.options.enforces(SITTING_OUT_LEADER) else []
    return {"models": _names(model for model in side.crew.available if needed != [model])}


@rules.offers(events.ChemsPurchased)
def chems(campaign: Fallout, player: str) -> Offered:
    crew, options = campaign.player(player), campaign.options
    held = {chem: crew.balance(chem_account(chem)) for chem in options.chem_prices}
    return {"chems": [chem for chem, doses in held.items() if doses_to_buy(options, doses)]}


@rules.offers(events.ModelsRepositioned)
def scouting_points(campaign: Fallout, game: str, player: str) -> Offered:
    location = campaign.game(game).location
    held = campaign.player(player).balance(location.scouting) if location else 0
    return {"points": up_to(held) if campaign.options.enforces(FUNDS) else None}


@rules.offers(events.CrewDeployed)
def deployment(campaign: Fallout, game: str, player: str) -> Offered:
    battle, side = campaign.game(game), _side(campaign, game, player)
    usual = _as_the_scenario_deploys(campaign, battle, side)
    if campaign.options.enforces(DEPLOY_FORWARD):
        return usual
    return {**usual, "forward": _names(side.fielded)}


def _as_the_scenario_deploys(campaign: Fallout, battle: Battle, side: Side) -> Offered:
    if side is not battle.defender or battle.scenario not in COVERED:
        return {"forward": (), "groups": ()}
    options = campaign.options
    grunts = [
        m for m in side.playing if m.role is Role.GRUNT and m.health <= options.forward_health
    ]
    if battle.scenario is Scenario.SABOTAGE:
        return {"groups": _names(side.fielded), "forward": _names([*grunts, *side.legends])}
    champions = side.champions if options.forward_champions else []
    return {"forward": _names([*champions, *grunts, *side.legends]), "groups": ()}


def _standing(side: Side | None) -> list[str]:
    gone = [*side.out_of_action, *side.carriers] if side else []
    return _names(each for each in (side.fielded if side else ()) if each not in gone)


def _tokens(game: Battle, state: TokenState) -> list[int]:
    return [token.number for token in game.tokens if token.state is state]


@rules.offers(events.ChemUsed)
def doses(campaign: Fallout, player: str) -> Offered:
    held, options = campaign.player(player).doses, campaign.options
    if options.enforces(FUNDS):
        return {"chem": [chem for chem in held if held[chem] > 0]}
    return {"chem": held | options.chem_prices}


@rules.offers(events.ModelIncapacitated)
def casualties(campaign: Fallout, game: str, player: str) -> Offered:
    battle, side = campaign.game(game), _side(campaign, game, player)
    leaves_bodies = battle.scenario is Scenario.KIDNAP and side is battle.defender
    return {"model": _standing(side), "body": None if leaves_bodies else ()}


@rules.offers(events.ChampionKidnapped)
def bodies(campaign: Fallout, game: str) -> Offered:
    battle = campaign.game(game)
    return {"model": _names(battle.bodies), "carrier": _standing(battle.attacker)}


@rules.offers(events.TokenPrimed)
def safe_tokens(campaign: Fallout, game: str) -> Offered:
    battle = campaign.game(game)
    return {"token": _tokens(battle, TokenState.SAFE), "model": _standing(battle.attacker)}


@rules.offers(events.ExplosivesTested)
def tokens_to_test(campaign: Fallout, game: str) -> Offered:
    battle = campaign.game(game)
    return {"token": _tokens(battle, TokenState.PRIMED), "model": _standing(battle.defender)}


@rules.offers(events.TokenDetonated)
def tokens_to_detonate(campaign: Fallout, game: str) -> Offered:
    return {"token": _tokens(campaign.game(game), TokenState.PRIMED)}


@rules.offers(events.ReinforcementsArrived)
def groups(campaign: Fallout, game: str) -> Offered:
    arrivals = campaign.game(game).arrivals
    arrived = dict(arrivals) if campaign.options.enforces(REINFORCEMENTS_ROUND) else {}
    return {"group": [group for group in (1, 2) if group not in arrived]}


@rules.offers(events.CaptiveResolved)
def captives(campaign: Fallout, game: str) -> Offered:
    return {"model": _names(campaign.game(game).unresolved)}


@rules.offers(events.GameEnded)
def ending(campaign: Fallout, game: str) -> Offered:
    return figures(campaign.options, campaign.game(game))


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
    if not (free and owed and campaign.options.enforces(STORY_FREE)):
        return {}
    models = (m for each in owed for m in ([each.model] if each.model else crew.roster))
    actions = (name for each in owed for name in each.actions)
    return {"action": dict.fromkeys(actions), "model": dict.fromkeys(_names(models))}
