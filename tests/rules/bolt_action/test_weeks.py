"""Longer weeks and holidays, and the order in which they put the timeline."""

import pytest

import ledger
from rules.bolt_action import WeekClosed, WeekExtended
from tests.support import BOARD

GAME = "- GamePlayed: {{id: {}, date: {}, player: Red, opponent: Blue, result: win, roll: 4}}\n"
HOLIDAY, CLOSE = "- WeekExtended: {id: away, week: 1, days: 7}\n", "- WeekClosed: {week: 1}\n"


def week_of_game(tmp_path, *parts):
    (tmp_path / "season.yaml").write_text("".join([BOARD, *parts]))
    return ledger.replay(tmp_path / "season.yaml").campaign.game("g1").week.number


@pytest.mark.parametrize(
    ("entries", "week"),
    [
        ([HOLIDAY, CLOSE], 1),
        ([CLOSE, HOLIDAY], 2),
        ([HOLIDAY, CLOSE, "- EventVoided: {target: away, reason: No holiday}\n"], 2),
        ([CLOSE, "- EventAmended: {target: 1, set: {options.week_days: 14}, reason: Vote}\n"], 1),
    ],
)
def test_a_late_game_goes_into_the_week_that_held_its_date(tmp_path, entries, week):
    assert week_of_game(tmp_path, *entries, GAME.format("g1", "2019-05-26")) == week


def test_an_open_ledger_orders_a_holiday_as_a_fresh_replay_does(club):
    game = {"player": "Red", "opponent": "Blue", "result": "win", "roll": 4, "date": "2019-06-01"}
    with ledger.Ledger.open(club) as book:
        book.append(WeekClosed(week=2), keep_refused=True)
        for event in (WeekExtended(week=1, days=7), ledger.Draft("GamePlayed", game)):
            book.submit(event, answers={"refused": "keep", "settle": "leave"})
            assert list(book.replay().positions) == list(ledger.replay(club).positions)
        order = list(book.replay().positions)
    assert order.index(9) < order.index(7)


@pytest.mark.parametrize("days", [0, 10, 371])
def test_only_whole_weeks_are_added(campaign, club, days):
    run = campaign("record", club, "WeekExtended", "week=1", f"days={days}")
    assert (run.status, "days" in run.err, "7" in run.err or "364" in run.err) == (2, True, True)
