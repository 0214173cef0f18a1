import pytest

from tests.rules.fallout_factions.support import (
    CREWS,
    KIDNAP,
    SABOTAGE,
    against_last,
    change,
    crew,
    down,
    end,
    entry,
    g1,
    in_round,
    option,
    pick,
    played,
    playing,
    side,
    sit_out,
    start,
)
from tests.support import replayed, row, said, table

LEG_UP = "reputation", "temporary_reputation", "bonus_ploys", "chem_budget", "ploy_tokens"
HIRE = g1("ChemsPurchased", "player: Blue, rolls: [1], legends: [{name: Stranger, cost: 20}]")


def buy(fields):
    return g1("ChemsPurchased", f"player: Blue, {fields}")


def deploy(fields, player="Blue"):
    return g1("CrewDeployed", f"player: {player}, {fields}")


def away(*models):
    return "".join(change(each, "absent: true") for each in models)


def test_half_the_roster_counts_the_absent_and_rounds_down():
    seven = "".join(
        entry(
            "ModelRecruited",
            f"player: Blue, model: {{name: {name}, role: grunt, rating: 1, absent: true}}",
        )
        for name in "XY"
    )
    assert against_last(seven, KIDNAP, sit_out("Blue", "B1, B2")) == set()
    assert against_last(seven, KIDNAP, sit_out("Blue", "B1, B2, B3")) == {"sitting-out.half"}


def test_an_empty_list_never_breaks_the_half():
    assert against_last(away("Doc", "B1", "B2", "B3"), KIDNAP, sit_out("Blue", "")) == set()


def test_an_absent_model_cannot_sit_out():
    assert against_last(away("B1"), KIDNAP, sit_out("Blue", "B1")) == {"model.unavailable"}


def test_the_nominated_leader_plays_or_else_the_last_natural_leader():
    two = change("Doc", "natural_leader: true") + KIDNAP
    led = two + g1("LeaderNominated", "player: Blue, model: Doc")
    assert against_last(two, sit_out("Blue", "Doc")) == set()
    assert against_last(two, sit_out("Blue", "Doc, Chief")) == {"sitting-out.leader"}
    assert against_last(led, sit_out("Blue", "Chief")) == set()
    assert against_last(led, sit_out("Blue", "Doc")) == {"sitting-out.leader"}


def test_a_model_named_twice_sits_out_once():
    assert side(played(KIDNAP, sit_out("Red", "R1, r1")), "Red")["reputation"] == 337 - 49


@pytest.mark.parametrize(
    ("gap", "ploys", "budget"),
    [(0, 0, 0), (49, 0, 49), (50, 1, 0), (64, 1, 14), (150, 3, 0), (200, 3, 50), (237, 3, 87)],
)
def test_the_leg_up(gap, ploys, budget):
    replay = played(change("Ace", f"rating: {26 + gap}", "Red"), KIDNAP)
    assert pick(side(replay, "Blue"), *LEG_UP) == (273, 273 + 50 * ploys, ploys, budget, 1 + ploys)
    assert pick(side(replay, "Red"), *LEG_UP) == (273 + gap, 273 + gap, 0, 0, 2)


def test_the_leg_up_comes_after_sitting_out():
    replay = played(KIDNAP, sit_out("Red", "Ace, R1, R2"), in_round(1))
    assert pick(side(replay, "Red"), *LEG_UP) == (149, 249, 2, 24, 4)


def test_later_changes_leave_an_ended_games_card_alone():
    game = KIDNAP + end()
    later = option("leg_up_step", 10) + entry("CrewChanged", "player: Blue, tier: 4") + away("Doc")
    assert table(played(game, later), "games") == table(played(game), "games")


def test_the_budget_pays_first_and_the_rest_of_it_is_lost():
    cheap = played(KIDNAP, buy("rolls: [3], chems: {radx: 1}"))
    assert pick(crew(cheap, "Blue"), "caps", "chems") == (10, {"Rad-X": 1})
    assert side(cheap, "Blue")["chem_budget"] == 17
    dear = played(KIDNAP, buy("rolls: [3], chems: {Jet: 1, Stimpak: 1}"))
    assert crew(dear, "Blue")["caps"] == 3


def test_the_higher_crew_has_its_dice_as_a_budget():
    replay = played(KIDNAP, g1("ChemsPurchased", "player: Red, rolls: [4, 6], chems: {Jet: 1}"))
    assert (side(replay, "Red")["chem_budget"], crew(replay, "Red")["caps"]) == (10, 25)


