"""Bolt Action's tables and sentences."""

from projections.bolt_action.sentences import chase, sentence, status
from projections.bolt_action.tables import claims, games, map, standings
from projections.projection import Projection
from projections.territory import territories

PROJECTION = Projection(
    tables=(standings, map, games, claims),
    sentence=sentence,
    subjects=territories,
    status=status,
    chase=chase,
)

__all__ = ["PROJECTION", "claims", "games", "map", "standings"]
