"""Seeded random Bolt Action campaigns with legal and illegal events, and ways to hold one."""

import datetime as dt
import tempfile
from contextlib import contextmanager

from hypothesis import strategies as st
from msgspec.structs import replace

import ledger
import projections
from ledger import EventAmended, EventVoided, Ledger
from rules.bolt_action import (
    GamePlayed,
    LogisticsSpent,
    MapDrawn,
    PlayerJoined,
    TerritoryClaimed,
    WeekClosed,
)

START = dt.date(2019, 5, 13)
CAPITALS = {"Red": "1", "Blue": "4", "no": "13", "1:30": "16"}
STATE = ("standings", "map", "games", "claims", "balances")
AWKWARD = ["null", "~", "010", "yes", "a: b", "#1", "two\nlines", "é \u2028 😀", "'\"", "\x1b[1m"]
randoms = st.randoms(use_true_random=True)


def random_campaign(dice):
    events = [
        ledger.CampaignStarted(name="T", rules="bolt-action", start=START),
        MapDrawn(grid="hex", columns=4, rows=4, features={"port": ("2", "7"), "city": ("10",)}),
        *(PlayerJoined(player=name, capital=capital) for name, capital in CAPITALS.items()),
    ]
    week = 1
    for number in range(dice.randint(2, 12)):
        pair = dice.sample(sorted(CAPITALS), 2)
        day = START + dt.timedelta(dice.randrange(7 * week))
        events.append(
            GamePlayed(
                id=f"g{number}",
                date=dice.choice([day, None]),
                player=pair[0],
                opponent=pair[1],
                result=dice.choice(["win", "draw", "loss"]),
                roll=dice.randint(1, 7),
                rematch=True,
                note=dice.choice([None, *AWKWARD]),
            )
        )
        for player in pair * 2:
            near = int(CAPITALS[player]) + dice.choice([-8, -5, -4, -2, -1, 1, 2, 4, 5, 8])
            events.append(TerritoryClaimed(game=f"g{number}", player=player, territories=(near,)))
        events.append(LogisticsSpent(player=pair[0], amount=dice.randrange(400)))
        if dice.random() < 0.3:
            events.append(WeekClosed(week=week))
            week += 1
    return events


def random_amendment(dice, events):
    """A correction to some game, and the journal as it should have been written."""
    index = dice.choice([n for n, each in enumerate(events) if isinstance(each, GamePlayed)])
    changes = dice.choice(
        [
            {"result": dice.choice(["win", "draw", "loss"])},
            {"roll": dice.choice([None, 1, 6])},
            {"date": START + dt.timedelta(dice.randrange(14))},
        ]
    )
    right = [*events[:index], replace(events[index], **changes), *events[index + 1 :]]
    return EventAmended(target=index + 1, set=changes, reason="Ruling"), right


def random_correction(dice, events):
    if dice.random() < 0.5:
        return random_amendment(dice, events)[0]
    return EventVoided(target=dice.randint(7, len(events)), reason="Ruling")


@contextmanager
def stored(events):
    with tempfile.TemporaryDirectory() as tmp, Ledger.open(f"{tmp}/test.db", create=True) as book:
        book.append(*events, keep_refused=True)
        yield book


def replay_of(events):
    return Ledger.open("never-written.db", create=True).propose(*events).after


def tables(replay, names=None):
    return {name: projections.rows(replay, name) for name in names or projections.tables(replay)}
