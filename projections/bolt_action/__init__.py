"""Bolt Action's tables and sentences."""

from projections.bolt_action.after_action import fate, games_without_a_roll, unreported
from projections.bolt_action.briefings import as_listed, briefing, list_check, list_terms
from projections.bolt_action.companies import fallen, roster, self_reported
from projections.bolt_action.posts_text import decision_text, review_text
from projections.bolt_action.quotes import company_points, company_sheet, equipment_cost, quote
from projections.bolt_action.sentences import chase, sentence
from projections.bolt_action.statuses import status
from projections.bolt_action.tables import claims, games, history, map, standings
from projections.kit.projection import Projection
from projections.tables.territory import territories

PROJECTION = Projection(
    tables=(standings, map, games, claims, roster, fallen),
    sentence=sentence,
    subjects=territories,
    status=status,
    chase=chase,
    self_reported=self_reported,
    in_game_heading=("opponent", "date", "week"),
)

__all__ = [
    # its tables, as typed rows
    "history",
    "claims", "fallen", "games", "map", "roster", "standings",
    # before an arranged game
    "briefing", "list_check", "list_terms",
    # after a game, and between games
    "as_listed", "company_points", "company_sheet", "equipment_cost", "fate",
    "games_without_a_roll", "quote", "unreported",
    # to print a pasted thread
    "decision_text", "review_text",
]  # fmt: skip
