"""Army lists, experience, skills and casualties."""

import pytest

from ledger import MalformedError
from tests.rules.bolt_action.setups import (
    COMPANY,
    HOME,
    THREE_GAMES,
    army,
    deeds,
    game,
    give,
    losses,
    message,
    on_roster,
    posted,
    recruit,
    red,
    rifles,
    small_company,
    told,
    unit,
    waive,
    xp,
)
from tests.support import replayed, row, said, suggested, table


def alone(kind, quality="regular", more=""):
    """A Company of one unit, called U, which has played g1."""
    return HOME + small_company(unit("U", kind, quality, more=more)) + game()


def skill(rolls, name="U"):
    return red("SkillRolled", f"unit: {name}, rolls: [{rolls}]")


@pytest.mark.parametrize(
    ("fields", "points"),
    [
        ("", 50 + 50 + 32 + 8),
        ("men: 2", 50 + 23 + 8),
        ("weapons: {SMG: 1}", 50 + 50 + 3 + 8),
        ("men: 6, weapons: {}, upgrades: []", 50 + 10),
    ],
)
def test_a_field_that_is_given_is_the_whole_list_and_one_left_out_is_as_on_the_roster(
    fields, points
):
    replay = replayed(COMPANY, army(f"Captain, {{unit: Rifles, {fields}}}"))
    assert [each["points_fielded"] for each in table(replay, "games")] == [110 + points, None]


def test_a_vehicle_fields_and_keeps_more_weapons_than_it_has_men():
    listed = army("Captain, {unit: Sherman, weapons: {MMG: 2}}")
    replay = replayed(COMPANY, listed, losses("Sherman", "rolls: [4]"))
    assert on_roster(replay, "Sherman")["weapons"] == {"MMG": 2}


def test_an_occupied_capital_lowers_the_limit_of_a_list():
    occupied = HOME + small_company(unit("U", cost=91)) + give("Blue", 1) + game(more="points: 100")
    assert message(replayed(occupied, army("U"))) == (
        "The list is 1 point over Red's limit of 90 in g1, with the capital occupied: U 91."
    )


def test_a_list_that_comes_too_late_says_how_to_move_it():
    late = replayed(COMPANY, deeds("Doc"), army("Captain, Doc"))
    assert "amend L 11 before=10" in suggested(late)


def test_no_move_is_offered_that_gets_another_event_refused_in_its_place():
    assert "before=" not in suggested(replayed(COMPANY, deeds("Doc"), army("Captain")))


def test_a_mercenary_fields_their_own_company_and_the_sponsor_does_not():
    formed = HOME + small_company(unit("U"))
    assert said(replayed(formed, game(more="hired_by: Green"), army("U"))) == {}
    sponsor = replayed(formed, game(sides="Green Blue", more="hired_by: Red"), army("U"))
    assert said(sponsor) == {"game.player": "refused"}


@pytest.mark.parametrize(
    ("name", "fields", "earned"),
    [
        ("Rifles", "", 1),
        ("Howitzer", "inflicted: yes, shooting_kills: 2, assault_kills: 2", 1 + 1 + 2 + 6),
        ("Captain", "snap_to: yes, morale_bonus: yes, shooting_kills: 1", 1 + 1 + 1 + 1),
        ("Doc", "medic_saves: 4", 1 + 3),
        ("Sherman", "inflicted: yes, soft_kills: 2, armour_kills: 1", 1 + 1 + 2 + 3),
        ("Rifles", f"snap_to: yes, {waive('xp.deed')}", 1 + 1),
    ],
)
def test_experience_by_kind_of_unit(name, fields, earned):
    assert posted(replayed(COMPANY, deeds(name, fields)), "xp.earned") == [("Red", earned)]


def test_a_fourth_game_still_brings_experience_and_casualties():
    fourth = HOME + small_company(unit("U", more="men: 5")) + THREE_GAMES.replace("Gold", "Green")
    served = on_roster(replayed(fourth, game(), deeds("U"), losses("U", "rolls: [1]")), "U")
    assert (served["xp"], served["men"]) == (1, 4)


@pytest.mark.parametrize(
    ("between", "fields", "finding", "left"),
    [
        ("", "", "warning", 7),
        (xp("Captain", -9), "", "warning", 0),
        ("", waive("xp.survived"), "waived", 7 + 4),
    ],
)
def test_casualties_that_come_second_take_the_experience_back(between, fields, finding, left):
    earned = COMPANY + xp("Captain", 7) + deeds("Captain", "assault_kills: 1")
    replay = replayed(earned, between, losses("Captain", f"rolls: [6], {fields}"))
    assert (said(replay), on_roster(replay, "Captain")["xp"]) == ({"xp.survived": finding}, left)


