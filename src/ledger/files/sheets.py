"""The one reader of spreadsheets: CSV, TSV and xlsx, however they were saved."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ledger.files.contents import is_zip, text_of
from ledger.files.rows import TOO_WIDE, Row, Sheet, require_few, rows_of
from ledger.rulebook import limits
from ledger.rulebook.documents import Document
from ledger.values.faults import FIELD_TOO_LONG, malformed

__all__ = ["Row", "Sheet", "sheets_in"]

_SEPARATORS = "\t;,|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;]*(?=\n)', re.IGNORECASE)
_LINE = re.compile(r".+\n?|\n")
_SAMPLE_CHARACTERS = 1 << 16
_SAMPLE_ROWS = 200


def sheets_in(document: Document, most_rows: int | None = None) -> list[Sheet]:
    """A workbook's sheets that have rows, or a text's one sheet. Raises MalformedError.

    Any text is a sheet of some kind, so the caller looks for a header that it knows.
    `most_rows` gives only the first rows of each.
    """
    if is_zip(document):
        from ledger.files.workbooks import worksheets_in

        return worksheets_in(document, most_rows)
    text = text_of(document)
    if most_rows is None and text.count("\n") > limits.EVENTS:
        # Counting is many times quicker than reading so far.
        unquoted = re.sub('"[^"]*"', "x", text)
        require_few(sum(1 for _ in re.finditer(r"\w.*", unquoted)), document.name)
    if declared := _DECLARED_SEPARATOR.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(
            _SEPARATORS, key=lambda separator: _fit(text[:_SAMPLE_CHARACTERS], separator)
        )
    rows = rows_of(_lines(text, separator, document.name), document.name, most_rows)
    return [Sheet(Path(document.name).stem, document.name, rows)]


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """A file's separator splits most rows, evenly, and unlike prose has no space after it."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        rows = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        widths.update(len(row) for row in islice(rows, _SAMPLE_ROWS) if len(row) > 1)
    if not widths:
        return 0, 0
    ((width, even),) = widths.most_common(1)
    lines = sample.split("\n")[:_SAMPLE_ROWS]
    tight = sum(line.count(separator) > line.count(f"{separator} ") for line in lines)
    return widths.total() + even + tight, width


def _lines(text: str, separator: str, file: str) -> Iterator[tuple[int, list[str]]]:
    line, row_length = 1, 0

    def measured() -> Iterator[str]:
        """The csv module would build a whole row before it could be seen to be too long."""
        nonlocal row_length
        for match in _LINE.finditer(text):
            row_length += match.end() - match.start()
            if row_length > limits.COLUMNS * limits.FIELD_CHARACTERS:
                raise malformed(f"{TOO_WIDE} {FIELD_TOO_LONG}", file, line)
            yield padding.sub("", match[0]) if '" ' in match[0] else match[0]

    # Columns that were lined up by hand have spaces after a closing quote.
    padding = re.compile(f'(?<=[^"]") +(?={re.escape(separator)}|$)')
    try:
        rows = csv.reader(measured(), delimiter=separator, skipinitialspace=True, strict=True)
        for cells in rows:
            yield line, cells
            line, row_length = rows.line_num + 1, 0
    except (csv.Error, ValueError) as error:
        message = 'A quote in this row is not closed. Inside a quoted cell, write " as "".'
        if "field limit" in str(error):
            message = FIELD_TOO_LONG
        raise malformed(message, file, line) from None
