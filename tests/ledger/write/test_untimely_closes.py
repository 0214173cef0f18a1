"""What players enter when their organiser closes a week late, or early."""

import datetime as dt

import pytest
import time_machine

import ledger
from tests.ledger.write.links import TODAY, Table, draft, game

ISLE = """
- CampaignStarted: {name: Isle, rules: custom, start: 2019-05-13}
- OptionChanged:
    option: rewards
    value: [{when: close, account: points, amount: 5, feature: city}]
- MapDrawn: {grid: square, columns: 6, rows: 1, features: {city: [2]}}
- PlayerJoined: {player: Red, home: 1}
- PlayerJoined: {player: Blue, home: 6}
"""
SUNDAY = TODAY + dt.timedelta(6 - TODAY.weekday())


def days_past_sunday(days):
    return time_machine.travel(
        dt.datetime.combine(SUNDAY + dt.timedelta(days), dt.time(12), dt.UTC)
    )


@pytest.fixture
def isle(tmp_path):
    club = Table(tmp_path / "isle.db", ISLE)
    yield club
    club.book.close()


def test_a_claim_that_was_accepted_outlasts_the_late_close_of_its_week(isle):
    isle.store("Red", game(id="g1"))
    with days_past_sunday(3):
        isle.store("Blue", game("Blue", "Red", id="g2", rematch="yes"))
        isle.store("Red", draft("TerritoryClaimed", game="g1", player="Red", territories="2"))
        isle.store("Umpire", draft("WeekClosed", week="1"))
    assert not isle.book.replay().refused
    assert isle.rows("standings", "territories", "score", player="Red") == [(2, 7)]


def test_land_that_is_owed_in_a_week_that_was_closed_early_can_be_claimed_at_once(isle):
    with days_past_sunday(0):
        isle.store("Umpire", draft("WeekClosed", week="1"))
        isle.store("Red", game(id="g1"), refused="ask")
        isle.store("Umpire", ledger.Grant(len(isle.book), "In time"))
        isle.store("Red", draft("TerritoryClaimed", game="g1", player="Red", territories="2"))
    assert isle.rows("standings", "territories", player="Red") == [(2,)]


def test_a_game_of_the_next_week_is_claimed_from_until_that_week_ends(isle):
    with days_past_sunday(3):
        isle.store("Red", game(id="g1"))
    assert isle.rows("due", "until", event="TerritoryClaimed") == [(str(SUNDAY + dt.timedelta(7)),)]


def test_a_game_that_no_ruling_could_allow_is_not_asked_for(isle):
    asked = {
        "event": "GamePlayed",
        "id": "g1",
        "player": "Red",
        "opponent": "Blue",
        "result": "win",
    }
    request = ledger.DisputeRaised(
        player="Red", reason="Late", events=(asked | {"allies": ["Blue"]},)
    )
    assert "Blue cannot have two roles" in str(isle.submit("Red", request).error)
