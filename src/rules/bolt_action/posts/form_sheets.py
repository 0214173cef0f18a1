"""A results sheet as a web form writes it: one row a post."""

import re
from collections.abc import Iterator

from ledger import Document, MalformedError
from ledger.files.contents import is_zip, text_of
from ledger.files.results import result_columns
from ledger.files.rows import is_total
from ledger.files.sheets import Row, Sheet, sheets_in
from ledger.rulebook import limits, listing
from ledger.rulebook.messages import at_terminal
from ledger.values.faults import malformed, shown
from rules.bolt_action.posts.post import Comment, Wording
from rules.bolt_action.posts.vocabulary import looks_like_result

# A heading is often a question. It means the first of these that it matches.
_HEADINGS = {
    "other": r"e-?mail|^start time|\b(?:army|nation|photo|lps?|logistics?|vps?|victory points)\b"
    r"|(?:how many|number of|total) (?:territor|land)|(?:territor\w+|land) (?:lost|held|owned)"
    # These are not the author's own result, roll or claim.
    r"|^(?=.*(?:opponent|\btheir\b))(?!.*\b(?:from|against|vs)\b).*(?:territor|claim|result|roll)"
    r"|^(?!.*roll).*\b(?:winner|loser|who won)|back-?up|fallback|alternat|casualt|injur",
    "remarks": r"comment|\bnotes?\b|remark|anything else",
    "opponents_sponsor": r"opponent.*(?:sponsor|hired|merc)",
    "sponsor": r"sponsor|hired|\bmerc",
    "capital": r"capital",
    "points": r"\bpoints\b|\bpts\b|game size",
    "mission": r"\bmission|scenario",
    "stamp": r"time ?stamp|submitted|submission|completion time|^posted"
    r"|zeitstempel|horodat|marca temporal|t[iy]j?ds?st[aeä]mp|carimbo|cronologiche|aikaleima",
    "reroll": r"re-?roll",
    "roll": r"roll|\bdie\b|\bdice\b",
    "territories": r"territor|claim|\bland\b",
    "date": r"date|\bwhen\b|\bday\b",
    "week": r"\bweek\b|\bwk\b|\bturn\b|\bround\b",
    "venue": r"venue|location|\bplace\b|\bwhere\b|\bstore\b",
    "result": r"result|outcome|\bwin\b",
    "opponent": r"opponent|against|\bvs\b|versus|who did you",
    "author": r"name|player|author|\byou\b",
}
_NEEDED = {"author": "Name", "opponent": "Opponent", "result": "Result"}
_NTH = re.compile(r"\d+(?:st|nd|rd|th)?|first|second|third|f\w+th|sixth|\(.*\)|\W")
_NO = re.compile(r"no|none|n/?a|nobody|false|-|0", re.IGNORECASE)
Columns = dict[str, list[int]]


def forms_in(document: Document) -> list[tuple[Sheet, Row]]:
    """Each sheet of results, with its header. There is none in a thread."""
    if is_zip(document):
        sheets = sheets_in(document)
        _refuse_kept_results(sheets)
        if forms := [(sheet, header) for sheet in sheets if (header := sheet.header(_is_header))]:
            return forms
        raise malformed(
            "No worksheet has the headings of a results form: name, date, opponent and result.",
            document.name,
        )
    top = text_of(document)[: limits.FIELD_CHARACTERS].lower()
    first = Row(1, tuple(re.split("[,;\t]", top.partition("\n")[0])))
    if result_columns(first):
        _refuse_kept_results(sheets_in(document))
    if not (_is_mostly_headings(first) or all(re.search(_HEADINGS[p], top) for p in _NEEDED)):
        return []
    try:
        (sheet,) = sheets_in(document)
    except MalformedError:
        if _is_header(first):
            raise
        return []
    _refuse_kept_results([sheet])
    header = sheet.header(_is_header) or _lesser_header(sheet)
    if not header or _is_thread(sheet, header):
        return []
    if lacking := [name for part, name in _NEEDED.items() if part not in _columns(header)]:
        problem = (
            f"This form has no column {listing(lacking, 'or')}. Each row must give its author's "
            "name, their opponent and their own result. Rename a heading, or add the column."
        )
        raise malformed(problem, sheet.place, header.line)
    return [(sheet, header)]


