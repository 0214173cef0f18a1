"""Where a player's own sheet parts from their statement, and why."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ledger import ReadOptions, Replay
from ledger.engine.queries import query
from ledger.files.contents import encoding_remarks, read_document
from ledger.rulebook import limits
from projections.accounts.discrepancies import Discrepancy
from projections.accounts.statements import Statement, audit


@dataclass(frozen=True)
class Reconciliation:
    """How a player's own sheet compares with their statement."""

    statement: Statement
    file: str
    closing: int
    """What the sheet comes to."""
    discrepancies: tuple[Discrepancy, ...]
    """From the oldest on."""
    agrees_to: int | None
    """The last row before the first discrepancy."""
    remarks: tuple[str, ...] = ()
    """What was passed over or guessed in reading the sheet."""


@query
def reconcile(
    replay: Replay[Any],
    player: str,
    sheet: str | Path,
    account: str | None = None,
    options: ReadOptions | None = None,
) -> Reconciliation:
    """Compares a CSV, TSV or xlsx with the statement. Raises MalformedError."""
    # Every command would wait for these to load.
    from projections.accounts.comparison import Comparison, discrepancies_in
    from projections.accounts.own_sheet import readings_of

    options = options or ReadOptions()
    statement = audit(replay, player, account)
    document = read_document(sheet, options.encoding, limits.OWN_SHEET)
    best: Reconciliation | None = None
    # Where a heading can mean two things, it means the one that fits the ledger better.
    for reading in readings_of(document, statement.player, statement.account):
        remarks = [*encoding_remarks(document), *reading.remarks]
        closing, steps, more = Comparison(replay, statement, options.dates).of(reading)
        found = tuple(discrepancies_in(steps))
        agreed = steps[: steps.index(found[0])] if found else steps
        last = next((step for step in reversed(agreed) if isinstance(step, int)), None)
        if best is None or len(found) < len(best.discrepancies):
            best = Reconciliation(statement, document.name, closing, found, last, (*remarks, *more))
        if not found:
            break
    assert best
    return best
