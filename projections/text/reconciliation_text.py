"""A player's sheet against their statement, as text."""

from ledger.rulebook.english import account_in_words
from projections.accounts.discrepancies import Discrepancy
from projections.accounts.reconciliation import Reconciliation
from projections.text.widths import paragraph


def reconciliation_text(found: Reconciliation) -> str:
    """What `audit --against` prints."""
    return "\n\n".join([verdict(found), *map(_discrepancy, found.discrepancies)])


def _discrepancy(found: Discrepancy) -> str:
    """Where it is, the two figures, and why."""
    place = f"Row {found.row}, {found.kind}" if found.row else found.kind.capitalize()
    what = ", ".join(filter(None, (found.date, found.words)))
    sheet, right = (
        "nothing" if figure is None else figure for figure in (found.sheet, found.ledger)
    )
    against = "should be" if found.kind == "arithmetic" else "ledger"
    event = f"event {found.position}" if found.position else None
    sources = ", ".join(filter(None, (event, found.game, found.rule)))
    lines = [
        paragraph(f"{place}: {what}" if what else place, hang=4),
        paragraph(f"sheet {sheet}, {against} {right}", 2),
        paragraph(f"{found.why} ({sources})" if sources else found.why, 2),
    ]
    return "\n".join(lines)


def verdict(found: Reconciliation) -> str:
    """Whether a player's sheet agrees with the ledger, in a sentence."""
    statement = found.statement
    has = f"{statement.player} has {statement.closing} {account_in_words(statement.account)}"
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
