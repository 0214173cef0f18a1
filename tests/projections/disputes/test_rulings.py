"""From complaint to ruling, through the command, on one disputed history."""

import os
import pty
import shlex
import subprocess
from pathlib import Path

import pytest

import ledger
import projections
from tests.support import BOARD, COMMAND, replayed, row, said, suggested, table

DISPUTE = Path(__file__).with_name("dispute.yaml")
AMEND = ("amend", "club.db", "g1", "result=loss", "--reason", "The photo")
RAISE = ("record", "club.db", "DisputeRaised", "id=d1", "player=Blue", "reason=I won", "target=g1")


@pytest.fixture(autouse=True)
def disputed(campaign):
    assert campaign("import", "club.db", DISPUTE).status == 0


def now():
    return ledger.replay("club.db")


def figures():
    return {each["player"]: (each["score"], each["lp"]) for each in table(now(), "standings")}


def fate(ref):
    replay = now()
    position = replay.history.position(ref)
    event, recorded = replay.event(position), replay.history.events[position - 1]
    if replay.status(position) == "void" or event == recorded:
        return "void" if replay.status(position) == "void" else "not touched"
    return "waived" if event.waive else getattr(event, "territories", None) or "no reroll"


@pytest.mark.parametrize(
    ("policy", "fates", "red"),
    [
        ("trim", [("2", "3", "4"), "void", "no reroll", ("12",), ("31",), "not touched"], (5, 175)),
        (
            "stand",
            [("2", "3", "4"), "waived", "waived", "waived", "not touched", "waived"],
            (9, -75),
        ),
    ],
)
def test_one_command_settles_the_dispute(campaign, policy, fates, red):
    run = campaign(*AMEND, "--settle", policy, "--yes")
    assert [fate(ref) for ref in ("c1", "s1", "g3", "c5", "c6", "s2")] == fates
    assert figures() == {"Red": red, "Blue": (6, 450), "Green": (6, 400), "Gold": (5, 350)}
    assert now().refused == set()
    assert run.out.index("Net result") < run.out.index("Event 7 (g1)") < run.out.index("Owed")
    assert "Blue is owed 3 more territories from g1." in run.out
    assert len(run.out.splitlines()) <= 24


def test_what_is_owed_is_granted_by_its_command_as_a_later_step_of_the_ruling(campaign):
    printed = campaign(*AMEND, "--settle", "trim", "--yes").out.splitlines()
    (command,) = (line for line in printed if line.strip().startswith("campaign"))
    assert campaign(*shlex.split(command)[1:]).status == 0
    assert figures()["Blue"] == (9, 450)
    first, later = projections.rulings(now())
    assert (first.position, later.position, later.first) == (23, 23, 31)
    assert {change.player for change in later.net if change.figure == "land"} == {"Blue"}
    assert campaign("void", "club.db", "23", "--reason", "Appeal", "--yes").status == 0
    assert figures()["Blue"] == (6, 350)


def test_the_rows_of_a_ruling_are_its_net_effect(campaign):
    campaign(*AMEND, "--settle", "trim", "--yes")
    rows = campaign("rulings", "club.db", "--player", "green", "--format", "json").json
    assert rows[-1] == {
        "ruling": 23, "reason": "The photo", "player": "Green",
        "figure": "land", "before": ["32"], "after": ["34"],
    }  # fmt: skip
    assert "LP 25 -> 175" in campaign("rulings", "club.db", "25").out
    assert "LP 25 -> 175" in campaign("audit", "club.db", "Red").out
    assert "LP 25 -> 175" in projections.bulletin(now())
    assert campaign("rulings", "club.db", "g2").status == 2


def test_one_event_can_have_a_remedy_of_its_own(campaign):
    campaign(*AMEND, "--settle", "trim", "--settle", "s1=stand", "--settle", "c5=void", "--yes")
    assert [fate(ref) for ref in ("s1", "g3", "c5")] == ["waived", "no reroll", "void"]


@pytest.mark.parametrize("how", [["void"], ["keep"], ["trim", "stand"], ["nothing=trim"]])
def test_a_policy_that_is_none_is_bad_usage(campaign, how):
    assert campaign(*AMEND, *(f"--settle={each}" for each in how), "--yes").status == 2


