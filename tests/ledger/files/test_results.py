"""Results that a third person keeps."""

from pathlib import Path

import pytest

import ledger
from tests.ledger.files.saving import SHEET_SAVINGS, as_xlsx, cells_of, each_of, problems, read
from tests.ledger.files.test_importing import advice

SHEET = (
    "Date,Player 1,Player 2,Winner,Roll\n2019-05-14,Red,Blue,Blue,3\n2019-05-15,Red,Green,Draw,2\n"
)


def games(events):
    return [(it.id, it.player, it.opponent, it.result) for it in events if hasattr(it, "opponent")]


@each_of(SHEET_SAVINGS)
def test_a_sheet_however_it_is_saved(save):
    found = games(read(save(SHEET)).events)
    assert found == [("g1", "Red", "Blue", "loss"), ("g2", "Red", "Green", "draw")]


@pytest.mark.parametrize(
    ("header", "row", "winner"),
    [
        ("Player 1,Player 2,Result", "Ann Lee,Bo,P1 Win", "Ann Lee"),
        ("Player 2,Player 1,Result", "Bo,Ann Lee,P2 Win", "Bo"),
        ("P1,P2,Winner", "Ann Lee,Bo,Player 2", "Bo"),
        ("Player A,Player B,Who won?", "Ann Lee,Bo,ann", "Ann Lee"),
        ("Home,Away,Result", "Ann Lee,Bo,Bo wins", "Bo"),
        ("Player 1,Player 2,Result", "Ann Lee,Bo,0-1", "Bo"),
        ("Player 1,Player 2,Result,Winner", "Ann Lee,Bo,7 to 3,Bo", "Bo"),
        ("Player 1,Player 2,Player 2 Result", "Ann Lee,Bo,W", "Bo"),
        ("Player 1,Player 2,Winner", "P2,Bo,P2", "P2"),
        ("Player,Opponent,Winner", "Ann Lee,Bo,Bo", "Bo"),
        ("Loser,Winner", "Ann Lee,Bo", "Bo"),
        ("Attacker,Defender,Winner", "Ann Lee,Bo,Defender", "Bo"),
        ("P1,P2,Winner,Loser,Draw", "Ann Lee,Bo,Bo,Ann Lee,no", "Bo"),
        ("P1,P1 Result,P2,P2 Result", "Ann Lee,,Bo,Win", "Bo"),
    ],
)
def test_who_won(header, row, winner):
    (game,) = read(f"{header}\n{row}\n").events
    assert {"win": game.player, "loss": game.opponent}[game.result] == winner


@pytest.mark.parametrize("cell", ["Win", "Green", "3-2", "Red lost", ""])
def test_a_row_that_does_not_say_who_won_is_refused(cell):
    (problem,) = problems(f"Player 1,Player 2,Result\nRed,Blue,{cell}\n")
    assert 'who won. Write "Red", "Blue" or Draw' in problem


@pytest.mark.parametrize(
    "sheet",
    [
        "P1,P2,Winner,Draw\nRed,Blue,Red,yes",
        "P1,P2,Winner,Loser\nRed,Blue,Red,Red",
        "P1,P1 Result,P2,P2 Result\nRed,Win,Blue,Win",
        "P1,P2,Winner,P2 Result\nRed,Blue,Blue,Lost",
        "Player,Opponent,Winner,Tie?\nRed,Blue,Blue,x",
        "Player,Opponent,Result,Winner\nRed,Blue,Win,Blue",
        "Player,Opponent,Result,Draw (Y/N)\nRed,Blue,Win,yes",
        "Player,Opponent,Result,W/L\nRed,Blue,Win,L",
        "P1,P2,Winner,Result (P1)\nRed,Blue,Blue,W",
        "P1,P2,Winner,Winner\nRed,Blue,Blue,Red",
        "Winner,Loser,How it ended\nRed,Blue,Draw",
    ],
)
def test_all_the_columns_that_tell_of_the_result_must_agree(sheet):
    (problem,) = problems(sheet)
    assert "disagree about who won" in problem


def test_a_loser_must_be_one_of_the_two():
    assert '"Green" does not say' in problems("P1,P2,Winner,Loser\nRed,Blue,Red,Green")[0]


def test_a_draw_may_be_ticked_in_place_of_a_winner():
    assert read("P1,P2,Winner,Draw\nRed,Blue,,yes").events[0].result == "draw"


@pytest.mark.parametrize("heading", ["Die roll", "Date played", "Victory points"])
def test_a_heading_of_more_words_is_no_slip_for_another(heading):
    (problem,) = problems(f"P1,P2,Winner,{heading}\nRed,Blue,Red,4")
    assert "Did you mean" not in problem
    assert ", roll, " in problem


