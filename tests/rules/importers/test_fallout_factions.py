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


def typed(text):
    event, remarks = converted(text, "fallout-factions", player="Red")
    return [(m.name, m.role, m.rating) for m in event.models], remarks


@pytest.mark.parametrize(
    "text",
    [
        "Leader: Ma (62)\nChampion: Rex (45)\nPup - 20\nCaps: 40\nParts: 3",
        "Champions:\n  Ma (62)\n  Rex (45)\nGrunts:\n  Pup (20)\nCaps (40)\nReputation (127)",
        "- Ma (Leader) (62)\n- Champion: Rex (45)\n- Grunt: Pup (20)\nCaps 40\nTotal Rating: 127",
    ],
)
def test_only_models_are_taken_from_a_typed_list(text):
    models, remarks = typed(text)
    assert models == [("Ma", "champion", 62), ("Rex", "champion", 45), ("Pup", "grunt", 20)]
    assert 'no models: "Caps' in remarks


def test_the_namesake_of_a_guessed_champion_is_a_grunt():
    assert [role for _, role, _ in typed("Pup (20)\nPup (20)")[0]] == ["champion", "grunt"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("The Rats (107)\nMa (62)\nRex (27)\nPup (20)", ':1: "The Rats" may be a title'),
        ("The Rats (250)\nMa (62)\nRex (27)", ':1: "The Rats" may be a title'),
        ("Ma (62)\nRex (25)\nAll told (87)", ':3: "All told" may be a title or a total'),
        ("The Rats (87)\nMa (62)\nRex (25)\nReputation (87)", "own total is 87"),
        ("Ma (80)\n  Laser (12)\nRex (45)", ':2: "Laser" may be gear'),
        ("Ma (80)\n- Laser (12)\nRex (45)", ':2: "Laser" may be gear'),
        ("Ma (80)\nWeapon: Laser (12)", ':2: "Weapon: Laser" may be gear'),
        ("Ma (80)\nRex (45)\nWater: 3", ':3: "Water" may be a tally'),
    ],
)
def test_a_line_that_may_be_no_model_is_refused(text, cause):
    assert cause in refusal(text, "fallout-factions", player="Red")


@pytest.mark.parametrize("text", ["Champion: Ma (50)\n{}", "Ma (50)\n{}\nTotal: 100"])
def test_a_dear_model_can_be_vouched_for(text):
    assert typed(text.format("Rex (30)\nPup (20)"))[0][0] == ("Ma", "champion", 50)
