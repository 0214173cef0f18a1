"""What is legal now in Malifaux, where the rules can list it."""

from collections.abc import Sequence

from ledger.rulebook import Offered, Section
from rules.malifaux import events
from rules.malifaux.aggregates import Malifaux
from rules.malifaux.cards import LOOT_NAMES
from rules.malifaux.conquest import open_to
from rules.malifaux.due import free_missions, pairings

rules = Section("What is legal now")


@rules.offers(events.TerritoryClaimed)
def land(campaign: Malifaux, game: str, player: str, territories: Sequence[str] = ()) -> Offered:
    chosen = list(map(campaign.territory, territories))
    return {"territories": map(str, open_to(campaign.game(game), campaign.player(player), chosen))}


@rules.offers(events.LootChosen)
def loot(campaign: Malifaux) -> Offered:
    return {"loot": LOOT_NAMES}


@rules.offers(events.MissionPicked)
def missions(campaign: Malifaux) -> Offered:
    return {"mission": free_missions(campaign.turn) if campaign.turn else ()}


@rules.offers(events.GamePlayed)
def games(campaign: Malifaux, player: str) -> Offered:
    turn = campaign.turn
    if turn and (pairing := pairings(campaign, turn).get(campaign.player(player))):
        return {"opponent": map(str, pairing[0]), "mission": pairing[1]}
    return {"mission": [m.number for m in turn.missions if not m.games] if turn else None}


@rules.offers(events.CrewHired)
def pool(campaign: Malifaux, player: str) -> Offered:
    models = campaign.player(player).pool.models
    return {"models": [model.name for model in models if not model.benched] if models else None}