def test_a_row_needs_both_players():
    assert "does not name both players" in problems("Player 1,Player 2,Winner\nRed,,Red\n")[0]


@pytest.mark.parametrize(
    "fields", ["Player 2: Red, result: win", "player: Red, result: P2 Win", "result: not win"]
)
def test_no_suggestion_changes_the_meaning(fields):
    assert "Did you mean" not in str(problems(f"- GamePlayed: {{id: a, {fields}}}"))


@pytest.mark.parametrize(
    ("word", "result"), [("W", "win"), ("Lost", "loss"), ("Tie", "draw"), ("victory", "win")]
)
def test_a_result_as_people_write_it(word, result):
    sheet = f"event,id,player,opponent,result\nGamePlayed,a,Red,Blue,{word}"
    assert read(sheet).events[0].result == result


def test_the_games_get_free_ids_and_are_known_again_wherever_their_rows_move(campaign, club):
    campaign("record", club, "GamePlayed", "player=Blue", "opponent=Green", "result=win")
    Path("games.csv").write_text(SHEET)
    assert "2 new events" in campaign("import", club, "games.csv").out
    header, first, second = SHEET.splitlines()
    Path("games.csv").write_text(f"{header}\n2019-05-16,Gold,Red,Red,1\n{second}\n{first}\n")
    assert "1 new event, 2 skipped" in campaign("import", club, "games.csv").out
    assert [game[0] for game in games(ledger.replay(club).history.events)] == [
        "g1",
        "g2",
        "g3",
        "g4",
    ]


def test_a_late_game_under_a_new_name_is_stored_once(campaign, club, write):
    header = "Date,Player 1,Player 2,Winner"
    campaign("import", club, write("may.csv", header, "2019-05-14,Red,Blue,Red"))
    campaign("record", club, "LogisticsSpent", "player=Red", "amount=20", "date=2019-05-16")
    for old, new in [("Red", "Scarlet"), ("Scarlet", "Crimson")]:
        campaign("record", club, "PlayerRenamed", f"player={old}", f"name={new}")
    write("all.csv", header, "2019-05-14,Crimson,Blue,Crimson", "2019-05-15,Gold,Crimson,Gold")
    assert "would store again" in campaign("import", club, "all.csv").err
    assert campaign("import", club, "all.csv", "--repeats", "skip", "--yes").status == 0
    assert "0 new events, 2 skipped" in campaign("import", club, "all.csv").out
    replay = ledger.replay(club)
    assert [game[1:3] for game in games(replay.history.events)] == [
        ("Red", "Blue"),
        ("Gold", "Red"),
    ]
    assert not replay.refused


@pytest.mark.parametrize(
    ("name", "rows", "is_asked"),
    [("other.csv", [1], True), ("may.csv", [0, 1], False), ("all.csv", [0, 1], False)],
)
def test_the_other_result_of_a_game_is_another_only_in_the_same_file(
    campaign, club, write, name, rows, is_asked
):
    header, lines = "Date,P1,P2,Winner", ["2019-05-14,Red,Blue,Red", "2019-05-14,Red,Blue,Blue"]
    campaign("import", club, write("may.csv", header, lines[0]))
    run = campaign("import", club, write(name, header, *(lines[row] for row in rows)), "--yes")
    assert (run.status, "may be a game that is in already" in run.err) == (is_asked, is_asked)


def test_a_winner_that_is_mended_on_another_worksheet_is_not_counted_twice(campaign, club):
    rows = cells_of(SHEET)
    mended = cells_of(SHEET.replace("Blue,Blue", "Blue,Red"))
    Path("games.xlsx").write_bytes(as_xlsx(One=rows, Copy=mended))
    run = campaign("import", club, "games.xlsx", "--repeats", "skip", "--yes")
    assert (run.status, "may be a game that is in already" in run.err) == (1, True)


def test_a_changed_winner_is_a_correction(campaign, club):
    Path("games.csv").write_text(SHEET)
    campaign("import", club, "games.csv")
    Path("games.csv").write_text(SHEET.replace("Blue,Blue", "Blue,Red"))
    (command,) = advice(campaign("import", club, "games.csv"))
    assert (command[0], command[3]) == ("amend", "result=win")
    assert campaign(*command[:-1], "A slip", "--yes").status == 0
    assert "0 new events, 2 skipped" in campaign("import", club, "games.csv").out


def test_results_beside_a_journal_are_not_counted_again():
    journal = read(as_xlsx(WeekClosed=[["week"], [1]], Games=cells_of(SHEET)))
    assert (len(journal.events), "has results, and is skipped" in journal.remarks[0]) == (1, True)


