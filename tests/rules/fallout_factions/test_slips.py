"""Entries that are probably mistakes, or that only look like them."""

import pytest

from tests.rules.fallout_factions.support import (
    CREWS,
    KIDNAP,
    SABOTAGE,
    against_last,
    down,
    end,
    entry,
    g1,
    pick,
    played,
    playing,
    prime,
    side,
    sit_out,
    start,
    waiving,
)
from tests.support import replayed, said, table

FORCED = start("location: Goodneighbor") + g1("ScenarioRolled", "roll: 6")
GHOSTS = entry(
    "PlayerJoined",
    "player: Grey, crew: Ghosts, games_played: 1, models: [{name: G, role: grunt, rating: 9}]",
)


def chosen(fields=""):
    return g1("ScenarioChosen", f"player: Red, scenario: Sabotage, {fields}")


def test_a_choice_against_the_die_stands_if_it_is_waived_and_in_its_place():
    allowed = chosen(waiving("scenario.chooser"))
    assert against_last(FORCED, chosen()) == {"scenario.chooser"}
    replay = played(FORCED, allowed)
    assert pick(side(replay, "Red"), "scenario", "role") == ("Sabotage", "attacker")
    assert len(table(replay, "tokens")) == 4
    for earlier in (FORCED + allowed, FORCED + sit_out("Red", ""), KIDNAP):
        assert said(replayed(CREWS, earlier, allowed))["setup.order"] == "refused"


@pytest.mark.parametrize(
    ("game", "scored"),
    [
        (SABOTAGE + end(), "Blue scores 4 and Red scores 0, and Blue wins"),
        (KIDNAP + down("Doc") + end(), "Red scores 0 and Blue scores 0, and it is a draw"),
        (playing("Cattle Drive") + end("retreated: Red"), "it is a draw. If Blue won"),
    ],
)
def test_an_empty_result_says_how_the_game_was_scored(game, scored):
    (finding,) = played(game).findings
    assert finding.rule == "result.empty"
    assert scored in finding.message


@pytest.mark.parametrize(
    "game",
    [
        SABOTAGE + prime(1) + end(),
        SABOTAGE + end("retreated: Red"),
        KIDNAP + end("winner: Red"),
        KIDNAP + end("kidnapped: []"),
        KIDNAP + down("Doc") + g1("ChampionKidnapped", "model: Doc") + end("champions_out: 0"),
        playing("Cattle Drive") + end(),
    ],
)
def test_any_one_fact_is_enough_for_a_result(game):
    assert played(game).findings == []


def test_a_model_is_in_reserve_only_where_the_groups_are_recorded():
    groups = g1("CrewDeployed", "player: Blue, forward: [B1], groups: [[Chief, Doc], [B2, B3]]")
    assert against_last(SABOTAGE, groups, down("Doc")) == {"model.reserve"}
    assert against_last(SABOTAGE, groups, down("B1")) == set()
    assert against_last(SABOTAGE, down("Doc")) == set()


def test_a_crews_name_stands_for_its_player_even_once_it_has_left():
    game = start("location: Wasteland, scenario: Skirmish", opponent="ghosts")
    replay = played(GHOSTS, game, entry("PlayerLeft", "player: Ghosts"), end("winner: Ghosts"))
    assert side(replay, "Grey")["result"] == "win"


def test_two_names_of_one_crew_are_not_both_sides_of_the_strategy_test():
    hits = g1("LocationChosen", "hits: {Grey: 1, Ghosts: 2}")
    assert against_last(GHOSTS, start(opponent="Grey"), hits) == {"game.player"}
