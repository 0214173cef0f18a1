import pytest

from tests.rules.fallout_factions.support import (
    CREWS,
    SABOTAGE,
    against_last,
    down,
    end,
    entry,
    g1,
    in_round,
    pick,
    played,
    playing,
    prime,
    red_picks,
    side,
    sit_out,
    start,
    waiving,
)
from tests.support import replayed, suggested

STEPS = [
    g1("LeaderNominated", "player: Red, model: Boss"),
    red_picks("Goodneighbor"),
    g1("ScenarioRolled", "roll: 9"),
    g1("ScenarioChosen", "player: Red, scenario: Sabotage"),
    g1("BattlefieldSet"),
    sit_out("Red", "R1"),
    g1("ChemsPurchased", "player: Red, rolls: [1, 2]"),
    g1("CrewDeployed", "player: Red"),
    prime(1),
]
FIRST_CLASH = start(opponent="Green")
GREEN_PICKS = "hits: {Red: 0, Green: 1}, location: Combat Zone"


@pytest.mark.parametrize("at", range(len(STEPS) - 1))
def test_a_step_is_not_repeated(at):
    assert against_last(start(), *STEPS[: at + 1], STEPS[at]) == {"setup.order"}


@pytest.mark.parametrize("at", [0, 4, 5, 6, 7])
def test_a_step_may_be_left_out_but_not_come_late(at):
    assert against_last(start(), *STEPS[:at], STEPS[at + 1]) == set()
    assert against_last(start(), *STEPS[:at], STEPS[at + 1], STEPS[at]) == {"setup.order"}


def test_the_amendment_that_a_late_step_suggests_makes_it_legal():
    late = [SABOTAGE, STEPS[5], STEPS[7], STEPS[4]]
    assert len(replayed(CREWS, *late).findings) == 1
    assert "amend L 9 before=7" in suggested(replayed(CREWS, *late))
    assert played(*late, entry("EventAmended", "target: 9, set: {before: 7}, reason: Order"))


@pytest.mark.parametrize("event", [*STEPS[2:], in_round(1), end()])
def test_later_steps_need_the_location_and_scenario(event):
    assert against_last(start(), event) == {"setup.order"}


def test_a_choice_needs_its_roll_and_a_roll_is_not_yet_a_scenario():
    assert against_last(start(), STEPS[1], STEPS[3]) == {"setup.order"}
    assert against_last(start(), STEPS[1], STEPS[2], end()) == {"setup.order"}


def test_what_game_started_names_is_settled():
    assert against_last(start("location: Goodneighbor"), STEPS[1]) == {"setup.order"}
    assert against_last(start("location: Goodneighbor"), STEPS[0], *STEPS[2:]) == set()
    assert against_last(SABOTAGE, STEPS[2]) == {"setup.order"}


def test_the_two_events_of_step_seven_come_in_either_order():
    reposition = g1("ModelsRepositioned", "player: Red, points: 0")
    assert against_last(SABOTAGE, reposition, STEPS[6]) == set()
    assert against_last(SABOTAGE, STEPS[6], reposition) == set()
    assert against_last(SABOTAGE, reposition, reposition) == {"setup.order"}


@pytest.mark.parametrize(
    ("scenario", "rules"),
    [("Kidnap", {"setup.order"}), ("Sabotage", {"setup.order"}), ("Cattle Drive", set())],
)
def test_the_attacker_sits_out_first_where_it_is_known_to_have_the_initiative(scenario, rules):
    assert against_last(playing(scenario), sit_out("Blue", "B1"), sit_out("Red", "R1")) == rules


@pytest.mark.parametrize("event", [STEPS[0], prime(1), end()])
def test_an_ended_game_takes_no_more_events(event):
    assert against_last(SABOTAGE, end(), event) == {"game.open"}


@pytest.mark.parametrize(
    "event",
    [
        g1("LeaderNominated", "player: Gold, model: One"),
        g1("ReputationRolledOff", "loser: Gold"),
        end("winner: Gold"),
        end("retreated: Gold"),
    ],
)
def test_only_its_two_crews_take_part_in_a_game(event):
    assert against_last(SABOTAGE, event) == {"game.player"}


def test_a_crew_cannot_play_itself():
    assert against_last(start(opponent="red")) == {"game.player"}


def test_a_first_clash_needs_no_steps_and_happens_once():
    replay = played(FIRST_CLASH, end())
    found = pick(side(replay, "Green"), "location", "scenario", "role", "result")
    assert found == ("Wasteland", "Skirmish", None, "draw")
    assert against_last(start("location: Wasteland, scenario: Skirmish", "Green")) == set()
    again = start("location: Combat Zone", opponent="Green", game="g2")
    assert against_last(FIRST_CLASH, end(), again) == set()


def test_a_first_clash_has_no_other_scenario_and_no_steps_two_and_three():
    trapped = start("location: Wasteland, scenario: Trapped!", "Green")
    assert against_last(trapped) == {"setup.first-clash"}
    assert against_last(FIRST_CLASH, g1("LocationChosen", GREEN_PICKS)) == {"setup.first-clash"}
    assert against_last(FIRST_CLASH, STEPS[2]) == {"setup.first-clash"}


def test_waiving_the_first_clash_alone_lets_its_defaults_be_replaced():
    waived = waiving("setup.first-clash")
    placed = FIRST_CLASH + g1("LocationChosen", f"{GREEN_PICKS}, {waived}")
    green = side(played(placed), "Green")
    assert pick(green, "location", "scenario") == ("Combat Zone", "Skirmish")
    assert "Kidnap" in green["scenarios"]
    replay = played(
        placed,
        g1("ScenarioRolled", f"roll: 1, {waived}"),
        g1("ScenarioChosen", f"player: Green, scenario: Kidnap, {waived}"),
    )
    assert pick(side(replay, "Green"), "scenario", "role") == ("Kidnap", "attacker")


def test_a_game_entered_late_stays_in_one_piece_with_its_captive():
    replay = played(
        start("date: 2024-09-10, location: Goodneighbor, scenario: Sabotage", game="g2"),
        entry("GameEnded", "game: g2, primed: 4"),
        entry("StoryActionTaken", "player: Red, action: Barter, caps: -50"),
        start("date: 2024-09-03, location: Goodneighbor, scenario: Kidnap"),
        down("Doc"),
        g1("ChampionKidnapped", "model: Doc"),
        end(),
        g1("CaptiveResolved", "model: Doc, choice: ransom"),
    )
    assert replay.positions[5:] == [9, 10, 11, 12, 13, 6, 7, 8]
