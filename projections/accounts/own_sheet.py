"""A player's own sheet of what they earned and spent."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from msgspec import Struct

from ledger import Document
from ledger.errors import MalformedError, Problem
from ledger.files.rows import is_total, passed_over
from ledger.files.sheets import Row, Sheet, sheets_in
from ledger.rulebook import limits
from ledger.rulebook.names import name_key
from ledger.values.faults import UnreadableError, malformed, shown
from ledger.values.scalars import read_whole
from projections.accounts.own_columns import (
    AMOUNTS,
    FIGURES,
    IN_HAND,
    SPENDING,
    Columns,
    meanings,
    parts_of,
)

_MOST_MEANINGS = 8
_UNIT = re.compile(r"(?<=[\d)]) ?[a-z]{2,}\.?$", re.IGNORECASE)
_BALANCE = re.compile(
    r"(?i)(?:(?:week|turn) \d+ |running |closing |final |current |new )?"
    rf"(?:balance|total|(?:lps? |points )?(?:{IN_HAND})(?: lps?| points)?):?"
)
_PERIOD = re.compile(r"(?i)\b(?:week|wk|turn|w)\.? ?#?(\d{1,4})\b")
_DESCRIBES = re.compile(
    r"(?i)what|descri|detail|item|reason|game|event|opponent|result|type|spen|vs|against"
)


class Tally(Struct, frozen=True):
    """One row. A row of totals, or of a balance alone, has no amounts."""

    row: int
    date: str
    words: str
    amounts: tuple[int, ...]
    balance: int | None
    period: int | None = None
    """The week or turn that it names."""
    opening: int | None = None
    """The balance before it, where the sheet has a column for that."""


@dataclass(frozen=True)
class Reading:
    """One way to read the sheet."""

    tallies: list[Tally]
    """As the sheet orders them."""
    is_net: bool
    """It has no column for what was spent, so one figure may stand for both ways."""
    remarks: list[str]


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
        """A refund is earned here and spent in the sheet, so only the two together must agree."""
        is_whole = len(amounts) == 2 or amounts == (self.earned + self.spent,)
        return self.labelled_rows > 1 and is_whole and sum(amounts) == self.earned + self.spent


def readings_of(document: Document, player: str, account: str) -> Iterator[Reading]:
    """The plainest reading first. Raises MalformedError if that one fails."""
    sheet, header = _own_sheet(document, player)
    if len(sheet.rows) > limits.LIST_ITEMS:
        raise malformed(
            f"The limit for a player's sheet is {limits.LIST_ITEMS:,} rows.", sheet.place
        )
    _require_one_table(sheet, header)
    rows = list(sheet.below(header))
    numeric = {column for column in range(len(header.cells)) if _is_numeric(rows, column)}
    plainest, *others = islice(meanings(header, numeric, account), _MOST_MEANINGS)
    for columns in _with_either_sign(plainest, header, rows):
        yield _reading(sheet, header, rows, columns)
    for meaning in others:
        with suppress(MalformedError):
            yield _reading(sheet, header, rows, _with_either_sign(meaning, header, rows)[0])


def _require_one_table(sheet: Sheet, header: Row) -> None:
    parts = parts_of(header)
    dates = parts.get("date", [0])
    if any(dates[0] < at < dates[-1] for part in AMOUNTS for at in parts.get(part, ())):
        message = "These are two tables side by side, each with its dates. Put one under the other."
        raise malformed(message, sheet.place, header.line)


def _with_either_sign(columns: Columns, header: Row, rows: list[Row]) -> list[Columns]:
    """A negative figure under Spent is a refund, unless the sheet writes all its spending so."""
    figures = []
    for row in rows:
        with suppress(UnreadableError):
            found = [_figure(row, column) or 0 for column in columns.spent]
            is_refund = any("refund" in cell.lower() for cell in row.cells)
            figures += [(figure, is_refund) for figure in found]
    if all(figure >= 0 for figure, _ in figures):
        return [columns]
    heading = shown(header.cells[columns.spent[0]])
    remark = f"A negative figure under {heading} is read as spending, and not as a refund."
    negative = replace(
        columns, spends_negative=True, remark=f"{columns.remark or ''} {remark}".strip()
    )
    spent = sum(-figure if is_refund else figure for figure, is_refund in figures)
    return [columns, negative] if spent >= 0 else [negative, columns]


def _reading(sheet: Sheet, header: Row, rows: list[Row], columns: Columns) -> Reading:
    tallies, problems, totals, sums = list[Tally](), list[Problem](), list[int](), _Sums()
    # A sheet may have nothing but each week's total.
    has_lines = not all(any(map(is_total, row.cells)) for row in rows)
    used = {columns.date, columns.period, *columns.figures}
    others = [at for at, heading in enumerate(header.cells) if heading and at not in used]
    unused = [at for at in others if not _DESCRIBES.match(header.cells[at])]
    # Where nothing else describes the rows, even remarks help to match them.
    unread = set(unused) if unused != others else set()
    for row in rows:
        spilt = sheet.stray_cell(header, row) if _has_spilt(row, header) else None
        try:
            tally = _tally(row, columns, unread)
        except UnreadableError as error:
            problems.append(sheet.error_cell(row) or Problem(str(error), sheet.place, row.line))
            continue
        if problem := sheet.error_cell(row) or spilt:
            problems.append(problem)
            continue
        is_foot = row is rows[-1] and any(earlier.date for earlier in tallies)
        if _sums_up(row, tally, sums, is_foot=is_foot) and (has_lines or not tally.period):
            if tally.amounts:
                totals.append(row.line)
            # A sum that is dragged across the columns adds up the balances too.
            balance = None if tally.balance == sums.balances else tally.balance
            tally = Tally(row.line, tally.date, tally.words, (), balance)
        if tally.amounts or tally.balance is not None:
            tallies.append(tally)
            sums.add(tally)
    if problems:
        raise MalformedError(problems)
    remarks = passed_over(sheet, [header.cells[at] for at in unused], totals)
    return Reading(tallies, not columns.spent, [*filter(None, [columns.remark]), *remarks])


def _own_sheet(document: Document, player: str) -> tuple[Sheet, Row]:
    sheets = sheets_in(document, limits.LIST_ITEMS + 1)
    found = [(sheet, header) for sheet in sheets if (header := _header(sheet))]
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

    def has(row: Row, wanted: set[str], cells: int, parts: int = 1) -> bool:
        is_words = not any(re.fullmatch(r"[-+(\d.,]*\d\)?", _bare(cell)) for cell in row.cells)
        found = parts_of(row) if is_words and len(row.cells) >= cells else {}
        return len(found) >= parts and not wanted.isdisjoint(found)

    return (
        sheet.header(lambda row: has(row, FIGURES, 2, parts=2))
        or sheet.header(lambda row: has(row, AMOUNTS - {"currency"}, 2))
        or sheet.header(lambda row: has(row, FIGURES, 2))
        or sheet.header(lambda row: has(row, FIGURES, 1) and len(row.cells[0]) < 12)
    )


def _has_spilt(row: Row, header: Row) -> bool:
    """A figure past the last heading is most often the rest of an unquoted 1,100."""
    return row.cell(len(header.cells)).isdigit()


def _sums_up(row: Row, tally: Tally, sums: _Sums, *, is_foot: bool) -> bool:
    """At the foot of a dated sheet, the sum with no date is one whatever it is called."""
    is_labelled = any(is_total(cell) or _BALANCE.fullmatch(cell) for cell in row.cells)
    return is_labelled or (
        not tally.date and (is_foot or not tally.words) and sums.are(tally.amounts)
    )


def _tally(row: Row, columns: Columns, unread: set[int]) -> Tally:
    used = {columns.date, *columns.figures, *unread}
    words = [cell for column, cell in enumerate(row.cells) if cell and column not in used]
    named = row.cell(columns.period)
    number = re.fullmatch(r"(\d{1,4})(?:[.,]0+)?", named) or _PERIOD.search(" ".join(row.cells))
    # Where all amounts share a column, another may say which way each goes.
    is_debit = not columns.spent and any(
        re.fullmatch(f"(?i){SPENDING}", word) for word in row.cells
    )
    gains = (figure for column in columns.gains if (figure := _figure(row, column)))
    spent = (figure for column in columns.spent if (figure := _figure(row, column)))
    amounts = (
        *(-abs(figure) if is_debit else figure for figure in gains),
        *(figure if columns.spends_negative else -figure for figure in spent),
    )
    if columns.net is not None and (_figure(row, columns.net) or 0) != sum(amounts):
        raise UnreadableError(f"Column {columns.net + 1} is not the sum of its row.")
    return Tally(
        row=row.line,
        date=row.cell(columns.date) or ("" if number else named),
        words=" ".join(words),
        amounts=amounts,
        balance=_figure(row, columns.balance),
        period=int(number[1]) if number else None,
        opening=_figure(row, columns.opening),
    )


def _is_numeric(rows: list[Row], column: int) -> bool:
    try:
        figures = {_figure(row, column) for row in rows}
    except UnreadableError:
        return False
    return bool(figures - {None})


def _bare(cell: str) -> str:
    return _UNIT.sub("", cell.removeprefix("'"))


def _figure(row: Row, column: int | None) -> int | None:
    """Accountants write -185 as (185), and nothing as a dash."""
    text = _bare(row.cell(column))
    if column is None or text.lower() in ("", "-", "\u2013", "\u2014", "n/a"):
        return None
    try:
        return -read_whole(text[1:-1]) if text[0] + text[-1] == "()" else read_whole(text)
    except UnreadableError as error:
        raise UnreadableError(f"Column {column + 1}: {error}") from None
