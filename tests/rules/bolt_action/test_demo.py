"""The bundled campaign has the story that its tour tells."""

import contextlib
import io

import pytest

import cli
import ledger
import projections
from ledger import demo_steps, lay_out_demo
from rules.bolt_action import RULES, CompanyFormed
from tests.support import row, table


@pytest.fixture(scope="module")
def toured(tmp_path_factory):
    """The folder after the tour, without its report, and what each step printed."""
    folder, printed = lay_out_demo(RULES, tmp_path_factory.mktemp("demo")), {}
    with contextlib.chdir(folder):
        for step in demo_steps(RULES):
            if isinstance(step, list) and step[0] != "report":
                with contextlib.redirect_stdout(io.StringIO()) as out:
                    assert cli.run(step) == 0, step
                printed[" ".join(step[:3])] = out.getvalue()
    return folder, printed


@pytest.fixture(scope="module")
def club(toured):
    return ledger.replay(toured[0] / "club.db")


def test_it_ends_with_a_winner_two_waivers_and_nothing_refused(club):
    assert [(each.rule, each.severity) for each in club.findings] == [
        ("balance.funds", "waived"),
        ("game.late", "waived"),
    ]
    assert [each["winner"] for each in table(club, "standings")] == [True] + [False] * 5
    assert {each["week"] for each in table(club, "games")} == set(range(1, 9))


def test_sokol_loses_a_capital_and_then_fields_a_tenth_less(club):
    assert row(club, "map", capital_of="Sokol")["owner"] == "Thistle"
    own, other = (row(club, "games", game="g20", player=name) for name in ("Sokol", "Volga"))
    assert own["points_limit"] == other["points_limit"] * 9 // 10


def test_wolfpack_s_pocket_lapses_at_the_close_of_week_4(club):
    pocket = table(club.until("week:3"), "map", cut_off_until=4)
    assert [(each["territory"], each["owner"]) for each in pocket] == [
        (name, "Wolfpack") for name in ("53", "54", "65")
    ]
    assert row(club.until("week:4"), "map", territory="54")["owner"] is None


def test_baker_fights_once_as_a_mercenary(club):
    hired = row(club, "games", player="Baker", claimant="Sokol")
    assert (hired["lp"], hired["claimed"]) == (150, 2)


@pytest.mark.parametrize("player", ["Baker", "Thistle"])
def test_a_full_company_is_fielded_in_every_week(club, player):
    (formed,) = (
        at
        for at, event in enumerate(club.history.events, 1)
        if isinstance(event, CompanyFormed) and event.player == player
    )
    assert sum(each["price"] for each in table(club.until(formed), "roster", player=player)) == 2000
    games = table(club, "games", player=player)
    assert {each["week"] for each in games if each["points_fielded"]} == set(range(1, 9))
    assert table(club, "fallen", player=player)


def test_the_dispute_refuses_three_entries_and_the_ruling_settles_maple_s_complaint(toured, club):
    preview = toured[1]["grant club.db photo"]
    assert "(g6-volga) has territories 47, 48" in preview
    assert "(t34) has balance.funds waived" in preview
    assert "LP 665 -> 565" in preview
    assert row(club, "disputes")["status"] == "upheld"
    assert "(was 250 before event" in toured[1]["audit club.db Volga"]
    assert "balance.stated" in {each.rule for each in club.known_at("close-5").findings}
    assert row(club.until("week:2"), "map", territory="71")["owner"] == "Maple"


def test_the_pasted_thread_becomes_three_games(club):
    last_week = table(club, "games", week=8)
    assert len([each for each in last_week if each["points_fielded"] is None]) == 3 * 2


def test_what_is_due_finds_the_one_survivor_who_was_left_out(toured, club):
    assert "experience from g25 for Sharpshooter." in toured[1]["due club.db"]
    for week in range(1, 9):
        assert "for surviving" not in projections.bulletin(club.until(f"week:{week}"))


def test_wolfpack_ends_under_a_new_name(club):
    assert row(club, "games", week=8, player="Wolf Brigade")["result"] == "draw"


def test_the_starter_passes_its_check():
    assert ledger.replay(RULES.starter).findings == []
