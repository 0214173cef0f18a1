import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.importers.converting import as_xml, converted, model, pick, roster, unit, zipped

A_MAN = {"Inexperienced": 7, "Regular": 10, "Veteran": 13}


def squad(men, quality="Regular", *more, name="Rifle Section"):
    each = A_MAN[quality]
    soldiers = pick(f"{quality}  Soldier", each * (men - 1), pick("Rifle"), number=men - 1)
    return unit(name, 0, model(f"{quality} NCO", each, pick("Rifle")), soldiers, *more)


def officer(rank, quality="Regular", *more):
    return pick("Officer", 0, unit(rank, 0, pick(quality, 50), pick("Pistol"), *more))


def vehicle(name, damage, transport="-", *more, filed=None):
    profile = {"Damage Value": damage, "Transport": transport}
    return model(name, 0, pick("Regular", 39), *more, filed=filed, Vehicle=profile)


def company(*selections, **more):
    return converted(roster(*selections, game="Bolt Action 2.0", **more), player="Red")


def only(selection):
    (bought,) = company(selection)[0].units
    return bought


def price(bought):
    more_men = bought.men - (bought.min_men or bought.men)
    weapons = sum(each.count * each.cost for each in bought.weapons)
    upgrades = sum(each.cost for each in bought.upgrades)
    return bought.cost + more_men * (bought.man_cost or 0) + weapons + upgrades


def test_a_squad_counts_the_men_who_are_upgrades_and_takes_its_quality_from_their_names():
    gunner = pick("Veteran Soldier with LMG", 13, pick("LMG", 20))
    bought = only(squad(9, "Veteran", gunner, pick("Anti-tank Grenades", 20)))
    assert (bought.kind, bought.quality) == ("squad", "veteran")
    assert (bought.cost, bought.men, bought.min_men, bought.man_cost) == (65, 10, 5, 13)
    assert [(each.name, each.count, each.cost) for each in bought.weapons] == [("LMG", 1, 20)]
    assert [(each.name, each.cost) for each in bought.upgrades] == [("Anti-tank Grenades", 20)]
    assert price(bought) == 170


def test_a_weapon_that_is_priced_into_its_man_is_taken_out():
    bought = only(squad(5, "Regular", pick("Regular Soldier with SMG", 26, number=2)))
    assert [(each.name, each.count, each.cost) for each in bought.weapons] == [("SMG", 2, 3)]
    assert (bought.cost, bought.men) == (50, 7)


def test_a_squad_with_a_price_of_its_own_lists_only_the_men_that_it_adds():
    event, remarks = company(unit("Regular Squad", 50, pick("Additional Men", 30, number=3)))
    assert (event.units[0].cost, event.units[0].men, event.units[0].min_men) == (50, 8, 5)
    assert "Guessed: the number of men for Regular Squad." in remarks


def test_an_officer_is_unwrapped_and_his_men_are_extra():
    bought = only(officer("Fenrik (Second Lieutenant)", "Regular", pick("Regular Soldier", 10)))
    assert (bought.name, bought.kind) == ("Fenrik (Second Lieutenant)", "lieutenant")
    assert (bought.cost, bought.men, bought.min_men, price(bought)) == (50, 2, 1, 60)


def test_an_aide_with_a_rating_of_his_own_changes_neither_the_officers_quality_nor_his_cost():
    aide = pick("Intelligence Officer", 0, pick("Veteran", 39))
    bought = only(officer("Major", "Regular", aide, pick("Regular Soldier", 10)))
    assert (bought.quality, bought.cost, bought.men, price(bought)) == ("regular", 50, 3, 99)


def test_a_teams_men_are_in_its_crew_rule():
    inner = unit("Medium Mortar Team", 0, pick("Inexperienced", 35), rules=["Fixed", "Crew (3)"])
    bought = only(pick("Mortar Team", 0, inner))
    assert (bought.kind, bought.quality, bought.cost, bought.men) == (
        "team",
        "inexperienced",
        35,
        3,
    )


@pytest.mark.parametrize(
    ("selection", "kind"),
    [
        (officer("Kaptein (Captain)"), "commander"),
        (unit("Medic Team", 0, pick("Medic", 0, pick("Veteran", 30))), "medic"),
        (pick("Forward Observer", 0, unit("Artillery Forward Observer", 100)), "team"),
        (unit("Anti-tank Rifle Team", 30), "team"),
        (unit("Field piece", 50, filed="Artillery"), "artillery"),
        (unit("7.5cm light artillery", 50), "artillery"),
        (squad(5, name="Royal Guard"), "squad"),
        (vehicle("Lorry", "Soft Skinned 6+", "12"), "transport"),
        (vehicle("Ambulance", "6+", "none, it is for the wounded"), "soft-skin"),
        (vehicle("Hanomag", "7+", "12"), "armoured-transport"),
        (vehicle("Panzer", "9+ (medium tank)"), "armoured"),
        (vehicle("Scout", "7+", "2", filed="Armoured Cars and Recce Vehicles"), "armoured"),
        (pick("Truck", 0, pick("Regular", 39)), "transport"),
        (unit("Big One", 195, filed="Compulsory Vehicles"), "armoured"),
        (unit("Opel Truck", 39, filed="Vehicles"), "transport"),
        (unit("M4 Sherman 75mm", 195), "armoured"),
        (unit("Big One", 195, pick("Co-axial MMG")), "armoured"),
        (model("Big One", 205, **{"Vehicle Profile": {"Type": "Tracked"}}), "armoured"),
        (model("Big One", 205, Unit={"Damage Value": "9+"}), "armoured"),
        (model("Big One", 39, Unit={"DV": "6+", "Transport": "12"}), "transport"),
        (model("Sniper", 50, Unit={"Damage Value": "4+"}), "team"),
        (unit("Panzer Grenadier Squad", 50, filed="Infantry"), "squad"),
    ],
)
def test_kinds(selection, kind):
    assert only(selection).kind == kind


