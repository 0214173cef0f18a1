"""Maps and who holds what on them. What a claim may take is for each game to say."""

from rules.territory.aggregates import (
    Landholder,
    MapCampaign,
    Territory,
    groups_of,
    reachable,
    rules,
)
from rules.territory.events import (
    MAP_EVENTS,
    Grid,
    MapDrawn,
    Territories,
    TerritoryAssigned,
    TerritoryName,
)
from rules.territory.land import DrawMap, Seat, Transfer, settle

__all__ = [
    "MAP_EVENTS", "DrawMap", "Grid", "Landholder", "MapCampaign", "MapDrawn", "Seat", "Territories",
    "Territory", "TerritoryAssigned", "TerritoryName", "Transfer", "groups_of", "reachable",
    "rules", "settle",
]  # fmt: skip