def test_posts_sends_such_a_sheet_to_import(campaign, club):
    Path("games.csv").write_text(SHEET)
    run = campaign("posts", club, "games.csv")
    assert (run.status, "`campaign import`" in run.err) == (2, True)


def test_a_sheet_whose_only_winner_is_mended_gets_the_amendment(campaign, club, write):
    def importing(winner, *more):
        sheet = write("g.csv", "Date,Player 1,Player 2,Winner", f"2019-05-14,Red,Blue,{winner}")
        return campaign("import", club, sheet, *more)

    assert importing("Blue").status == 0
    for answer in "skip", "add":
        run = importing("Red", "--repeats", answer)
        assert (run.status, "result=win" in run.err, "campaign amend" in run.err) == (1, True, True)
    assert campaign("amend", club, "g1", "result=win", "--reason", "A slip", "--yes").status == 0
    assert "0 new events" in importing("Red").out
    assert len(games(ledger.replay(club).history.events)) == 1


def test_headings_that_fit_one_event_name_it_and_that_option_works(campaign, club, write):
    sheet = write("g.csv", "Date,Player,Opponent,Result", "2019-05-14,Red,Blue,Win")
    assert "--event GamePlayed" in " ".join(campaign("import", club, sheet).err.split())
    assert campaign("import", club, sheet, "--event", "GamePlayed").status == 0
    assert "0 new events" in campaign("import", club, sheet, "--event", "GamePlayed").out
    for text in "Date,Player\n2019-05-14,Red\n", "Date,What,Earned,Spent\n2019-05-14,Won,250,\n":
        assert "--event NAME" in problems(text)[0]


def test_a_sheet_with_only_its_name_in_common_is_added_with_a_remark(campaign, club, write):
    def importing(*rows):
        return campaign("import", club, write("g.csv", "Date,Winner,Loser", *rows)).out

    assert "imported before" not in importing("2019-05-14,Red,Blue")
    told = importing("2019-05-15,Green,Blue")
    assert ("g.csv when it was imported before" in told, "Stored." in told) == (True, True)
    assert "imported before" not in importing("2019-05-15,Green,Blue", "2019-05-16,Red,Green")


@pytest.mark.parametrize(
    ("heading", "drawn", "won"),
    [("Result", "Draw", "Win"), ("Draw?", "yes", ""), ("Tie", "x", "n")],
)
def test_a_column_beside_winner_and_loser_marks_the_draws(heading, drawn, won):
    sheet = f"Winner,Loser,{heading}\nRed,Blue,{drawn}\nRed,Green,{won}\n"
    assert [game.result for game in read(sheet).events] == ["draw", "win"]
    assert "whether this was a draw" in problems(sheet + "Red,Gold,3-3")[0]


def test_a_winner_and_a_result_must_agree():
    assert "disagree" in problems("Player 1,Player 2,Winner,Result\nRed,Blue,Red,Draw")[0]


@pytest.mark.parametrize("heading", ["W/L", "W/D/L", "Win/Loss", "Outcome"])
def test_other_headings_for_a_result(heading):
    sheet = f"Player,Opponent,{heading}\nRed,Blue,L\n"
    assert read(sheet, event="GamePlayed").events[0].result == "loss"
    assert "--event GamePlayed" in problems(sheet)[0]


def test_a_result_under_an_unknown_heading_is_one_message_and_calls_no_game_off():
    sheet = "Date,Player,Opponent,How\n2019-05-14,Red,Blue,L\n2019-05-15,Red,Blue,W\n"
    assert "GameCalledOff" not in problems(sheet)[0]
    (problem,) = problems(sheet, event="GamePlayed")
    assert 'result is missing. If it is under "How"' in problem


def test_a_games_number_and_the_week_of_its_date_are_passed_over():
    journal = read("Game,Week,Date,Winner,Loser\n1,1,2019-05-14,Red,Blue\n")
    assert journal.remarks[0].endswith('the column "Game" and the column "Week".')


@pytest.mark.parametrize(
    ("heading", "remedy"), [("Game", "`id`"), ("Week", "Date"), ("Territories", "TerritoryClaimed")]
)
def test_a_column_that_may_matter_is_one_message_whose_remedy_works(heading, remedy):
    sheet = "Winner,Loser,{}\nRed,Blue,a1\nRed,Green,a2\n"
    (problem,) = problems(sheet.format(heading))
    assert (remedy in problem, f'"{heading} (unread)"' in problem) == (True, True)
    journal = read(sheet.format(f"{heading} (unread)"))
    assert (len(journal.events), heading in journal.remarks[0]) == (2, True)
