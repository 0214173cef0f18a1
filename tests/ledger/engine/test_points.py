import datetime as dt

import pytest

import ledger
from rules.bolt_action import GamePlayed, TerritoryClaimed
from tests.support import BOARD, journal, replayed, row, table

SEASON = journal(
    BOARD,
    """
    - GamePlayed: {id: g1, date: 2019-05-14, player: Red, opponent: Blue, result: win, roll: 2}
    - WeekClosed: {week: 1}
    - GamePlayed: {id: g2, date: 2019-05-21, player: Red, opponent: Blue, result: win}
    - GamePlayed: {id: late, date: 2019-05-15, player: Red, opponent: Gold, result: draw}
    - EventAmended: {id: ruling, target: g1, set: {result: loss}, reason: Wrong way round}
    """,
)


@pytest.mark.parametrize(
    ("points", "lp"),
    [
        ({}, 600),
        ({"known_at": "g2"}, 500),
        ({"known_at": 10}, 700),
        ({"until": "g1"}, 150),
        ({"until": "week:1"}, 350),
        ({"until": "Week: 2"}, 600),
        ({"until": "2019-05-14"}, 150),
        ({"until": dt.date(2019, 5, 20)}, 350),
        ({"until": "2019-05-01"}, 0),
        ({"until": "ruling"}, 350),
        ({"until": "week:1", "known_at": "9"}, 250),
    ],
    ids=str,
)
def test_a_point_in_time(points, lp):
    assert row(replayed(SEASON, **points), "standings", player="Red")["lp"] == lp


def test_the_log_of_an_earlier_point_has_the_corrections_that_bear_on_it():
    log = table(replayed(SEASON, until="g1"), "log")
    assert [each["position"] for each in log] == [1, 2, 3, 4, 5, 6, 7, 11]


@pytest.mark.parametrize(
    ("points", "told"),
    [
        ({"until": "g3"}, "No earlier event has the id g3"),
        ({"until": "turn:1"}, "week:1 or later"),
        ({"known_at": 12}, "from 1 to 11"),
        ({"known_at": "2019-05-14"}, "is a journal"),
        ({"known_at": "g1", "until": "g2"}, "id g2"),
    ],
    ids=str,
)
def test_a_point_that_is_not_there(points, told):
    with pytest.raises(ledger.UsageError, match=told):
        replayed(SEASON, **points)


def test_known_at_a_time_goes_by_when_events_were_recorded(club):
    with ledger.Ledger.open(club) as book:
        book.append(GamePlayed(id="g1", player="Red", opponent="Blue", result="win"))
        opened, played = (book.history.origin(each).recorded for each in (6, 7))
    assert len(ledger.replay(club, known_at=opened.isoformat()).history) == 6
    assert len(ledger.replay(club, known_at=played.astimezone().date()).history) == 7
    with pytest.raises(ledger.UsageError, match="Nothing was recorded"):
        ledger.replay(club, known_at="2019-05-13")


def test_each_event_has_its_week():
    replay = replayed(SEASON)
    assert [replay.period_of(each) for each in (7, 8, 9, 10)] == [1, 1, 2, 1]
    assert list(replay.periods) == [1, 2]


def test_asking_what_is_legal_changes_nothing():
    replay = replayed(SEASON, until="g1")
    before = table(replay, "map")
    assert replay.judge(TerritoryClaimed(game="g1", player="Blue", territories=("9", "8"))) == []
    (finding,) = replay.judge(TerritoryClaimed(game="g1", player="Red", territories=("2", "3")))
    assert finding.rule == "claim.allowance"
    assert table(replay, "map") == before


def test_a_date_leaves_out_a_later_event_that_is_tied_to_the_first_one_past_it():
    prize = (
        "- BalanceAdjusted: {player: Red, amount: 1, reason: Prize, before: g2, date: 2019-05-21}"
    )
    assert row(replayed(SEASON, prize, until="2019-05-20"), "standings", player="Red")["lp"] == 350


@pytest.mark.parametrize(
    ("changes", "rules"),
    [
        ({}, []),
        ({"id": "g1"}, ["id.duplicate"]),
        ({"before": "g9"}, ["correction.target"]),
        ({"roll": 10}, ["dice.range"]),
        ({"roll": 10, "date": dt.date(2019, 5, 16)}, []),
    ],
    ids=str,
)
def test_asking_what_is_legal_goes_by_the_timeline_as_a_write_does(changes, rules):
    game = GamePlayed(**{"id": "g3", **changes}, player="Red", opponent="Blue", result="draw")
    assert [each.rule for each in replayed(SEASON).judge(game)] == rules
