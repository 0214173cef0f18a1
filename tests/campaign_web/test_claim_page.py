"""Claiming by tapping, when the map changes under the player's thumb."""

import datetime as dt

import pytest

import ledger
from rules import bolt_action, custom
from tests.support import table

#  1 .. 5   Red begins at 1, and Blue at 15.
# 11 .. 15
GAMES = {
    "bolt-action": (bolt_action, "capital", {"roll": 4}, {}),
    "custom": (custom, "home", {}, {"claim_win": 4}),
}


@pytest.fixture(params=GAMES)
def club(request, serving, tmp_path):
    game, seat, roll, options = GAMES[request.param]
    monday = dt.date.today() - dt.timedelta(days=dt.date.today().weekday() + 7)
    options = options | {"week_days": 28}
    club = serving(tmp_path / "club.db")
    club.book.append(
        ledger.CampaignStarted(name="Test", rules=request.param, start=monday, options=options),
        bolt_action.MapDrawn(grid="square", columns=5, rows=3),
        game.PlayerJoined(player="Red", **{seat: "1"}),
        game.PlayerJoined(player="Blue", **{seat: "15"}),
        game.PlayerJoined(player="Green", **{seat: "5"}),
        game.GamePlayed(id="g1", player="Red", opponent="Blue", result="win", **roll),
    )
    return club


def tapped(club, *names):
    page = club.visitor("Red").open("/record/TerritoryClaimed?game=g1")
    for name in names:
        page = page.tap(f"Take {name} on")
    return page


def lose(club, name):
    taken = bolt_action.TerritoryAssigned(player="Green", territories=(name,), reason="First")
    club.book.append(taken)


def held(club):
    return [each["territory"] for each in table(club.book.replay(), "map", owner="Red")]


def test_a_tap_after_a_lost_race_keeps_the_rest_and_shows_what_is_open(club):
    page = tapped(club, "2", "6")
    lose(club, "2")
    page = page.tap("Take 11 on")
    assert "2 is no longer open to you, and the rest is kept" in page.text
    assert "Tap what you take: 2 left" in page.text.replace(" :", ":")
    page.tap("Take 7 on").send("Claim")
    assert held(club) == ["1", "6", "7", "11"]


def test_a_claim_that_loses_the_race_keeps_what_joins_up_by_another_way(club):
    page = tapped(club, "2", "7", "6")
    lose(club, "2")
    page = page.send("Claim")
    assert held(club) == ["1"]
    page.send("Claim 7 and 6")
    assert held(club) == ["1", "6", "7"]


def test_giving_one_back_drops_only_what_was_reached_through_it(club):
    page = tapped(club, "2", "6", "3", "11").tap("Give back 2")
    assert "3 is no longer open to you" in page.text
    page.send("Claim 6 and 11")
    assert held(club) == ["1", "6", "11"]


def test_a_tap_on_land_that_is_not_open_says_why_and_keeps_the_rest(club):
    lose(club, "6")
    page = tapped(club, "2").tap("Why not 6?")
    assert "Green holds 6, and you did not beat Green" in page.text
    page.send("Claim 2")
    assert held(club) == ["1", "2"]
