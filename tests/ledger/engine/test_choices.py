"""What is legal now comes from the rules, and agrees with them."""

import pytest

import ledger
import projections
from ledger.engine import replay as replays
from rules.bolt_action import GamePlayed, ModelsReplaced, RecruitRolled, TerritoryClaimed
from tests.support import BOARD, replayed

GAME = "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 2}"
COMPANY = """
- CompanyFormed:
    player: Red
    waive: [company.hq]
    note: A test
    slots: {squad: 1, mortar: 1}
    units:
      - {name: Full, kind: squad, quality: regular, cost: 50, men: 5}
      - {name: Thin, kind: squad, quality: regular, cost: 50, men: 5, max_men: 8}
- OptionChanged: {option: slot_multiple, value: 2}
"""


@pytest.mark.parametrize("name", ledger.rule_set_names())
def test_every_roll_has_its_die_declared(name):
    ruleset = ledger.rule_set(name)
    replay = ledger.replay(ruleset.starter)
    for kind in ruleset.events:
        for field in (field for field in ledger.fields_of(kind) if field.refers_to == "roll"):
            assert projections.choices(replay, kind, {})[field.name][:3] == (1, 2, 3), kind


def test_a_die_s_size_costs_no_trial(monkeypatch):
    replay = replayed(BOARD, "- OptionChanged: {option: territory_dice, value: [8]}")
    monkeypatch.delattr(replays, "judge")
    known = {"id": "g1", "player": "Red", "opponent": "Blue", "result": "win"}
    assert projections.choices(replay, GamePlayed, known)["roll"] == tuple(range(1, 9))


def test_replacements_are_offered_to_units_with_room():
    replay = replayed(BOARD, COMPANY)
    assert projections.choices(replay, ModelsReplaced, {"player": "Red"})["unit"] == ("Thin",)
    assert projections.choices(replay, ModelsReplaced, {"player": "Red", "unit": "Thin"})[
        "men"
    ] == (1, 2, 3)


def test_a_recruit_is_offered_the_slots_with_room():
    slots = projections.choices(replayed(BOARD, COMPANY), RecruitRolled, {"player": "Red"})[
        "unit.slot"
    ]
    assert slots == ("mortar", "company-hq", "platoon-hq")


@pytest.mark.parametrize("chosen", [(), ("2",), ("2", "3")])
def test_the_land_on_offer_is_all_that_the_rules_would_let_them_add(chosen):
    replay, whose = replayed(BOARD, GAME), {"game": "g1", "player": "Red"}
    every = map(str, range(1, 51))
    legal = [
        n for n in every if replay.accepts(TerritoryClaimed(**whose, territories=(*chosen, n)))
    ]
    offered = projections.choices(replay, TerritoryClaimed, {**whose, "territories": chosen})
    assert list(offered["territories"]) == legal


def test_what_is_due_has_the_same_choices():
    replay = replayed(BOARD, GAME)
    row, company = projections.due_from(replay, "Red")
    assert company.event == "CompanyFormed"
    asked = projections.choices(replay, TerritoryClaimed, row.entries[0])
    assert row.choices == {"territories": asked["territories"]} == {"territories": ("2", "11")}
