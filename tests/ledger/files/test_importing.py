import shlex
from pathlib import Path

import pytest

import cli
import ledger
from tests.support import BOARD, table

GAME = "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 3}"
CLAIM = "- TerritoryClaimed: {game: g1, player: Red, territories: [2]}"
SPEND = "- LogisticsSpent: {player: Red, amount: 10}"


def length(location="club.db"):
    return len(ledger.replay(location).history)


def advice(run):
    """The commands that a message gives."""
    lines = (line.strip() for line in run.err.splitlines())
    return [shlex.split(line)[1:] for line in lines if line.startswith("campaign ")]


def test_importing_twice_adds_nothing_and_counts_the_skips(campaign, club, write):
    week = write("week.yaml", GAME, CLAIM, SPEND, SPEND)
    assert "4 new events" in campaign("import", club, week).out
    assert "0 new events, 4 skipped" in campaign("import", club, week).out
    assert length() == 10


def test_a_grown_file_adds_only_what_is_new(campaign, club, write):
    campaign("import", club, write("week.yaml", GAME, SPEND))
    assert campaign("import", club, write("week.yaml", GAME, CLAIM, SPEND, SPEND)).status == 0
    assert [type(each).__name__ for each in ledger.replay(club).history.events[8:]] == [
        "TerritoryClaimed",
        "LogisticsSpent",
    ]


def test_a_file_is_known_by_its_beginning_under_any_name_and_format(campaign, club, write):
    campaign("import", club, write("one.yaml", GAME, SPEND))
    campaign("import", club, write("two.yaml", GAME, SPEND, SPEND))
    lines = (
        '{"event": "game played", "ID": "g1", "player": "Red", "opponent": "Blue", '
        '"result": "WIN", "roll": 3}',
        *['{"event": "LogisticsSpent", "amount": 10, "player": "Red"}'] * 3,
    )
    assert "1 new event, 3 skipped" in campaign("import", club, write("three.jsonl", *lines)).out


def test_equal_events_in_unrelated_files_are_two_happenings_only_if_one_says_so(
    campaign, club, write
):
    campaign("import", club, write("one.yaml", GAME, SPEND))
    assert campaign("import", club, write("two.yaml", SPEND), "--yes").status == 1
    campaign("import", club, "two.yaml", "--repeats", "add")
    assert length() == 9


def test_rows_of_another_file_are_skipped_once_and_for_all(campaign, club, write):
    campaign("import", club, write("one.yaml", GAME, SPEND))
    write("two.yaml", SPEND, SPEND, SPEND.replace("10", "20"))
    assert (
        "2 new events, 1 skipped" in campaign("import", club, "two.yaml", "--repeats", "skip").out
    )
    assert (campaign("import", club, "two.yaml").status, length()) == (0, 10)


def test_a_name_may_be_used_again_for_another_week(campaign, club, write):
    campaign("import", club, write("results.yaml", GAME, CLAIM))
    for _ in range(2):
        assert campaign("import", club, write("results.yaml", SPEND)).status == 0
    assert length() == 9


def test_source_says_that_a_file_is_another(campaign, club, write):
    campaign("import", club, write("game.yaml", GAME), write("spend.yaml", SPEND))
    for _ in range(2):
        assert campaign("import", club, "spend.yaml", "--source", "second").status == 0
    assert length() == 9


@pytest.mark.parametrize(
    ("edited", "verb"),
    [
        ([GAME.replace("3}", "4}"), CLAIM, SPEND], "amend"),
        ([GAME, CLAIM.replace("[2]", "[2, 3]"), SPEND], "amend"),
        ([GAME, CLAIM, SPEND.replace("}", ", note: It's a truck}")], "amend"),
        ([GAME, SPEND], "void"),
    ],
)
def test_an_edited_file_is_refused_with_the_correction_that_matches_it(
    campaign, club, write, edited, verb
):
    campaign("import", club, write("week.yaml", GAME, CLAIM, SPEND))
    refused = campaign("import", club, write("week.yaml", *edited, SPEND.replace("10", "1")))
    assert (refused.status, length()) == (1, 9)
    assert "--source" in refused.err

    (command,) = advice(refused)
    assert command[0] == verb
    assert campaign(*command, "--yes").status == 0
    assert "1 new event" in campaign("import", club, "week.yaml").out