def test_without_the_new_options_one_correction_is_stored_and_nothing_else(campaign):
    assert campaign(*AMEND, "--yes").status == 0
    amendment = ledger.EventAmended(target="g1", set={"result": "loss"}, reason="The photo")
    assert now().history.events[22:] == [amendment]


def test_a_long_preview_fits_a_screen_and_all_gives_the_rest(campaign):
    short, whole = (campaign(*AMEND, "--dry-run", *more).out for more in ([], ["--all"]))
    assert len(short.splitlines()) <= 24 < len(whole.splitlines())
    assert "--settle trim" in short
    assert "campaign amend club.db 8 territories=2,3,4" in whole


def test_a_cause_is_what_the_rule_read():
    with ledger.Ledger.open("club.db") as book:
        swap = ledger.EventAmended(target="g1", set={"result": "loss"}, reason="The photo")
        knock_ons = projections.preview(book.propose(swap)).knock_ons
        ids = {each.id: book.replay().event(each.causes[0].position).id for each in knock_ons}
    assert ids == {"c1": "g1", "s1": "g1", "g3": "c1", "c5": "g3", "c6": "g3", "s2": "g3"}


def test_a_purchase_that_is_refused_is_not_why_a_later_one_is():
    spends = [f"- LogisticsSpent: {{id: s{n}, player: Red, amount: {n}}}" for n in (20, 210)]
    game = "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win}"
    before = replayed(BOARD, game, *spends)
    after = replayed(BOARD, game, *spends, "- EventVoided: {target: g1, reason: Not played}")
    assert [each.causes[0].position for each in projections.compare(before, after).knock_ons] == [
        7,
        7,
    ]


def test_a_plan_stores_nothing_until_it_is_imported(campaign):
    assert campaign(*AMEND, "--settle", "trim", "--plan", "plan.yaml").status == 0
    assert len(now().history) == 22
    assert campaign(*AMEND, "--settle", "trim", "--plan", "plan.yaml").status == 2
    assert campaign("import", "club.db", "plan.yaml", "--yes").status == 0
    assert figures()["Red"] == (5, 175)
    assert "0 new events" in campaign("import", "club.db", "plan.yaml").out
    assert len(projections.rulings(now())) == 1


def test_a_file_is_settled_in_a_diff_and_in_an_import(campaign, write):
    file = write("fix.yaml", "- EventAmended: {target: g1, set: {result: loss}, reason: Photo}")
    assert "LP 25 -> -75" in campaign("diff", "club.db", "--with", file, "--settle", "stand").out
    assert "--settle" in campaign("import", "club.db", file, "--yes").err
    assert campaign("import", "club.db", file, "--settle", "stand", "--yes").status == 0
    assert figures()["Red"] == (9, -75)
    assert "0 new events" in campaign("import", "club.db", file, "--settle", "stand").out


def test_a_late_entry_is_settled_too(campaign):
    late = ("record", "club.db", "LogisticsSpent", "player=Red", "amount=100", "before=s1")
    assert campaign(*late, "--settle", "trim", "--reason", "Forgotten", "--yes").status == 0
    assert (fate("s1"), projections.rulings(now())[0].reason) == ("void", "Forgotten")


def test_granting_a_dispute_needs_no_retyping_and_closes_it(campaign):
    spend = "events=[{event: LogisticsSpent, player: Blue, amount: 50}]"
    assert campaign(*RAISE, "set={result: loss}", spend).status == 0
    grant = ("grant", "club.db", "d1", "--reason", "The photo", "--yes")
    assert (campaign(*grant).status, len(now().history)) == (1, 23)
    assert campaign(*grant, "--settle", "trim").status == 0
    assert figures()["Blue"] == (6, 400)
    assert row(now(), "disputes") == {
        "position": 23, "player": "Blue", "target": 7, "reason": "I won",
        "status": "upheld", "ruling": 24,
    }  # fmt: skip
    assert "has closed that dispute" in campaign(*grant).err


def test_a_dispute_is_turned_down_or_closed_by_another_correction(campaign):
    campaign(*RAISE)
    assert "asks for nothing" in campaign("grant", "club.db", "d1", "--reason", "Yes").err
    assert (
        campaign("record", "club.db", "RulingMade", "id=r", "dispute=d1", "reason=No").status == 0
    )
    assert row(now(), "disputes")["status"] == "dismissed"
    assert "It turns down event 23" in campaign("rulings", "club.db").out
    campaign("void", "club.db", "r", "--reason", "A photo has turned up", "--yes")
    assert table(now(), "due", event="RulingMade")[0]["game"] == "g1"
    campaign(*AMEND, "--dispute", "d1", "--settle", "stand", "--yes")
    assert row(now(), "disputes")["status"] == "upheld"


