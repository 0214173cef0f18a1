import datetime as dt

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

import projections
from ledger import UsageError
from projections.exports import xlsx
from tests.projections.samples import ESCAPE_SHOWN, NAMES, TWO_WEEKS, hostile
from tests.support import BOARD, replayed


@pytest.fixture
def workbook(tmp_path):
    def export(replay):
        projections.export(replay, tmp_path / "tables.xlsx")
        return openpyxl.load_workbook(tmp_path / "tables.xlsx")

    return export


def column(sheet, name):
    return next(cells[1:] for cells in sheet.columns if cells[0].value == name)


def test_each_table_is_a_sheet_with_a_frozen_header(workbook):
    replay = replayed(TWO_WEEKS)
    book, tables = workbook(replay), projections.tables(replay)
    assert book.sheetnames == list(tables)
    for name, table in tables.items():
        header, *rows = book[name].values
        assert (header, len(rows)) == (table.columns, len(table(replay)))
        assert book[name].freeze_panes == "A2"


def test_numbers_dates_and_flags_are_real_and_a_territory_is_text(workbook):
    book = workbook(replayed(TWO_WEEKS))
    assert column(book["standings"], "lp")[0].value == 400
    assert column(book["standings"], "winner")[0].value is False
    assert column(book["games"], "date")[0].value == dt.datetime(2019, 5, 13)
    assert column(book["map"], "territory")[0].value == "1"


def test_users_text_stays_text(workbook):
    book = workbook(replayed(hostile()))
    assert {cell.value for cell in column(book["standings"], "player")} == {*NAMES}
    assert ESCAPE_SHOWN in [cell.value for cell in column(book["log"], "note")]
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]


@pytest.mark.parametrize("text", ["#N/A", "_x0041_"])
def test_text_that_the_format_would_read_as_something_else(workbook, text):
    book = workbook(replayed(BOARD, f"- WeekClosed: {{week: 1, note: '{text}'}}"))
    cell = column(book["log"], "note")[-1]
    assert (unescape(cell.value), cell.data_type) == (text, "s")


def test_a_table_too_long_for_a_sheet_is_refused_with_the_remedy(workbook, monkeypatch, tmp_path):
    monkeypatch.setattr(xlsx, "ROWS", 49)
    with pytest.raises(UsageError, match=r"map has 50 rows.*Export to \.sqlite"):
        workbook(replayed(BOARD))
    assert list(tmp_path.iterdir()) == []
