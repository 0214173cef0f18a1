import pytest

from tests.support import BOARD, Edge, replayed, said

TOWN = """
- CampaignStarted: {name: Town, rules: malifaux, start: 2019-05-13}
- MapDrawn: {grid: square, columns: 4, rows: 1}
- PlayerJoined: {player: Red, base: 1}
- PlayerJoined: {player: Blue, base: 4}
"""
RED, BLUE = "player: Red, opponent: Blue", "player: Blue, opponent: Red"
MONDAY, TUESDAY = "date: 2019-05-13", "date: 2019-05-14"


def game(name, *fields):
    return f"- GamePlayed: {{id: {name}, {', '.join(fields)}}}"


def test_the_edge():
    first = game("g1", RED, "result: win, roll: 3")
    other, same = (game("g2", BLUE, "result: loss", f"roll: {roll}") for roll in (4, 3))
    Edge("game.double", f"{BOARD}\n{first}", other, same).check()


@pytest.mark.parametrize("opening", [BOARD, TOWN], ids=["bolt-action", "malifaux"])
@pytest.mark.parametrize(
    ("first", "second", "warned"),
    [
        ([RED, "result: draw"], [BLUE, "result: draw"], True),
        ([RED, "result: win"], [BLUE, "result: win"], False),
        ([RED, "result: win"], [RED, "result: draw"], False),
        ([RED, "result: win", MONDAY], [RED, "result: win", MONDAY], True),
        ([RED, "result: win", MONDAY], [RED, "result: win", TUESDAY], False),
        ([RED, "result: win", MONDAY], [RED, "result: win"], True),
        ([RED, "result: win"], [RED, "result: win", TUESDAY], True),
    ],
)
def test_what_looks_like_the_same_game(opening, first, second, warned):
    replay = replayed(opening, game("g1", *first), game("g2", *second))
    assert said(replay) == ({"game.double": "warning"} if warned else {})


@pytest.mark.parametrize(
    "between", ["WeekClosed: {week: 1}", "EventVoided: {target: g1, reason: X}"]
)
def test_a_game_of_another_week_or_a_void_one_is_no_double(between):
    games = [game(name, RED, "result: win") for name in ("g1", "g2")]
    assert said(replayed(BOARD, games[0], f"- {between}", games[1])) == {}


def test_one_day_may_span_two_turns():
    turn = "- TurnStarted: {missions: [{loot: 1}]}"
    games = [game(name, RED, "result: win, mission: 1", MONDAY) for name in ("g1", "g2")]
    assert said(replayed(TOWN, turn, games[0], turn, games[1])) == {"game.double": "warning"}
