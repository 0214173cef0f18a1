import pytest

from tests.rules.fallout_factions.support import (
    CREWS,
    KIDNAP,
    SABOTAGE,
    against_last,
    g1,
    played,
    playing,
)
from tests.support import replayed, said

SEARCH = "[0, 24], [5, 24], [36, 0], [31, 0]"
OBJECTIVES = "[9, 18], [15, 14], [21, 10]"
BEYOND = "[18, 20], [30, 20], [24, 20]"


def fault(game, fields):
    return " ".join(
        each.message for each in replayed(CREWS, game, g1("BattlefieldSet", fields)).findings
    )


def check(found, words):
    assert words in found if words else found == ""


@pytest.mark.parametrize(
    ("fifth", "words"),
    [
        ("[26.9, 0]", ""),
        ("[27, 0]", 'Search Token at [31, 0] is 4" from'),
        ("[28.6, 3.2]", 'Search Token at [31, 0] is 4" from'),
        ("[13.9, 24]", ""),
        ("[14, 24]", "Setup Area about [36, 24]"),
        ("[18, 12]", "Setup Area about [0, 0]"),
        ("[23, -0.1]", "off the Battlefield"),
        ("[10, 24.1]", "off the Battlefield"),
        ("", "must be 5 Search Tokens, not 4"),
    ],
)
def test_kidnaps_search_tokens(fifth, words):
    check(fault(KIDNAP, f"search: [{SEARCH}, {fifth}]"), words)


@pytest.mark.parametrize(
    ("fourth", "words"),
    [
        ("[27, 6]", ""),
        ("[27, 6.6]", ""),
        ("[27, 6.61]", "off the line"),
        ("[27, 5.39]", "off the line"),
        ("[27.9, 5.4]", "Setup Area about [36, 0]"),
        ("[3, 22]", "Setup Area about [0, 24]"),
        ("[24, 8]", "from the Objective at [24, 8]"),
        ("", "must be 4 Objectives, not 3"),
    ],
)
def test_sabotages_objectives(fourth, words):
    check(fault(SABOTAGE, f"objectives: [{OBJECTIVES}, {fourth}]"), words)


@pytest.mark.parametrize(
    ("fourth", "words"),
    [
        ("[33, 2.1]", ""),
        ("[33, 2]", "on the Defender's side"),
        ("[27, 10.1]", ""),
        ("[27, 10]", "from the Objective at [27, 6]"),
        ("[34, 20]", "from the Search Token at [34, 20]"),
        ("[36, 24]", ""),
        ("[37, 24]", "off the Battlefield"),
    ],
)
def test_sabotages_search_tokens(fourth, words):
    check(
        fault(SABOTAGE, f"objectives: [{OBJECTIVES}, [27, 6]], search: [{BEYOND}, {fourth}]"), words
    )


def test_a_list_that_is_left_out_is_not_checked_but_an_empty_one_is():
    assert fault(SABOTAGE, f"search: [{BEYOND}, [27, 10]]") == ""
    assert "not 0" in fault(SABOTAGE, "objectives: []")


def test_kidnap_has_no_objectives_and_other_scenarios_are_taken_on_trust():
    tokens = g1("BattlefieldSet", "objectives: [[1, 1]]")
    assert against_last(KIDNAP, tokens) == {"scenario.action"}
    assert against_last(playing("Cattle Drive"), tokens) == set()


def test_little_terrain_is_only_a_warning():
    replay = played(KIDNAP, g1("BattlefieldSet", "major_terrain: 0"))
    assert said(replay) == {"battlefield.terrain": "warning"}
