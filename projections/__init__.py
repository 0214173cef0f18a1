"""Read-only views of a replay, for any game: tables, statements, histories and differences."""

from ledger.engine.choices import choices, open_games
from projections.accounts.discrepancies import Discrepancy
from projections.accounts.reconciliation import Reconciliation, reconcile
from projections.accounts.statements import Line, Statement, audit
from projections.disputes.differences import Change, Difference, compare, preview, two_points
from projections.disputes.figures import net_in_words
from projections.disputes.rulings import RulingRow, rulings
from projections.disputes.settlement import Settlement, settlement
from projections.exports.export import export
from projections.exports.json_schema import journal_schema
from projections.history.entries import Entry, GameRecord, entry, game_record
from projections.history.why import why
from projections.history.wording import Wording
from projections.kit.columns import made_of
from projections.kit.phrases import event_in_words, heading
from projections.kit.projection import HoldingChange, Holdings, Projection
from projections.kit.table import Table, ranked, table_of
from projections.report.parts import (
    bulletin,
    map_png,
    map_svg,
    map_to_tap,
    page,
    page_about,
    pages,
    report,
)
from projections.report.site.frame import Frame
from projections.tables.awaited import DueRow, due, due_from, due_row
from projections.tables.common import (
    findings,
    log,
    player_named,
    positions_about,
    rows,
    table_named,
    tables,
)

__all__ = [
    "Change", "Difference", "Discrepancy", "DueRow", "Entry", "Frame", "GameRecord",
    "HoldingChange", "Holdings", "Line", "Projection", "Reconciliation", "RulingRow", "Settlement",
    "Statement", "Table", "Wording", "audit", "bulletin", "choices", "compare", "due", "due_from",
    "due_row", "entry", "event_in_words", "export", "findings", "game_record", "heading",
    "journal_schema", "log", "made_of", "map_png", "map_svg", "map_to_tap", "net_in_words",
    "open_games", "page", "page_about", "pages", "player_named", "positions_about", "preview",
    "ranked", "reconcile", "report", "rows", "rulings", "settlement", "table_named", "table_of",
    "tables", "two_points", "why",
]  # fmt: skip
