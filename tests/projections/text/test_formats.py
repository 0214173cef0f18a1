import csv
import io

import msgspec
import pytest

from projections.text import table_text as tables
from projections.text import widths as text
from tests.support import BOARD

HOSTILE = ["<script>x</script>", "=1+1", "../x", "[red]", "a|b", "-2+3"]
ESCAPE = "\x1b[2J\x9b\u202e"


@pytest.fixture
def hostile(write):
    joins = (f"- PlayerJoined: {{player: '{n}', capital: {at}}}" for at, n in enumerate(HOSTILE, 2))
    prize = r'- BalanceAdjusted: {player: Red, amount: 5, reason: "\e[2J\x9b\u202e\nforged"}'
    return write("hostile.yaml", BOARD, *joins, prize)


def test_names_show_as_typed_in_a_table(campaign, hostile):
    shown = campaign("show", hostile).out
    assert [name for name in HOSTILE if name not in shown] == []


@pytest.mark.parametrize("form", tables.FORMATS)
@pytest.mark.parametrize("command", [["log"], ["show", "postings"], ["audit", "Red"]])
def test_no_control_character_reaches_the_terminal(campaign, hostile, command, form):
    shown = campaign(command[0], hostile, *command[1:], "--format", form).out
    assert "forged" in shown
    assert not set(ESCAPE[0] + ESCAPE[-2:]) & set(shown)
    assert form == "csv" or "\nforged" not in shown


def test_json_keeps_text_exactly(campaign, hostile):
    assert (
        campaign("show", hostile, "postings", "--format", "json").json[0]["why"].startswith(ESCAPE)
    )


def test_csv_marks_formulas_as_text_and_leaves_numbers_alone(campaign, hostile):
    rows = csv.DictReader(io.StringIO(campaign("show", hostile, "--format", "csv").out))
    assert {"'=1+1", "'-2+3", "../x"} <= {each["player"] for each in rows}
    assert tables._as_csv(["n"], [[-5]]) == "n\n-5"


def test_markdown_escapes_its_markup(campaign, hostile):
    shown = campaign("show", hostile, "--format", "markdown").out
    assert r"| \<script\>x\</script\> |" in shown
    assert r"| a\|b |" in shown


@pytest.fixture
def window_of_40():
    with text.fitted_to(40):
        yield


@pytest.mark.usefixtures("window_of_40")
def test_long_text_is_folded_to_the_window():
    lines = tables.aligned(["n", "why"], [[1, "word " * 30]]).splitlines()
    assert max(map(len, lines)) <= 40
    assert " ".join(lines).count("word") == 30


@pytest.mark.usefixtures("window_of_40")
def test_a_wide_table_is_halved_and_each_half_says_whose_row_it_is():
    columns = ["rank", "player", *(f"column{n}" for n in range(5))]
    row = msgspec.defstruct("Row", columns)(1, "Red", *range(5))
    halves = tables.render(columns, [row]).split("\n\n")
    assert [half.splitlines()[-1].split() for half in halves] == [
        ["1", "Red", "0", "1", "2"],
        ["Red", "3", "4"],
    ]


@pytest.mark.usefixtures("window_of_40")
def test_too_many_columns_become_cards():
    columns = [f"column{n}" for n in range(9)]
    assert tables.aligned(columns, [range(9)]).splitlines()[0] == "column0  0          column1  1"


def test_wide_characters_stay_aligned():
    lines = tables.aligned(["who", "n"], [["東京", 1], ["Rome", 2]]).splitlines()
    assert lines[2:] == ["東京  1", "Rome  2"]
