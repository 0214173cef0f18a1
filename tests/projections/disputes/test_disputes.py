"""Previews, `diff`, `why` and `audit`, on one disputed history."""

import os
import pty
import shlex
import subprocess
from pathlib import Path

import pytest

import ledger
import projections
from tests.support import BOARD, COMMAND, replayed

WEEKS = """
- GamePlayed: {id: g1, date: 2019-05-14, player: Red, opponent: Blue, result: win, roll: 3}
- TerritoryClaimed: {id: c1, game: g1, player: Red, territories: [2, 11, 21]}
- TerritoryClaimed: {id: c2, game: g1, player: Blue, territories: [9]}
- WeekClosed: {id: w1, week: 1}
- GamePlayed: {id: g2, date: 2019-05-21, player: Red, opponent: Gold, result: win, roll: 1}
- TerritoryClaimed: {id: c3, game: g2, player: Red, territories: [22]}
- GamePlayed: {id: g3, date: 2019-05-22, player: Red, opponent: Gold, result: win, roll: 1}
- GamePlayed: {id: g4, date: 2019-05-23, player: Red, opponent: Gold, result: win, roll: 1}
- TerritoryClaimed: {id: c4, game: g4, player: Red, territories: [23]}
"""
RULING = "- EventAmended: {target: g1, set: {result: loss}, reason: Wrong way round}"
AMEND = ("amend", "club.db", "g1", "result=loss", "--reason", "Wrong way round")
LATE = "id=g0 date=2019-05-20 player=Red opponent=Green result=loss"


@pytest.fixture(autouse=True)
def disputed(campaign, club, write):
    assert campaign("import", club, write("weeks.yaml", WEEKS)).status == 0


def length():
    return len(ledger.replay("club.db").history)


def test_each_knock_on_has_its_chain_of_causes():
    difference = projections.compare(replayed(BOARD, WEEKS), replayed(BOARD, WEEKS, RULING))
    chains = {each.id: [cause.position for cause in each.causes] for each in difference.knock_ons}
    assert chains == {"c1": [7], "c3": [8, 7], "c4": [12, 8, 7]}
    assert projections.Change("standings", "Red", "lp", 1025, 900) in difference.changes
    assert projections.Change("map", "21", "owner", "Red", None) in difference.changes


def test_undoing_a_ruling_shows_what_becomes_legal(campaign):
    campaign(*AMEND, "--yes")
    preview = campaign("void", "club.db", "16", "--reason", "Appeal", "--dry-run").out
    assert "3 events become legal" in preview
    assert "because event 8 (c1) now stands" in preview
    assert "event 17" in preview


@pytest.mark.parametrize("which", [0, 1], ids=["repair", "waiver"])
def test_the_commands_of_a_preview_work(campaign, which):
    lines = campaign(*AMEND, "--yes").out.splitlines()
    commands = [shlex.split(line)[1:] for line in lines if line.strip().startswith("campaign ")]
    assert campaign(*commands[which], "--yes").status == 0
    assert ledger.replay("club.db").status(8) == "applied"


@pytest.mark.parametrize(
    ("flags", "status"), [([], 1), (["--dry-run"], 0), (["--dry-run", "-y"], 0)]
)
def test_without_agreement_nothing_is_stored(campaign, flags, status):
    stored = Path("club.db").read_bytes()
    run = campaign(*AMEND, *flags)
    assert (run.status, Path("club.db").read_bytes()) == (status, stored)
    assert "3 events become refused" in run.out


