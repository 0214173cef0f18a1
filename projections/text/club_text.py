"""The club's audit as text."""

from typing import Any

from ledger.rulebook.english import account_in_words
from projections.accounts.club import ClubAudit
from projections.kit.phrases import one_line
from projections.text.table_text import aligned, as_json, render_cells
from projections.text.widths import paragraph


def club_audit_text(audit: ClubAudit, form: str = "table") -> str:
    """What `audit` prints with no player: a line for each, with a column for each rule."""
    columns, cells = audit.columns, audit.cells()
    if form == "json":
        return as_json([dict(zip(columns, line, strict=True)) for line in cells])
    if form != "table":
        return render_cells(columns, cells, form)
    lines: list[list[Any]] = [[*line[:-1], _mark(line[-1])] for line in cells]
    lines.append(["All", *map(sum, zip(*(line[1:-1] for line in cells), strict=True)), None])
    notes = [f"* Event {each.position}: {each.message}" for each in audit.misstatements]
    return "\n".join(
        [
            one_line(f"Totals of the club: {account_in_words(audit.account)}"),
            "",
            aligned(columns, lines, ["player"]) if cells else "Nobody has joined.",
            "",
            *(paragraph(note, hang=2) for note in notes or ["No stated balance differs."]),
        ]
    )


def _mark(stated: tuple[int, ...]) -> str:
    return ", ".join(f"{amount}*" for amount in stated)