def test_a_stored_id_is_skipped_if_equal_and_refused_by_field_if_not(campaign, club, write):
    campaign(
        "record", club, "GamePlayed", *"id=g1 player=Red opponent=Blue result=win roll=3".split()
    )
    assert "1 new event, 1 skipped" in campaign("import", club, write("a.yaml", GAME, CLAIM)).out
    differing = campaign("import", club, write("b.yaml", GAME.replace("win", "draw")))
    assert (differing.status, length()) == (1, 8)
    assert "differs from event 7 in result" in differing.err


def test_a_whole_journals_positions_are_translated(campaign, club, write):
    campaign("record", club, "BalanceAdjusted", "player=Gold", "amount=1", "reason=Prize")
    grown = write("opening.yaml", BOARD, GAME, "- EventVoided: {target: 7, reason: No}")
    assert campaign("import", club, grown).status == 0
    assert [each["position"] for each in table(ledger.replay(club), "log", status="void")] == [8]


def test_any_other_files_positions_are_the_ledgers(campaign, club, write):
    campaign("import", club, write("fix.yaml", "- EventVoided: {target: 6, reason: No}"), "--yes")
    assert table(ledger.replay(club), "standings", player="Gold") == []


def test_a_ledgers_own_export_adds_nothing(campaign, club):
    campaign("record", club, "BalanceAdjusted", "player=Gold", "amount=1", "reason=Prize")
    campaign("amend", club, "7", "amount=2", "--reason", "More", "--yes")
    assert "new chain" in campaign("export", club, "all.yaml").err
    again = campaign("import", club, "all.yaml")
    assert "0 new events, 8 skipped" in again.out
    assert "Take care" not in again.out + again.err


def test_one_refused_event_stores_nothing_unless_it_is_kept(campaign, club, write):
    week = write("week.yaml", GAME, CLAIM.replace("[2]", "[25]"))
    refused = campaign("import", club, week)
    assert (refused.status, length()) == (1, 6)
    assert "week.yaml:2  refused  claim.adjacent" in refused.err
    assert (campaign("import", club, week, "--keep-refused").status, length()) == (0, 8)


def test_an_import_that_makes_an_earlier_event_refused_stores_nothing(campaign, club, write):
    campaign("import", club, write("week.yaml", GAME, CLAIM))
    ruling = write("ruling.yaml", "- EventVoided: {target: g1, reason: No}")
    assert (campaign("import", club, ruling, "--yes").status, length()) == (1, 8)
    assert (campaign("import", club, ruling, "--keep-refused").status, length()) == (1, 8)
    assert (campaign("import", club, ruling, "--keep-refused", "--yes").status, length()) == (0, 9)


def test_the_problems_of_all_files_are_listed_and_no_ledger_is_made(campaign, write):
    files = write("a.yaml", BOARD), write("b.yaml", "- GamePlyed: {}"), write("c.yaml", SPEND + "}")
    run = campaign("import", "new.db", *files)
    assert run.status == 2
    assert "b.yaml:1" in run.err
    assert "c.yaml:1" in run.err
    assert not Path("new.db").exists()


def test_a_copy_keeps_its_receipts_and_can_be_brought_up_to_date(campaign, club, write):
    campaign("export", club, "copy.db")
    campaign("import", club, write("week.yaml", GAME))
    assert campaign("import", "copy.db", club).status == 0
    assert ledger.verify("copy.db").receipt == ledger.verify(club).receipt


def test_two_chains_that_have_parted_are_not_joined(campaign, club, write):
    campaign("export", club, "copy.db")
    campaign("import", club, write("a.yaml", GAME))
    campaign("import", "copy.db", write("b.yaml", GAME, CLAIM))
    assert (campaign("import", club, "copy.db").status, length()) == (1, 7)