def _refuse_kept_results(sheets: list[Sheet]) -> None:
    """A sheet of `Player 1`, `Player 2` and the winner has no authors, so its rows are no posts."""
    kept = [sheet for sheet in sheets if sheet.header(result_columns)]
    if kept and not any(sheet.header(_is_header) for sheet in sheets):
        advice = at_terminal("Give it to `campaign import`.", "Import it at a terminal.")
        raise malformed("These results are one person's list, not posts. " + advice, kept[0].place)


def unread_columns(sheet: Sheet, header: Row) -> Iterator[str]:
    """Remarks that name the columns which mean nothing here, and what is hidden."""
    read = {
        column for part, found in _columns(header).items() if part != "other" for column in found
    }
    if unread := [shown(cell) for at, cell in enumerate(header.cells) if cell and at not in read]:
        yield f"{sheet.place}: passed over {listing(unread)}."
    yield from sheet.hidden


def _columns(row: Row) -> Columns:
    columns: Columns = {}
    for column, cell in enumerate(row.cells):
        heading = cell.lower().replace("_", " ")
        if part := next((k for k, words in _HEADINGS.items() if re.search(words, heading)), None):
            columns.setdefault(part, []).append(column)
    return columns


def _is_header(row: Row) -> bool:
    return _columns(row).keys() >= _NEEDED.keys()


def _is_mostly_headings(row: Row) -> bool:
    known = sum(map(len, _columns(row).values()))
    is_post = looks_like_result(line := ", ".join(row.cells)) or ": " in line
    return known >= max(3, len(row.cells) / 2) and not is_post


def _lesser_header(sheet: Sheet) -> Row | None:
    """The first row of a table that is nearly a form. A thread's lines differ in width."""
    is_table = len({row.width for row in sheet.rows}) == 1
    return sheet.rows[0] if is_table and _is_mostly_headings(sheet.rows[0]) else None


def _is_thread(sheet: Sheet, header: Row) -> bool:
    """A pinned post may list the headings too, but then names follow, alone or before a colon."""
    firsts = [(row.cells[0], len(row.cells)) for row in sheet.below(header)]
    in_chat = sum(width == 1 or first.startswith("[") or ": " in first for first, width in firsts)
    return 2 * in_chat >= len(firsts) > 0


def form_messages(sheet: Sheet, header: Row) -> Iterator[Comment | None]:
    """Each row's message, or None for a row of totals or remarks."""
    columns = _columns(header)
    lists = columns.get("territories", [])
    for row in sheet.below(header):
        stray = sheet.stray_cell(header, row)
        has_game = any(row.cell(columns[part][0]) for part in ("opponent", "result"))
        has_game |= any(map(row.cell, lists)) and not any(map(is_total, row.cells))
        if has_game or looks_like_result(", ".join(row.cells)):
            yield _message(row, columns, stray.message if stray else _two_lists(header, row, lists))
        else:
            yield None


def _two_lists(header: Row, row: Row, lists: list[int]) -> str | None:
    """`Territory 1` and `Territory 2` are one list. Of two other columns, one may be a count."""
    filled = {
        _NTH.sub("", header.cells[at].lower()): header.cells[at] for at in lists if row.cell(at)
    }
    either = listing(map(shown, filled.values()), "or")
    return f"Its land could be in {either}. Rename the heading of one." if len(filled) > 1 else None


def _message(row: Row, columns: Columns, fault: str | None) -> Comment:
    def cells(part: str) -> list[str]:
        return [cell for column in columns.get(part, ()) if (cell := row.cell(column))]

    def cell(part: str) -> str:
        return "".join(cells(part)[-1:])

    def given(part: str) -> str:
        return "" if _NO.fullmatch(text := re.sub(r"[.,]0$", "", cell(part))) else text

    for part in ("opponent", "result", "roll", "date"):
        if len(set(cells(part))) > 1:
            fault = f"Two columns could be its {part}. Rename the heading of one."
    dice = (re.sub(r"[.,]0+$", "", cell("roll")), given("reroll"))
    said = {
        "date": cell("date" if "date" in columns else "stamp"),
        "venue": cell("venue"),
        "opponent": cell("opponent"),
        "result": cell("result"),
        "roll": " rerolled ".join(filter(None, dice)),
        "territories": ", ".join(cells("territories")),
    }
    details = ("sponsor", "opponents_sponsor", "capital", "points", "mission", "week")
    return Comment(
        line=row.line,
        author=cell("author"),
        text=", ".join(filter(None, said.values())) or ", ".join(row.cells),
        stamp=cell("stamp"),
        wording=Wording(
            **said, **{part: given(part) for part in details}, unplaced=cell("remarks")
        ),
        fault=fault,
    )
