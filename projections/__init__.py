"""Read-only views of a replay, for any game: tables, statements, histories and differences."""

from ledger.engine.choices import choices, open_games
from ledger.rulebook import Influence
from projections.accounts.discrepancies import Discrepancy
from projections.accounts.reconciliation import Reconciliation, reconcile
from projections.accounts.statements import Line, Statement, audit
from projections.disputes.differences import (
    Change,
    Difference,
    FollowUp,
    KnockOn,
    compare,
    preview,
    two_points,
)
from projections.disputes.figures import NetChange, net_in_words
from projections.disputes.rulings import Ruling, RulingRow, rulings
from projections.disputes.settlement import Debt, Settlement, Touched, settlement
from projections.exports.export import export
from projections.exports.json_schema import journal_schema
from projections.history.entries import Entry, GameRecord, entry, game_record
from projections.history.phrases import event_in_words, heading
from projections.history.why import why
from projections.history.wording import Wording
from projections.report.parts import (
    TapMap,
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
from projections.tables.awaited import DisputeRow, DueRow, due, due_from, due_row
from projections.tables.columns import made_of
from projections.tables.common import (
    BalanceRow,
    FindingRow,
    LogRow,
    PostingRow,
    RecordRow,
    balances,
    findings,
    log,
    log_rows,
    player_named,
    positions_about,
    postings,
    record_rows,
    rows,
    table_named,
    tables,
)
from projections.tables.projection import HoldingChange, Holdings, Projection
from projections.tables.rule_sets import RuleSetRow, rule_sets
from projections.tables.table import Table, ranked, table_of

__all__ = [
    "BalanceRow",
    "Change",
    "Debt",
    "Difference",
    "Discrepancy",
    "DisputeRow",
    "DueRow",
    "Entry",
    "FindingRow",
    "FollowUp",
    "Frame",
    "GameRecord",
    "HoldingChange",
    "Holdings",
    "Influence",
    "KnockOn",
    "Line",
    "LogRow",
    "NetChange",
    "PostingRow",
    "Projection",
    "Reconciliation",
    "RecordRow",
    "RuleSetRow",
    "Ruling",
    "RulingRow",
    "Settlement",
    "Statement",
    "Table",
    "TapMap",
    "Touched",
    "Wording",
    "audit",
    "balances",
    "bulletin",
    "choices",
    "compare",
    "due",
    "due_from",
    "due_row",
    "entry",
    "event_in_words",
    "export",
    "findings",
    "game_record",
    "heading",
    "journal_schema",
    "log",
    "log_rows",
    "made_of",
    "map_png",
    "map_svg",
    "map_to_tap",
    "net_in_words",
    "open_games",
    "page",
    "page_about",
    "pages",
    "player_named",
    "positions_about",
    "postings",
    "preview",
    "ranked",
    "reconcile",
    "record_rows",
    "report",
    "rows",
    "rule_sets",
    "rulings",
    "settlement",
    "table_named",
    "table_of",
    "tables",
    "two_points",
    "why",
]  # fmt: skip
