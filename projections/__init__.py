"""Read-only views of a replay, for any game: tables, statements, histories and differences."""

from pathlib import Path
from typing import Any

from ledger import Replay
from ledger.store.addresses import local_path
from projections.accounts.reconciling import Discrepancy, Reconciliation, reconcile
from projections.accounts.statements import Line, Statement, audit
from projections.common_tables import (
    BalanceRow,
    FindingRow,
    LogRow,
    PostingRow,
    balances,
    findings,
    log,
    positions_about,
    postings,
    rows,
    tables,
)
from projections.disputes.differences import (
    Change,
    Difference,
    FollowUp,
    KnockOn,
    compare,
    preview,
    two_points,
)
from projections.exports.export import export
from projections.narration.why import why
from projections.projection import Influence, Projection, Table, ranked, table_of
from projections.reference.json_schema import journal_schema


def report(replay: Replay[Any], folder: str | Path) -> Path:
    """Writes the site, the map picture and the bulletin, and gives the path of the first page."""
    from projections.exports.report import write_report

    return write_report(replay, local_path(folder))


__all__ = [
    "BalanceRow", "Change", "Difference", "Discrepancy", "FindingRow", "FollowUp", "Influence",
    "KnockOn", "Line", "LogRow", "PostingRow", "Projection", "Reconciliation", "Statement", "Table",
    "audit", "balances", "compare", "export", "findings", "journal_schema", "log",
    "positions_about", "postings", "preview", "ranked", "reconcile", "report", "rows", "table_of",
    "tables", "two_points", "why",
]  # fmt: skip
