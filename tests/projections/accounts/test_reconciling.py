import pytest
from hypothesis import given
from hypothesis import strategies as st

import ledger
from ledger.rulebook import limits
from projections.accounts.reconciliation import reconcile
from projections.text import widths as terminal
from projections.text.reconciliation_text import reconciliation_text
from tests.ledger.files.saving import SAMPLES, SHEET_SAVINGS, as_xlsx, damaged, each_of, sample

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


@pytest.fixture(scope="module")
def fortnight(week, tmp_path_factory):
    """Week 2 adds a win of 250, a purchase of 100, and a refund of 40: Red has 630."""
    path = tmp_path_factory.mktemp("later") / "later.yaml"
    path.write_text(
        "- GamePlayed: {id: g9, date: 2019-05-21, player: Red, opponent: Blue, result: win}\n"
        "- LogisticsSpent: {player: Red, amount: 100, note: Mortar}\n"
        "- BalanceAdjusted: {player: Red, amount: 40, reason: Refund}\n"
    )
    return ledger.with_files(week, path)


WEEK_1 = "Won,250,\nLost,150,\nDrew,200,\nSherman,,185\nPort,25,\n"


@pytest.mark.parametrize(
    "text",
    [
        f"What,Earned,Spent\n{WEEK_1}Won,250,\nMortar,,100\nSold back,,-40",
        f"What,Earned,Spent\n{WEEK_1}Won,250,\nMortar,,100\nSold back,,(40)\n,875,245",
        f"What,Earned,Spent\n{WEEK_1.replace('185', '-185')}Won,250,\nMortar,,-100\nBack,,40",
        "What,Earned,Spent,Balance\nBrought forward,,,590\nSold back,,-40,630",
    ],
)
def test_a_refund_under_spent_comes_back(compare, fortnight, text):
    found = compare(text, fortnight)
    assert (told(found), found.closing) == ([], 630)


def test_a_refund_that_the_ledger_lacks_is_extra(compare):
    assert told(compare(f"What,Earned,Spent\n{WEEK_1}Back,,-40")) == [("extra", 40, None, None)]


@pytest.mark.parametrize(
    "text",
    [
        "Week,Earned,Spent,Balance\nWeek 1,625,185,440\nWeek 2,290,100,630",
        "Week,Earned,Spent\n2,250,60\n1,625,185\nTotal,875,245",
        "What,Amount\nWk 1 income,625\nWk 1 spending,-185\nWk 2,190",
        "What,Amount\nWeek 1 total,440\nWeek 2 total,190\nTotal,630",
        "Week ending,Earned,Spent\n5/19/19,625,185\n5/26/19,290,100",
        "Week,Balance\n1,440\n2,630",
        "Week,Opening balance,Earned,Spent,Closing balance\n2,440,290,100,630",
    ],
)
def test_one_sum_a_week_is_compared_by_the_week(compare, fortnight, text):
    found = compare(text, fortnight)
    assert (told(found), found.closing) == ([], 630)
    assert "The sheet is compared by the week." in found.remarks


@pytest.mark.parametrize(
    ("earned", "rule"), [(600, "lp.ports"), (850, "lp.weekly-limit"), (615, None)]
)
def test_a_wrong_week_gives_its_lines_and_the_likely_rule(compare, fortnight, earned, rule):
    found = compare(f"Week,Earned,Spent\n1,{earned},185\n2,290,100", fortnight)
    (wrong,) = found.discrepancies
    assert (wrong.row, wrong.sheet, wrong.ledger, wrong.rule) == (2, earned, 625, rule)
    assert wrong.why.startswith("week 1 has 250 (win against Blue, lp.game), 150")


@pytest.mark.parametrize(
    "text",
    [
        f"What,Total LP,Spent\n{WEEK_1}",
        "What,Total\nWon,250\nLost,150\nDrew,200\nSherman,-185\nPort,25",
        "What,Total LP,Spent\nWon,250,\nLost,400,\nDrew,600,\nSherman,415,185\nPort,440,",
        "What,Earned,Spent,Total\nGame,250,,250\nGame,150,,150\nBoth,200,185,15\nPort,25,,25",
        "Game LP,Port LP,Total LP,Spent,Left\n250,,250,,250\n150,,150,,400\n200,25,225,185,440",
        "Roll,Earned,Ports,Spent\n3,250,,\n2,150,,\n4,200,25,185",
        "Earned,Total earned,Spent\n250,250,\n150,400,\n200,600,185\n25,625,",
        "Points,LP\n1000,250\n1000,150\n750,200\n,-185\n,25",
        "Type,Amount\nEarned,250\nEarned,150\nEarned,200\nSpent,185\nEarned,25",
        "Red's LP,Summer\n" + RIGHT,
    ],
)
def test_a_heading_means_what_its_figures_show(compare, text):
    found = compare(text)
    assert (told(found), found.closing) == ([], 440)


def test_a_slip_under_total_is_not_explained_away(compare):
    text = "Amount,Total\n250,250\n150,410\n200,610\n-185,425\n25,450\n"
    assert told(compare(text)) == [("arithmetic", 410, 400, None)]


def test_what_is_passed_over_is_named(compare):
    found = compare(RIGHT.replace("Amount", "Amount,Remarks") + ",Total,440,checked")
    assert told(found) == []
    assert found.remarks[0].endswith('the column "Remarks" and the total in row 7.')


@pytest.mark.parametrize("old", ["150", "Lost v Green"])
def test_an_error_cell_is_an_error(compare, old):
    with pytest.raises(ledger.MalformedError, match=r"sheet:3: Column . holds the error #REF!"):
        compare(RIGHT.replace(old, "#REF!"))


def test_a_formula_with_no_result_is_not_an_empty_cell(compare):
    with pytest.raises(ledger.MalformedError, match="no saved result"):
        compare(as_xlsx(Red=[["Amount"], [250], ["=A2-100"]]))


def test_the_limit_on_rows(compare, monkeypatch):
    monkeypatch.setattr(limits, "LIST_ITEMS", 5)
    with pytest.raises(ledger.MalformedError, match="limit for a player's sheet is 5 rows"):
        compare(RIGHT)


ROWS = [("5/13", 250, 250), ("5/14", 150, 400), ("5/15", 200, 600), ("5/19", 25, 625)]


@pytest.mark.parametrize("heading", ["LP in hand", "In the bank", "Available"])
def test_what_is_in_hand_is_the_balance(compare, heading):
    rows = "".join(f"{day},{earned},,{balance}\n" for day, earned, balance in ROWS)
    assert told(compare(f"Date,Earned,Spent,{heading}\n{rows}5/19,,185,440")) == []


@pytest.mark.parametrize("heading", ["XP earned", "Territories gained", "Kills"])
def test_a_column_that_counts_something_else_is_named_and_not_added(compare, heading):
    rows = "".join(f"{day},Game,{earned},3,\n" for day, earned, _ in ROWS)
    found = compare(f"Date,What,LP earned,{heading},LP spent\n{rows}5/19,Sherman,,,185")
    assert (told(found), heading in found.remarks[0]) == ([], True)


@pytest.mark.parametrize("label", ["Current balance", "LP available", "War chest"])
def test_a_closing_row_is_no_income(compare, label):
    found = compare(f"{RIGHT},{label},440")
    assert (told(found), found.closing, "row 7" in found.remarks[0]) == ([], 440, True)


def test_two_tables_side_by_side_are_refused(compare):
    with pytest.raises(ledger.MalformedError, match="side by side"):
        compare("Date,Game,Earned,,Date,Purchase,Cost\n5/13,Won,250,,5/18,Sherman,185")
