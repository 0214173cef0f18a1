"""A results sheet as a web form writes it: one row a post."""

import re
from collections.abc import Iterator

from ledger import MalformedError
from ledger.faults import malformed
from ledger.formats.documents import is_zip
from ledger.formats.sheets import Row, Sheet, sheets_in
from ledger.rulebook import Document
from rules.importers.posts.post import Message, Wording
from rules.importers.posts.wording import looks_like_result

# A heading is often a question. It means the first of these that it matches.
_HEADINGS = {
    "other": r"e-?mail|comment|\bnotes?\b|^start time|\b(?:army|nation|points|photo)\b",
    "stamp": r"time ?stamp|submitted|submission|completion time|^posted",
    "reroll": r"re-?roll",
    "roll": r"roll|\bdie\b|\bdice\b",
    "territories": r"territor|claim|\bland\b",
    "date": r"date|\bwhen\b|\bday\b",
    "venue": r"venue|location|\bplace\b|\bwhere\b|\bstore\b",
    "result": r"result|outcome|\bwin\b",
    "opponent": r"opponent|against|\bvs\b|versus|who did you",
    "author": r"name|player|author|\byou\b",
}
Columns = dict[str, list[int]]


def form_messages(document: Document) -> list[Message | None] | None:
    """Each row's message, or None for a row of totals or remarks. None if it is a thread."""
    try:
        sheets = sheets_in(document)
    except MalformedError:
        if is_zip(document):
            raise
        return None
    forms = [(sheet, header) for sheet in sheets if (header := sheet.header(_is_header))]
    if is_zip(document) and not forms:
        raise malformed(
            "No worksheet has the headings of a results form: name, date, opponent and result.",
            document.name,
        )
    if not is_zip(document) and forms and _is_thread(*forms[0]):
        return None
    return [message for form in forms for message in _messages(*form)] if forms else None


def _columns(row: Row) -> Columns:
    columns: Columns = {}
    for column, cell in enumerate(row.cells):
        heading = cell.lower().replace("_", " ")
        if part := next((k for k, words in _HEADINGS.items() if re.search(words, heading)), None):
            columns.setdefault(part, []).append(column)
    return columns


def _is_header(row: Row) -> bool:
    return {"author", "opponent", "result"} <= _columns(row).keys()


def _is_thread(sheet: Sheet, header: Row) -> bool:
    """A pinned post may list the headings too, but then names follow, alone or before a colon."""
    firsts = [(row.cells[0], len(row.cells)) for row in sheet.below(header)]
    in_chat = sum(width == 1 or first.startswith("[") or ": " in first for first, width in firsts)
    return 2 * in_chat >= len(firsts) > 0


def _messages(sheet: Sheet, header: Row) -> Iterator[Message | None]:
    columns = _columns(header)
    for row in sheet.below(header):
        stray = sheet.stray_cell(header, row)
        has_game = any(row.cell(columns[part][0]) for part in ("opponent", "result"))
        if has_game or looks_like_result(", ".join(row.cells)):
            yield _message(row, columns, stray.message if stray else None)
        else:
            yield None


def _message(row: Row, columns: Columns, fault: str | None) -> Message:
    def cells(part: str) -> list[str]:
        return [cell for column in columns.get(part, ()) if (cell := row.cell(column))]

    def cell(part: str) -> str:
        return "".join(cells(part)[-1:])

    for part in ("opponent", "result", "roll", "date"):
        if len(set(cells(part))) > 1:
            fault = f"Two columns could be its {part}. Rename the heading of one."
    wording = Wording(
        date=cell("date" if "date" in columns else "stamp"),
        venue=cell("venue"),
        opponent=cell("opponent"),
        result=cell("result"),
        roll=" rerolled ".join(
            re.sub(r"[.,]0+$", "", cell) for cell in cells("roll") + cells("reroll")
        ),
        territories=", ".join(cells("territories")),
    )
    return Message(
        line=row.line,
        author=cell("author"),
        text=", ".join(filter(None, vars(wording).values())) or ", ".join(row.cells),
        stamp=cell("stamp"),
        wording=wording,
        fault=fault,
    )