def test_a_vehicle_is_one_model_with_any_number_of_weapons():
    bought = only(vehicle("Lorry", "6+", "12", pick("Pintle-mounted MMG", 30, number=2)))
    assert (bought.men, bought.cost, bought.weapons[0].count) == (1, 39, 2)


def test_a_unit_of_another_game_is_its_models_and_its_price_with_the_rest_marked_as_guessed():
    event, _ = converted(roster(unit("Moths", 20, model("Moth", number=3))), player="Red")
    assert (event.units[0].men, event.units[0].cost) == (3, 20)
    assert "Guessed: kind and quality for Moths" in event.note


def test_the_selector_an_armoured_platoon_and_free_units():
    selector = unit("Theatre Selector", 0, pick("1940: The North"))
    event, remarks = company(selector, squad(5), model("Free Observer"), force="Armoured Platoon")
    assert (event.selector, event.armoured, len(event.units)) == ("1940: The North", True, 1)
    assert "free units are never recorded: Free Observer." in remarks


def test_a_full_company_is_imported_with_its_hqs_filled_so_that_no_squad_outranks_them(
    campaign, club, tmp_path
):
    officers = [officer("Captain", "Inexperienced"), *[officer("First Lieutenant")] * 2]
    saved = roster(
        *officers, *[squad(10)] * 5, *[squad(6, "Inexperienced")] * 2, game="Bolt Action"
    )
    (tmp_path / "owls.rosz").write_bytes(zipped(**{"owls.ros": as_xml(saved)}))
    run = campaign("import", club, "owls.rosz", "--player", "Red")
    assert run.status == 0, run.err
    assert "734 points, as the file's own total says" in run.out
    rows = json.loads(campaign("show", club, "roster", "--format", "json").out)
    assert sum(each["price"] for each in rows) == 734


@pytest.mark.parametrize(
    "discount",
    [pick("Shirkers", -30, number=10), pick("Shirkers", -30), pick("Green (-3 per man)", -30)],
)
def test_a_discount_for_each_man_comes_off_the_price_of_a_man(discount):
    bought = only(squad(10, "Inexperienced", discount))
    assert (bought.men, bought.min_men, bought.man_cost, bought.cost) == (10, 5, 4, 20)


def test_a_discount_under_the_rank_and_file_comes_off_the_price_of_a_man():
    men = model("Soldier", 70, pick("Shirker", -21, number=7), number=7)
    bought = only(unit("Rifle Squad", 0, model("NCO", 10), men))
    assert (bought.men, bought.man_cost, bought.cost) == (8, 7, 38)


def test_a_unit_with_no_models_may_count_them_in_its_name():
    event, _ = converted(roster(unit("20 Spearmen", 200)), player="Red")
    assert event.units[0].men == 20


def test_a_discount_for_the_whole_unit_comes_off_its_cost():
    bought = only(squad(10, "Regular", pick("No radio", -10)))
    assert (bought.man_cost, bought.cost) == (10, 40)


@pytest.mark.parametrize(
    ("name", "number", "men"),
    [
        ("10 Spearmen", 4, 40),
        ("5x Archer", 2, 10),
        ("Archers x5", 1, 5),
        ("Archers (5 models)", 2, 10),
        ("Riders (5)", 2, 10),
        ("Block of 10 Spearmen", 2, 20),
        ("Pair of Spearmen", 5, 10),
        ("NCO and 4 men", 1, 5),
        ("10 Spearmen", 10, 10),
        ("25 pdr Guns", 2, 2),
        ("1st Lancers", 3, 3),
    ],
)
def test_a_model_whose_name_has_a_count_is_so_many_men(name, number, men):
    saved = roster(unit("Levy", 0, model(name, 200, number=number)))
    event, remarks = converted(saved, player="Red")
    assert event.units[0].men == men
    assert (f"men in each {name}" in remarks) == (men != number)


def test_a_squads_men_may_be_bought_in_batches():
    bought = only(
        unit("Rifle Squad", 0, model("NCO", 10), pick("4 Regular Soldiers", 80, number=2))
    )
    assert (bought.men, bought.man_cost, bought.cost) == (9, 10, 50)


