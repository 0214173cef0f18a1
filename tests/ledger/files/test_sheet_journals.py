import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest

import ledger
from tests.ledger.files.saving import (
    SHEET_SAVINGS,
    as_csv,
    as_xlsx,
    each_of,
    problems,
    read,
    sample,
)

MEANING = read("""
- GamePlayed:
    {id: g1, date: 2019-05-13, player: Red, opponent: Blue, result: win, roll: 3, note: First blood}
- TerritoryClaimed: {game: g1, player: Red, territories: [2, 3, 4]}
- GamePlayed: {id: g2, date: 2019-05-14, player: Red, opponent: Green, result: loss, roll: 2,
    note: Lost on the last turn}
- GamePlayed: {id: g3, date: 2019-05-15, player: Red, opponent: Gold, result: draw, roll: 4}
- GamePlayed: {id: g4, date: 2019-05-17, player: Red, opponent: Blue, result: win, roll: 5,
    note: A fourth game}
- LogisticsSpent: {player: Red, amount: 185, note: Sherman}
- WeekClosed: {week: 1}
""").events
SPENDING = [["Player", "Amount"], ["Red", 1100]]
SPENT = read("- LogisticsSpent: {player: Red, amount: 1100}").events


@each_of(SHEET_SAVINGS)
def test_the_sample_however_it_is_saved(save):
    assert read(save(sample("journal.csv"))).events == MEANING


def test_with_no_event_column_the_option_or_the_worksheet_names_it():
    text = 'Spending\nPlayer,Amount\nRed,"1,100"\n'
    assert read(text, event="logistics spent").events == SPENT
    assert "--event NAME" in problems(text)[0]
    assert read(as_xlsx(LogisticsSpent=SPENDING)).events == SPENT
    assert "Did you mean LogisticsSpent?" in problems(as_xlsx(LogisticSpend=SPENDING))[0]


def test_a_workbook_may_hold_a_whole_campaign_and_other_things():
    started = [["name", "rules", "start", "options.weeks"], ["A", "bolt-action", "2019-05-13", 10]]
    book = as_xlsx(Notes=[["Bring dice"]], LogisticsSpent=SPENDING, CampaignStarted=started)
    journal = read(book, rules=None)
    assert journal.events[0].options == {"weeks": 10}
    assert journal.events[1:] == SPENT
    assert "[Notes] has no headings" in journal.remarks[0]


def test_a_merged_cell_counts_in_each_of_its_rows():
    assert read(as_xlsx("A2:A3", LogisticsSpent=[*SPENDING, [None, 1100]])).events == SPENT * 2


def test_a_formula_with_no_result_is_not_an_empty_cell():
    (problem,) = problems(as_xlsx(LogisticsSpent=[*SPENDING, ["Red", "=B2*2"]]))
    assert problem.startswith("3: The formula in B3")


def test_lines_are_counted_through_a_cell_of_several():
    text = 'event,week,note\nWeekClosed,1,"two\nlines"\nWeekClosed,one\n'
    assert problems(text) == ['4: WeekClosed: week: expected a whole number, not "one".']


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("event,game,player,territories\nTerritoryClaimed,g1,Red,2,3", '2: "3" is in column 5'),
        ("event,game,player,territories,note\nTerritoryClaimed,g,Red,2,3,", "2: This row has too"),
        ('event,week,note\nWeekClosed,1,"open\nWeekClosed,2,', "2: A quote in this row"),
        ("event,week,Week\nWeekClosed,1,2", '1: Two columns are headed "week"'),
        ("event,week\n,1", "2: This row names no event"),
        ("event,week,noet\nWeekClosed,1,x", "Did you mean note?"),
        ("Dear all,\nsee you on Thursday", "A journal is a list of events"),
        (sample("results.csv"), "campaign posts"),
        ("Your name,Opponent,Result,Die roll\nRed,Blue,Win,3", "campaign posts"),
        (sample("red-sheet.csv"), "audit --against"),
    ],
)
def test_a_sheet_that_could_be_misread_names_the_cause(text, cause):
    assert cause in problems(text)[0]


@pytest.mark.parametrize(
    "error", ["#REF!", "#N/A", "#DIV/0!", "#NAME?", "#NV", "#¡VALOR!", "#ERROR!", "Err:502", "####"]
)
def test_an_error_cell_is_no_value(error):
    rows = [["event", "player", "capital"], ["PlayerJoined", error, 45]]
    for content in (as_xlsx(Sheet1=rows), as_csv(rows)):
        assert problems(content)[0].startswith(f"2: Column 2 holds the error {error}.")


