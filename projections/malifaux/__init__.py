"""Malifaux's tables and sentences."""

from projections.kit.projection import Projection
from projections.malifaux.holdings import holdings
from projections.malifaux.loot_chart import loot
from projections.malifaux.news import news
from projections.malifaux.planning import caches, claims, picks, prospects
from projections.malifaux.sentences import sentence
from projections.malifaux.statuses import status, subjects
from projections.malifaux.tables import (
    briefing,
    businesses,
    crews,
    games,
    history,
    map,
    missions,
    roster,
    standings,
)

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
    # its tables, as typed rows
    "history",
    "briefing", "businesses", "caches", "claims", "crews", "games", "loot", "map", "missions",
    "picks", "prospects", "roster", "standings",
]  # fmt: skip
