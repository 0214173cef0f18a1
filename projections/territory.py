"""The sentences and the land that all games on a map share."""

from collections.abc import Iterator
from typing import Any

from ledger import Event, Replay
from ledger.rulebook import Subject, listing
from rules.territory import MapCampaign, MapDrawn, Territory, TerritoryAssigned


def map_sentence(event: Event) -> str | None:
    match event:
        case MapDrawn(grid=None):
            return "The map is drawn from its borders"
        case MapDrawn():
            return f"The map is drawn as a {event.grid} grid of {event.columns} by {event.rows}"
        case TerritoryAssigned():
            player = event.player or "Nobody"
            return f"{player} is assigned {listing(event.territories)}: {event.reason}"
    return None


def territories(replay: Replay[MapCampaign[Any, Any, Any]]) -> Iterator[Subject]:
    return (territory.subject for territory in replay.campaign.territories)


def land_of(replay: Replay[Any]) -> list[Territory]:
    """The territories in the map's order. A game with no map has none."""
    campaign = replay.campaign
    return list(campaign.territories) if isinstance(campaign, MapCampaign) else []
