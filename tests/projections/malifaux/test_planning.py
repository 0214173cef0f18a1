from projections.malifaux import PROJECTION
from tests.rules.malifaux.town import (
    TOWN,
    UNEVEN,
    claim,
    end,
    entry,
    game,
    give,
    leave,
    option,
    order,
    pick,
    turn,
)
from tests.support import replayed, row, table

TURN = UNEVEN + turn(3, "Red Joker")
PICKED = TURN + order("Red") + pick("Red", 1) + pick("Green", 2) + pick("Gold", 2) + pick("Blue", 1)


def picking(*parts):
    return [(each["player"], each["status"]) for each in table(replayed(*parts), "picks")]


def chase(*parts):
    return list(PROJECTION.chase(replayed(*parts)))


def test_whose_pick_it_is():
    assert picking(UNEVEN) == []
    assert picking(TURN)[:2] == [("Red", "chooses the order"), ("Blue", "waits")]
    assert picking(TURN, order("Red", "last"), pick("Blue", 1)) == [
        ("Blue", "picked"), ("Gold", "picks now"), ("Green", "waits"), ("Red", "waits"),
    ]  # fmt: skip


def test_the_picks_show_pairs_byes_and_absences():
    opening = UNEVEN + turn(absent=["Blue"]) + order("Red")
    opening += pick("Red", 1) + pick("Green", 2) + pick("Gold", 1)
    assert row(replayed(opening), "picks", player="Red")["opponent"] == "Gold"
    assert picking(opening, game("g1", "Red", "Gold", 1)) == [
        ("Red", "played"), ("Green", "bye"), ("Gold", "played"), ("Blue", "absent"),
    ]  # fmt: skip


def test_the_briefing_has_this_turns_missions_and_what_their_loot_does():
    flips = ["{story: 7R, schemes: [1, 2], loot: 3}", "{loot: Black Joker}"]
    replay = replayed(
        TOWN, option("story_chart", "{7: Ambush}"), turn(), entry("TurnStarted", missions=flips)
    )
    armour, nothing = table(replay, "briefing")
    assert (armour["story"], armour["schemes"]) == ("Ambush", ["1", "2"])
    assert armour["loot_effect"] == row(replay, "loot", number=3)["effect"]
    assert "1 less" in armour["loot_effect"]
    assert (nothing["loot"], nothing["loot_effect"]) == (None, None)


def test_the_loot_chart_says_who_holds_what():
    replay = replayed(TURN, game("g1", "Red", "Blue", 1))
    assert len({each["effect"] for each in table(replay, "loot")}) == 14
    assert row(replay, "loot", held_by=["Red"])["loot"] == "Armour +1"


def test_my_cache_against_each_opponent():
    replay = replayed(UNEVEN, give("Blue", 4, 17), leave("Gold"))
    found = [
        (each["opponent"], each["sponsorship"], each["cache"], each["may_buy"])
        for each in table(replay, "caches", player="Red")
    ]
    assert found == [("Blue", 5, 8, 0), ("Green", 1, 4, 3)]


def test_who_is_one_section_from_a_monopoly():
    replay = replayed(TOWN, give("Red", 2, 3), give("Blue", 10), give("Green", 9))
    assert row(replay, "businesses", business="mine")["one_away"] == ["Red"]
    assert row(replay, "businesses", business="saloon")["one_away"] == []
    assert row(replay, "prospects", player="Green") == {
        "player": "Green", "business": "mill", "any_of": ["10"], "in_reach": [], "would_win": False,
    }  # fmt: skip


def test_a_business_on_a_base_is_out_of_everyones_reach():
    replay = replayed(TOWN, entry("PlayerJoined", player="Grey", base=10))
    assert table(replay, "prospects") == []


def test_the_chase_list_follows_the_turn():
    assert chase(TOWN) == []
    assert chase(TURN)[0] == "Red has to choose whether to pick first or last in turn 1."
    assert (
        chase(TURN, order("Red"), pick("Red", 1))[0] == "Green is next to pick a mission in turn 1."
    )
    assert chase(PICKED, game("g1", "Gold", "Green", 2))[:3] == [
        "Red and Blue have yet to report the game at mission 1 of turn 1.",
        "Gold has 1 section to claim from g1, before the next turn starts.",
        "Gold has to choose loot for the Red Joker, before the next game.",
    ]


def test_a_club_that_records_no_picks_is_chased_for_games_instead():
    found = chase(TURN, game("g1", "Red", "Blue", 1), claim("g1", "Red", 2))
    assert found[:2] == [
        f"{name} has yet to report a game in turn 1." for name in ("Green", "Gold")
    ]


def test_nothing_is_left_to_plan_after_the_end():
    replay = replayed(PICKED, game("g1", "Red", "Blue", 1), end())
    for name in ("briefing", "picks", "caches", "claims", "prospects"):
        assert table(replay, name) == []
    assert list(PROJECTION.chase(replay)) == []
