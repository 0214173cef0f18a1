"""The fast ordering, against the manual's steps carried out word for word on a list."""

import datetime as dt
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import CampaignStarted, EventVoided, rule_set
from ledger.engine.timeline import Timeline
from ledger.rulebook import Event
from rules.bolt_action import GamePlayed, LogisticsSpent, TerritoryClaimed, WeekClosed
from tests.support import BOARD, replayed

START = dt.date(2019, 5, 13)
WEEKLY = rule_set("bolt-action")
IN_ONE_PIECE = replace(WEEKLY, boundaries=(Event,))


def random_events(dice):
    events, games = [CampaignStarted(name="T", rules="bolt-action", start=START)], []
    for position in range(2, dice.randint(4, 22)):
        where = {}
        if dice.random() < 0.4:
            where["date"] = START + dt.timedelta(dice.randrange(21))
        if position > 2 and dice.random() < 0.2:
            where["before"] = dice.randrange(2, position)
        kind = dice.choice("ggccccwsv")
        if kind == "g" or not games:
            games.append(f"g{position}")
            event = GamePlayed(id=games[-1], player="A", opponent="B", result="win", **where)
        elif kind == "c":
            where = where if dice.random() < 0.3 else {}
            event = TerritoryClaimed(game=dice.choice(games), player="A", territories=(), **where)
        elif kind == "w":
            event = WeekClosed(week=dice.randint(1, 3), **where)
        elif kind == "s":
            event = LogisticsSpent(player="A", amount=1, **where)
        else:
            event = EventVoided(target=dice.randrange(2, position), reason="No")
        events.append(event)
    return events


class ByTheBook:
    def __init__(self, ruleset, events, void):
        self.events, self.void = dict(enumerate(events, 1)), void
        self.boundaries = ruleset.boundaries
        self.order = []
        for position, event in self.events.items():
            if event.before is None:
                self.place(position)
        self.order = [each for position in self.order for each in self.block(position)]
        for position, event in self.events.items():
            if isinstance(event, TerritoryClaimed) and not event.date and not event.before:
                self.bring_along(position, int(event.game[1:]))

    def moment(self, position):
        event = self.events[position]
        if isinstance(event, WeekClosed):
            return START + dt.timedelta(7 * event.week - 1), 1
        return event.date and (event.date, 0)

    def place(self, position):
        later = [
            index
            for index, other in enumerate(self.order)
            if other not in self.void and self.moment(other) and self.moment(position)
            if self.moment(other) > self.moment(position)
        ]
        self.order.insert(later[0] if later else len(self.order), position)

    def block(self, position):
        tied = [each for each, event in self.events.items() if event.before == position]
        return [*(one for each in tied for one in self.block(each)), position]

    def is_boundary(self, position, game):
        event = self.events[position]
        own = [
            n for n, e in self.events.items() if n == game or getattr(e, "game", 0) == f"g{game}"
        ]
        return (
            isinstance(event, self.boundaries)
            and not isinstance(event, EventVoided)
            and position not in self.void
            and not any(position in self.block(each) for each in own)
        )

    def bring_along(self, position, game):
        between = self.order[self.order.index(game) + 1 : self.order.index(position)]
        crossed = [n for n in between if self.is_boundary(n, game) and not game < n < position]
        for each in self.block(position) if crossed else ():
            self.order.remove(each)
            self.order.insert(self.order.index(crossed[0]), each)


@pytest.mark.parametrize("ruleset", [WEEKLY, IN_ONE_PIECE], ids=["weekly", "in one piece"])
@settings(max_examples=400)
@given(dice=st.randoms(use_true_random=True))
def test_the_order_is_the_manuals(ruleset, dice):
    events = random_events(dice)
    timeline = Timeline(ruleset, events)
    assert timeline.order.positions == ByTheBook(ruleset, events, timeline.corrections.void).order


@pytest.mark.parametrize("ruleset", [WEEKLY, IN_ONE_PIECE], ids=["weekly", "in one piece"])
@settings(max_examples=100)
@given(dice=st.randoms(use_true_random=True))
def test_appending_at_the_end_is_the_same_as_building_afresh(ruleset, dice):
    events = random_events(dice)
    timeline = Timeline(ruleset, events[:1])
    for known, event in enumerate(events[1:], 2):
        afresh = Timeline(ruleset, events[:known])
        if timeline.lands_last(event):
            timeline.append(event)
            assert timeline.order.positions == afresh.order.positions
        else:
            timeline = afresh


def test_the_start_stays_first():
    replay = replayed(
        BOARD,
        """
        - OptionChanged: {option: lp_win, value: 1, before: 1}
        - EventAmended: {target: 1, set: {date: 2019-06-01}, reason: Typed up in June}
        - GamePlayed: {id: g1, date: 2019-05-13, player: Red, opponent: Blue, result: win}
        """,
    )
    assert replay.positions == [1, 7, 2, 3, 4, 5, 6, 8, 9]
