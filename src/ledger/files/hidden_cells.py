"""What a worksheet hides. A ledger is public, so none of that is read unasked."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from openpyxl.utils.cell import get_column_letter

from ledger.files.contents import BLANK_FORMAT, HIDING
from ledger.rulebook import limits
from ledger.rulebook.english import listing, numbered

_HIDDEN = rb"[^<>]{0,400}?\s%b[^<>]{0,400}>" % HIDING
_ROW = re.compile(rb"<(?:\w+:)?row(?=\s)" + _HIDDEN)
_COLUMNS = re.compile(rb"<(?:\w+:)?col(?=\s)" + _HIDDEN)
_FILTER = re.compile(rb"<(?:\w+:)?(?:autoFilter|tablePart)\s|filterMode=.(?:1|true)")

Lines = Iterable[tuple[int, list[str]]]


@dataclass
class HiddenCells:
    xml: bytes
    """The worksheet's own. One that is read row by row tells of nothing hidden."""
    has_blank_format: bool
    """Whether any cell can have it. Looking up each cell's format is slow."""
    rows: list[int] = field(default_factory=list)
    """Like `columns`, those that `left_out_of` has found to hold something."""
    columns: set[int] = field(default_factory=set)
    cells: list[str] = field(default_factory=list)

    def value_of(self, cell: Any) -> Any:
        """None where the cell's format shows nothing."""
        if self.has_blank_format and cell.value is not None and cell.number_format == BLANK_FORMAT:
            self.cells.append(cell.coordinate)
            return None
        return cell.value

    def left_out_of(self, lines: Lines) -> Iterator[tuple[int, list[str]]]:
        rows = {_number(tag, b"r") for tag in _ROW.findall(self.xml)}
        columns: set[int] = set()
        for tag in _COLUMNS.findall(self.xml)[: limits.COLUMNS]:
            last = min(_number(tag, b"max"), limits.COLUMNS)
            columns.update(range(_number(tag, b"min"), last + 1))
        for line, texts in lines:
            if line in rows:
                self.rows.append(line)
            else:
                filled = {at for at, text in enumerate(texts, 1) if text and at in columns}
                self.columns |= filled
                yield line, ["" if at in filled else text for at, text in enumerate(texts, 1)]

    def remarks(self, place: str) -> list[str]:
        parts = [numbered("row", self.rows)] if self.rows else []
        parts += (f"column {get_column_letter(column)}" for column in sorted(self.columns))
        parts += (f"cell {cell}" for cell in self.cells)
        return [f"Passed over in {place}, as hidden: {listing(parts)}."] if parts else []

    def doubt(self) -> str | None:
        """Nothing in the file tells a row that a filter hides from one that was put away."""
        if not (self.rows and _FILTER.search(self.xml)):
            return None
        return (
            f"A filter may be hiding {numbered('row', self.rows)}. Does that count? If so, clear "
            "the filter or unhide it. If not, delete it. Then save the workbook."
        )


def _number(tag: bytes, attribute: bytes) -> int:
    found = re.search(rb"""\s%b=["'](\d{1,7})["']""" % attribute, tag)
    return int(found[1]) if found else 0
