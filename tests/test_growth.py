"""Ten times the campaign is about ten times the work. Lines of Python are counted, never time."""

import sys

import pytest

from ledger import EventVoided, GameConfirmed, History, Replay, RulingMade, rule_set
from ledger.engine.history import Origin
from ledger.rulebook import Result
from rules.bolt_action.events import GamePlayed, PlayerJoined
from rules.territory.events import MapDrawn, TerritoryAssigned
from tests.support import BOARD, replayed

OPENING = replayed(BOARD).history.events


def work_of(events):
    lines = 0

    def count(*_):
        nonlocal lines
        lines += 1
        return count

    history = History("test", rule_set("bolt-action"), events, lambda _: Origin())
    before = sys.gettrace()
    sys.settrace(count)
    try:
        refused = Replay(history).refused
    finally:
        sys.settrace(before)
    assert not refused
    return lines


def given(player, *cells):
    return TerritoryAssigned(player=player, territories=tuple(map(str, cells)), reason="Because")


def holding(rows):
    """Red has all of a map ten wide but the last two rows, and is cut off in the last corner."""
    yield OPENING[0]
    yield MapDrawn(grid="square", columns=10, rows=rows + 2)
    yield PlayerJoined(player="Red", capital="1")
    yield given("Red", *range(2, 10 * rows + 1), 10 * rows + 20)


def trading_beside_a_pocket(size):
    yield from holding(size)
    for row in range(1, size):
        yield from (given(None, 10 * row + 5), given("Red", 10 * row + 5))


def trading_without_a_capital(size):
    yield from holding(size)
    yield given(None, 1)
    yield from list(trading_beside_a_pocket(size))[4:]


def losing_at_both_ends(size):
    yield from holding(size)
    for _ in range(size):
        yield from (given(None, 15, 10 * size - 15), given("Red", 15, 10 * size - 15))


def cutting_off_a_corner_and_reconnecting_it(size):
    yield from holding(size)
    for _ in range(size):
        yield from (given(None, 9, 19, 20), given("Red", 9, 19, 20))


def voids_of_voids(size):
    yield from OPENING
    yield from (EventVoided(target=6 + at, reason="No") for at in range(3 * size))


def voids_by_id_among_confirmations(size):
    yield from OPENING
    for name in ("kept", "v0"):
        yield GamePlayed(id=name, player="Red", opponent="Blue", result=Result.DRAW)
    for at in range(3 * size):
        yield EventVoided(id=f"v{at + 1}", target=f"v{at}", reason="No")
        yield GameConfirmed(game="kept", player="Blue")


def rulings_that_void_rulings(size):
    yield from OPENING
    yield RulingMade(id="r0", reason="No")
    for at in range(3 * size):
        yield RulingMade(id=f"r{at + 1}", reason="No")
        yield EventVoided(target=f"r{at}", ruling=f"r{at + 1}", reason="No")


@pytest.mark.parametrize(
    "campaign_of",
    [
        trading_beside_a_pocket,
        trading_without_a_capital,
        losing_at_both_ends,
        cutting_off_a_corner_and_reconnecting_it,
        voids_of_voids,
        voids_by_id_among_confirmations,
        rulings_that_void_rulings,
    ],
)
def test_the_work_for_an_event_does_not_grow_with_the_campaign(campaign_of):
    _, small, large = (work_of(list(campaign_of(size))) for size in (4, 10, 100))
    assert large < 12 * small