def test_a_request_that_is_malformed_is_not_stored(campaign):
    run = campaign(*RAISE, "events=[{event: LogisticsSpent, player: Blue, amount: many}]")
    assert (run.status, "events, item 1, amount" in run.err) == (2, True)


def test_no_policy_strikes_out_a_game_unless_it_is_named(campaign):
    void = ("void", "club.db", "6", "--reason", "Gold never joined", "--yes", "--settle", "trim")
    run = campaign(*void)
    assert (run.status, "11=void" in run.err, len(now().history)) == (1, True, 22)
    assert campaign(*void, "--settle", "g2=void", "--settle", "g4=void").status == 0
    assert now().refused == set()


@pytest.mark.parametrize(
    ("answer", "red"), [("t", (5, 175)), ("x\nstand", (9, -75)), ("n", (14, 25))]
)
def test_at_a_terminal_both_policies_are_shown_and_one_is_chosen(answer, red):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    run = subprocess.run(
        [*COMMAND, *AMEND], stdin=terminal, capture_output=True, text=True, timeout=60
    )
    os.close(keyboard)
    os.close(terminal)
    (line,) = (line for line in run.stdout.splitlines() if line.startswith("Red "))
    assert line.index("LP 25 -> 175") < line.index("LP 25 -> -75")
    assert figures()["Red"] == red


def test_a_statement_names_the_correction_that_changed_the_line(campaign):
    campaign("amend", "club.db", "g2", "venue=Hall", "--reason", "A slip", "--yes")
    campaign(*AMEND, "--yes")
    assert projections.audit(now(), "Blue").lines[0].believed_until == 24


def test_an_entry_that_is_turned_down_is_kept_and_quiet(campaign):
    spend = ("record", "club.db", "LogisticsSpent", "player=Red", "amount=999")
    assert campaign(*spend, "--turn-down").status == 0
    assert row(now(), "log", position=23)["status"] == "void"
    assert (campaign("show", "club.db").err, campaign("check", "club.db").status) == ("", 0)


def test_a_forgotten_game_of_a_player_who_has_left_is_offered_its_move():
    late = "- GamePlayed: {id: g1, player: Red, opponent: Gold, result: win}"
    assert "amend L 8 before=7" in suggested(replayed(BOARD, "- PlayerLeft: {player: Gold}", late))


RULED = """
- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, hired_by: Green}
- RulingMade: {id: r1, reason: Agreed}
- LogisticsSpent: {id: s1, ruling: r1, player: Red, amount: 5}
"""


@pytest.mark.parametrize(
    "entries",
    [
        ["- EventAmended: {target: s1, set: {ruling: null}, reason: No}"],
        ["- RulingMade: {ruling: r1, reason: No}"],
        ["- EventVoided: {ruling: r1, target: r1, reason: No}"],
        ["- DisputeRaised: {player: Red, target: g9, reason: No}"],
        [
            "- EventVoided: {id: v1, target: r1, reason: No}",
            "- EventVoided: {target: v1, reason: Yes}",
            "- LogisticsSpent: {ruling: r1, player: Red, amount: 5}",
        ],
    ],
)
def test_a_ref_of_the_wrong_kind_is_refused(entries):
    replay = replayed(BOARD, RULED, *entries)
    assert said(replay) == {"correction.target": "refused"}
    assert row(replay, "standings", player="Red")["lp"] == 245


def test_voiding_a_ruling_undoes_the_voids_among_its_parts():
    parts = (
        "- EventVoided: {ruling: r1, target: g1, reason: No}",
        "- EventVoided: {target: r1, reason: No}",
    )
    assert row(replayed(BOARD, RULED, *parts), "standings", player="Red")["lp"] == 250


def test_a_confirmation_lapses_with_its_game_but_cannot_be_made_for_a_void_one():
    confirm, void = (
        "- GameConfirmed: {game: g1, player: Green}",
        "- EventVoided: {target: g1, reason: No}",
    )
    game = RULED.split("\n")[1]
    assert replayed(BOARD, game, confirm, void).findings == []
    assert said(replayed(BOARD, game, void, confirm)) == {"game.unknown": "refused"}


