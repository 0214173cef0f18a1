"""Maps and who holds what on them. What a claim may take is for each game to say."""

from rules.territory.aggregates import Landholder, MapCampaign, Territory, reachable, rules
from rules.territory.events import MAP_EVENTS, Territories, TerritoryName
from rules.territory.land import Transfer, settle

__all__ = [
    "MAP_EVENTS", "Landholder", "MapCampaign", "Territories", "Territory", "TerritoryName",
    "Transfer", "reachable", "rules", "settle",
]  # fmt: skip
