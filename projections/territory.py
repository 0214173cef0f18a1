"""The sentences that all games on a map share."""

from collections.abc import Iterator
from typing import Any

from ledger import Event, Replay
from ledger.rulebook import Subject, listing
from rules.territory import MapCampaign, MapDrawn, TerritoryAssigned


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
    return (each.subject for each in replay.campaign.territories)