def test_all_but_the_one_who_reported_a_game_are_asked_to_confirm_it():
    sides = "player: Red, opponent: Blue, hired_by: Green"
    game = f"- GamePlayed: {{id: g1, by: blue, result: win, {sides}}}"

    def asked(*more):
        return [
            each["player"]
            for each in table(replayed(BOARD, game, *more), "due", event="GameConfirmed")
        ]

    assert asked() == ["Red", "Green"]
    assert asked("- DisputeRaised: {player: Red, target: g1, reason: No}") == ["Green"]
    assert asked("- WeekClosed: {week: 1}") == []


def test_the_date_of_a_complaint_moves_nothing():
    complaint = "- DisputeRaised: {date: 2019-07-01, player: Red, reason: Slow play}"
    game = "- GamePlayed: {id: g1, date: 2019-05-14, player: Red, opponent: Blue, result: win}"
    assert replayed(BOARD, complaint, game).positions == list(range(1, 9))


def test_a_slip_in_a_correction_does_not_cost_the_event(campaign):
    slip = ("amend", "club.db", "c1", "player=Rde", "--reason", "A slip", "--settle", "trim", "-y")
    run = campaign(*slip)
    assert (run.status, "Did you mean Red?" in run.err, len(now().history)) == (1, True, 22)
    assert (campaign(*slip, "--settle", "c1=void").status, fate("c1")) == (0, "void")


def test_no_remedy_strikes_out_what_its_ruling_amends(campaign):
    amend = "amend", "club.db", "s1", "amount=1500", "--reason", "X", "-y", "--settle"
    run = campaign(*amend, "trim")
    assert "balance.funds: Red has 250 LP and would pay 1,500" in run.err
    assert (run.status, "or let play stand" in run.err, len(now().history)) == (1, True, 22)
    assert (campaign(*amend, "stand").status, now().history.event_named("s1").amount) == (0, 1500)


def test_a_dispute_must_ask_for_what_could_be_granted(campaign):
    run = campaign(*RAISE, "set={result: los}")
    assert (run.status, "Did you mean loss?" in run.err) == (2, True)


def test_a_grant_that_makes_events_fall_shows_them_and_is_then_found_by_its_dispute(campaign):
    campaign(*RAISE, "set={result: loss}")
    grant = ("grant", "club.db", "d1", "--reason", "The photo", "--yes")
    run = campaign(*grant)
    assert (run.status, "(c5)" in run.out, "--settle trim" in run.err) == (1, True, True)
    campaign(*grant, "--settle", "trim")
    assert 'reads "Red loses to Blue' in " ".join(campaign("rulings", "club.db", "d1").out.split())


def test_land_that_is_owed_for_a_late_game_is_taken_from_the_map_as_it_is_now(campaign):
    late = "id=g0 date=2019-05-14 player=Blue opponent=Gold result=win roll=2"
    run = campaign("record", "club.db", "GamePlayed", *late.split(), "--settle", "trim", "--yes")
    command = next(line for line in run.out.splitlines() if "player=Blue terr" in line)
    assert "claim.adjacent" not in command
    assert campaign(*shlex.split(command)[1:]).status == 0
    assert figures()["Blue"][0] == 6 + 2


def test_undoing_a_ruling_owes_nobody_what_they_had_before_it():
    town = """
    - CampaignStarted: {name: Town, rules: malifaux, start: 2019-05-13}
    - MapDrawn: {grid: square, columns: 4, rows: 1}
    - PlayerJoined: {player: Red, base: 1}
    - PlayerJoined: {player: Blue, base: 4}
    - TurnStarted: {missions: [{loot: 8}]}
    - GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, mission: 1}
    - TurnStarted: {missions: [{loot: 1}]}
    - GamePlayed: {id: g2, player: Red, opponent: Blue, result: draw, mission: 1}
    """
    swap = "- EventAmended: {target: g1, set: {result: loss}, reason: Photo}"
    undone = replayed(town, swap, "- EventVoided: {target: 9, reason: Appeal}")
    owed = [projections.settlement(undone.known_at(n), undone.known_at(n + 1)).owed for n in (8, 9)]
    assert any("Blue is owed Fated" in debt.suggestion.sentence for debt in owed[0])
    assert owed[1] == ()
