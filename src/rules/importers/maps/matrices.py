"""A map as a square table, with a 1 wherever the row's territory borders the column's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ledger import Draft
from ledger.files.rows import is_total, passed_over
from ledger.files.sheets import Row, Sheet
from ledger.rulebook import count, listing, name_key
from ledger.rulebook.names import Named
from ledger.values.faults import UnreadableError, malformed, shown
from ledger.values.readers import reader_of
from rules.importers.maps.border_sheets import FEATURES, columns_headed, features_in
from rules.importers.maps.drafts import both_ways, by_feature, map_draft
from rules.territory.events import TerritoryName

_YES = re.compile(r"(?i)1([.,]0+)?|x|y|yes|true|[✓✔]")
_NO = re.compile(r"(?i)|0([.,]0+)?|n|no|false|[-.\u2013\u2014]")


@dataclass(frozen=True)
class _Layout:
    rows: Sequence[Row]
    header: Row | None
    """The row that names the columns."""
    left: int
    """The first column of marks."""
    has_names: bool
    """Whether each row has its territory's name before its marks."""


def is_matrix(sheet: Sheet) -> bool:
    return _layout(sheet) is not None


def _layout(sheet: Sheet) -> _Layout | None:
    for row in sheet.rows[:10]:
        rows = [below for below in sheet.below(row) if not any(map(is_total, below.cells[:2]))]
        if left := _left_of_named_columns(row, rows):
            return _Layout(rows, row, left, has_names=True)
    # Titles have one cell.
    rows = [row for row in sheet.rows if sum(map(bool, row.cells)) > 1]
    if len(rows) < 2:
        return None
    left = min(next(at for at, cell in enumerate(row.cells) if cell) for row in rows)
    if _are_marks(rows, left):
        return _Layout(rows, None, left, has_names=False)
    width = len(rows[0].cells) - left
    if len(rows) == width + 1 > 3 and _are_marks(rows[1:], left):
        return _Layout(rows[1:], rows[0], left, has_names=False)
    if len(rows) == width - 1 > 2 and _are_marks(rows, left + 1):
        return _Layout(rows, None, left + 1, has_names=True)
    return None


def _left_of_named_columns(header: Row, rows: list[Row]) -> int | None:
    """Where the marks begin, if the columns have the same names as the rows."""
    if len(rows) < 2:
        return None
    left = next(at for at, cell in enumerate(rows[0].cells) if cell) + 1
    if re.search(r"^\d", header.cell(left - 1)):  # The corner is empty, or a word.
        return None
    across, down = {_key(cell) for cell in header.cells[left:]}, [r.cell(left - 1) for r in rows]
    named = sum(_key(name) in across for name in set(down))
    if named <= max(len(rows) / 2, 1):
        return None
    marks = [cell for row in rows for cell in row.cells[left:]]
    return left if 2 * sum(map(_is_mark, marks)) > len(marks) else None


def _key(name: str) -> str:
    return name_key(name.removesuffix(".0"))


def _is_mark(cell: str) -> bool:
    return bool(_YES.fullmatch(cell) or _NO.fullmatch(cell))


def _are_marks(rows: Sequence[Row], left: int) -> bool:
    return all(_is_mark(cell) for row in rows for cell in row.cells[left:])


def map_of_matrix(sheet: Sheet, remarks: list[str]) -> Draft:
    layout = _layout(sheet)
    assert layout
    try:
        names = _names(layout)
        columns = _columns(layout, names)
    except UnreadableError as error:
        raise malformed(f"This is a matrix of borders, but {error}", sheet.place) from None
    pairs: set[tuple[int, int]] = set()
    marks: list[tuple[str, str]] = []
    featured = columns_headed(layout.header, FEATURES) if layout.header else []
    for at, row in enumerate(layout.rows):
        try:
            pairs.update((at, other) for other in _marked(row, columns, at))
            marks += ((names[at], feature) for feature in features_in(row, featured))
        except UnreadableError as error:
            raise malformed(f"{names[at]}: {error}", sheet.place, row.line) from None
    _require_mirrored(pairs, names, sheet)
    if header := layout.header:
        used = {*columns, *featured, layout.left - 1}
        unused = [cell for column, cell in enumerate(header.cells) if cell and column not in used]
        totals = {row.line for row in sheet.below(header)} - {row.line for row in layout.rows}
        remarks = [*passed_over(sheet, unused, sorted(totals)), *remarks]
    numbered = "" if layout.header or layout.has_names else ", and its rows are numbered from 1"
    return map_draft(
        {"borders": both_ways(names, pairs)},
        [f"The sheet is read as a matrix of borders{numbered}.", *remarks],
        features=by_feature(marks),
    )


def _names(layout: _Layout) -> list[str]:
    if layout.has_names:
        cells = [row.cell(layout.left - 1) for row in layout.rows]
    elif layout.header:
        cells = list(layout.header.cells[layout.left :])
    else:
        cells = [str(number + 1) for number in range(len(layout.rows))]
    names: list[str] = list(map(reader_of(TerritoryName), cells))
    if len(set(map(name_key, names))) < len(names):
        raise UnreadableError("two of its rows have the same name.")
    return names


def _columns(layout: _Layout, names: list[str]) -> dict[int, int]:
    """For each column of marks, the index of its territory."""
    width = max(len(row.cells) for row in layout.rows) - layout.left
    if layout.header is None:
        if not width <= len(names) <= max(row.width for row in layout.rows) - layout.left:
            shape = f"{count(len(names), 'row')} and {count(width, 'column')}"
            raise UnreadableError(f"it has {shape}. It needs one of each for every territory.")
        return {layout.left + at: at for at in range(len(names))}
    indexes = Named((name, at) for at, name in enumerate(names))
    featured = columns_headed(layout.header, FEATURES)
    headed = {
        column: _key(layout.header.cell(column))
        for column in range(layout.left, max(len(layout.header.cells), layout.left + width))
        if column not in featured
    }
    if odd := [name for name in names if name_key(name) not in headed.values()]:
        raise UnreadableError(f"there is no column for {listing(odd)}.")
    for column, name in headed.items():
        cells = [row.cell(column) for row in layout.rows]
        is_marked = any(cells) and all(map(_is_mark, cells)) and not is_total(name)
        if name not in indexes and is_marked:
            raise UnreadableError(
                f"column {column + 1} ({shown(layout.header.cell(column))}) has no row."
            )
    return {column: indexes[name] for column, name in headed.items() if name in indexes}


def _marked(row: Row, columns: dict[int, int], own: int) -> list[int]:
    cells = [(row.cell(column), other) for column, other in columns.items() if other != own]
    for cell, _ in cells:
        if not _is_mark(cell):
            raise UnreadableError(f"{shown(cell)} is no mark. Write 1 for a border, and else 0.")
    return [other for cell, other in cells if _YES.fullmatch(cell)]


def _require_mirrored(pairs: set[tuple[int, int]], names: list[str], sheet: Sheet) -> None:
    """A table of who beat whom, or a picture of the land, is not the same both ways."""
    one_way = sorted((one, other) for one, other in pairs if (other, one) not in pairs)
    if one_way and len({one < other for one, other in pairs}) > 1:
        raise malformed(
            "If this is a matrix of borders, these are marked one way only: "
            f"{listing(f'{names[one]} / {names[other]}' for one, other in one_way)}. "
            "Mark each both ways, or fill in only one half of the matrix.",
            sheet.place,
        )
