"""A player's own sheet of what they earned and spent."""

import re
from collections.abc import Iterator

from msgspec import Struct

from ledger.errors import MalformedError, Problem
from ledger.faults import UnreadableError, malformed
from ledger.formats.sheets import Row, Sheet, sheets_in
from ledger.rulebook import Document
from ledger.schema.scalars import read_whole
from ledger.util.names import name_key

# A heading means the first of these that it matches. The other columns are words.
_HEADINGS = {
    "date": r"\b(?:date|day|when)\b",
    "signed": r"\+ ?/ ?-|\b(?:amount|change|delta)\b|(?:earn|gain)\w* ?(?:/|or) ?(?:spen|los)",
    "earned": r"\b(?:earn\w*|gain\w*|income|credits?|in|received|plus)\b|^\+$",
    "spent": r"\b(?:spen[dt]\w*|costs?|debits?|out|paid|expenses?|minus)\b|^-$",
    "balance": r"\b(?:balance|bal|total|running|left|remaining)\b",
    "unit": r"^(?:lp|lps|xp|caps|points|logistics? points|value|net)$",
}
_FIGURES = {"signed", "earned", "spent", "balance", "unit"}
_UNIT = re.compile(r"(?<=[\d)]) ?[a-z]+\.?$", re.IGNORECASE)
_TOTAL = re.compile(
    r"(?:(?:week|turn) \d+ |grand |running )?(?:(?:sub-?)?totals?|sum|(?:closing |final )?balance)"
    r"(?: (?:for |so far|to date)?(?:(?:week|turn) \d+|earned|spent|lp)?)?:?",
    re.IGNORECASE,
)

Columns = dict[str, int]


class Tally(Struct, frozen=True):
    """One row. A row of totals, or of a balance alone, has no amounts."""

    row: int
    date: str
    words: str
    amounts: tuple[int, ...]
    balance: int | None


class _Sums(Struct):
    """What a row of totals would show of the rows so far."""

    earned: int = 0
    spent: int = 0
    balances: int = 0
    labelled_rows: int = 0

    def add(self, tally: Tally) -> None:
        self.earned += sum(amount for amount in tally.amounts if amount > 0)
        self.spent += sum(amount for amount in tally.amounts if amount < 0)
        self.balances += tally.balance or 0
        self.labelled_rows += bool(tally.date or tally.words)

    def are(self, amounts: tuple[int, ...]) -> bool:
        shown = [(self.earned, self.spent), (self.earned + self.spent,)]
        return self.labelled_rows > 1 and amounts in shown


def read_tallies(document: Document, player: str) -> list[Tally]:
    """The rows as the sheet orders them. Raises MalformedError."""
    sheet, header = _own_sheet(document, player)
    columns, tallies, problems = _columns(header), list[Tally](), list[Problem]()
    sums = _Sums()
    for row in sheet.below(header):
        try:
            tally = _tally(row, columns, sums)
        except UnreadableError as error:
            problems.append(Problem(str(error), sheet.place, row.line))
            continue
        if _has_spilt(row, header) and (stray := sheet.stray_cell(header, row)):
            problems.append(stray)
        elif tally.amounts or tally.balance is not None:
            tallies.append(tally)
            sums.add(tally)
    if problems:
        raise MalformedError(problems)
    return tallies


def _own_sheet(document: Document, player: str) -> tuple[Sheet, Row]:
    found = [(sheet, header) for sheet in sheets_in(document) if (header := _header(sheet))]
    found = [tally for tally in found if name_key(tally[0].name) == name_key(player)] or found
    if not found:
        raise malformed(
            "No row has the headings of an account. Head one column Amount, or two Earned and "
            "Spent; Date and Balance may stand beside them.",
            document.name,
        )
    if len(found) > 1:
        message = f"Several worksheets have accounts. Name the one to compare {player}."
        raise malformed(message, document.name)
    return found[0]


def _header(sheet: Sheet) -> Row | None:
    """A title may say "Balance" or "Earned and spent" too, so fuller rows are tried first."""

    def has(row: Row, parts: set[str], cells: int) -> bool:
        is_words = not any(re.fullmatch(r"[-+\d.,]*\d", cell) for cell in row.cells)
        return is_words and len(row.cells) >= cells and not parts.isdisjoint(_columns(row))

    return (
        sheet.header(lambda row: has(row, _FIGURES - {"balance"}, 2))
        or sheet.header(lambda row: has(row, _FIGURES, 2))
        or sheet.header(lambda row: has(row, _FIGURES, 1) and len(row.cells[0]) < 12)
    )


def _columns(header: Row) -> Columns:
    columns: Columns = {}
    for column, cell in enumerate(header.cells):
        heading = cell[:100].lower().replace("_", " ")
        parts = [part for part, words in _HEADINGS.items() if re.search(words, heading)]
        if re.search(r"\b(?:on|for|from)$", heading) and "date" not in parts:
            continue
        if "amount" in heading and len(parts) == 2:
            parts = [part for part in parts if part != "signed"]
        if parts:
            columns.setdefault(parts[0], column)
    if "unit" in columns and columns.keys().isdisjoint(["signed", "earned"]):
        columns["earned" if "spent" in columns else "signed"] = columns.pop("unit")
    return columns


def _has_spilt(row: Row, header: Row) -> bool:
    """A figure past the last heading is most often the rest of an unquoted 1,100."""
    return row.cell(len(header.cells)).isdigit()


def _tally(row: Row, columns: Columns, sums: _Sums) -> Tally:
    date = row.cell(columns.get("date"))
    others = (cell for column, cell in enumerate(row.cells) if column not in columns.values())
    words = " ".join(filter(None, others))
    amounts = tuple(_amounts(row, columns))
    label = f"{date} {words}".strip()
    balance = _figure(row, columns, "balance")
    if _TOTAL.fullmatch(words) or _TOTAL.fullmatch(label) or (not label and sums.are(amounts)):
        # A sum that is dragged across the columns adds up the balances too.
        amounts, balance = (), None if balance == sums.balances else balance
    return Tally(row.line, date, words, amounts, balance)


def _amounts(row: Row, columns: Columns) -> Iterator[int]:
    has_two_columns = "earned" in columns and "spent" in columns
    for part in ("earned", "spent") if has_two_columns else ("signed", "earned", "spent"):
        if figure := _figure(row, columns, part):
            yield -abs(figure) if part == "spent" else figure


def _figure(row: Row, columns: Columns, part: str) -> int | None:
    """Accountants write -185 as (185), and nothing as a dash."""
    text = _UNIT.sub("", row.cell(columns.get(part)).removeprefix("'"))
    if text.lower() in ("", "-", "\u2013", "\u2014", "n/a"):
        return None
    try:
        return -read_whole(text[1:-1]) if text[0] + text[-1] == "()" else read_whole(text)
    except UnreadableError as error:
        raise UnreadableError(f"Column {columns[part] + 1}: {error}") from None
