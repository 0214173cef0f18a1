"""Malifaux's tables and sentences."""

from projections.malifaux.holdings import holdings
from projections.malifaux.loot_chart import LootRow, loot
from projections.malifaux.news import news
from projections.malifaux.planning import (
    CacheRow,
    ClaimRow,
    PickRow,
    ProspectRow,
    caches,
    claims,
    picks,
    prospects,
)
from projections.malifaux.sentences import sentence
from projections.malifaux.statuses import status, subjects
from projections.malifaux.tables import (
    BriefingRow,
    BusinessRow,
    CrewRow,
    GameRow,
    MapRow,
    MissionRow,
    RosterRow,
    StandingRow,
    briefing,
    businesses,
    crews,
    games,
    map,
    missions,
    roster,
    standings,
)
from projections.tables.projection import Projection
from rules.malifaux.due import Picking

PROJECTION = Projection(
    tables=(
        standings,
        map,
        businesses,
        missions,
        crews,
        games,
        roster,
        claims,
        briefing,
        picks,
        caches,
        prospects,
        loot,
    ),
    sentence=sentence,
    subjects=subjects,
    status=status,
    holdings=holdings,
    news=news,
    in_game_heading=("opponent", "turn"),
)

__all__ = [
    "PROJECTION", "BriefingRow", "BusinessRow", "CacheRow", "ClaimRow", "CrewRow", "GameRow",
    "LootRow", "MapRow", "MissionRow", "PickRow", "Picking", "ProspectRow", "RosterRow",
    "StandingRow", "briefing", "businesses", "caches", "claims", "crews", "games", "loot", "map",
    "missions", "picks", "prospects", "roster", "standings",
]  # fmt: skip
