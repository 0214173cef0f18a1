"""Read-only views of a replay, for any game: tables, statements, histories and differences."""

from ledger.engine.choices import can_record, choices, open_games
from ledger.engine.reveals import is_too_late_to_choose
from projections.accounts.club import ClubAudit, club_audit
from projections.accounts.discrepancies import Discrepancy
from projections.accounts.own_story import Happening, OwnGame, games_of, news_for
from projections.accounts.reconciliation import Reconciliation, reconcile
from projections.accounts.statements import Line, Statement, audit
from projections.disputes.complaints import Complaint, complaints, whole_ruling
from projections.disputes.differences import Change, Difference, compare, preview, two_points
from projections.disputes.figures import net_in_words
from projections.disputes.rulings import RulingRow, rulings
from projections.disputes.settlement import Settlement, obstacles, settlement
from projections.exports.export import export
from projections.exports.json_schema import journal_schema
from projections.history.entries import Entry, GameRecord, entry, game_record, summaries
from projections.history.house_rules import Settings, house_rules, settings
from projections.history.second_person import addressed
from projections.history.why import why
from projections.history.wording import Wording
from projections.kit.columns import made_of
from projections.kit.phrases import event_in_words, heading
from projections.kit.projection import HoldingChange, Holdings, Projection, headings_of
from projections.kit.rows import Row, Rows
from projections.kit.table import Table, ranked, table_of
from projections.report.parts import (
    bulletin,
    land_svg,
    map_png,
    map_svg,
    map_to_tap,
    page,
    page_about,
    pages,
    report,
)
from projections.report.site.frame import Frame
from projections.tables.arrangements import Arrangement, arrangement, arrangements
from projections.tables.awaited import DueRow, awaited_by, due, due_from, due_row
from projections.tables.common import (
    balances,
    findings,
    log,
    player_named,
    positions_about,
    postings,
    records,
    rows,
    table_named,
    tables,
    totals,
)
from projections.tables.following import Followed, follow, log_after
from projections.tables.teams import teams
from projections.tables.worth_a_look import Oddity, worth_a_look

__all__ = [
    # to feed a report
    "rows", "records", "Rows", "tables", "table_named", "Table", "totals", "balances", "postings",
    "findings", "log", "positions_about", "player_named", "teams",
    # to follow a ledger
    "follow", "Followed", "log_after",
    # to ask what is awaited and legal
    "due", "due_from", "due_row", "DueRow", "choices", "open_games",
    "can_record", "awaited_by", "arrangements", "arrangement", "Arrangement",
    # house rules
    "house_rules", "settings", "Settings",
    # audits and disputes
    "worth_a_look", "Oddity",
    "club_audit", "ClubAudit",
    "audit", "Statement", "Line", "reconcile", "Reconciliation", "Discrepancy", "why", "preview",
    "compare", "two_points", "Difference", "Change", "settlement", "Settlement", "net_in_words",
    "obstacles",
    "rulings", "RulingRow", "complaints", "Complaint", "whole_ruling",
    # to tell one player
    "games_of", "OwnGame", "news_for", "Happening", "addressed",
    # reports and pages
    "report", "export", "journal_schema", "pages", "bulletin", "map_svg", "map_png", "page",
    "land_svg", "page_about", "Frame", "map_to_tap", "entry", "Entry",
    "game_record", "GameRecord", "Wording",
    "is_too_late_to_choose", "summaries",  "heading", "headings_of", "event_in_words",
    # for a game of your own
    "Projection", "Row", "table_of", "ranked", "made_of", "Holdings", "HoldingChange",
]  # fmt: skip
