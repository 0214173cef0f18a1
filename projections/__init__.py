"""Read-only views of a replay, for any game: tables, statements, histories and differences."""

from pathlib import Path
from typing import Any

from ledger import Replay
from ledger.store.addresses import local_path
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
from projections.differences import (
    Change,
    Difference,
    FollowUp,
    KnockOn,
    compare,
    preview,
    two_points,
)
from projections.exporting import export
from projections.histories import why
from projections.projection import Influence, Projection, Table, ranked, table_of
from projections.reconciling import Discrepancy, Reconciliation, reconcile
from projections.schema import journal_schema
from projections.statements import Line, Statement, audit


def report(replay: Replay[Any], folder: str | Path) -> Path:
    """Writes the site, the map picture and the bulletin, and gives the path of the first page."""
    from projections.reporting import write_report

    return write_report(replay, local_path(folder))


__all__ = [
    "BalanceRow", "Change", "Difference", "Discrepancy", "FindingRow", "FollowUp", "Influence",
    "KnockOn", "Line", "LogRow", "PostingRow", "Projection", "Reconciliation", "Statement", "Table",
    "audit", "balances", "compare", "export", "findings", "journal_schema", "log",
    "positions_about", "postings", "preview", "ranked", "reconcile", "report", "rows", "table_of",
    "tables", "two_points", "why",
]  # fmt: skip
