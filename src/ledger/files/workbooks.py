"""An xlsx workbook's cells as the text that a CSV of it would hold, but with exact dates."""

import datetime as dt
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice, repeat
from typing import Any

import openpyxl
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.escape import unescape

from ledger.errors import MalformedError, Problem
from ledger.files.contents import BLANK_FORMAT, is_workbook, members, unpacked
from ledger.files.hidden_cells import HiddenCells
from ledger.files.rows import Sheet, rows_of
from ledger.rulebook import limits
from ledger.rulebook.documents import Document
from ledger.rulebook.messages import at_terminal
from ledger.values.faults import malformed

_MOST_ROWS = 1 << 20
_FORMULA = re.compile(rb"<(\w+:)?f[ >/]")
_STRIKE = re.compile(rb'<(\w+:)?strike(?! val="(?:0|false)")')
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL_NAMESPACE = rb"http://schemas.openxmlformats.org/\1/2006/"
# openpyxl pads a row out to its last cell, even one that only has a colour.
_FAR_AND_EMPTY = re.compile(rb'<c r="[A-Z]{3}\d+"[^<>]{0,99}/>')

Parts = dict[str, bytes]
"""The files in a workbook, by name."""


def worksheets_in(document: Document, most_rows: int | None = None) -> list[Sheet]:
    if not is_workbook(document):
        raise malformed(
            "This zipped file is not an xlsx workbook. Unpack it, and give the file inside. If it "
            "is a spreadsheet, save it as xlsx or CSV."
            + at_terminal(" A chat's export is read by `campaign posts`."),
            document.name,
        )
    # openpyxl does not know Strict Open XML, which differs only in its namespaces.
    parts = {
        name: _FAR_AND_EMPTY.sub(b"", _STRICT_NAMESPACE.sub(_USUAL_NAMESPACE, part))
        for name, part in unpacked(document, members(document), limits.WORKBOOK).items()
    }
    if any(part.count(b"<row") > _MOST_ROWS + 1 for part in parts.values()):
        most = f"{_MOST_ROWS:,} rows. {limits.WORKBOOK.remedy}"
        raise malformed(f"The limit for a worksheet is {most}", document.name)
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = list(_sheets(parts, document, most_rows))
    except MalformedError:
        raise
    except Exception:  # openpyxl lets through whatever its parsers raise.
        raise malformed(
            "This workbook is damaged, or declares XML entities. Save it again.", document.name
        ) from None
    return [sheet for sheet in sheets if sheet.rows]


def _sheets(parts: Parts, document: Document, most_rows: int | None) -> Iterator[Sheet]:
    formulas, file = None, document.name
    styles = parts.get("xl/styles.xml", b"")
    strikes, blanks = _STRIKE.search(styles), BLANK_FORMAT.encode() in styles
    worksheets = _open(parts, values=True).worksheets
    hidden = [w.title for w in worksheets if w.sheet_state != "visible" and not document.unhidden]
    remarks = [f"Passed over in {file}, as hidden: the worksheet {title}." for title in hidden]
    for worksheet in (each for each in worksheets if each.title not in hidden):
        title = worksheet.title
        place = f"the worksheet “{title}”" if document.is_upload else f"{file}[{title}]"
        # A workbook that is read row by row tells of neither merged cells nor formulas.
        xml = parts[worksheet._worksheet_path]
        if _FORMULA.search(xml):
            formulas = formulas or _open(parts, values=False)
            _require_results(worksheet, formulas[worksheet.title], place, most_rows)
        merged: dict[int, list[tuple[int, int]]] = {}
        for column, first, last in _MERGED.findall(xml):
            span = column_index_from_string(column.decode()) - 1, int(last)
            merged.setdefault(int(first), []).append(span)
        cells = HiddenCells(b"", False) if document.unhidden else HiddenCells(xml, blanks)
        rows = rows_of(cells.left_out_of(_lines(worksheet, cells, merged, place)), place, most_rows)
        struck = _struck(worksheet, place, rows[-1].line) if strikes and rows else set()
        unseen = (*cells.remarks(place), *remarks)
        yield Sheet(worksheet.title, place, rows, struck, unseen, cells.doubt())


def _open(parts: Parts, *, values: bool) -> Any:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return openpyxl.load_workbook(file, read_only=True, data_only=values, keep_links=False)


def _rows(worksheet: Any, place: str) -> Iterator[tuple[int, Any]]:
    # Programs often state a sheet's size wrongly, which would cut it short or pad it vastly.
    worksheet.reset_dimensions()
    room = limits.WORKSHEET_CELLS
    for line, cells in enumerate(worksheet.iter_rows(), 1):
        if (room := room - len(cells)) < 0:
            most = f"{limits.WORKSHEET_CELLS:,} cells, with the gaps in its rows"
            raise malformed(f"The limit for a worksheet is {most}. Save it as CSV.", place)
        if line > _MOST_ROWS:
            raise ValueError("No worksheet has so many rows.")
        yield line, cells


def _lines(
    worksheet: Any, hidden: HiddenCells, merged: dict[int, list[tuple[int, int]]], place: str
) -> Iterator[tuple[int, list[str]]]:
    """A cell that is merged down over several rows counts in each of them."""
    carried: dict[int, tuple[str, int]] = {}
    for line, cells in _rows(worksheet, place):
        texts = [_text(hidden.value_of(cell)) for cell in cells]
        if any(texts):
            carried = {column: held for column, held in carried.items() if held[1] >= line}
            for column, (text, _) in carried.items():
                texts += repeat("", column + 1 - len(texts))
                texts[column] = text
            spans = (span for span in merged.get(line, ()) if span[0] < len(texts))
            carried |= {column: (texts[column], last) for column, last in spans}
            yield line, texts


def _struck(worksheet: Any, place: str, last: int) -> set[int]:
    rows = islice(_rows(worksheet, place), last)
    return {
        line for line, cells in rows if any(c.value is not None and c.font.strike for c in cells)
    }


def _require_results(values: Any, formulas: Any, place: str, most_rows: int | None) -> None:
    pairs = zip(_rows(values, place), _rows(formulas, place), strict=True)
    problems = [
        Problem(
            f"The formula in {written.coordinate} has no saved result. Open the workbook in a "
            "spreadsheet program and save it again.",
            place,
            line,
        )
        for (line, results), (_, cells) in islice(pairs, most_rows)
        for result, written in zip(results, cells, strict=True)
        if written.data_type == "f" and result.value is None and result.data_type != "str"
    ]
    if problems:
        raise MalformedError(problems)


def _text(value: Any) -> str:
    match value:
        case None:
            return ""
        case str():
            # Excel writes a carriage return as _x000D_.
            return unescape(value).replace("\r\n", "\n").replace("\r", "\n")
        case bool():
            return str(value).lower()
        case float():
            # Spreadsheets show 15 digits, and so hide the noise of their arithmetic.
            return f"{value:.15g}"
        case dt.datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return str(value)
