"""Every rule id of weeks, games and land, on both sides of its limit."""

import pytest

from rules import territory
from rules.bolt_action import RULES
from tests.rules.bolt_action.setups import (
    COMPANY_SECTIONS,
    FRONT,
    THREE_GAMES,
    claim,
    close,
    game,
    give,
    to_week,
)
from tests.support import BOARD, Edge, without_an_edge

WON = game(more="roll: 5")
AT_THE_GATES = BOARD + give("Red", "2-9")
TWO_GAMES = game("early1", "Red Gold") + game("early2", "Red Gold")

EDGES = [
    Edge("week.open", BOARD, game(more="date: 2019-05-19"), game(more="date: 2019-05-20")),
    Edge("week.open", BOARD, game(more="date: 2019-05-13"), game(more="date: 2019-05-12")),
    Edge("week.open", BOARD, close(1), close(2)),
    Edge(
        "week.open",
        BOARD,
        "- WeekExtended: {week: 1, days: 7}\n",
        "- WeekExtended: {week: 2, days: 7}\n",
    ),
    Edge(
        "week.length",
        BOARD,
        "- OptionChanged: {option: weeks, value: 14}\n",
        "- OptionChanged: {option: week_days, value: 14}\n",
    ),
    Edge("week.open", BOARD + close(1), close(2), close(1)),
    Edge(
        "game.late",
        BOARD,
        game(more="posted: '2019-05-19T23:59:59'"),
        game(more="posted: '2019-05-20T00:00:00'"),
    ),
    Edge(
        "game.late",
        BOARD + WON,
        claim(2, more="posted: '2019-05-20T04:59:59Z'"),
        claim(2, more="posted: '2019-05-20T05:00:00Z'"),
    ),
    Edge("dice.range", BOARD, game(more="roll: 10"), game(more="roll: 11")),
    Edge("dice.range", BOARD, game(more="roll: 1"), game(more="roll: 0")),
    Edge("dice.range", BOARD + to_week(2), game(more="roll: 8"), game(more="roll: 9")),
    Edge("dice.range", BOARD + to_week(3), game(more="roll: 6"), game(more="roll: 7")),
    Edge("game.player", BOARD, game(more="hired_by: Gold"), game(more="hired_by: Blue")),
    Edge(
        "game.player",
        BOARD + game(more="roll: 5, hired_by: Gold"),
        claim(49, "Gold"),
        claim(2, "Red"),
    ),
    Edge(
        "roll.depot",
        BOARD + give("Red", 24),
        game(more="roll: 1, reroll: 2"),
        game(result="loss", more="roll: 1, reroll: 2"),
    ),
    Edge(
        "roll.depot",
        BOARD + give("Gold", 24),
        game(more="roll: 1, reroll: 2, hired_by: Gold"),
        game(result="draw", more="roll: 1, reroll: 2, hired_by: Gold"),
    ),
    Edge("claim.own", BOARD + WON, claim("2, 11"), claim("2, 1")),
    Edge("claim.own", BOARD + WON, claim("2, 11"), claim("2, 2")),
    Edge("claim.expired", BOARD + WON, claim(2) + close(1), close(1) + claim(2)),
    Edge("claim.weekly-limit", BOARD, TWO_GAMES + WON + claim(2), THREE_GAMES + WON + claim(2)),
    Edge("claim.allowance", BOARD + WON + claim("2, 3"), claim("4-6"), claim("4-7")),
    Edge("claim.allowance", BOARD + WON, claim("9, 8", "Blue"), claim("9, 8, 7", "Blue")),
    Edge("claim.adjacent", BOARD + WON, claim("4, 3, 2"), claim("4, 2")),
    Edge("claim.defeated", FRONT + WON, claim(4), claim(3, "Blue")),
    Edge("claim.defeated", FRONT + WON + give("Gold", 11), claim(4), claim(11)),
    Edge("claim.capture-limit", FRONT + to_week(3) + WON, claim(4), claim("4, 5")),
    Edge("claim.capture-limit", FRONT + to_week(4) + WON, claim("4, 5"), claim("4-6")),
    Edge("claim.capture-limit", FRONT + to_week(6) + WON + claim(4), claim(5), claim("5, 6")),
    Edge("claim.capture-limit", FRONT + to_week(7) + WON, claim("4-8"), claim("4-9")),
    Edge("capital.defender", BOARD, game(more="capital: 10"), game(more="capital: 41")),
    Edge("capital.defender", FRONT, game(more="capital: 1"), game(more="capital: 3")),
    Edge(
        "capital.mission",
        BOARD,
        game(more="capital: 10, mission: point defence"),
        game(more="capital: 10, mission: Envelopment"),
    ),
    Edge(
        "capital.mission",
        AT_THE_GATES,
        game(more="roll: 5, capital: 10") + claim(10),
        WON + claim(10),
    ),
    Edge(
        "capital.mission",
        BOARD + give("Red", 2) + give("Blue", 1),
        game(more="roll: 5, capital: 1") + claim(1),
        game(more="roll: 5, capital: 10") + claim(1),
    ),
    Edge(
        "capital.mercenary",
        BOARD,
        game(more="opponent_hired_by: Gold"),
        game(more="opponent_hired_by: Gold, capital: 1"),
    ),
    Edge(
        "capital.mercenary",
        AT_THE_GATES + give("null", 10) + game(sides="Gold Blue", more="roll: 5, hired_by: Red"),
        claim(11),
        claim(10),
    ),
    Edge("campaign.ended", BOARD + to_week(8), game(), close(8) + game()),
]


@pytest.mark.parametrize("edge", EDGES, ids=str)
def test_one_entry_just_passes_and_one_trips(edge):
    edge.check()


def test_no_rule_is_without_an_edge():
    assert (
        without_an_edge(set(RULES.sections) - {territory.rules, *COMPANY_SECTIONS}, EDGES) == set()
    )