def test_who_recorded_an_event_does_not_make_it_differ(campaign, club, write):
    campaign("import", club, write("a.yaml", SPEND.replace("10", "0"), GAME), "--by", "Umpire")
    assert "1 skipped" in campaign("import", club, write("b.yaml", GAME)).out
    assert (
        "in roll 4 (was 3)."
        in campaign("import", club, write("c.yaml", GAME.replace("3}", "4}"))).err
    )


def test_another_files_id_is_not_taken_for_a_correction(campaign, club, write):
    campaign("import", club, write("a.yaml", GAME))
    run = campaign("import", club, write("b.yaml", GAME.replace("Blue", "Gold")))
    assert "give this one another id" in run.err


def test_a_renamed_and_edited_file_gets_a_warning_of_what_it_doubles(campaign, club, write):
    campaign("import", club, write("w.yaml", GAME, SPEND, SPEND.replace("10", "20")))
    edited = write("latest.yaml", GAME, SPEND, SPEND.replace("10", "30"))
    warning = "Line 2 of latest.yaml would store again what w.yaml did (event 8)"
    assert warning in campaign("import", club, edited, "--dry-run").err
    assert "amount=30" in campaign("import", club, edited, "--source", "w.yaml").err


@pytest.mark.parametrize(("date", "is_named"), [("", False), (", date: 2019-05-20", True)])
def test_one_equal_entry_among_many_is_named_if_it_is_dated(campaign, club, write, date, is_named):
    def week(name, *amounts):
        others = (SPEND.replace("10", str(amount)) for amount in amounts)
        return write(name, *others, SPEND.replace("}", f"{date}}}"))

    campaign("import", club, write("game.yaml", GAME), week("one.yaml", 1, 2, 3))
    assert ("one.yaml" in campaign("import", club, week("two.yaml", 4, 5, 6), "-y").err) == is_named


@pytest.mark.parametrize(
    "again", [["latest.csv"], ["spending.csv"], ["latest.csv", "--source", "spending.csv"]]
)
@pytest.mark.parametrize("row", ["RED,10,Sherman", "Red,10,A Sherman tank", "red ,10,"])
def test_a_row_that_was_only_touched_up_is_named(campaign, club, write, again, row):
    header = "event,player,amount,note\nLogisticsSpent,"
    Path("spending.csv").write_text(f"{header}Red,10,Sherman")
    assert campaign("import", club, write("game.yaml", GAME), "spending.csv").status == 0
    Path(again[0]).write_text(header + row)
    said = " ".join(campaign("import", club, *again, "--dry-run").err.split())
    assert f"Line 2 of {again[0]} would store again what spending.csv did (event 8). Only" in said


@pytest.mark.parametrize(
    ("name", "row", "remedy"),
    [
        ("latest.csv", "2019-05-18,Scarlet,10,Mortar", "--repeats skip"),
        ("spending (1).csv", "2019-05-18,Red,15,Mortar", "amount=15"),
        ("spending (1).csv", "2019-05-19,Red,15,Mortar", None),
        ("spending (1).csv", "2019-05-18,Red,15,Sherman", None),
        ("latest.csv", "2019-05-18,Red,15,Mortar", None),
    ],
)
def test_a_row_under_an_alias_or_with_a_mended_figure_is_named(
    campaign, club, write, name, row, remedy
):
    header = "event,date,player,amount,note\nLogisticsSpent,"
    game = write("game.yaml", GAME, "- PlayerRenamed: {player: Red, aliases: [Scarlet]}")
    Path("spending.csv").write_text(f"{header}2019-05-18,Red,10,Mortar")
    assert campaign("import", club, game, "spending.csv").status == 0
    Path(name).write_text(header + row)
    run = campaign("import", club, name, "--dry-run")
    assert remedy in run.err if remedy else run.status == 0