def test_a_hash_mark_alone_makes_no_error():
    (event,) = read("event,player,capital,note\nPlayerJoined,#ONE,#4,#win!").events
    assert (event.player, event.note) == ("#ONE", "#win!")


def test_excels_escapes_are_characters():
    rows = [["player", "capital", "note"], ["Gold_x000D_\n", 45, "two_x000D_\nlines"]]
    (event,) = read(as_xlsx(PlayerJoined=rows)).events
    assert (event.player, event.note) == ("Gold", "two\nlines")


def test_a_strict_workbook():
    usual, strict = zipfile.ZipFile(io.BytesIO(as_xlsx(LogisticsSpent=SPENDING))), io.BytesIO()
    with zipfile.ZipFile(strict, "w") as archive:
        for name in usual.namelist():
            part = usual.read(name).decode()
            for space in ("spreadsheetml", "officeDocument"):
                part = part.replace(
                    f"schemas.openxmlformats.org/{space}/2006/", f"purl.oclc.org/ooxml/{space}/"
                )
            archive.writestr(name, part)
    assert b"purl.oclc.org" in strict.getvalue()
    assert read(strict.getvalue()).events == SPENT


@pytest.mark.parametrize(
    "title", ["Event,Summer Offensive", "Event,Summer,Date,13 May", "Week,1", "Note"]
)
@pytest.mark.parametrize("event", [None, "LogisticsSpent"])
def test_a_title_that_has_a_headings_word_is_not_the_header(title, event):
    rows = "player,amount\nRed,1100" if event else "event,player,amount\nLogisticsSpent,Red,1100"
    assert read(f"{title}\n\n{rows}", event=event).events == SPENT


def test_columns_that_mean_nothing_and_totals_are_passed_over_and_named():
    rows = "Player,Amount,Remarks,Notes,Checked by\nRed,1100,Big,,Ann\nTotal,1100\n"
    journal = read(rows, event="LogisticsSpent")
    assert journal.events == SPENT
    assert journal.remarks[0].endswith(
        'the column "Remarks", the column "Checked by" and the total in row 3.'
    )
    assert read("event,player,amount\nLogisticsSpent,Red,1100\nTotal:,,1100").events == SPENT


@pytest.mark.parametrize("heading", ["Rol", "Die roll", "Rolls", "Date played", "territories"])
def test_a_column_that_could_be_a_field_is_never_passed_over(heading):
    text = f"event,id,player,opponent,result,{heading}\nGamePlayed,g1,Red,Blue,win,3"
    assert f'"{heading}" is not a field' in problems(text)[0]


def test_a_worksheet_that_repeats_another_is_named():
    rows = [["Event", "Player", "Amount"], *(["LogisticsSpent", "Red", n] for n in range(1, 5))]
    other = [*rows[:2], *(["LogisticsSpent", "Blue", n] for n in range(1, 5))]
    (remark,) = read(as_xlsx(One=rows, Two=other, Copy=rows)).remarks
    assert re.search(r"\[Copy\] repeats 4 rows of .*\[One\]", remark)


@pytest.mark.parametrize(("answer", "stored"), [("skip", 4), ("add", 7)])
def test_the_rows_of_a_copied_worksheet_are_a_question(campaign, club, answer, stored):
    gifts = [["BalanceAdjusted", "Red", "lp", n, "A prize"] for n in range(1, 5)]
    rows = [["Event", "Player", "Account", "Amount", "Reason"], *gifts]
    Path("prizes.xlsx").write_bytes(as_xlsx(One=rows[:-1], Copy=rows))
    known, asked = (
        len(ledger.replay(club).history),
        campaign("import", club, "prizes.xlsx", "--yes"),
    )
    assert (asked.status, "repeats 3 rows" in asked.err) == (1, True)
    for options in ("--repeats", answer), ():
        assert campaign("import", club, "prizes.xlsx", *options).status == 0
        assert len(ledger.replay(club).history) == known + stored


def test_a_row_that_is_struck_through_is_an_error():
    workbook = openpyxl.load_workbook(io.BytesIO(as_xlsx(LogisticsSpent=[*SPENDING, ["Red", 5]])))
    for cell in ("B3", "C2"):
        workbook.active[cell].font = openpyxl.styles.Font(strike=True)
    workbook.save(saved := io.BytesIO())
    (problem,) = problems(saved.getvalue())
    assert problem.startswith("3: This row has struck-out text.")
