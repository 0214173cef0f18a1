"""The tables and sentences of a club's own campaign."""

from projections.custom.sentences import sentence, status
from projections.custom.tables import claims, games, map, roster, standings
from projections.kit.projection import Projection
from projections.tables.territory import territories

PROJECTION = Projection(
    tables=(standings, map, games, claims, roster),
    sentence=sentence,
    subjects=territories,
    status=status,
    in_game_heading=("opponent", "date", "week"),
)

__all__ = [
    # its tables, as typed rows
    "claims", "games", "map", "roster", "standings",
]  # fmt: skip