NAMES = [
    "Regular",
    "Veteran NCO",
    "Regular Soldier",
    "Man with SMG",
    "LMG",
    "Squad",
    "Captain",
    "5 Men",
    "Shirkers",
]


def selections(beneath):
    def made(name, points, within, number, kind):
        return pick(name, points, *within, number=number, type=kind)

    kinds = st.sampled_from(["unit", "model", "upgrade"])
    return st.builds(
        made, st.sampled_from(NAMES), st.integers(-3, 40), beneath, st.integers(0, 7), kinds
    )


@given(st.lists(selections(st.lists(selections(st.just([])), max_size=3)), max_size=5))
def test_whatever_a_unit_holds_its_price_is_the_rosters(parts):
    saved = roster(unit("Some Unit", 500, *parts), game="Bolt Action")
    (bought,) = converted(saved)[0].units
    assert price(bought) == saved["roster"]["costs"][0]["value"]


def test_tank_riders_are_men_and_a_quality_may_be_cut_short():
    bought = only(unit("Tank Riders", 0, model("Inexp. Soldier", 56, number=8)))
    assert (bought.kind, bought.men, bought.quality) == ("squad", 8, "inexperienced")
    assert only(unit("T-34/85 (Vet)", 282)).quality == "veteran"


@pytest.mark.parametrize(
    ("selection", "men"),
    [
        (unit("Guard", 0, model("10 Grave Guard", 200, number=2)), 20),
        (unit("Clanrats", 0, pick("20 Clanrats", 240, number=2), pick("2 Banners", 10)), 40),
        (unit("Spearmen", 90, pick("10 Spearmen")), 10),
        (model("Spearmen", 0, pick("10 Spearmen", 90, number=3)), 30),
        (unit("Levy", 0, model("Captain", 10), pick("5 Levy", 50)), 6),
        (unit("Levy", 0, model("10 Spearmen", 90, model("Champion", 10))), 10),
        (unit("Levy", 0, model("Ten Spearmen", 90)), 10),
        (unit("Levy", 0, model("Unit of 10", 90, number=2)), 20),
        (unit("Levy", 0, model("Spearmen (5 strong)", 90)), 5),
        (model("Tank", 90, pick("2 Heavy Bolters", 20)), 1),
        (model("88 mm Flak", 90), 1),
        (model("Two Handed Axeman", 9), 1),
    ],
)
def test_men_who_come_in_packs_are_counted_with_a_remark(selection, men):
    event, remarks = converted(roster(selection), player="Red")
    assert (event.units[0].men, "men in each" in remarks) == (men, men > 1)


def test_a_count_that_may_only_repeat_the_number_is_remarked_on():
    _, remarks = converted(roster(unit("Levy", 0, model("5 Archers", 50, number=5))), player="Red")
    assert "Guessed: 1 man in each 5 Archers for Levy." in remarks


def test_a_squad_may_list_its_men_only_as_a_pack_or_in_its_name():
    assert only(unit("Partisan Squad", 0, pick("5 Partisans", 70, number=2))).men == 10
    assert only(unit("Rifle Squad (10 men)", 100)).men == 10


@pytest.mark.parametrize(
    ("lines", "men", "cost"),
    [
        ("Captain [110pts]\n. Regular Captain [110pts]", 1, 110),
        ("Major [150pts]\n. Regular Officer [150pts]", 1, 150),
        (
            "Officer [95pts]\n. Regular First Lieutenant [75pts]\n. 2x Regular Soldier [20pts]",
            3,
            75,
        ),
        ("Captain [120pts]\n. Regular Captain [110pts]\n. Regular Soldier [10pts]", 2, 110),
        ("Medic [30pts]: Veteran Medic [30pts]", 1, 30),
        ("Forward Observer [100pts]\n. Regular Artillery Observer [100pts]", 1, 100),
        ("Sniper Team [50pts]\n. Regular Sniper Team [50pts]", 2, 50),
        ("Mortar Team [35pts]\n. Regular Light Mortar [35pts]", 2, 35),
        ("Rifle Squad [70pts]\n. Regular Rifle Squad [50pts]\n. 2x Regular Soldier [20pts]", 7, 50),
    ],
)
def test_a_line_that_repeats_its_unit_with_a_quality_is_no_further_man(lines, men, cost):
    event, remarks = converted(f"+++ Owls +++\n++ Platoon ++\n{lines}\n", player="Red")
    (bought,) = event.units
    assert (bought.men, bought.cost, bought.upgrades) == (men, cost, ())
    assert ("the number of men" in remarks) == (men > 1)


@pytest.mark.parametrize(("men", "most"), [(6, 10), (10, None), (12, None)])
def test_a_small_squad_may_grow_to_ten_and_that_is_told_as_a_guess(men, most):
    event, remarks = company(squad(men))
    assert event.units[0].max_men == most
    assert ("Guessed: max_men 10 for Rifle Section." in remarks) == bool(most)
