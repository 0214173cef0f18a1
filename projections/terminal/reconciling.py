"""A player's sheet against their statement, as text."""

from projections.reconciling import Discrepancy, Reconciliation
from projections.terminal.tables import render
from projections.terminal.text import paragraph


def reconciliation_text(found: Reconciliation) -> str:
    if not found.discrepancies:
        return verdict(found)
    return f"{verdict(found)}\n\n{render(Discrepancy.__struct_fields__, found.discrepancies)}"


def verdict(found: Reconciliation) -> str:
    statement = found.statement
    has = f"{statement.player} has {statement.closing} {statement.account}"
    if not found.discrepancies:
        return paragraph(f"{has}, and {found.file} agrees with the ledger in every line.")
    row = found.discrepancies[0].row
    after = f"after row {found.agrees_to}" if found.agrees_to else "before its first line"
    gap = found.closing - statement.closing
    how = f"{abs(gap)} too {'much' if gap > 0 else 'little'}" if gap else "but by other lines"
    return paragraph(
        f"{has}. {found.file} says {found.closing}, {how}. "
        f"It first parts from the ledger {f'at row {row}' if row else after}."
    )