def test_doses_from_earlier_games_count():
    stocked = KIDNAP + buy("rolls: [1], chems: {Rad-X: 2}") + end()
    again = stocked + start("location: Wasteland, scenario: Skirmish", game="g2")
    more = "game: g2, player: Blue, rolls: [1], chems: {Rad-X: %d}"
    assert against_last(again, entry("ChemsPurchased", more % 1)) == set()
    assert against_last(again, entry("ChemsPurchased", more % 2)) == {"chems.doses"}


def test_a_held_dose_can_be_used_once_even_if_it_is_no_longer_sold():
    use = g1("ChemUsed", "player: Blue, chem: jet")
    held = KIDNAP + buy("rolls: [1], chems: {Jet: 1}") + option("chem_prices", "{Buffout: 4}")
    assert crew(played(held, use), "Blue")["chems"] == {}
    assert against_last(held, use, use) == {"balance.funds"}


def test_a_misspelt_dose_gets_the_nearest_spelling():
    replay = replayed(CREWS, KIDNAP, g1("ChemUsed", "player: Blue, chem: Stimpack"))
    assert said(replay) == {"chems.unknown": "warning", "balance.funds": "refused"}
    assert "Did you mean Stimpak?" in replay.findings[0].message


def test_a_legend_is_paid_for_adds_no_reputation_and_plays_in_that_game_only():
    replay = played(KIDNAP, HIRE, down("stranger"))
    assert pick(crew(replay, "Blue"), "caps", "reputation") == (5, 273)
    assert side(replay, "Blue")["reputation"] == 273
    assert table(replay, "roster", model="Stranger") == []
    later = end() + start("location: Wasteland, scenario: Skirmish", game="g2")
    fall = entry("ModelIncapacitated", "game: g2, player: Blue, model: Stranger")
    assert against_last(KIDNAP, HIRE, later, fall) == {"model.unknown"}
    twin = buy("rolls: [1], legends: [{name: Doc, cost: 1}]")
    assert against_last(KIDNAP, twin) == {"model.duplicate"}


def test_repositioning_spends_the_locations_scouting_points():
    game = start("location: Diamond City, scenario: Skirmish")
    replay = played(game, g1("ModelsRepositioned", "player: Red, points: 4"))
    assert row(replay, "map", player="Red", location="Diamond City")["scouting"] == 0
    too_many = g1("ModelsRepositioned", "player: Blue, points: 3")
    assert against_last(game, too_many) == {"balance.funds"}


@pytest.mark.parametrize(
    ("setup", "fields", "rules"),
    [
        (KIDNAP, "forward: [Doc]", ""),
        (KIDNAP, "forward: [Doc, B1, B2]", ""),
        (KIDNAP, "", "deploy.forward"),
        (KIDNAP, "forward: [Doc, Chief]", "deploy.forward"),
        (KIDNAP, "forward: [Doc, B1, B2, B3]", "deploy.forward"),
        (away("Doc", "Chief") + KIDNAP, "forward: [B1]", ""),
        (KIDNAP + sit_out("Blue", "B1"), "forward: [Doc, B1]", "model.unavailable"),
        (KIDNAP + HIRE, "forward: [Stranger]", ""),
        (KIDNAP, "forward: [Doc], groups: [[Chief, B1], [B2, B3]]", "scenario.action"),
        (SABOTAGE, "", ""),
        (SABOTAGE, "forward: [Doc]", "deploy.forward"),
        (SABOTAGE, "forward: [B1], groups: [[Chief, Doc], [B2, B3]]", ""),
        (SABOTAGE, "forward: [B1], groups: [[Chief], [B2, B3]]", "deploy.groups"),
        (SABOTAGE, "forward: [B1], groups: [[Chief, Doc], [B1, B2, B3]]", "deploy.groups"),
        (SABOTAGE, "forward: [B1], groups: [[Chief, Doc], [Doc, B2, B3]]", "deploy.groups"),
        (SABOTAGE + sit_out("Blue", "B1, B2"), "groups: [[Chief, Doc], [B3]]", ""),
        (SABOTAGE + HIRE, "groups: [[Chief, Doc, B1], [B2, B3, Stranger]]", ""),
        (playing("Midnight Raid"), "forward: [Chief, Doc]", ""),
    ],
)
def test_the_defenders_deployment(setup, fields, rules):
    assert against_last(setup, deploy(fields)) == set(rules.split())


def test_the_attacker_has_no_forward_models_and_any_groups_are_checked_alike():
    assert against_last(KIDNAP, deploy("forward: [R1]", "Red")) == {"deploy.forward"}
    groups = deploy("groups: [[Boss, Ace], [R1, R2, R3]]", "Red")
    assert against_last(SABOTAGE, groups) == set()
    uneven = deploy("groups: [[Boss], [Ace, R1, R2, R3]]", "Red")
    assert against_last(SABOTAGE, uneven) == {"deploy.groups"}
