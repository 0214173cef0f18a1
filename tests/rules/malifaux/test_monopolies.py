from tests.rules.malifaux.town import (
    TOWN,
    add,
    entry,
    give,
    hire,
    leave,
    models,
    option,
    standing,
    waiving,
)
from tests.support import replayed, row, said, table

MOST = TOWN + option("monopoly", "most")
MILL, SALOONS = give("Red", 10), give("Red", 7, 13)


def holder(*parts, business="mine"):
    return row(replayed(*parts), "businesses", business=business)["monopoly"]


def benched(replay):
    return [each["model"] for each in table(replay, "roster", benched=True)]


def test_a_monopoly_is_strictly_more_than_half_with_neutral_sections_counted():
    assert holder(TOWN, give("Red", 2, 3)) is None
    assert holder(TOWN, give("Red", 2, 3, 8)) == "Red"
    assert holder(TOWN, SALOONS, business="saloon") == "Red"


def test_most_asks_only_for_more_than_any_other_player_has():
    assert holder(MOST) is None
    assert holder(MOST, give("Red", 2)) == "Red"
    assert holder(MOST, give("Red", 2), give("Blue", 3)) is None
    assert holder(MOST, give("Red", 2), give("Blue", 3), leave("Red")) == "Blue"


def test_changing_the_option_moves_monopolies_and_pools_at_once():
    replay = replayed(TOWN, give("Red", 2), option("monopoly", "most"))
    assert (standing(replay, "Red")["monopolies"], standing(replay, "Red")["pool_limit"]) == (1, 75)


def test_a_base_counts_for_its_business_and_leaves_the_starting_list_at_fifty():
    def grey(cost):
        return entry("PlayerJoined", player="Grey", base=10, models=models(Titan=cost))

    assert standing(replayed(TOWN, grey(50)), "Grey")["pool_limit"] == 75
    assert said(replayed(TOWN, grey(51))) == {"pool.limit": "refused"}


def test_a_section_may_have_two_businesses_and_a_business_no_section():
    opening = TOWN.replace("mill: [10]", "mill: [10, 10], Opium Den: [10], casino: []")
    replay = replayed(opening, MILL)
    assert standing(replay, "Red")["monopolies"] == 2
    assert row(replay, "businesses", business="mill")["sections"] == 1
    assert row(replay, "businesses", business="casino")["monopoly"] is None


def test_the_limit_is_50_75_and_then_100():
    steps = [TOWN, MILL, SALOONS, give("Red", 2, 3, 8)]
    limits = [standing(replayed(*steps[:at]), "Red")["pool_limit"] for at in (1, 2, 3, 4)]
    assert limits == [50, 75, 100, 100]


def test_the_latest_additions_are_benched_one_by_one_until_the_rest_fits():
    opening = TOWN + MILL + SALOONS + add("Red", Ogre=20, Hound=10) + add("Red", Rat=1, Flag=0)
    assert benched(replayed(opening, give(None, 10))) == ["Hound", "Rat", "Flag"]
    replay = replayed(opening, give(None, 10, 7))
    assert benched(replay) == ["Ogre", "Hound", "Rat", "Flag"]
    assert standing(replay, "Red")["pool"] == 49
    assert benched(replayed(opening, give(None, 10, 7), MILL)) == ["Hound", "Rat", "Flag"]
    assert benched(replayed(opening, give(None, 10, 7), MILL, SALOONS)) == []


def test_benched_models_count_against_an_addition():
    replay = replayed(TOWN, MILL, add("Red", Ogre=20), give(None, 10), add("Red", Rat=1))
    assert said(replay) == {"pool.limit": "refused"}
    assert "costs 69, with 20 benched" in replay.findings[0].message


def test_a_waived_addition_is_active_until_the_limit_changes():
    opening = TOWN + add("Red", waiving("pool.limit"), Titan=30)
    replay = replayed(opening, give("Red", 2), option("months", 4), hire("Red", "Blue", "Titan"))
    assert (said(replay), standing(replay, "Red")["pool"]) == ({}, 79)
    assert benched(replayed(opening, MILL)) == ["Titan"]


def test_starting_models_are_never_benched():
    grey = entry(
        "PlayerJoined", player="Grey", base=16, models=models(Titan=60), **waiving("pool.limit")
    )
    replay = replayed(TOWN, grey, give("Grey", 10), add("Grey", Rat=1), give(None, 10))
    assert (benched(replay), standing(replay, "Grey")["pool"]) == (["Rat"], 60)


def test_the_limits_are_an_option_and_a_change_benches_at_once():
    replay = replayed(TOWN, MILL, add("Red", Ogre=20), option("pool_limits", [50, 60]))
    assert (benched(replay), standing(replay, "Red")["pool_limit"]) == (["Ogre"], 60)


def test_adding_no_models_changes_nothing():
    replay = replayed(TOWN, add("Red"))
    assert said(replay) == {}
    assert standing(replay, "Red")["pool"] == 49
    assert "Red adds no models" in table(replay, "log")[-1]["summary"]