def spending(*amounts):
    return "event,player,amount\n" + "".join(f"LogisticsSpent,Red,{n}\n" for n in amounts)


@pytest.fixture
def spent(campaign, club, write):
    """`spending.csv` has been imported, with the amounts 1 and 2."""
    campaign("import", club, write("game.yaml", GAME), write("spending.csv", spending(1, 2)))


@pytest.mark.usefixtures("spent")
@pytest.mark.parametrize(
    "name", ["spending (1).csv", "Spending(2).csv", "spending - Copy.csv", "Copy of spending.tsv"]
)
def test_a_second_download_continues_the_first(campaign, club, write, name):
    assert "1 new event, 2 skipped" in campaign("import", club, write(name, spending(1, 3, 2))).out
    assert "0 new events" in campaign("import", club, "spending.csv").out
    grown = write("spending.csv", spending(1, 2, 4, 3))
    assert "1 new event, 3 skipped" in campaign("import", club, grown).out
    changed = campaign("import", club, write("spending (7).csv", spending(1, 2, 4, 5)))
    assert (changed.status, advice(changed)[0][0]) == (1, "amend")


@pytest.mark.usefixtures("spent")
def test_copies_that_were_stored_as_two_files_stay_two(campaign, club, write):
    copy = write("spending (1).csv", spending(1, 3, 2))
    campaign("import", club, copy, "--source", copy)
    for name in (copy, "spending.csv"):
        assert "0 new events" in campaign("import", club, name).out
    assert "1 new event" in campaign("import", club, write(copy, spending(1, 3, 4, 2))).out


@pytest.mark.usefixtures("spent")
def test_at_a_terminal_rows_of_another_file_are_stored_only_after_asking(
    campaign, club, write, monkeypatch
):
    monkeypatch.setattr(cli, "has_terminal", lambda: True)
    monkeypatch.setattr(cli, "answer_to", lambda _: "n")
    run = campaign("import", club, write("latest.csv", spending(3, 1, 2)))
    assert (run.status, length()) == (1, 9)
    assert "Lines 3 and 4 of latest.csv would store again what spending.csv did" in run.err
    assert "1 new event" in campaign("import", club, "latest.csv", "--source", "spending.csv").out


def test_an_entry_removed_from_the_end_of_a_whole_journal_is_noticed(campaign, club, write):
    campaign("import", club, write("opening.yaml", BOARD, GAME, SPEND))
    run = campaign("import", club, write("opening.yaml", BOARD, GAME))
    assert (run.status, advice(run)[0][:3]) == (1, ["void", club, "8"])


def test_an_edited_correction_is_voided_and_comes_back_as_new(campaign, club, write):
    ruling = "- EventAmended: {target: g1, set: {roll: 4}, reason: Photo}"
    campaign("import", club, write("week.yaml", GAME, ruling))
    (command,) = advice(
        campaign("import", club, write("week.yaml", GAME, ruling.replace("4", "5")))
    )
    assert campaign(*command, "--yes").status == 0
    assert campaign("import", club, "week.yaml", "--yes").status == 0
    assert ledger.replay(club).event(7).roll == 5


def test_another_spelling_of_a_name_is_no_change(campaign, club, write):
    campaign("import", club, write("week.yaml", GAME, CLAIM, SPEND))
    respelt = (each.replace("Red", "red").replace("g1", "G1") for each in (GAME, CLAIM))
    assert "3 skipped" in campaign("import", club, write("week.yaml", *respelt, SPEND)).out


def test_a_files_one_key_amendments_are_undone_one_by_one(campaign, club, write):
    votes = (
        f"- EventAmended: {{target: 1, set: {{options.{n}: 1}}, reason: Vote}}"
        for n in ("lp_win", "lp_loss")
    )
    campaign("import", club, write("votes.yaml", *votes), "--yes")
    campaign("void", club, "7", "--reason", "Miscounted", "--yes")
    assert ledger.replay(club).event(1).options == {"lp_loss": 1}
