"""What is legal now in Bolt Action, where the rules can list it."""

from collections.abc import Sequence

from ledger.rulebook import Offered, Section
from rules.bolt_action import events, forming, recruits, replacements
from rules.bolt_action.aggregates import BoltAction, Feature
from rules.bolt_action.capitals import DEFENDER
from rules.bolt_action.claims import Share
from rules.bolt_action.experience import DEED, DEEDS
from rules.bolt_action.fielding import fielded_strength
from rules.bolt_action.games import ROLL_DEPOT

rules = Section("What is legal now")


@rules.offers(events.GameArranged)
@rules.offers(events.GamePlayed)
def capitals(campaign: BoltAction, player: str = "", opponent: str = "") -> Offered:
    if not campaign.options.enforces(DEFENDER):
        return {"capital": map(str, campaign.territories)}
    seats = (player.seat for player in campaign.players)
    sides = map(campaign.player, (player, opponent)) if player and opponent else campaign.players
    defenders = set(sides)
    return {"capital": [seat.name for seat in seats if seat.seat_of and seat.owner in defenders]}


@rules.offers(events.GamePlayed)
def reroll(campaign: BoltAction, player: str) -> Offered:
    """Anyone's depot may do, since the winner can be the opponent, or a sponsor."""
    is_held = any(each.features[Feature.DEPOT] for each in campaign.players)
    return {} if is_held or not campaign.options.enforces(ROLL_DEPOT) else {"reroll": ()}


@rules.offers(events.TerritoryClaimed)
def land(campaign: BoltAction, game: str, player: str, territories: Sequence[str] = ()) -> Offered:
    battle, chosen = campaign.game(game), list(map(campaign.territory, territories))
    side = battle.side_claimed_by(campaign.player(player))
    return {"territories": map(str, Share(campaign, battle, side).open_land(chosen))}


@rules.offers(events.ExperienceEarned)
def deeds(campaign: BoltAction, player: str, unit: str) -> Offered:
    """Those of another kind of unit have no legal value."""
    kind = campaign.player(player).company.unit(unit).kind
    barred = DEEDS if campaign.options.enforces(DEED) else ()
    return {deed.field: () for deed in barred if kind not in deed.kinds}


@rules.offers(events.CasualtyRolled)
def models_fielded(campaign: BoltAction, game: str, player: str, unit: str) -> Offered:
    commander = campaign.player(player)
    side = campaign.game(game).side_played_by(commander)
    return {"removed": range(fielded_strength(side, commander.company.unit(unit)).men + 1)}


@rules.offers(events.ModelsReplaced)
def units_below_strength(campaign: BoltAction, player: str, unit: str | None = None) -> Offered:
    company = campaign.player(player).company
    if unit:
        return {"men": range(1, replacements.room_in(campaign, company.unit(unit)) + 1)}
    return {"unit": [each.name for each in company.units if replacements.room_in(campaign, each)]}


@rules.offers(events.UnitPainted)
def unpainted_units(campaign: BoltAction, player: str) -> Offered:
    return {
        "unit": [unit.name for unit in campaign.player(player).company.units if not unit.painted]
    }


@rules.offers(events.RecruitRolled)
def slots_and_bonuses(campaign: BoltAction, player: str) -> Offered:
    commander = campaign.player(player)
    company = commander.company
    slots = None if company.slots is None else forming.open_slots(campaign.options, company)
    return {
        "unit.slot": slots,
        "using": map(str, recruits.helping(campaign, commander)),
    }
