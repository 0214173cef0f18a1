"""The tables as a workbook: a sheet a table, with real numbers and dates and a frozen header."""

import datetime as dt
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import astuple
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from ledger import Replay, UsageError
from ledger.rulebook.english import in_words
from projections.kit.phrases import printable
from projections.kit.table import Table
from projections.tables.common import tables

# The format's own limits.
ROWS = 1_048_575
_CHARACTERS = 32_767
_TITLE = 31
_FIRST_YEAR = 1900

_CREATOR = "Campaign Ledger"
_WIDEST_COLUMN = 70
_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def write_xlsx(replay: Replay[Any], path: Path) -> None:
    sheets = [(table, table(replay)) for table in tables(replay).values()]
    for table, rows in sheets:
        if len(rows) > ROWS:
            raise UsageError(
                f"The table {table.name} has {len(rows):,} rows, and a sheet holds {ROWS:,}. "
                "Export to .sqlite, or fewer events with --until."
            )
    workbook = Workbook(write_only=True)
    workbook.properties.title = printable(replay.campaign.name)
    workbook.properties.creator = _CREATOR
    for table, rows in sheets:
        with _new_sheet(workbook, table.name[:_TITLE]) as sheet:
            _fill(sheet, table, rows)
    # In memory, since openpyxl leaves its archive open if the disk fills.
    workbook.save(packed := io.BytesIO())
    # A copy: after a failed write, a view that is still held makes Python 3.13 print a traceback.
    path.write_bytes(packed.getvalue())


def is_export(path: Path) -> bool:
    """Whether the workbook's properties name this program as its creator."""
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive, archive.open("docProps/core.xml") as properties:
                return f">{_CREATOR}</dc:creator>".encode() in properties.read(100_000)
        except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError):
            return False


@contextmanager
def _new_sheet(workbook: Workbook, title: str) -> Iterator[Any]:
    """It streams to a temporary file. Streams left open would each print a traceback at exit."""
    sheet: Any = workbook.create_sheet(title)
    try:
        yield sheet
        sheet.close()
    except BaseException:
        for stream in filter(None, (sheet._rows, sheet._writer)):
            with suppress(Exception):
                stream.close()
        raise


def _fill(sheet: Any, table: Table[Any], rows: list[Any]) -> None:
    for number, column in enumerate(table.columns, 1):
        longest = max((len(in_words(getattr(row, column))) for row in rows[:200]), default=0)
        width = min(max(longest, len(column) + 2) + 2, _WIDEST_COLUMN)
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(table.columns))}{len(rows) + 1}"
    header = [_text(sheet, column) for column in table.columns]
    for cell in header:
        cell.font = Font(bold=True)
    sheet.append(header)
    for row in rows:
        sheet.append([_cell(sheet, value) for value in astuple(row)])


def _cell(sheet: Any, value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, dt.date) and value.year >= _FIRST_YEAR:
        zoned = isinstance(value, dt.datetime) and value.tzinfo
        return _in_utc(value) if zoned else value
    text = in_words(value)
    return _text(sheet, text) if text else None


def _in_utc(moment: Any) -> Any:
    """A sheet's times have no zone."""
    return moment.astimezone(dt.UTC).replace(tzinfo=None)


def _text(sheet: Any, text: str) -> Any:
    """Text stays text, even if it looks like a formula, an error or the format's `_x0041_`."""
    text = _ESCAPE.sub("_x005F_", printable(text))
    cell = WriteOnlyCell(sheet, text if len(text) <= _CHARACTERS else f"{text[: _CHARACTERS - 1]}…")
    cell.data_type = "s"
    if text.startswith(("=", "+", "-", "@")):
        cell.quotePrefix = True
    return cell
