"""Maps and who holds what on them."""

from rules.territory.aggregates import Landholder, MapCampaign, Territory, reachable, rules
from rules.territory.claims import CLAIM_LAND, CLAIMS, Allowance
from rules.territory.events import MAP_EVENTS, Grid, MapDrawn, Territories, TerritoryName
from rules.territory.land import Transfer, settle
from rules.territory.redrawing import redrawn, sketch_of
from rules.territory.reopening import REOPENING, ClaimReopened
from rules.territory.sketch import Sketch

__all__ = [
    "MAP_EVENTS", "Landholder", "MapCampaign", "Territories", "Territory", "TerritoryName",
    "Transfer", "reachable", "rules", "settle", "Allowance", "CLAIMS", "CLAIM_LAND",
    "MapDrawn", "Grid", "Sketch", "sketch_of", "redrawn",
    "ClaimReopened", "REOPENING",
]  # fmt: skip
