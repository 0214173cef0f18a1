import pytest

from tests.rules.fallout_factions.support import (
    against_last,
    change,
    crew,
    end,
    entry,
    g1,
    pick,
    played,
    red_picks,
    side,
    sit_out,
    start,
    waiving,
)
from tests.support import row

RAIDS = ["Kidnap", "Midnight Raid", "Sabotage"]
LEVEL = start("location: Wasteland", "Blue", "Gold")


def nominate(model):
    return g1("LeaderNominated", f"player: Blue, model: {model}")


def chooser(replay):
    game = replay.campaign.games["g1"]
    return game.chooser and game.chooser.crew.name


def test_a_stand_in_leader_keeps_the_perk_only_if_the_crew_has_no_natural_leader():
    def keeps(event):
        return row(played(event, start(), nominate("Doc")), "roster", model="Doc")["natural_leader"]

    assert not keeps(change("Chief", "absent: true"))
    assert keeps(entry("ModelRemoved", "player: Blue, model: Chief"))


def test_a_grunt_leads_as_a_natural_leader_or_with_no_champion_available():
    assert against_last(start(), nominate("B1")) == {"leader.natural"}
    assert against_last(change("B1", "natural_leader: true"), start(), nominate("B1")) == set()
    away = change("Chief", "absent: true") + change("Doc", "absent: true")
    assert side(played(away, start(), nominate("B1")), "Blue")["leader"] == "B1"


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ("hits: {Red: 1, Blue: 1}", set()),
        ("hits: {Red: 1, Blue: 1}, location: Combat Zone", {"location.chooser"}),
        ("hits: {Red: 1, Blue: 1}, player: Red", {"location.chooser"}),
        ("hits: {Red: 0, Blue: 1}, player: Red", {"location.chooser"}),
        ("hits: {Red: 0, Blue: 5}, location: Combat Zone", set()),
        ("hits: {Red: 0, Blue: 1}, player: Blue", set()),
        ("hits: {Red: 0, Gold: 1}", {"game.player"}),
    ],
)
def test_only_more_hits_choose_the_location(fields, rules):
    assert against_last(start(), g1("LocationChosen", fields)) == rules


@pytest.mark.parametrize(
    ("fields", "chooses"),
    [
        ("roll: 4", "Blue"),
        ("roll: 5", None),
        ("roll: 7", None),
        ("roll: 8", "Red"),
        ("roll: 7, scouting: {Red: 1}", "Red"),
        ("roll: 5, scouting: {Blue: 1}", "Blue"),
        ("roll: 7, scouting: {Red: 2, Blue: 2}", None),
        ("roll: 1, scouting: {Blue: 2}", "Blue"),
        ("roll: 8, higher: Blue", "Red"),
    ],
)
def test_the_score_says_who_chooses(fields, chooses):
    replay = played(start("location: Diamond City"), g1("ScenarioRolled", fields))
    assert chooser(replay) == chooses
    assert side(replay, "Red")["scenario"] == (None if chooses else "Skirmish")


def test_scouting_points_come_from_the_games_location():
    roll = g1("ScenarioRolled", "roll: 5, scouting: {Red: 1}")
    assert against_last(start("location: Combat Zone"), roll) == {"balance.funds"}


def test_higher_breaks_a_tie_and_costs_no_reputation():
    replay = played(LEVEL, g1("ScenarioRolled", "roll: 9, higher: Gold"))
    assert chooser(replay) == "Gold"
    assert side(replay, "Blue")["reputation"] == 273


def test_a_roll_off_costs_one_reputation_for_this_game_and_does_not_move_the_step():
    roll_off = g1("ReputationRolledOff", "loser: Blue")
    replay = played(LEVEL, roll_off, nominate("Chief"), g1("ScenarioRolled", "roll: 2"))
    assert chooser(replay) == "Blue"
    assert pick(side(replay, "Blue"), "reputation", "chem_budget") == (272, 1)
    assert crew(replay, "Blue")["reputation"] == 273
    assert against_last(start(), roll_off) == {"reputation.tied"}
    assert against_last(LEVEL, roll_off, roll_off) == {"reputation.tied", "setup.order"}


