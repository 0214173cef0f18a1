import json

import pytest
from hypothesis import given

from tests.ledger.files.saving import TEXT_SAVINGS, each_of
from tests.rules.importers.converting import altered, converted, read_or_refused, refusal
from tests.rules.importers.test_bolt_action import price


def item(name, quantity=None, notes="", **more):
    fields = {"IsVehicle": "false", "ItemName": name, "ItemNotes": notes, **more}
    return fields if quantity is None else {**fields, "ItemQuantity": quantity}


def line(section, name, points, *items, skill="Regular"):
    fields = {"SectionName": section, "UnitName": name, "UnitSkill": skill}
    return {**fields, "UnitPoints": str(points), "UnitItems": list(items)}


def vehicle(name, damage, **more):
    return item(name, 1, IsVehicle="true", ItemDamageValue=damage, **more)


def army(**platoons):
    return {
        "TotalPoints": sum(int(it["UnitPoints"]) for units in platoons.values() for it in units),
        "Platoons": [
            {
                "PlatoonName": f"** {name} Platoon **",
                "PlatoonSubName": "Zo%C3%AB+Co",
                "Units": units,
            }
            for name, units in platoons.items()
        ],
    }


SQUAD = line("Infantry", "Café Guard", 96, item("Rifleman", 7), item("Stubborn"), item("NCO", 1))
TANK = line("Command Vehicle", "Owl", 200, vehicle("Owl", "9+"), item("MMG", 1, IsGun="true"))
OPTION = line("Cmd Vehicle Options", "Command Vehicle rule", 10, item("A rule"), skill="")
LIST = army(Rifle=[SQUAD], Armoured=[TANK, OPTION])


@each_of(TEXT_SAVINGS)
def test_a_list_however_it_is_saved(save):
    event, remarks = converted(save(json.dumps(LIST, indent=1, ensure_ascii=False) + "\n"))
    assert [(each.name, price(each)) for each in event.units] == [("Café Guard", 96), ("Owl", 210)]
    assert [(each.name, each.cost) for each in event.units[1].upgrades] == [
        ("Command Vehicle rule", 10)
    ]
    assert "Zoë Co has 2 units. They come to 306 points, as the file's own total says." in remarks


@pytest.mark.parametrize(
    ("listed", "kind", "men"),
    [
        (SQUAD, "squad", 8),
        (
            line("Officer", "Company Commander", 80, item("Officer", 1), item("Aide", 2)),
            "commander",
            3,
        ),
        (line("Mortar", "Tubes", 50, item("Mortar", 1, "Team (3 men), Fixed")), "team", 3),
        (
            line("Heavy Weapons", "Mortar", 60, item("Tube", 1, "Team (3 men)"), item("Spotter")),
            "team",
            4,
        ),
        (
            line("Artillery", "25 pdr", 75, item("Gun", 1, "Team (4 men)", IsGun="true")),
            "artillery",
            4,
        ),
        (
            line("Infantry", "Owls", 90, item("Rifleman", 6), item("LMG", 1, "Team (2 men)")),
            "squad",
            7,
        ),
        (line("Observer (Artillery or Air)", "Air Observer", 75, item("Observer", 1)), "team", 1),
        (line("Tows", "Tractor", 15, vehicle("Tractor", "6+", ItemTow="Any gun")), "transport", 1),
        (line("Any", "Hauler", 80, vehicle("It", "7+", ItemTransport=12)), "armoured-transport", 1),
        (TANK, "armoured", 1),
    ],
)
def test_kinds_and_men(listed, kind, men):
    (unit,) = converted(army(Rifle=[listed]))[0].units
    assert (unit.kind, unit.men, price(unit)) == (kind, men, int(listed["UnitPoints"]))


def as_text(name, number, each):
    lines = f"Owl Squad [{80 + number * each}pts]: Regular\n. NCO [10pts]\n. 7x Rifleman [70pts]"
    return f"++ Platoon ++\n+ Infantry +\n{lines}\n. {number}x {name} [{number * each}pts]\n"


