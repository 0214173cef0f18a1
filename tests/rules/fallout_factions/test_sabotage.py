import pytest

from tests.rules.fallout_factions.support import (
    SABOTAGE,
    against_last,
    control,
    crew,
    down,
    end,
    g1,
    in_round,
    option,
    pick,
    played,
    prime,
    side,
    start,
    waiving,
)
from tests.support import row, table


def defuse(token, hits, fields=""):
    return g1("ExplosivesTested", f"token: {token}, hits: {hits}, {fields}")


def blow(token):
    return g1("TokenDetonated", f"token: {token}")


def arrive(group):
    return g1("ReinforcementsArrived", f"group: {group}")


def states(replay):
    return [each["state"] for each in table(replay, "tokens")]


@pytest.mark.parametrize(
    ("hits", "state", "harm"), [(0, "primed", 0), (1, "primed", 1), (2, "safe", 0), (3, "safe", 0)]
)
def test_an_explosives_test(hits, state, harm):
    token = row(played(SABOTAGE, prime(1), defuse(1, hits)), "tokens", token=1)
    assert pick(token, "state", "harm") == (state, harm)


def test_harm_tokens_stay_and_never_add_up_to_a_defusing():
    replay = played(SABOTAGE, prime(1), defuse(1, 1), defuse(1, 1), defuse(1, 2), prime(1))
    assert pick(row(replay, "tokens", token=1), "state", "harm") == ("primed", 2)


@pytest.mark.parametrize(
    "event", [prime(0), prime(1), prime(2), defuse(1, 2), defuse(3, 2), blow(1), blow(3)]
)
def test_a_token_must_be_in_the_right_state(event):
    setup = SABOTAGE + prime(1, 2) + in_round(2) + blow(1) + in_round(3)
    assert against_last(setup, event) == {"token.state"}


def test_the_attacker_primes_and_the_defender_tests_with_models_in_action():
    assert against_last(SABOTAGE, g1("TokenPrimed", "token: 1, model: B1")) == {"model.unknown"}
    assert against_last(SABOTAGE, prime(1), defuse(1, 0, "model: R1")) == {"model.unknown"}
    fallen = SABOTAGE + prime(1) + down("B1")
    assert against_last(fallen, defuse(1, 0, "model: B1")) == {"model.unavailable"}


def test_short_fuse_comes_at_the_start_of_a_later_round():
    assert against_last(SABOTAGE, prime(1), blow(1)) == {"ploy.timing"}
    later = SABOTAGE + prime(1, 2, 3) + in_round(2)
    assert against_last(later, arrive(1), blow(1), blow(2)) == set()
    assert against_last(later, prime(4), blow(1)) == {"ploy.timing"}
    assert against_last(later, defuse(2, 0), blow(1)) == {"ploy.timing"}
    assert against_last(later, defuse(2, 0), in_round(3), blow(1)) == set()
    assert against_last(later, blow(1), blow(2), blow(3)) == {"ploy.tokens"}


def test_reinforcements_come_one_group_a_round_after_the_first():
    assert against_last(SABOTAGE, arrive(1)) == {"reinforcements.round"}
    assert against_last(SABOTAGE, in_round(2), arrive(2), arrive(1)) == {"reinforcements.round"}


@pytest.mark.parametrize(
    ("fields", "points", "winner"),
    [
        ("", (0, 4), "Blue"),
        ("primed: 1", (2, 3), "Blue"),
        ("primed: 1, detonated: 1", (4, 2), "Red"),
        ("primed: 3, retreated: Red", (6, 7), "Blue"),
        ("primed: 4, retreated: Red", (8, 6), "Red"),
        ("retreated: Blue", (0, 4), "Blue"),
    ],
)
def test_points_decide_even_for_a_crew_that_retreated(fields, points, winner):
    replay = played(SABOTAGE, end(fields))
    assert (side(replay, "Red")["points"], side(replay, "Blue")["points"]) == points
    assert side(replay, winner)["result"] == "win"


def test_a_retreat_loses_by_option():
    game = SABOTAGE + option("retreat_loses", "true")
    replay = played(game, end("primed: 4, retreated: Red"))
    assert pick(side(replay, "Red"), "points", "result") == (8, "loss")
    assert control(replay, "Blue") == 4
    assert against_last(game, end("primed: 4, retreated: Red, winner: Red")) == {"result.conflict"}


def test_a_winning_attacker_gains_parts_only_for_detonations():
    replay = played(SABOTAGE, end("primed: 1, detonated: 2"))
    assert (control(replay, "Red"), control(replay, "Blue")) == (1, 1)
    assert (crew(replay, "Red")["parts"], side(replay, "Red")["ploy_tokens"]) == (4, 0)
    assert states(replay) == ["detonated", "detonated", "primed", "safe"]


def test_a_beaten_defenders_control_stops_at_zero():
    replay = played(start("location: Trinity Tower, scenario: Sabotage"), end("primed: 2"))
    assert control(replay, "Blue", "Trinity Tower") == 0


def test_a_winning_defender_gains_control_and_a_free_action_and_the_attacker_nothing():
    replay = played(SABOTAGE, end("detonated: 1"))
    assert (control(replay, "Blue"), crew(replay, "Blue")["free_actions"]) == (4, 1)
    assert pick(crew(replay, "Red"), "control", "parts") == (3, 0)


def test_a_bare_winner_has_the_outcomes_and_no_points():
    replay = played(SABOTAGE, end("winner: Red"))
    assert pick(side(replay, "Red"), "points", "result") == (None, "win")
    assert (control(replay, "Red"), control(replay, "Blue"), states(replay)) == (1, 1, [])


def test_a_winner_is_checked_once_there_is_anything_to_count():
    assert against_last(SABOTAGE, end("winner: Red, primed: 0")) == {"result.conflict"}
    assert against_last(SABOTAGE, prime(1), defuse(1, 2), end("winner: Red")) == {"result.conflict"}
    assert against_last(SABOTAGE, prime(1, 2), end("winner: Red")) == set()


def test_figures_that_agree_with_the_play_leave_its_tokens_where_they_are():
    replay = played(SABOTAGE, prime(2, 4), in_round(2), blow(4), end("primed: 1, detonated: 1"))
    assert states(replay) == ["safe", "primed", "safe", "detonated"]
    assert side(replay, "Red")["ploy_tokens"] == 1


def test_a_waived_figure_stands_and_pays_only_for_unrecorded_detonations():
    play = SABOTAGE + prime(2, 4) + in_round(2) + blow(4)
    replay = played(play, end(f"detonated: 2, {waiving('result.play')}"))
    assert states(replay) == ["detonated", "detonated", "primed", "safe"]
    assert pick(side(replay, "Red"), "points", "ploy_tokens") == (6, 0)


def test_a_sabotage_that_is_allowed_in_the_wasteland_gives_control_there():
    game = start(f"location: Wasteland, scenario: Sabotage, {waiving('scenario.location')}")
    replay = played(game, end("detonated: 2"))
    paid = {each["account"]: each["amount"] for each in table(replay, "postings", game="g1")}
    assert paid == {"control:Wasteland": 1, "parts": 4}