def test_a_unit_that_is_wiped_out_loses_the_rest_of_its_experience_too():
    replay = replayed(COMPANY, xp("Captain", 7), deeds("Captain"), losses("Captain", "rolls: [1]"))
    assert (posted(replay, "xp.survived"), posted(replay, "xp.lost")) == (
        [("Red", -1)],
        [("Red", -7)],
    )


def test_a_recruit_with_a_fallen_unit_s_name_starts_afresh_even_after_a_debt():
    debt = rifles("SkillRolled", f"rolls: [1], {waive('balance.funds')}")
    replay = replayed(COMPANY, debt, rifles("UnitDisbanded"), recruit(unit("RIFLES")))
    assert posted(replay, "xp.lost") == [("Red", 5)]
    assert (on_roster(replay, "Rifles")["xp"], on_roster(replay, "Rifles")["skills"]) == (0, [])


def test_a_promotion_costs_five_and_only_the_step_to_veteran_needs_paint():
    replay = replayed(alone("squad", "inexperienced"), xp("U", 5), red("UnitPromoted", "unit: U"))
    assert posted(replay, "xp.promote") == [("Red", -5)]
    assert (on_roster(replay, "U")["quality"], on_roster(replay, "U")["price"]) == ("regular", 50)


def test_veteran_only_excuses_paint_for_the_starting_company_alone():
    promotion = xp("U", 5) + red("UnitPromoted", "unit: U")
    paras = unit("U", quality="veteran", more="veteran_only: yes, max_men: 5")
    diluted = HOME + small_company(paras) + red("ModelsReplaced", "unit: U, men: 2, roll: 1")
    assert said(replayed(diluted, promotion)) == {}
    recruited = COMPANY + recruit(paras, "roll: 6, quality_roll: 1")
    assert said(replayed(recruited, promotion)) == {"promote.painted": "refused"}


@pytest.mark.parametrize(
    ("kind", "rolls", "skills", "prices"),
    [
        ("team", (2, 3, 5), ["Fieldcraft", "Tough Fighter", "Resolve"], [5, 10, 15]),
        ("artillery", (2, 4, 6), ["Mountain Gun", "Enhanced Sights", "Resolve"], [5, 10, 15]),
        ("soft-skin", (5, 6), ["Shoot n\u2019 Scoot", "Recce"], [10, 15]),
        ("armoured", (1, 5), ["Armored Cupola", "Lucky"], [10, 15]),
        ("transport", (1, 4), ["Wheelman", "Getaway Driver"], [5, 10]),
        ("armored transport", (3, 6), ["Forward Scout", "First Aid"], [5, 10]),
    ],
)
def test_each_kind_has_its_chart_and_prices(kind, rolls, skills, prices):
    replay = replayed(alone(kind), xp("U", 99), *map(skill, rolls), skill(1))
    assert on_roster(replay, "U")["skills"] == skills
    assert posted(replay, "xp.skill") == [("Red", -price) for price in prices]
    assert said(replay) == {"skill.limit": "refused"}


@pytest.mark.parametrize(
    ("kind", "more", "roll"),
    [
        ("armoured", "traits: [no-pintle]", 1),
        ("armoured", "traits: [no-penetration]", 3),
        ("armoured", "traits: [armour-7]", 4),
        ("transport", "traits: [one-weapon]", 5),
        ("squad", "upgrades: [{name: tough-fighter, cost: 5}]", 3),
        ("soft-skin", "upgrades: [{name: Shoot n' Scoot, cost: 5}]", 5),
    ],
)
def test_a_trait_or_an_upgrade_rules_out_a_skill(kind, more, roll):
    assert said(replayed(alone(kind), xp("U", 10), skill(roll))) == {}
    barred = alone(kind, more=more) + xp("U", 10)
    assert said(replayed(barred, skill(roll))) == {"skill.reroll": "refused"}
    assert said(replayed(barred, skill(f"{roll}, 2"))) == {}


@pytest.mark.parametrize(
    ("nation", "again"), [("us", True), ("U.S.A.", True), ("American", True), ("USSR", False)]
)
def test_americans_roll_again_for_behind_enemy_lines(nation, again):
    replay = replayed(alone("squad").replace("United States", nation), xp("U", 5), skill(4))
    assert ("skill.reroll" in said(replay)) is again