def test_a_game_has_one_roll_off_even_if_sitting_out_makes_the_crews_level_again():
    roll_off = g1("ReputationRolledOff", "loser: Blue")
    pup = entry("ModelRecruited", "player: Gold, model: {name: Pup, role: grunt, rating: 1}")
    level = pup + change("B1", "rating: 42")
    game = start("location: Wasteland, scenario: Skirmish", "Blue", "Gold")
    assert against_last(level, game, roll_off, sit_out("Gold", "Pup"), roll_off) == {"setup.order"}


def test_a_roll_off_comes_no_later_than_step_five():
    level = start("location: Wasteland, scenario: Skirmish", "Blue", "Gold")
    roll_off = g1("ReputationRolledOff", "loser: Blue")
    assert against_last(level, sit_out("Blue", ""), roll_off) == set()
    chems = g1("ChemsPurchased", "player: Blue, rolls: [1]")
    assert against_last(level, chems, roll_off) == {"setup.order"}


@pytest.mark.parametrize(
    ("turf", "location", "scenarios"),
    [
        ("Goodneighbor", "Goodneighbor", ["Skirmish", *RAIDS, "Cattle Drive", "Trapped!"]),
        ("Combat Zone", "Combat Zone", [*RAIDS, "Cattle Drive", "Trapped!"]),
        ("Goodneighbor", "Trinity Tower", ["Skirmish", *RAIDS]),
        ("Goodneighbor", "Diamond City", ["Skirmish", "Cattle Drive"]),
        ("Wasteland", "Wasteland", ["Skirmish"]),
    ],
    ids=["both", "home turf", "hostile", "equal control", "wasteland"],
)
def test_the_location_gives_the_attackers_list(turf, location, scenarios):
    replay = played(
        entry("CrewChanged", f"player: Blue, home_turf: {turf}"), start(), red_picks(location)
    )
    assert side(replay, "Red")["scenarios"] == scenarios


@pytest.mark.parametrize(("rating", "rules"), [(55, set()), (56, {"scenario.location"})])
def test_trapped_in_the_wasteland_needs_a_gap_of_fifty(rating, rules):
    trapped = start("location: Wasteland, scenario: Trapped!", "Blue", "Red")
    assert against_last(change("B1", f"rating: {rating}"), trapped) == rules


def test_a_named_skirmish_is_always_legal_and_a_chosen_one_has_an_attacker():
    turf = entry("CrewChanged", "player: Blue, home_turf: Combat Zone")
    named = played(turf, start("location: Combat Zone, scenario: Skirmish"))
    assert side(named, "Red")["role"] is None
    chosen = g1("ScenarioRolled", "roll: 9") + g1(
        "ScenarioChosen", "player: Red, scenario: Skirmish"
    )
    assert against_last(turf, start("location: Combat Zone"), chosen) == {"scenario.location"}
    assert side(played(start("location: Wasteland"), chosen), "Blue")["role"] == "defender"


def test_a_waived_choice_makes_that_crew_the_attacker():
    choice = f"player: Blue, scenario: Kidnap, {waiving('scenario.chooser')}"
    replay = played(
        start("location: Combat Zone"),
        g1("ScenarioRolled", "roll: 9"),
        g1("ScenarioChosen", choice),
    )
    assert side(replay, "Blue")["role"] == "attacker"


def test_the_list_stays_as_it_was_at_step_three():
    won = played(start("location: Trinity Tower, scenario: Sabotage"), end("primed: 4"))
    assert side(won, "Red")["scenarios"] == ["Skirmish", *RAIDS]
    lighter = played(start("location: Wasteland, scenario: Skirmish"), sit_out("Red", "R1"))
    assert side(lighter, "Blue")["scenarios"] == ["Skirmish", "Trapped!"]
    assert side(played(start()), "Red")["scenarios"] is None
