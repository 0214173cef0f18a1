"""Malifaux allows one game a turn, so its rules refuse the second report of that game."""

import pytest

import ledger
from tests.ledger.write.links import Table, game
from tests.rules.malifaux.town import TOWN, turn


@pytest.fixture
def club(tmp_path):
    table = Table(tmp_path / "club.db", TOWN + turn())
    yield table
    table.book.close()


@pytest.mark.parametrize("mission", [1, None])
def test_the_same_result_is_a_confirmation(club, mission):
    club.store("Red", game(mission=1))
    second = game("Blue", "Red", "loss", mission=mission)
    assert club.asked("Blue", second) == "duplicate"
    club.store("Blue", second, duplicate="same")
    assert (type(club.last), club.games, club.to_confirm) == (ledger.GameConfirmed, 1, [])


def test_another_result_is_a_dispute(club):
    club.store("Red", game(mission=1))
    club.store("Blue", game("Blue", "Red", "win", mission=1), duplicate="same")
    assert (type(club.last), club.last.set) == (ledger.DisputeRaised, {"result": "loss"})


def test_their_own_second_report_takes_the_place_of_the_first_with_nothing_waived(club):
    club.store("Red", game(mission=1))
    club.store("Red", game(result="draw", mission=1), duplicate="same")
    assert club.rows("games", "result", player="Red") == [("draw",)]
    assert not any(event.waive for event in club.book.history.events)


def test_another_game_stays_refused(club):
    club.store("Red", game(mission=1))
    for second in (game("Blue", "Red", mission=2), game("Blue", "Green", mission=2)):
        refused = club.submit("Blue", second, duplicate="another")
        assert (refused.findings[0].rule, refused.answers) == ("mission.played", ("ask",))


def test_granting_the_second_of_two_requests_asks_whether_it_is_that_game(club):
    for report in (game(mission=1), game("Blue", "Red", "loss", mission=1)):
        club.store(report.fields["player"], report, refused="ask")
    first, second = (ledger.Grant(len(club.book) - back, "Yes") for back in (1, 0))
    club.store("Umpire", first)
    assert club.asked("Umpire", second) == "duplicate"
    club.store("Umpire", second, duplicate="same")
    assert (club.games, club.rows("disputes", "status")) == (1, [("upheld",)] * 2)
