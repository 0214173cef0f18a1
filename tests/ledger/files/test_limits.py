import io
import json
import tracemalloc
import zipfile

import openpyxl
import pytest

from ledger.rulebook import limits
from tests.ledger.files.saving import as_csv, as_xlsx, problems, read

CLAIM = "- TerritoryClaimed: {{game: g, player: Red, territories: {}}}\n"
CLOSINGS = {
    "yaml": ("", "- WeekClosed: {week: 1}\n"),
    "jsonl": ("", '{"event": "WeekClosed", "week": 1}\n'),
    "csv": ("event,week\n", "WeekClosed,1\n"),
}


@pytest.mark.parametrize(("head", "entry"), CLOSINGS.values(), ids=CLOSINGS)
def test_events(monkeypatch, head, entry):
    monkeypatch.setattr(limits, "EVENTS", 5)
    assert len(read(head + entry * 5).events) == 5
    assert "The limit is" in problems(head + entry * 6)[0]


def test_a_list():
    assert len(read(CLAIM.format("1-100000")).events[0].territories) == 100_000
    for territories in ("1-100001", "1-999999999", "[1-60000, 1-60000]"):
        assert "100,000 items" in problems(CLAIM.format(territories))[0]


def test_the_ranges_of_a_whole_file(monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION", 5000)
    assert len(read(CLAIM.format("1-1000") * 5).events) == 5
    assert "ranges expand" in problems(CLAIM.format("1-1000") * 6)[0]


@pytest.mark.parametrize(
    "form", ["- WeekClosed: {week: 1, note: TEXT}", "event,week,note\nWeekClosed,1,TEXT"]
)
def test_a_field(form):
    assert len(read(form.replace("TEXT", "x" * 10_000)).events[0].note) == 10_000
    for length in (10_001, 200_000):
        assert "10,000 characters" in problems(form.replace("TEXT", "x" * length))[0]


@pytest.mark.parametrize("depth", [40, 100_000])
@pytest.mark.parametrize(
    "form", ["- WeekClosed: {week: DEEP}", json.dumps({"event": "WeekClosed", "week": "DEEP"})]
)
def test_nesting(form, depth):
    text = form.replace('"DEEP"', "DEEP").replace("DEEP", "[" * depth + "]" * depth)
    assert "32 deep" in problems(text)[0]


@pytest.mark.parametrize(("leaf", "levels"), [("x", 9), ("x" * 9000, 5)])
def test_aliases(leaf, levels):
    lists = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, levels + 1)]
    bomb = f"- EventAmended: {{target: 1, reason: r, set: {{a0: &a0 {leaf}, {', '.join(lists)}}}}}"
    assert "aliases expand" in problems(bomb)[0]


def refusal_and_memory(content):
    """The first problem, and the most bytes that were held at once to find it."""
    problems("event,week\nWeekClosed,one")  # So that imports are not counted.
    tracemalloc.start()
    try:
        return problems(content)[0], tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_workbook_that_unpacks_past_its_limit_is_never_unpacked():
    file = io.BytesIO(as_xlsx(WeekClosed=[["week"], [1]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * (limits.WORKBOOK.size + 1))
    problem, memory = refusal_and_memory(file.getvalue())
    assert "The limit for a workbook is 40 MB" in problem
    assert memory < limits.WORKBOOK.size


def test_columns():
    head = ["event", "week", *[""] * 997, "note"]
    row = ["WeekClosed", "1", *[""] * 997, "last"]
    for save in (as_csv, lambda rows: as_xlsx(Sheet1=rows)):
        assert read(save([head, [*row, "", ""]])).events[0].note == "last"
        assert "2: The limit for a sheet is 1,000 columns" in problems(save([head, [*row, "x"]]))[0]


def test_a_vast_row_is_never_split_into_cells():
    commas = 12_000_000
    problem, memory = refusal_and_memory(b"event,week\n" + b"," * commas)
    assert "2: The limit for a sheet is 1,000 columns" in problem
    assert memory < 3 * commas


def test_a_worksheets_cells_count_their_gaps_but_not_a_colour_far_to_the_right(monkeypatch):
    monkeypatch.setattr(limits, "WORKSHEET_CELLS", 50)
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(WeekClosed=[["week"], [1]])))
    book.active["XFD2"].style = "Good"
    book.save(coloured := io.BytesIO())
    assert len(read(coloured.getvalue()).events) == 1
    assert "worksheet is 50 cells" in problems(as_xlsx(A=[["week"], [*[None] * 50, 1]]))[0]


def test_a_worksheets_rows_are_counted_before_it_is_opened(monkeypatch):
    monkeypatch.setattr("ledger.files.workbooks._MOST_ROWS", 3)
    assert "worksheet is 3 rows" in problems(as_xlsx(WeekClosed=[["week"], *[[1]] * 4]))[0]
