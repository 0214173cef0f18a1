"""Malifaux's events in words."""

from ledger.rulebook import Event, count, listing
from projections.tables.territory import claim_sentence, map_sentence
from rules.malifaux import (
    BenchCarried,
    CampaignEnded,
    CrewFormed,
    CrewHired,
    GamePlayed,
    LootChosen,
    MissionPicked,
    ModelRenamed,
    ModelsAdded,
    PickOrderChosen,
    PlayerJoined,
    TerritoryClaimed,
    TurnStarted,
)
from rules.malifaux.cards import LOOT_NAMES
from rules.malifaux.loot import named_by


def sentence(event: Event) -> str | None:
    match event:
        case PlayerJoined() | CrewFormed() | BenchCarried():
            return _crew(event)
        case TurnStarted():
            return _turn(event)
        case PickOrderChosen():
            return f"{event.player} chooses to pick {event.picks}"
        case MissionPicked():
            return f"{event.player} picks mission {event.mission}"
        case CrewHired():
            models = listing(event.models) or "no models"
            buys = f", buying {count(event.cache, 'soulstone')}" if event.cache else ""
            return f"{event.player} hires {models} against {event.opponent}{buys}"
        case GamePlayed():
            at = "" if event.mission is None else f" at mission {event.mission}"
            return f"{event.player} {event.result.verb} {event.opponent}{at}"
        case TerritoryClaimed():
            return claim_sentence(event.player, event.territories, event.game)
        case LootChosen():
            return f"{event.player} chooses the loot {LOOT_NAMES[event.loot - 1]}"
        case ModelsAdded():
            models = listing(model.name for model in event.models) or "no models"
            return f"{event.player} adds {models}"
        case ModelRenamed():
            return f"{event.player} renames {event.model} to {event.name}"
        case CampaignEnded():
            return "The campaign's time is up"
    return map_sentence(event)


def _crew(event: PlayerJoined | CrewFormed | BenchCarried) -> str:
    if isinstance(event, BenchCarried):
        return f"{event.player} brings benched models from the last season"
    size = f" of {count(len(event.models), 'model')}" if event.models else ""
    deed = (
        f"joins, with the base {event.base}"
        if isinstance(event, PlayerJoined)
        else f"forms a crew{size}"
    )
    faction = f" ({event.faction})" if event.faction else ""
    leader = f", led by {event.leader}" if event.leader else ""
    return f"{event.player}{faction} {deed}{leader}"


def _turn(event: TurnStarted) -> str:
    prizes = listing(named_by(mission.loot) or "no loot" for mission in event.missions)
    missions = f", with missions for {prizes}" if prizes else ""
    absent = f"; absent: {listing(event.absent)}" if event.absent else ""
    return f"A turn starts{missions}{absent}"
