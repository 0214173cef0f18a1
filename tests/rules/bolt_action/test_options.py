"""Every figure is an option: changing any one changes what the rules make of one journal."""

import msgspec
import pytest

from rules.bolt_action.options import BoltActionOptions
from tests.rules.bolt_action.setups import (
    army,
    claim,
    close,
    deeds,
    full_company,
    game,
    give,
    losses,
    option,
    recruit,
    red,
    unit,
    xp,
)
from tests.support import BOARD, replayed

KINDS = {"Gun": "artillery", "Tank": "armoured", "Lorry": "transport", "Doc": "medic"}
EVERYTHING = [
    give("Red", "2, 3, 11, 21-23, 31, 32, 35, 41"),
    give("Blue", "4-9, 19, 29, 30, 40"),
    red("BalanceAdjusted", "amount: 1000, reason: Set-up"),
    full_company(
        *(unit(name, kind) for name, kind in KINDS.items()),
        unit("Mortar", "team", cost=1300, more="max_men: 100, painted: yes"),
        unit("Spare", "team", cost=50, more="slot: sniper"),
        more="slots: {artillery: 1, armoured: 1, transport: 1, medic: 1, team: 1, sniper: 1}",
    ),
    game(more="roll: 8, posted: '2019-05-20T04:00:00Z'"),
    claim(4),
    army("Major, A, B, Gun, Tank, Lorry, Doc, Mortar"),
    deeds("Major", "inflicted: yes, snap_to: yes, morale_bonus: yes"),
    deeds("A", "shooting_kills: 2, assault_kills: 1"),
    deeds("Doc", "medic_saves: 9"),
    deeds("Tank", "soft_kills: 9, armour_kills: 1"),
    *(xp(name, 10) + red("SkillRolled", f"unit: {name}, rolls: [6]") for name in KINDS),
    red("UnitPainted", "unit: A") + red("UnitPromoted", "unit: A"),
    red("ModelsReplaced", "unit: A, men: 1, waive: [replace.size], note: A ruling"),
    losses("Tank", "rolls: [6]") + losses("Mortar", "rolls: [6]"),
    red("ModelsReplaced", "unit: Mortar, men: 50")
    + red("ModelsReplaced", "unit: Mortar, men: 1, roll: 3"),
    recruit(unit("Gun 2", "artillery"), "roll: 6, quality_roll: 1"),
    recruit(unit("Tank 2", "armoured"), "roll: 6, quality_roll: 2"),
    recruit(unit("Lorry 2", "transport", more="painted: yes")),
    recruit(unit("Doc 2", "medic"), "roll: 1, using: [2], waive: [recruit.bonus], note: A ruling"),
    game("g2", "Red Green", "draw", "roll: 1, points: 1000"),
    game("g3", "Red Gold", "draw", "roll: 10"),
    close(1, 2),
    game("g4", more="roll: 6") + claim("5, 6", game="g4"),
    close(3),
    game("g5", more="roll: 4") + claim("5-8", game="g5"),
    close(4, 5, 6),
    game("g6", more="roll: 4") + claim("5-8", game="g6"),
    game("g7", more="roll: 2") + claim("9, 19", game="g7"),
    game("g8", "Green Gold", more="points: 100") + give("Red", "24, 25, 35"),
    close(7, 8),
]
OTHER_VALUES = {
    "zone": "UTC",
    "lp_port": 10,
    "capture_limit": "best-roll",
    "own_capital": 2,
    "slot_multiple": 1,
    "full_roll_week": 8,
}


def outcome(name, value):
    replay = replayed(BOARD, option(name, value), *EVERYTHING)
    effects = [trace for traces in replay.trail.values() for trace in traces]
    limits = [side.points_limit for each in replay.campaign.games for side in each.sides]
    return [each for each in effects if each.rule != "option.set"], replay.findings, limits


@pytest.fixture(scope="module")
def as_printed():
    return outcome("weeks", 8)


DEFAULTS = msgspec.structs.asdict(BoltActionOptions())
# No OptionChanged can show these two. They are heeded in test_weeks.py and the web's test_clock.py.
del DEFAULTS["week_days"], DEFAULTS["auto_close"]
# Every game has these, and test_house_rules.py has their tests.
del DEFAULTS["rules_off"], DEFAULTS["accounts"], DEFAULTS["rewards"]


@pytest.mark.parametrize(("name", "default"), DEFAULTS.items())
def test_the_option_is_heeded(name, default, as_printed):
    lower = [each - 1 for each in default] if isinstance(default, tuple) else None
    assert outcome(name, OTHER_VALUES.get(name) or lower or default - 1) != as_printed