@pytest.mark.parametrize(
    ("kind", "quality", "since", "needed"),
    [
        ("squad", "inexperienced", "", 6),
        ("artillery", "regular", "", 5),
        ("team", "regular", red("UnitPainted", "unit: U"), 4),
        ("team", "inexperienced", xp("U", 5) + red("UnitPromoted", "unit: U"), 5),
        ("squad", "veteran", "", 4),
        ("transport", "inexperienced", "", 4),
        ("armoured", "veteran", xp("U", 10) + skill(6) + red("UnitPainted", "unit: U"), 2),
    ],
)
def test_what_saves_a_model_as_the_unit_is_at_that_point(kind, quality, since, needed):
    setup = alone(kind, quality, "veteran_only: yes") + since
    assert len(table(replayed(setup, losses("U", f"rolls: [{needed}]")), "roster")) == 1
    assert len(table(replayed(setup, losses("U", f"rolls: [{needed - 1}]")), "roster")) == 0


@pytest.mark.parametrize(
    ("listed", "fields", "men", "weapons"),
    [
        ("", "removed: 8, saved: 0", 2, {"LMG": 1, "SMG": 1}),
        ("", "removed: 8, saved: 0, keep: {smg: 2}", 2, {"SMG": 2}),
        ("", "removed: 8, saved: 1, keep: {SMG: 1}", 3, {"LMG": 1, "SMG": 2}),
        ("men: 4, weapons: {SMG: 3}", "removed: 3, saved: 0", 7, {"LMG": 1, "SMG": 2}),
    ],
)
def test_each_survivor_carries_back_a_weapon_and_those_at_base_are_safe(
    listed, fields, men, weapons
):
    fielded = army(f"Captain, {{unit: Rifles, {listed}}}") if listed else ""
    now = on_roster(replayed(COMPANY, fielded, losses("Rifles", fields)), "Rifles")
    assert (now["men"], now["weapons"], now["upgrades"]) == (men, weapons, ["Grenades"])


def test_with_no_list_the_weapons_that_nobody_could_carry_stayed_at_base():
    overloaded = alone("squad", more="men: 2, weapons: [{name: SMG, count: 5, cost: 3}]")
    assert on_roster(replayed(overloaded, losses("U", "rolls: [1]")), "U")["weapons"] == {"SMG": 4}


def test_a_listed_unit_cannot_lose_men_that_another_game_took_first():
    other = game("g2") + red("CasualtyRolled", "game: g2, unit: Rifles, removed: 7, saved: 0")
    setup = COMPANY + army("Captain, Rifles") + other
    assert "casualty.count" in said(replayed(setup, losses("Rifles", "removed: 4, saved: 4")))
    now = on_roster(replayed(setup, losses("Rifles", "removed: 2, saved: 0")), "Rifles")
    assert (now["men"], now["weapons"]) == (1, {"LMG": 1})


def test_a_unit_wiped_out_is_gone_with_the_men_at_base():
    replay = replayed(
        COMPANY, army("Captain, {unit: Rifles, men: 1}"), losses("Rifles", "rolls: [4]")
    )
    assert table(replay, "roster", unit="Rifles") == []
    assert row(replay, "fallen")["last_game"] == "g1"


def test_the_record_says_what_the_dice_meant():
    setup = alone("squad", more="men: 5, weapons: [{name: LMG, cost: 20}]")
    assert told(replayed(setup, losses("U", "rolls: [1, 2, 4, 5, 6]"))).endswith(
        "2 of 5 survive on 5+; the LMG is carried back"
    )


@pytest.mark.parametrize(
    "fields", ["", "removed: 1", "saved: 0", "rolls: [1], removed: 1, saved: 0"]
)
def test_casualties_are_either_rolls_or_two_counts(fields):
    with pytest.raises(MalformedError, match="either rolls, or both removed and saved"):
        replayed(COMPANY, losses("Rifles", fields))


@pytest.mark.parametrize("copy", ["copy.yaml", "copy.jsonl"])
def test_an_empty_list_is_still_not_a_field_left_out_after_an_export(campaign, write, copy):
    bare = army("Captain, {unit: Rifles, weapons: {}, upgrades: []}")
    campaign("import", "club.db", write("a.yaml", COMPANY, bare, losses("Rifles", "rolls: []")))
    assert campaign("export", "club.db", copy).status == 0
    assert campaign("show", copy, "games", "--format", "json").json[0]["points_fielded"] == 210
