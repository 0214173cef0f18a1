"""Malifaux's tables and sentences."""

from projections.kit.projection import Projection
from projections.malifaux.budgets import hiring, missions_wanted, picking_order, pool_with
from projections.malifaux.faces import briefing_in_words
from projections.malifaux.holdings import holdings
from projections.malifaux.loot_chart import loot
from projections.malifaux.news import news
from projections.malifaux.planning import caches, claims, picks, prospects, syndicates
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
        syndicates,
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
    headings={"territories": "sections", "territory": "section"},
)

__all__ = [
    # its tables, as typed rows
    "history",
    "briefing", "businesses", "caches", "claims", "crews", "games", "loot", "map", "missions",
    "picks", "prospects", "roster", "standings", "syndicates",
    # for a page
    "briefing_in_words",
    # for a form: what an entry would come to
    "hiring", "missions_wanted", "picking_order", "pool_with",
]  # fmt: skip
