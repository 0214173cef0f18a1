"""A sheet as rows of text, and as records under its header."""

import re
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass
from itertools import islice

from msgspec import Struct

from ledger.errors import Problem
from ledger.rulebook import limits
from ledger.rulebook.english import listing
from ledger.values.faults import malformed, shown

TOO_WIDE = f"The limit for a sheet is {limits.COLUMNS:,} columns."

_MOST_TITLE_ROWS = 50
# A CSV has them in the language of the program that saved it: #BEZUG!, #NOM?, #¡VALOR!.
_ERROR = re.compile(r"#(?:[¡¿]?[A-ZÀ-Þ][A-ZÀ-Þ/_0]+[!?]|N[/.]?[ABDV]|GETTING_DATA|##+)|Err:\d{3}")
_TOTAL = re.compile(
    r"(?:(?:week|turn) \d+ |grand |running |weekly )?(?:(?:sub[- ]?)?totals?|sum)"
    r"(?: (?:for |so far|to date)?(?:(?:week|turn) \d+|earned|spent|lp)?)?:?",
    re.IGNORECASE,
)


class Row(Struct, frozen=True):
    line: int
    cells: tuple[str, ...]
    """Stripped text, up to the last cell that has any. A date cell is written as 2019-05-13."""
    width: int = 0
    """How many cells it has, with the empty ones at its end."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    name: str
    """The worksheet's name, or a text file's name without its folder and extension."""
    place: str
    """How a message names it: `results.csv`, or `club.xlsx[Week 1]`."""
    rows: list[Row]
    """Those that are not empty."""
    struck: Set[int] = frozenset()
    """The lines with a cell whose type is struck through."""
    hidden: tuple[str, ...] = ()
    """Remarks that name what it hides, and the worksheets that its workbook does."""
    doubt: str | None = None
    """What must be settled before its rows can be trusted to be all."""

    def header(self, is_header: Callable[[Row], object]) -> Row | None:
        """The first row that passes for the header. Those above it are titles."""
        return next(filter(is_header, islice(self.rows, _MOST_TITLE_ROWS)), None)

    def below(self, header: Row) -> Iterator[Row]:
        """The rows under the header, less comments and the header where it is repeated."""
        self.require_sure()
        for row in self.rows:
            is_comment = len(row.cells) == 1 and row.cells[0].startswith("# ")
            if row.line > header.line and row.cells != header.cells and not is_comment:
                yield row

    def require_sure(self) -> None:
        if self.doubt:
            raise malformed(self.doubt, self.place)

    def error_cell(self, row: Row) -> Problem | None:
        """A cell that is struck out, whose formula failed, or that was too narrow to be shown."""
        if row.line in self.struck:
            message = "This row has struck-out text. Delete it or, if it counts, clear the format."
            return Problem(message, self.place, row.line)
        for column, cell in enumerate(row.cells):
            if cell.startswith(("#", "Err:")) and _ERROR.fullmatch(cell):
                message = f"Column {column + 1} holds the error {cell}. Mend it in the spreadsheet."
                return Problem(message, self.place, row.line)
        return None

    def stray_cell(self, header: Row, row: Row) -> Problem | None:
        """An error, or a cell with no heading, as a list without its quotes leaves."""
        if error := self.error_cell(row):
            return error
        for column, cell in enumerate(row.cells):
            if cell and not header.cell(column):
                return Problem(
                    f"{shown(cell)} is in column {column + 1}, which has no heading. Give it one, "
                    'or put quotes around a cell that holds a separator, such as "2, 3, 4".',
                    self.place,
                    row.line,
                )
        return None


def is_total(cell: str) -> bool:
    """Whether it labels a row of sums."""
    return bool(_TOTAL.fullmatch(cell))


def passed_over(sheet: Sheet, headings: list[str], totals: list[int]) -> list[str]:
    """The remarks that name these columns, these rows of sums and what is hidden, if any."""
    parts = [f"the column {shown(heading)}" for heading in headings]
    parts += [f"the total in row {line}" for line in totals]
    remarks = [f"Passed over in {sheet.place}: {listing(parts)}."] if parts else []
    return [*remarks, *sheet.hidden]


def rows_of(
    lines: Iterable[tuple[int, list[str]]], place: str, most: int | None = None
) -> list[Row]:
    """The numbered lines that have anything in them, or the first `most` of those."""
    rows: list[Row] = []
    for line, texts in lines:
        if any(texts[limits.COLUMNS :]):
            raise malformed(TOO_WIDE, place, line)
        cells = [text.strip() for text in texts[: limits.COLUMNS]] if any(texts) else []
        width = len(cells)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(line, tuple(cells), width))
        if len(rows) == most:
            break
        require_few(len(rows), place)
    return rows


def require_few(rows: int, place: str) -> None:
    if rows > limits.EVENTS + 1:
        raise malformed(f"The limit is {limits.EVENTS:,} events, or rows under a header.", place)
