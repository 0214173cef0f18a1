from tests.rules.malifaux.town import (
    TOWN,
    UNEVEN,
    add,
    claim,
    entry,
    game,
    give,
    hire,
    option,
    turn,
    waiving,
)
from tests.support import replayed, row, said, table

MILL = TOWN + give("Red", 10)


def crew(*parts):
    replay = replayed(*parts)
    assert replay.refused == set()
    return table(replay, "crews")[-1]


def test_sponsorship_is_the_shortfall_against_that_opponent_at_the_moment_of_hiring():
    replay = replayed(
        UNEVEN, hire("Red", "Blue"), hire("Red", "Green"), hire("Blue", "Red"),
        turn(), game("g1", "Red", "Gold", 1), claim("g1", "Red", 2), hire("Red", "Blue"),
    )  # fmt: skip
    found = [(each["turn"], each["sponsorship"], each["cache"]) for each in table(replay, "crews")]
    assert found == [(None, 3, 6), (None, 1, 4), (None, 0, 0), (1, 2, 5)]


def test_sponsorship_alone_takes_the_cache_above_seven():
    opening = UNEVEN + give("Blue", 4, 17, 18)
    assert crew(opening, hire("Red", "Blue"))["cache"] == 9
    (finding,) = replayed(opening, hire("Red", "Blue", cache=1)).findings
    assert (finding.rule, finding.repair.changes) == ("crew.cache", {"cache": 0})


def test_neither_sponsorship_nor_a_larger_pool_makes_a_crew_larger():
    opening = UNEVEN + give("Red", 10) + add("Red", Ogre=24)
    replay = replayed(opening, hire("Red", "Blue", "Ogre", "Brute", "Sniper"))
    assert said(replay) == {"crew.size": "refused"}


def test_the_leader_is_free_unless_listed():
    assert crew(TOWN, hire("Red", "Blue", "boss", "Thug"))["cost"] == 10
    assert crew(MILL, add("Red", Boss=15), hire("Red", "Blue", "Boss", "Thug"))["cost"] == 25


def test_a_listed_leader_can_be_benched():
    replay = replayed(MILL, add("Red", Boss=15), give(None, 10), hire("Red", "Blue", "Boss"))
    assert said(replay) == {"crew.pool": "refused"}


def test_among_namesakes_the_earliest_is_hired():
    opening = MILL + add("Red", charm=9)
    assert crew(opening, hire("Red", "Blue", "Charm"))["cost"] == 2
    both = crew(opening, hire("Red", "Blue", "CHARM", "charm"))
    assert (both["cost"], both["models"]) == (11, ["Charm", "Charm"])


def test_a_model_unknown_to_the_pool_costs_nothing():
    assert crew(TOWN, hire("Green", "Red", "Anyone"))["cost"] == 0
    assert crew(TOWN, hire("Red", "Blue", "Ghost", "Thug", **waiving("crew.pool")))["cost"] == 10


def test_a_benched_model_or_a_spare_copy_that_is_allowed_is_paid_for():
    benched, allowed = MILL + add("Red", Ogre=20) + give(None, 10), waiving("crew.pool")
    assert crew(benched, hire("Red", "Blue", "Ogre", **allowed))["cost"] == 20
    assert crew(TOWN, hire("Red", "Blue", "Brute", "Brute", **allowed))["cost"] == 30


def test_the_pool_is_checked_from_the_first_model_that_a_player_records():
    replay = replayed(TOWN, add("Green", Rat=1), hire("Green", "Red", "Anyone"))
    assert said(replay) == {"crew.pool": "refused"}


def test_a_missing_model_is_traced_to_its_refused_addition():
    replay = replayed(TOWN, add("Red", Ogre=20), hire("Red", "Blue", "Ogre"))
    assert "event 7, was refused" in row(replay, "findings", rule="crew.pool")["message"]


def test_the_limits_are_options():
    larger = TOWN + option("crew_size", 55) + option("cache_limit", 15)
    assert crew(larger, hire("Blue", "Red", "Golem", cache=15))["cache"] == 15
    assert said(replayed(larger, hire("Blue", "Red", "Golem", cache=16))) == {
        "crew.size": "refused",
        "crew.cache": "refused",
    }


def test_a_leaders_own_cache_may_be_above_the_limit():
    grey = entry("PlayerJoined", player="Grey", base=16, leader_cache=8)
    assert crew(TOWN, grey, hire("Grey", "Red"))["cache"] == 8
