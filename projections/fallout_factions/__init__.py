"""The tables and sentences of Fallout: Factions."""

from projections.fallout_factions.aftermath import income, injuries
from projections.fallout_factions.sentences import chase, sentence
from projections.fallout_factions.statuses import status, subjects
from projections.fallout_factions.tables import (
    crews,
    games,
    history,
    map,
    roster,
    standings,
    tokens,
)
from projections.kit.projection import Projection

PROJECTION = Projection(
    tables=(standings, map, games, tokens, roster, crews, income, injuries),
    sentence=sentence,
    subjects=subjects,
    status=status,
    chase=chase,
    in_game_heading=("opponent", "date", "next"),
)

__all__ = [
    # its tables, as typed rows
    "history",
    "crews", "games", "income", "injuries", "map", "roster", "standings", "tokens",
]  # fmt: skip
