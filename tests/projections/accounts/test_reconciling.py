import pytest
from hypothesis import given
from hypothesis import strategies as st

import ledger
from projections.accounts.reconciling import reconcile
from projections.text import layout as terminal
from projections.text.reconciling import reconciliation_text
from tests.ledger.formats.saving import SAMPLES, SHEET_SAVINGS, as_xlsx, damaged, each_of, sample

RIGHT = """Date,What,Amount
5/13,Won v Blue,250
5/14,Lost v Green,150
5/15,Drew v Gold,200
5/18,Sherman,-185
5/19,Port,25
"""
HEAD, *LINES = RIGHT.splitlines(keepends=True)


@pytest.fixture(scope="module")
def week():
    opening = ledger.replay(SAMPLES / "opening.yaml")
    return ledger.with_files(opening, SAMPLES / "journal.csv")


@pytest.fixture(scope="module")
def compare(week, tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "sheet"

    def compare(content, replay=week):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return reconcile(replay, "red", path)

    return compare


def told(found):
    return [(each.kind, each.sheet, each.ledger, each.rule) for each in found.discrepancies]


SAMPLE_ANSWER = [("different", 250, 0, "lp.weekly-limit"), ("missing", None, 25, "lp.ports")]


@each_of(SHEET_SAVINGS)
def test_the_sample_however_it_is_saved(compare, save):
    found = compare(save(sample("red-sheet.csv")))
    assert (found.statement.closing, found.closing) == (440, 665)
    assert told(found) == SAMPLE_ANSWER


@pytest.mark.parametrize(
    "text",
    [
        "LP\n250\n150\n200\n250\n-185\n",
        "Week,Balance\n1,250\n1,400\n1,600\n1,850\n1,665\n",
        sample("red-sheet.csv") + ",Total,850,185,665\n",
        sample("red-sheet.csv") + ",,850,185,2765\n",
        "\n".join(sample("red-sheet.csv").splitlines()[each] for each in (0, 5, 4, 3, 2, 1)),
    ],
)
def test_other_layouts_of_the_sample(compare, text):
    assert sorted(told(compare(text))) == SAMPLE_ANSWER


@pytest.mark.parametrize(
    "text",
    [
        RIGHT,
        RIGHT.replace("-185", "(185)").replace("250", "+250 LP"),
        RIGHT + "5/17,Fourth game,0\n,Total,440\n",
        "What,In,Out,Balance\nBrought forward,,,600\nSherman,,-185,415\nPort,25,-,440\n",
        "Spent on,LP earned,LP spent\n,250,\n,150,\nSherman,200,185\n,25,\n",
        as_xlsx(Blue=[["Amount"], [1]], Red=[["Amount"], [250], [150], [200], [-185], [25]]),
    ],
)
def test_sheets_that_agree(compare, text):
    assert told(compare(text)) == []


@given(st.permutations(LINES))
def test_the_order_of_the_rows_is_no_difference(compare, lines):
    assert told(compare(HEAD + "".join(lines))) == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Green,150", "Green,250", ("different", 250, 150, "lp.game")),
        ("-185", "-158", ("different", -158, -185, "lp.spent")),
        ("-185", "185", ("different", 185, -185, "lp.spent")),
        ("5/14,Lost v Green,150\n", "", ("missing", None, 150, "lp.game")),
        ("Port,25\n", "Port,25\n5/19,Painting prize,50\n", ("extra", 50, None, None)),
    ],
)
def test_one_wrong_line_is_one_discrepancy(compare, old, new, expected):
    assert told(compare(RIGHT.replace(old, new))) == [expected]


def test_a_line_that_is_counted_twice_names_its_twin(compare):
    (found,) = compare(RIGHT + LINES[0]).discrepancies
    assert (found.row, found.why) == (7, "the ledger has no such line, and it repeats row 2")


def test_a_slip_in_the_running_balance_is_told_once(compare):
    text = "Amount,Balance\n250,250\n150,410\n200,610\n-185,425\n25,450\n"
    (found,) = compare(text).discrepancies
    assert (found.kind, found.row, found.sheet, found.ledger) == ("arithmetic", 3, 410, 400)
    assert found.why == "the balance says 410, but the sheet's own figures make 400"


def test_each_discrepancy_is_one_block_in_a_narrow_window(compare, monkeypatch):
    monkeypatch.setattr(terminal, "window", lambda: 80)
    text = reconciliation_text(compare(sample("red-sheet.csv").replace("665", "675")))
    _, different, slip, missing = text.split("\n\n")
    assert max(map(len, text.splitlines())) <= 80
    assert "sheet 250, ledger 0" in different
    assert "lp.weekly-limit" in different
    assert "sheet 675, should be 665" in slip
    assert "sheet nothing, ledger 25" in missing


def test_a_refused_purchase_and_a_corrected_game_give_their_causes(compare, week, tmp_path):
    (tmp_path / "later.yaml").write_text(
        "- LogisticsSpent: {player: Red, amount: 900, note: Tiger}\n"
        "- EventAmended: {target: g2, set: {result: draw}, reason: Recount}\n"
    )
    found = compare(RIGHT + "5/20,Tiger,-900\n", ledger.with_files(week, tmp_path / "later.yaml"))
    assert told(found) == [
        ("different", 150, 200, "lp.game"),
        ("different", -900, 0, "balance.funds"),
    ]
    assert "it was 150 until the correction in event 15" in found.discrepancies[0].why


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,What\n5/13,Won\n", "Head one column Amount"),
        (RIGHT.replace("150", "lots").replace("200", "2.5"), '(?s)sheet:3: .*"lots".*sheet:4'),
        (RIGHT.replace("250", "1,250"), "sheet:2: .*no heading"),
    ],
)
def test_a_sheet_that_cannot_be_read_says_why(compare, text, cause):
    with pytest.raises(ledger.MalformedError, match=cause):
        compare(text)


@given(damaged(sample("red-sheet.csv").encode()))
def test_the_discrepancies_of_any_sheet_explain_its_whole_gap(compare, content):
    try:
        found = compare(content)
    except ledger.MalformedError:
        return
    gaps = ((each.sheet or 0) - (each.ledger or 0) for each in found.discrepancies)
    assert sum(gaps) == found.closing - found.statement.closing


def test_the_command(campaign, write):
    campaign("import", "club.db", SAMPLES / "opening.yaml", SAMPLES / "journal.csv")
    audit = ("audit", "club.db", "Red", "--against")
    run = campaign(*audit, SAMPLES / "red-sheet.csv")
    assert run.status == 1
    assert "says 665, 225 too much. It first parts from the ledger at row 5." in run.out
    for form in ("json", "csv", "markdown"):
        run = campaign(*audit, SAMPLES / "red-sheet.csv", "--format", form)
        assert (run.status, "lp.ports" in run.out, "440" in run.err) == (1, True, True)
    assert campaign(*audit, write("right.csv", RIGHT)).status == 0
    assert campaign(*audit, "right.csv", "--format", "json").json == []
    assert "after row 5" in campaign(*audit, write("short.csv", HEAD, *LINES[:4])).out