@pytest.mark.parametrize(
    ("name", "men", "is_guessed"),
    [
        ("Panzerfaust", 8, False),
        ("Panzerfaust 60 (besides other arms)", 8, False),
        ("Anti-tank grenades", 8, False),
        ("Rifle with grenade launcher", 8, False),
        ("Bicycles", 8, False),
        ("Machine gunner", 11, False),
        ("Jäger", 11, True),
        ("Rifle grenadier", 11, True),
    ],
)
def test_men_are_told_from_equipment_as_in_a_printed_list(name, men, is_guessed):
    items = item("NCO with Rifle", 1), item("Infantry with Rifle", 7), item(name, 3)
    for listed in army(Rifle=[line("Infantry", "Owl Squad", 110, *items)]), as_text(name, 3, 10):
        event, remarks = converted(listed)
        assert (event.units[0].men, f"each {name} is a man" in remarks) == (men, is_guessed)


def test_a_line_of_chat_above_the_list_is_passed_over():
    event, _ = converted(f"Here's my list:\n{json.dumps(LIST, indent=1)}")
    assert [each.name for each in event.units] == ["Café Guard", "Owl"]


def test_a_change_of_weapon_adds_no_man_to_a_team():
    items = item("Marksmen", 1, "Team (2 men)"), item("with a carbine instead", 1)
    assert converted(army(Rifle=[line("Sniper", "Sniper", 52, *items)]))[0].units[0].men == 2


def test_more_weapons_than_men_are_marked():
    listed = army(Rifle=[line("Infantry", "Owls", 90, item("NCO", 1), item("Rifle", 8))])
    assert "Guessed: that no Rifle is a man, for Owls." in converted(listed)[1]


def test_a_squad_whose_men_have_no_price_is_given_the_usual_one():
    event, remarks = converted(army(Rifle=[SQUAD]))
    assert (event.units[0].min_men, event.units[0].man_cost, event.units[0].cost) == (5, 10, 66)
    assert "Guessed: 10 points a man" in remarks


def test_one_armoured_platoon_among_others_is_no_armoured_selector():
    event, remarks = converted(army(Armoured=[TANK], Rifle=[SQUAD]))
    assert (event.armoured, event.selector) == (False, "Rifle Platoon")
    assert "other platoons beside its Armoured Platoon" in remarks
    event, remarks = converted(army(Armoured=[TANK], Rifle=[]))
    assert (event.armoured, "marked as armoured, for its Armoured" in remarks) == (True, True)


def test_a_wrong_total_or_price_is_refused():
    assert "own total is 300 points, but what it lists comes to 306" in refusal(
        {**LIST, "TotalPoints": 300}
    )
    assert 'Owl has "lots" for its points' in refusal(json.dumps(LIST).replace('"200"', '"lots"'))


@given(altered(LIST))
def test_an_altered_list_is_read_or_refused(tree):
    read_or_refused(tree, player="Red")


@pytest.mark.parametrize(
    ("more", "men", "guess"),
    [
        (item("Infantry equipped with Panzerfaust (in addition to other weapons)", 2), 5, None),
        (item("Infantry equipped with SMG", 2), 7, "each Infantry equipped with SMG is a man"),
        (item("Flamethrower team", 1, "Team (2 men)"), 7, "Flamethrower team adds 2 men"),
        (item("Infantry with LMG", 1, "Team (2 men)"), 6, "Infantry with LMG adds 1 man"),
    ],
)
def test_what_a_line_adds_to_a_squad(more, men, guess):
    items = item("NCO with Rifle", 1), item("Infantry with Rifle", 4), more
    event, remarks = converted(army(Rifle=[line("Infantry", "Owls", 90, *items)]))
    assert event.units[0].men == men
    assert guess in remarks if guess else "Guessed: that" not in remarks


def test_an_option_that_begins_its_platoon_goes_into_its_first_unit():
    event, _ = converted(army(Rifle=[SQUAD], Armoured=[OPTION, TANK]))
    assert [(each.name, price(each)) for each in event.units] == [("Café Guard", 96), ("Owl", 210)]
