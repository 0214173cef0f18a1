"""The tables and sentences of Fallout: Factions."""

from projections.fallout_factions.aftermath import income, injuries, self_reported
from projections.fallout_factions.briefings import briefing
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
    self_reported=self_reported,
    in_game_heading=("opponent", "date", "next"),
)

__all__ = [
    # its tables, as typed rows
    "history",
    "crews", "games", "income", "injuries", "map", "roster", "standings", "tokens",
    # before an arranged game
    "briefing",
]  # fmt: skip
