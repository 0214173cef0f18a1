"""What is legal now in Bolt Action, where the rules can list it."""

from collections.abc import Sequence

from ledger.rulebook import Offered, Section
from rules.bolt_action import events, forming, recruits, replacements
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.claims import open_to
from rules.bolt_action.experience import DEEDS
from rules.bolt_action.fielding import fielded_strength

rules = Section("What is legal now")


@rules.offers(events.GameArranged)
@rules.offers(events.GamePlayed)
def capitals(campaign: BoltAction) -> Offered:
    seats = (player.seat for player in campaign.players)
    return {"capital": [seat.name for seat in seats if seat.seat_of]}


@rules.offers(events.TerritoryClaimed)
def land(campaign: BoltAction, game: str, player: str, territories: Sequence[str] = ()) -> Offered:
    battle, chosen = campaign.game(game), list(map(campaign.territory, territories))
    side = battle.side_claimed_by(campaign.player(player))
    return {"territories": map(str, open_to(campaign.options, battle, side, chosen))}


@rules.offers(events.ExperienceEarned)
def deeds(campaign: BoltAction, player: str, unit: str) -> Offered:
    """Those of another kind of unit have no legal value."""
    kind = campaign.player(player).company.unit(unit).kind
    return {deed.field: () for deed in DEEDS if kind not in deed.kinds}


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


@rules.offers(events.RecruitRolled)
def slots_and_bonuses(campaign: BoltAction, player: str) -> Offered:
    commander = campaign.player(player)
    return {
        "unit.slot": forming.open_slots(campaign.options, commander.company),
        "using": map(str, recruits.helping(campaign, commander)),
    }
