"""What a workbook hides is never stored, and never missed."""

import io
from pathlib import Path

import openpyxl
import pytest

from tests.ledger.files.saving import as_xlsx, problems, read

HEADER = ["event", "player", "amount", "note"]
WEEK = [HEADER, ["LogisticsSpent", "Red", 0, "first"], ["LogisticsSpent", "Blue", 0, "second"]]
DRAFT = [HEADER, ["LogisticsSpent", "Green", 0, "secret"]]


def workbook(hide=None, **worksheets):
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(**worksheets or {"A": WEEK, "B": DRAFT})))
    if hide:
        hide(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def worksheet(book):
    book["B"].sheet_state = "hidden"


def deeply(book):
    book["B"].sheet_state = "veryHidden"


def a_row(book):
    book["A"].row_dimensions[2].hidden = True


def a_column(book):
    book["A"].column_dimensions["D"].hidden = True


def a_flat_row(book):
    book["A"].row_dimensions[2].height = 0.1


def a_cell(book):
    book["A"]["D2"].number_format = ";;;"


def filtered(book):
    a_row(book)
    book["A"].auto_filter.ref = "A1:D3"


@pytest.mark.parametrize(
    ("hide", "notes", "named"),
    [
        (worksheet, ["first", "second"], "as hidden: the worksheet B."),
        (deeply, ["first", "second"], "as hidden: the worksheet B."),
        (a_row, ["second", "secret"], "[A], as hidden: row 2."),
        (a_column, [None, None, "secret"], "[A], as hidden: column D."),
        (a_flat_row, ["second", "secret"], "[A], as hidden: row 2."),
        (a_cell, [None, "second", "secret"], "[A], as hidden: cell D2."),
    ],
)
def test_it_is_passed_over_and_named(hide, notes, named):
    journal = read(workbook(hide))
    assert [event.note for event in journal.events] == notes
    (remark,) = journal.remarks
    assert remark.endswith(named)


def test_a_row_that_a_filter_may_hide_is_asked_about():
    assert "A filter may be hiding row 2. Does that count?" in problems(workbook(filtered))[0]


def test_a_filter_on_a_sheet_that_is_not_read_does_not_matter():
    assert len(read(workbook(filtered, A=[["Tea"], ["Milk"]], B=DRAFT)).events) == 1


def test_a_mistake_in_a_hidden_worksheet_does_not_matter():
    assert len(read(workbook(worksheet, A=WEEK, B=[HEADER, ["Nonsense", "=1+1"]])).events) == 2


def test_a_refusal_says_that_something_is_hidden():
    assert "Unhide what counts" in problems(workbook(worksheet, A=[["Tea"]], B=DRAFT))[-1]


def test_a_map_names_what_it_hides():
    rows = [["territory", "neighbours"], ["Atlantis", "Docks"], ["Docks", "Market"]]
    journal = read(workbook(a_row, A=rows))
    assert "Atlantis" not in journal.events[0].borders
    assert sum("as hidden: row 2" in remark for remark in journal.remarks) == 1


@pytest.mark.parametrize("hide", [worksheet, a_row, a_column, a_flat_row, a_cell])
def test_what_was_imported_and_is_hidden_now_is_not_gone(campaign, club, hide):
    Path("club.xlsx").write_bytes(workbook())
    assert "3 new events" in campaign("import", club, "club.xlsx").out
    Path("club.xlsx").write_bytes(workbook(hide))
    assert "0 new events" in campaign("import", club, "club.xlsx").out
    Path("club.xlsx").write_bytes(workbook(hide, A=[*WEEK, ["LogisticsSpent", "Gold", 0]], B=DRAFT))
    assert "1 new event" in campaign("import", club, "club.xlsx").out
