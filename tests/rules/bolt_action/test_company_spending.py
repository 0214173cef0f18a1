"""Prices, replacements, recruits and equipment."""

import pytest

from ledger import MalformedError
from tests.rules.bolt_action.setups import (
    COMPANY,
    HOME,
    army,
    deeds,
    game,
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
    xp,
)
from tests.support import replayed, said, table

MAULED = COMPANY + losses("Rifles", "removed: 7, saved: 0")
PROMOTION = xp("U", 5) + red("UnitPromoted", "unit: U")


def buy(men, more=""):
    return rifles("ModelsReplaced", f"men: {men}, {more}")


@pytest.mark.parametrize(
    ("quality", "more", "price"),
    [
        ("regular", "men: 8", 50),
        ("inexperienced", "men: 8, min_men: 5", 50 + 21),
        ("veteran", "men: 8, min_men: 5, painted: yes", 50 + 39),
        ("regular", "men: 8, min_men: 5, man_cost: 0", 50),
        ("regular", "men: 3, min_men: 5, max_men: 10", 50),
    ],
)
def test_a_price_adds_the_men_above_the_minimum(quality, more, price):
    replay = replayed(HOME, small_company(unit("U", quality=quality, more=more)))
    assert on_roster(replay, "U")["price"] == price


def test_more_men_than_the_maximum_is_malformed():
    with pytest.raises(MalformedError, match="U has 6 men, above its maximum of 5"):
        replayed(HOME, small_company(unit("U", more="men: 6, max_men: 5")))


@pytest.mark.parametrize(
    ("kind", "since", "fields", "cost"),
    [
        ("squad", "", "", 2 * 12),
        ("squad", PROMOTION, "", 2 * 15),
        ("team", "", "", 2 * 10),
        ("artillery", PROMOTION, "", 2 * 13),
        ("squad", "", "cost: 5", 5),
    ],
)
def test_replacements_cost_what_the_unit_s_quality_is_now(kind, since, fields, cost):
    formed = small_company(unit("U", kind, more="men: 4, max_men: 6, man_cost: 12, painted: yes"))
    replay = replayed(HOME, formed, since, red("ModelsReplaced", f"unit: U, men: 2, {fields}"))
    assert posted(replay, "lp.replace") == [("Red", -cost)]
    assert on_roster(replay, "U")["price"] == 50 + 2 * 12


def test_a_missing_roll_is_refused_with_the_figures():
    assert "7 bought, 3 were left: roll a d6" in message(replayed(MAULED, buy(2), buy(5)))


@pytest.mark.parametrize(
    ("roll", "quality", "next_man"), [(3, "inexperienced", 7), (4, "regular", 10)]
)
def test_the_roll_is_made_once_and_a_low_one_drops_a_quality(roll, quality, next_man):
    replay = replayed(MAULED, buy(4, f"roll: {roll}"), buy(1))
    assert on_roster(replay, "Rifles")["quality"] == quality
    assert posted(replay, "lp.replace") == [("Red", -40), ("Red", -next_man)]


def test_a_needless_roll_is_ignored():
    assert on_roster(replayed(MAULED, buy(3, "roll: 1")), "Rifles")["quality"] == "regular"


def test_the_inexperienced_need_no_roll():
    formed = small_company(unit("Rifles", quality="inexperienced", more="max_men: 10"))
    assert on_roster(replayed(HOME, formed, buy(9)), "Rifles")["men"] == 10


@pytest.mark.parametrize(
    ("between", "starts_again"),
    [
        (army("Captain, Rifles"), True),
        (deeds("Rifles"), True),
        (losses("Rifles", "rolls: []"), True),
        (army("Captain"), False),
        ("- WeekClosed: {week: 1}", False),
    ],
)
def test_purchases_add_up_until_the_unit_next_sees_action(between, starts_again):
    replay = replayed(MAULED, buy(3), game("g2"), between.replace("g1", "g2"), buy(4))
    assert said(replay) == ({} if starts_again else {"replace.roll": "refused"})


@pytest.mark.parametrize(
    ("kind", "needed", "highest_drop"),
    [
        ("lieutenant", 5, 1),
        ("medic", 5, 1),
        ("team", 5, 1),
        ("artillery", 3, 1),
        ("soft-skin", 3, 2),
        ("transport", 3, 2),
        ("armoured", 4, 2),
        ("armoured-transport", 4, 2),
    ],
)
def test_recruits_are_paid_for_whether_they_come_and_however_good(kind, needed, highest_drop):
    replay = replayed(
        HOME,
        small_company(),
        recruit(unit("Absent", kind), f"roll: {needed - 1}"),
        recruit(unit("Worse", kind), f"roll: {needed}, quality_roll: {highest_drop}"),
        recruit(unit("As asked", kind), f"roll: {needed}, quality_roll: {highest_drop + 1}"),
    )
    assert posted(replay, "lp.recruit") == [("Red", -50)] * 3
    assert [(each["unit"], each["quality"], each["price"]) for each in table(replay, "roster")] == [
        ("Worse", "inexperienced", 50),
        ("As asked", "regular", 50),
    ]


def test_paint_and_each_territory_add_one():
    bought = recruit(unit("N", more="painted: yes"), "roll: 2, quality_roll: 6, using: [2, 3]")
    assert (
        "needs 5+ and arrives on a roll of 2, which is 5 with paint, territory 2 and territory 3"
    ) in told(replayed(COMPANY, bought))


def test_equipment_joins_what_the_unit_has_each_piece_at_its_own_cost():
    order = "weapons: [{name: smg, count: 2, cost: 4}], upgrades: [{name: Stubborn, cost: 10}]"
    replay = replayed(COMPANY, rifles("EquipmentRequisitioned", order))
    assert posted(replay, "lp.equipment") == [("Red", -18)]
    now = on_roster(replay, "Rifles")
    assert (now["weapons"], now["price"]) == ({"LMG": 1, "SMG": 6}, 140 + 18)
