import pytest

from projections import why
from projections.malifaux import PROJECTION
from rules.malifaux import RULES
from tests.rules.malifaux.town import (
    NEARLY_WON,
    TOWN,
    UNEVEN,
    add,
    choose,
    claim,
    end,
    entry,
    form,
    game,
    give,
    hire,
    leave,
    order,
    pick,
    rename,
    turn,
    waiving,
)
from tests.support import replayed, table

BENCHED = TOWN + give("Red", 10) + add("Red", Rat=1, Ogre=20, Thug=5) + give("Blue", 10)
WON = NEARLY_WON + game("g1", "Red", "Blue") + claim("g1", "Red", 10)


def test_every_event_has_a_sentence_with_names_as_first_spelt():
    replay = replayed(
        TOWN, turn("Red Joker", "Black Joker", absent=["gold"]), order("red"), pick("red", 1),
        hire("red", "blue", "thug", cache=1), game("g1", "red", "blue", 1), claim("G1", "red", 2),
        choose("red", 8), add("red", Rat=1), give("red", 3), form("green", "Ma", Rat=1),
        rename("red", "rat", "Mouse"), entry("ClaimReopened", game="g1", player="Red", amount=1),
        entry("BenchCarried", player="red", models=[{"name": "Ogre", "cost": 20}]),
        end(date="2019-08-12"),
    )  # fmt: skip
    assert replay.findings == []
    worded = {type(each) for each in replay.history.events if PROJECTION.sentence(each)}
    assert worded == set(RULES.events)
    assert [each["summary"] for each in table(replay, "log")][6:14] == [
        "A turn starts, with missions for Red Joker and no loot; absent: Gold",
        "Red chooses to pick first",
        "Red picks mission 1",
        "Red hires Thug against Blue, buying 1 soulstone",
        "Red beats Blue at mission 1",
        "Red claims 2 with g1",
        "Red chooses the loot Fated",
        "Red adds Rat",
    ]


def test_record_says_which_turn_and_mission_a_game_took(campaign, write):
    campaign("import", "club.db", write("club.yaml", TOWN, turn(id="t1"), turn(id="t2")))

    def recorded(*words):
        fields = "player=Red", "opponent=Blue", "result=win"
        return campaign("record", "club.db", "GamePlayed", *fields, *words, "--yes").out

    assert "at mission 2 of turn 2" in recorded("id=g3", "mission=2", "--turn", "this")
    assert "at mission 1 of turn 1" in recorded("id=g2", "mission=1", "before=t2")
    assert "before any turn" in recorded("id=g1", "before=t1")


def test_why_a_section():
    replay = replayed(TOWN, give("Red", 2, 3), give("Blue", 2))
    told = why(replay, "3")
    assert "Red has 3 severed from the base (event 8, land.severed)" in told
    assert "Its business is mine. Red holds it now, severed" in told
    assert why(replay, "16").endswith("It is neutral.")
    assert why(replay, "6").endswith("It is Blue's base. Blue holds it now.")


def test_why_a_monopoly_tells_each_of_its_sections():
    told = why(replayed(TOWN, give("Red", 7), give("Red", 13, 14), give("Blue", 13, 14)), "Saloon")
    assert "Red takes 7 (event 7, territory.assigned)" in told
    assert "Blue gains the saloon monopoly from Red (event 9" in told
    assert told.endswith(
        "Red holds 7; Blue holds 13 and 14. The monopoly takes 2 of 3, and Blue has it. "
        "One section from it: Red."
    )


def test_why_a_benched_model():
    replay = replayed(BENCHED)
    told = why(replay, "Ogre")
    assert "without the mill monopoly, which benches Ogre and Thug (event 9, pool.resized)" in told
    assert told.endswith("It comes back when the limit changes to 70 or more.")
    assert "Benched: 1 of 3." in why(replay, "Red/Thug")
    back = why(replayed(BENCHED, give("Red", 10)), "Ogre")
    assert "brings back Ogre" in back
    assert back.endswith("It is in the active pool.")


def test_why_a_model_whose_addition_was_refused():
    assert why(replayed(TOWN, add("Red", Ogre=20)), "Ogre").endswith("It is not in Red's pool.")


@pytest.mark.parametrize("later", ["", give("Blue", 10, **waiving("campaign.ended"))])
def test_why_the_winner_by_monopolies(later):
    told = why(replayed(WON, later), "winner")
    assert "Red wins the campaign with the mine, saloon and mill monopolies (event 9" in told
    assert "the mine monopoly since event 7" in told
    assert "the mill monopoly since event 9" in told


def test_why_the_winner_by_sections():
    told = why(replayed(UNEVEN, give("Gold", 21), leave("Green"), end()), "winner")
    assert "Blue and Gold share the campaign with 4 sections" in told
    assert told.endswith("Red has 1 section and 0 monopolies.")


def test_why_nobody_has_won_yet():
    told = why(replayed(NEARLY_WON), "winner")
    assert "Nobody has won yet" in told
    assert "the last day is 2019-08-12. Red has 6 sections and 2 monopolies;" in told


def test_why_a_player_says_what_their_loot_does():
    told = why(replayed(TOWN, turn(5, 1), game("g1", "Red", "Blue", 1)), "Red")
    assert (
        "an active pool of 49 (limit 50), and ranks 1. The loot in hand is Fast. The leader" in told
    )


def test_a_correction_is_traced_from_a_crew_back_through_the_monopoly(campaign, write):
    entries = (
        give("Red", 7), game("g1", "Red", "Blue"), claim("g1", "Red", 13),
        add("Red", Ogre=20), hire("Red", "Blue", "Ogre"),
    )  # fmt: skip
    campaign("import", "club.db", write("club.yaml", TOWN, *entries))
    out = campaign(
        "amend", "club.db", "g1", "result=draw", "--reason", "A tie", "--dry-run", "--all"
    ).out
    assert "saloon: monopoly Red -> none" in out
    crew = out[out.index("Event 11") :]
    assert crew.index("crew.pool") < crew.index("pool.limit") < crew.index("claim.allowance")
