"""The samples, and the ways in which people and their programs save a file."""

import csv
import datetime as dt
import io
import tempfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import strategies as st

import ledger

SAMPLES = Path(__file__).parent / "samples"

TEXT_SAVINGS = {
    "as it is": str.encode,
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 with a mark": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE with a mark": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "bare CR": lambda text: text.replace("\n", "\r").encode(),
    "doubled CR": lambda text: text.replace("\n", "\r\r\n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "empty lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "in a code fence": lambda text: f"```text\n{text}```\n".encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
}


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def cells_of(text):
    return list(csv.reader(io.StringIO(text)))


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode()


def as_xlsx(*merged, **worksheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in worksheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _typed(cell):
    for form in ("%Y-%m-%d", "%m/%d/%y", "%m/%d/%Y", "%m/%d/%Y %H:%M:%S"):
        with suppress(ValueError):
            return dt.datetime.strptime(cell, form)
    return float(cell) if cell.isdigit() else cell or None


def _each(change, rows):
    return [[change(cell) for cell in row] for row in rows]


_TITLES = [["Summer Offensive, week 1"], ["Saved on", "20 May 2019"], []]
_ROW_SAVINGS = {
    "semicolons": lambda rows: as_csv(rows, delimiter=";"),
    "tabs": lambda rows: as_csv(rows, delimiter="\t"),
    "sep=": lambda rows: b"sep=;\r\n" + as_csv(rows, delimiter=";"),
    "all quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "titles": lambda rows: as_csv(_TITLES + rows),
    "titles and semicolons": lambda rows: as_csv(_TITLES + rows, delimiter=";"),
    "empty rows and columns": lambda rows: as_csv(
        x for r in rows for x in (["", *r, ""], [""] * 9)
    ),
    "header in capitals": lambda rows: as_csv([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "header again": lambda rows: as_csv([*rows[:3], rows[0], *rows[3:]]),
    "columns reversed": lambda rows: as_csv(row[::-1] for row in rows),
    "padded": lambda rows: as_csv(_each(lambda cell: f" {cell} ", rows)),
    "3.0": lambda rows: as_csv(_each(lambda x: f"{x}.0" if x.isdigit() else x, rows)),
    "3,00": lambda rows: as_csv(_each(lambda x: f"{x},00" if x.isdigit() else x, rows)),
    "xlsx of text": lambda rows: as_xlsx(Sheet1=rows),
    "xlsx of dates and numbers": lambda rows: as_xlsx(Sheet1=_TITLES + _each(_typed, rows)),
}
SHEET_SAVINGS = TEXT_SAVINGS | {
    name: lambda text, save=save: save(cells_of(text)) for name, save in _ROW_SAVINGS.items()
}


def each_of(savings):
    return pytest.mark.parametrize("save", savings.values(), ids=savings)


def read(content, rules="bolt-action", **options):
    """The journal in a file whose name says nothing of its format."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file")
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        ruleset = ledger.rule_set(rules) if rules else None
        return ledger.read_journal(path, ruleset, ledger.ReadOptions(**options))


def problems(content, **options):
    """Each as `line: message`."""
    with pytest.raises(ledger.MalformedError) as caught:
        read(content, **options)
    return [f"{each.line}: {each.message}" for each in caught.value.problems]


_SPLINTERS = [*"\"',;:\t\n\r -#&*[]{}\\/.0\0\ufeff", "é", "9" * 30, "---\n", "1-99", "null", "5/6"]


@st.composite
def damaged(draw, content):
    """The bytes with a few runs cut out, doubled or replaced."""
    splinters = st.sampled_from(_SPLINTERS).map(str.encode) | st.binary(max_size=3)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(content)))
        end = start + draw(st.integers(0, 12))
        middle = draw(splinters | st.just(content[start:end] * 2))
        content = content[:start] + middle + content[end:]
    return content
