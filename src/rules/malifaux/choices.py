"""What is legal now in Malifaux, where the rules can list it."""

from collections.abc import Sequence

from ledger.rulebook import Offered, Section
from rules.malifaux import events
from rules.malifaux.aggregates import Malifaux, Syndicate, Turn
from rules.malifaux.cards import LOOT_NAMES
from rules.malifaux.conquest import open_to
from rules.malifaux.crews import CREW_POOL
from rules.malifaux.due import free_missions, pairings
from rules.malifaux.games import PLAYED, SEATS
from rules.malifaux.shorthand import as_a_name

rules = Section("What is legal now")


@rules.offers(events.TerritoryClaimed)
def land(campaign: Malifaux, game: str, player: str, territories: Sequence[str] = ()) -> Offered:
    chosen = list(map(campaign.territory, territories))
    return {
        "territories": map(
            str, open_to(campaign, campaign.game(game), campaign.player(player), chosen)
        )
    }


@rules.offers(events.LootChosen)
def loot(campaign: Malifaux) -> Offered:
    return {"loot": LOOT_NAMES}


@rules.offers(events.MissionPicked)
def missions(campaign: Malifaux) -> Offered:
    return {"mission": free_missions(campaign.turn) if campaign.turn else ()}


@rules.offers(events.GamePlayed)
def games(campaign: Malifaux, player: str) -> Offered:
    turn, reporter = campaign.turn, campaign.player(player)
    if turn is None:
        return {}
    rivals, late = _left_over(campaign, reporter)
    if not campaign.options.enforces(PLAYED):
        return {"mission": sorted({*(mission.number for mission in turn.missions), *late})}
    if not campaign.options.enforces(SEATS):
        return {"mission": sorted({*_unplayed(turn), *late})}
    if pairing := pairings(campaign, turn).get(reporter):
        opponents = dict.fromkeys([*pairing[0], *rivals])
        return {"opponent": map(str, opponents), "mission": sorted({*pairing[1], *late})}
    # A game that the opponent has reported can be told again, to confirm or dispute it.
    game = turn.games.get(reporter)
    mission = game.mission if game else turn.picks.get(reporter)
    there = [side.player for side in game.sides] if game else mission.seated if mission else []
    if mission and (met := [each for each in there if each is not reporter]):
        opponents = dict.fromkeys([*met, *rivals])
        return {"opponent": map(str, opponents), "mission": sorted({mission.number, *late})}
    return {"mission": sorted({*_unplayed(turn), *late})}


def _left_over(campaign: Malifaux, player: Syndicate) -> tuple[list[Syndicate], list[int]]:
    """The opponents and missions of a game of the last turn, if the player may yet report one."""
    for last in campaign.turns[-2:-1]:
        idle = [each for each in last.present if each not in last.games]
        if player in idle and len(idle) > 1:
            return [each for each in idle if each is not player], _unplayed(last)
    return [], []


def _unplayed(turn: Turn) -> list[int]:
    return [mission.number for mission in turn.missions if not mission.games]


@rules.offers(events.CrewHired)
def pool(campaign: Malifaux, player: str) -> Offered:
    models = campaign.player(player).pool.models if campaign.options.enforces(CREW_POOL) else ()
    return {"models": [as_a_name(m.name) for m in models if not m.benched] if models else None}


@rules.offers(events.CrewHired)
def rival(campaign: Malifaux, player: str) -> Offered:
    hirer = campaign.player(player)
    mission = campaign.turn.picks.get(hirer) if campaign.turn else None
    seated = [each.name for each in mission.seated if each is not hirer] if mission else []
    return {"opponent": seated or None}


@rules.offers(events.ModelRenamed)
def models(campaign: Malifaux, player: str) -> Offered:
    return {"model": dict.fromkeys(map(str, campaign.player(player).pool.models))}