@pytest.mark.parametrize(("answer", "status", "events"), [(b"y\n", 0, 16), (b"\n", 1, 15)])
def test_a_terminal_is_asked(answer, status, events):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    run = subprocess.run([*COMMAND, *AMEND], stdin=terminal, capture_output=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert (run.returncode, length()) == (status, events)


def test_a_late_entry_that_changes_outcomes_gets_the_preview(campaign):
    run = campaign("record", "club.db", "GamePlayed", *LATE.split())
    assert (run.status, length()) == (1, 15)
    assert "claim.weekly-limit" in run.out
    assert "because event 14 (g4) turns out differently" in run.out
    assert "because event 16 (g0) comes in" in run.out


def test_a_late_entry_that_changes_none_is_just_stored(campaign):
    run = campaign("record", "club.db", "GamePlayed", *LATE.replace("Red", "Blue").split())
    assert (run.status, length()) == (0, 16)


def lp_change(run, player="Red"):
    (change,) = [
        c for c in run.json if (c["table"], c["row"], c["column"]) == ("standings", player, "lp")
    ]
    return change["before"], change["after"]


@pytest.mark.parametrize(
    ("options", "lp"),
    [
        ("", (1025, 900)),
        ("--until week:1", (275, 150)),
        ("--from g1 --to w1", (250, 275)),
        ("--from week:1 --to week:2", (150, 900)),
        ("--from 16 --to 15", (900, 1025)),
    ],
)
def test_diff_between_two_points(campaign, options, lp):
    campaign(*AMEND, "--yes")
    assert lp_change(campaign("diff", "club.db", *options.split(), "--format", "json")) == lp


def test_diff_with_a_proposed_ruling_stores_nothing(campaign, write):
    run = campaign("diff", "club.db", "--with", write("ruling.yaml", RULING), "--format", "json")
    assert (lp_change(run), length()) == ((1025, 900), 15)


def test_diff_says_when_the_proposed_ruling_is_itself_refused(campaign, write):
    run = campaign("diff", "club.db", "--with", write("ruling.yaml", RULING.replace("g1", "g9")))
    assert run.status == 1
    assert "correction.target" in run.err


def test_a_statement_shows_what_was_believed_before():
    statement = projections.audit(replayed(BOARD, WEEKS, RULING), "red")
    lines = [
        (x.position, x.amount, x.balance, x.believed, x.believed_until) for x in statement.lines
    ]
    assert lines[:3] == [(7, 150, 150, 250, 16), (10, 0, 150, 25, 16), (11, 250, 400, None, None)]
    assert [(each.period, each.earned, each.closing) for each in statement.subtotals] == [
        (1, 150, 150),
        (2, 750, 900),
    ]
    assert (statement.opening, statement.earned, statement.spent, statement.closing) == (
        0,
        900,
        0,
        900,
    )


def test_a_game_that_paid_nothing_says_why():
    more = """
        - GamePlayed: {id: g5, player: Red, opponent: Blue, result: win}
        - GamePlayed: {id: g6, player: Blue, opponent: Red, result: win, roll: 9}
        - EventVoided: {target: g1, reason: Never played}
        """
    lines = projections.audit(replayed(BOARD, WEEKS, more), "Red").lines
    unpaid = {line.game: (line.rule, line.why) for line in lines if line.game and not line.amount}
    assert unpaid["g1"] == (None, "void by event 18: Never played")
    assert unpaid["g5"][0] == "lp.weekly-limit"
    assert unpaid["g6"] == ("dice.range", "refused: A d8 cannot show 9.")


def test_why_cites_each_step(campaign):
    assert campaign("why", "club.db", "21").out == (
        "Territory 21. Week 1: Red takes 2, 11 and 21 (event 8, claim.land). "
        "Red holds it now, and it scores 1.\n"
    )
    campaign(*AMEND, "--yes")
    assert "(event 8, refused)" in campaign("why", "club.db", "21").out
    assert "result loss (was win): Wrong way round" in campaign("why", "club.db", "G1").out


def test_why_knows_a_game_that_never_stood(campaign):
    campaign("void", "club.db", "g3", "--reason", "Entered twice", "--yes")
    assert "Entered twice" in campaign("why", "club.db", "g3").out


def test_why_asks_which_of_two_namesakes(campaign):
    campaign(
        "record",
        "club.db",
        "GamePlayed",
        *LATE.replace("Red", "Blue").replace("g0", "Gold").split(),
    )
    run = campaign("why", "club.db", "gold")
    assert run.status == 2
    assert "Ask for player:Gold or game:Gold." in run.err
    assert campaign("why", "club.db", "game:gold").out.startswith("Game Gold.")


def test_why_keeps_a_players_history_short_but_keeps_the_disputes():
    prizes = ["- BalanceAdjusted: {player: Red, amount: 1, reason: Prize}"] * 30
    replay = replayed(BOARD, WEEKS, RULING, *prizes)
    short, whole = (projections.why(replay, "Red", whole=each) for each in (False, True))
    assert (short.count("Prize"), whole.count("Prize")) == (10, 30)
    assert "Wrong way round" in short


@pytest.mark.parametrize(
    ("filters", "positions"),
    [
        ("--game g1", [7, 8, 9, 16]),
        ("--player blue", [4, 7, 9, 16]),
        ("--player Gold --event game-played", [11, 13, 14]),
    ],
)
def test_the_log_is_filtered(campaign, filters, positions):
    campaign(*AMEND, "--yes")
    run = campaign("log", "club.db", *filters.split(), "--format", "json")
    assert [each["position"] for each in run.json] == positions


def test_an_appeal_points_to_the_repairs_that_followed_the_ruling(campaign):
    campaign(*AMEND, "--yes")
    campaign("amend", "club.db", "c1", "territories=11", "--reason", "Repair", "--yes")
    campaign("amend", "club.db", "c2", "territories=20", "--reason", "Unrelated", "--yes")
    preview = campaign("void", "club.db", "16", "--reason", "Appeal", "--dry-run").out
    assert "campaign void club.db 17" in preview
    assert "campaign void club.db 18" not in preview
    assert "claims 2, 11 and 21 with g1 (event 8, as first" in campaign("why", "club.db", "21").out


def test_what_stood_only_between_a_ruling_and_its_repair_was_never_believed():
    def changed(reason):
        waiver = "{waive: [claim.allowance]}"
        repair = f"- EventAmended: {{target: c1, set: {waiver}, reason: {reason}}}"
        lines = projections.audit(replayed(BOARD, WEEKS, RULING, repair), "Red").lines
        return [line.position for line in lines if line.believed is not None]

    assert changed("Wrong way round") == [7]
    assert changed("Another ruling") == [7, 10]


def test_record_says_which_week_a_late_game_took(campaign):
    late = "id=g0 date=2019-05-15 player=Gold opponent=Green result=draw"
    assert "week 1]" in campaign("record", "club.db", "GamePlayed", *late.split()).out


def test_an_event_that_was_not_stored_is_not_offered_for_amending(campaign):
    campaign("amend", "club.db", "g1", "roll=4", "--reason", "Misread", "--yes")
    claim = ("record", "club.db", "TerritoryClaimed", "game=g1", "player=Red", "territories=3")
    run = campaign(*claim)
    assert "give it before=10" in run.err
    assert "amend" not in run.err
    assert campaign(*claim, "before=10", "--yes").status == 0


def test_a_move_that_would_not_make_the_event_legal_is_not_offered(campaign):
    run = campaign(
        "record", "club.db", "TerritoryClaimed", "game=g1", "player=Red", "territories=3"
    )
    assert "claim.allowance" in run.err
    assert "before=" not in run.err


def test_undoing_an_amendment_points_to_a_later_one_that_repeats_it(campaign):
    for option in ("options.lp_win=1", "options.lp_loss=2"):
        campaign("amend", "club.db", "1", option, "--reason", "Vote", "--yes")
    preview = campaign("void", "club.db", "16", "--reason", "Miscounted", "--dry-run").out
    assert "campaign void club.db 17" in preview


def test_a_void_game_is_put_down_to_its_void_and_not_to_a_later_amendment():
    void = "- EventVoided: {target: g1, reason: Never played}"
    lines = projections.audit(replayed(BOARD, WEEKS, void, RULING), "Red").lines
    assert lines[0].why == "void by event 16: Never played"


def test_a_request_is_worded_by_the_entry_that_granting_it_would_amend():
    asked = "- DisputeRaised: {player: Blue, target: g1, set: {result: loss}, reason: I won}"
    replay = replayed(BOARD, WEEKS, asked, RULING.replace("result: loss", "roll: 4"))
    told = projections.Wording(replay)(projections.entry(replay, 16).summary)
    assert "to read “Red loses to Blue, and the roll is 4”" in told
