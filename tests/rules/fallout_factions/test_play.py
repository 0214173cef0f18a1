import pytest

from tests.rules.fallout_factions.support import (
    CREWS,
    KIDNAP,
    SABOTAGE,
    against_last,
    crew,
    down,
    end,
    g1,
    in_round,
    option,
    pick,
    played,
    playing,
    prime,
    side,
    waiving,
)
from tests.support import replayed, table


def ploy(name, player="Blue", fields=""):
    return g1("PloyUsed", f"player: {player}, ploy: {name}, {fields}")


def rounds(last):
    return "".join(map(in_round, range(1, last + 1)))


def test_round_one_may_be_recorded_only_as_the_first_event_of_play():
    assert against_last(SABOTAGE, in_round(1), in_round(2)) == set()
    assert against_last(SABOTAGE, prime(1), in_round(1)) == {"round.limit"}
    assert against_last(SABOTAGE, in_round(1), in_round(1)) == {"round.limit"}
    assert against_last(SABOTAGE, in_round(0)) == {"round.limit"}


def test_only_sabotage_and_kidnap_have_a_last_round():
    assert against_last(SABOTAGE, rounds(4)) == {"round.limit"}
    assert against_last(KIDNAP, rounds(5)) == {"round.limit"}
    assert against_last(playing("Midnight Raid"), rounds(9)) == set()


def test_ploy_tokens_run_out_and_stop_at_zero():
    spent = KIDNAP + ploy("Ambush") * 2
    assert against_last(spent, ploy("Ambush")) == {"ploy.tokens"}
    replay = played(spent, ploy("Ambush", fields=waiving("ploy.tokens")))
    assert [side(replay, name)["ploy_tokens"] for name in ("Red", "Blue")] == [2, 0]


def test_short_fuse_as_a_ploy_points_to_its_own_event():
    (finding,) = replayed(CREWS, SABOTAGE, ploy("short fuse", "Red")).findings
    assert finding.rule == "scenario.action"
    assert "TokenDetonated" in finding.message


@pytest.mark.parametrize(
    "setup",
    [
        KIDNAP,
        KIDNAP + down("B1"),
        KIDNAP + down("Ace", player="Red"),
        KIDNAP + down("Doc", "body: false"),
        KIDNAP + down("Doc") + g1("ChampionKidnapped", "model: Doc"),
        SABOTAGE + down("Doc"),
    ],
)
def test_last_gasp_effort_needs_a_defending_champions_body_in_a_kidnap(setup):
    assert against_last(setup, ploy("last-gasp effort!")) == {"ploy.timing"}


def test_a_model_goes_out_of_action_once():
    assert against_last(KIDNAP, down("B1"), down("B1")) == {"model.unavailable"}


@pytest.mark.parametrize(
    ("game", "event"),
    [
        (KIDNAP, prime(1)),
        (KIDNAP, g1("ExplosivesTested", "token: 1, hits: 2")),
        (KIDNAP, g1("TokenDetonated", "token: 1")),
        (KIDNAP, g1("ReinforcementsArrived", "group: 1")),
        (KIDNAP, end("detonated: 0")),
        (SABOTAGE, g1("ChampionKidnapped", "model: Doc")),
        (SABOTAGE, end("kidnapped: []")),
        (SABOTAGE + end(), g1("CaptiveResolved", "model: Doc, choice: ransom")),
        (playing("Skirmish"), end("champions_out: 1")),
    ],
)
def test_an_event_or_figure_of_another_scenario_is_refused(game, event):
    assert "scenario.action" in against_last(game, event)


@pytest.mark.parametrize("scenario", ["Skirmish", "Midnight Raid", "Cattle Drive", "Trapped!"])
def test_in_the_other_scenarios_the_winner_is_a_fact_that_earns_nothing(scenario):
    replay = played(
        option("retreat_loses", "yes"), playing(scenario), end("winner: Red, retreated: Red")
    )
    assert pick(side(replay, "Red"), "points", "result") == (None, "win")
    assert table(replay, "balances") == table(played(), "balances")
    assert pick(crew(replay, "Blue"), "games_played", "losses") == (2, 1)


def test_with_no_winner_such_a_game_is_a_draw():
    replay = played(playing("Cattle Drive"), end("retreated: Red"))
    assert [crew(replay, name)["draws"] for name in ("Red", "Blue")] == [1, 1]
