import pytest

from tests.rules.importers.converting import converted, model, pick, refusal, roster, unit


def crew(*selections):
    return converted(roster(*selections), "fallout-factions", player="Red")[0]


def test_a_crew_whose_roster_says_everything_needs_no_guess():
    boss = model("Boss", 40, pick("Rifle", 9), filed="Champions", Model={"Health": "3"})
    boss["rules"] = [{"name": "Natural Leader"}]
    event = crew(boss, model("Scav", 24, number=2, filed="Grunts", Model={"Health": "1"}))
    assert [(m.name, m.role, m.rating, m.health, m.natural_leader) for m in event.models] == [
        ("Boss", "champion", 49, 3, True),
        ("Scav 1", "grunt", 12, 1, False),
        ("Scav 2", "grunt", 12, 1, False),
    ]
    assert (event.player, event.crew, event.faction) == ("Red", "Night Owls", "Owls")
    assert "Guessed" not in event.note


def test_a_hero_is_guessed_to_be_a_champion_and_his_followers_grunts():
    event = crew(pick("Chief", 0, model("Moth", 10, number=2), model("Chief", 50), filed="Heroes"))
    assert [each.role for each in event.models] == ["grunt", "grunt", "champion"]
    assert "the role of 3 models" in event.note
    assert "Health 1 for 3 models" in event.note


def test_a_map_is_refused_as_one():
    for saved in ('<map orientation="hexagonal"/>', {"type": "FeatureCollection", "features": []}):
        assert "This is a map, and these rules use none" in refusal(saved, "fallout-factions")


@pytest.mark.parametrize("word", ["Health", "Wound", "Wounds", "W", "HP"])
def test_health_by_its_other_names(word):
    saved = roster(model("Boss", 60, Model={"S": "4", word: "3"}), game="Fallout: Factions")
    assert converted(saved, "fallout-factions")[0].models[0].health == 3


def test_a_model_that_may_be_several_is_pointed_out():
    _, remarks = converted(roster(unit("Pack", 0, model("3 Dogs", 30))), "fallout-factions")
    assert "Each 3 Dogs is read as one model" in remarks


def test_a_player_who_has_joined_can_have_it_read_as_their_roster():
    event, _ = converted(
        roster(model("Scav", 24)), "fallout-factions", player="Red", event="CrewFormed"
    )
    assert (type(event).__name__, event.faction, len(event.models)) == ("CrewFormed", "Owls", 1)


def test_a_typed_list():
    typed = "Boss (120)\nGunner - 45\n2x Raider (30 each)\nTotal: 225"
    event = converted(typed, "fallout-factions", player="Red")[0]
    assert [(m.name, m.role, m.rating) for m in event.models] == [
        ("Boss", "champion", 120),
        ("Gunner", "grunt", 45),
        ("Raider 1", "grunt", 30),
        ("Raider 2", "grunt", 30),
    ]
    led = converted("Gunner - 45\nLeader: Boss (120)", "fallout-factions", player="Red")[0]
    assert [(m.role, m.rating) for m in led.models] == [("grunt", 45), ("champion", 120)]
