"""The tables and sentences of Fallout: Factions."""

from projections.fallout_factions.sentences import chase, locations, sentence, status
from projections.fallout_factions.tables import (
    crews,
    games,
    influence,
    map,
    roster,
    standings,
    tokens,
)
from projections.projection import Projection

PROJECTION = Projection(
    tables=(standings, map, games, tokens, roster, crews),
    sentence=sentence,
    subjects=locations,
    status=status,
    chase=chase,
    influence=influence,
)

__all__ = ["PROJECTION", "crews", "games", "map", "roster", "standings", "tokens"]
