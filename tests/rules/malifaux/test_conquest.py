from tests.rules.malifaux.town import (
    TOWN,
    claim,
    end,
    entry,
    game,
    give,
    leave,
    option,
    standing,
    turn,
    waiving,
)
from tests.support import replayed, row, said, table

CUT = (
    TOWN + give("Red", 2, 3, 4) + give("Green", 13, 14, 8)
    + game("g1", "Green", "Red") + claim("g1", "Green", 2)
)  # fmt: skip
BASE_LOST = TOWN + give("Blue", 5, 12) + give("Red", 6, **waiving("claim.base"))


def severed(replay):
    return [each["territory"] for each in table(replay, "map", connected=False)]


def test_a_draw_allows_no_claim():
    replay = replayed(TOWN, game("g1", "Red", "Blue", result="draw"), claim("g1", "Red", 2))
    assert said(replay) == {"claim.allowance": "refused"}
    assert table(replay, "claims") == []


def test_claims_are_first_come_first_served():
    replay = replayed(
        TOWN, give("Green", 13), game("g1", "Red", "Blue"), game("g2", "Green", "Gold"),
        claim("g2", "Green", 7), claim("g1", "Red", 7),
    )  # fmt: skip
    assert said(replay) == {"claim.defeated": "refused"}
    assert replay.findings[0].message.endswith("Red could take 2.")


def test_each_rule_that_a_claim_breaks_is_reported():
    replay = replayed(TOWN, game("g1", "Red", "Blue"), turn(), claim("g1", "Red", 19, 2))
    broken = {"claim.expired", "claim.allowance", "claim.base", "claim.defeated", "claim.adjacent"}
    assert set(said(replay)) == broken


def test_severed_land_stays_owned_and_counts_and_never_lapses():
    replay = replayed(CUT, give("Red", 9), turn(), turn(), turn())
    assert severed(replay) == ["3", "4", "9"]
    assert standing(replay, "Red")["territories"] == 4
    assert row(replay, "businesses", business="mine")["held"] == {"Red": 2, "Green": 2}
    assert {each.name for each in replay.campaign.cut_off()} == {"3", "4", "9"}


def test_taking_the_link_back_connects_the_land_again():
    replay = replayed(CUT, game("g2", "Red", "Green"), claim("g2", "Red", 2))
    assert (replay.findings, severed(replay)) == ([], [])


def test_a_waived_claim_far_from_home_is_severed():
    replay = replayed(
        TOWN, game("g", "Red", "Blue"), claim("g", "Red", 16, **waiving("claim.adjacent"))
    )
    assert severed(replay) == ["16"]


def test_a_base_taken_by_waiver_stays_their_base_and_all_their_land_is_severed():
    replay = replayed(BASE_LOST)
    base = row(replay, "map", territory="6")
    assert (base["owner"], base["base_of"]) == ("Red", "Blue")
    assert severed(replay) == ["5", "6", "12"]


def test_a_player_without_their_base_needs_a_waiver_to_take_it_back():
    opening = BASE_LOST + game("g1", "Blue", "Red")
    assert row(replayed(opening), "claims")["legal"] == []
    assert said(replayed(opening, claim("g1", "Blue", 6))) == {"claim.adjacent": "refused"}
    assert severed(replayed(opening, claim("g1", "Blue", 6, **waiving("claim.adjacent")))) == []
    assert said(replayed(opening, give("Blue", 6))) == {}


def test_the_base_of_a_player_who_left_is_ordinary_land():
    for opening in (TOWN, BASE_LOST):
        replay = replayed(opening, leave("Blue"), give("Gold", 6))
        assert said(replay) == {}
        assert row(replay, "map", territory="6")["base_of"] is None


def test_nobody_joins_on_a_base_that_lies_empty():
    replay = replayed(BASE_LOST, leave("Red"), entry("PlayerJoined", player="Grey", base=6))
    assert said(replay) == {"territory.held": "refused"}


def test_several_sections_a_win_may_chain_through_each_other_and_through_severed_land():
    opening = TOWN + option("sections_per_win", 2) + give("Red", 3) + game("g1", "Red", "Blue")
    assert said(replayed(opening, claim("g1", "Red", 13, 7))) == {}
    assert said(replayed(opening, claim("g1", "Red", 4, 2))) == {}
    assert said(replayed(opening, claim("g1", "Red", 4, 7))) == {"claim.adjacent": "refused"}
    assert row(replayed(opening, claim("g1", "Red", 7)), "claims")["left"] == 1


def test_the_open_claims_leave_out_bases_third_parties_and_what_only_severed_land_borders():
    opening = CUT + give("Gold", 7) + give("Green", 5) + game("g2", "Red", "Green")
    assert table(replayed(opening), "claims") == [
        {"game": "g2", "player": "Red", "left": 1, "legal": ["2"]}
    ]
    beside_a_base = replayed(TOWN, give("Red", 7, 13), game("g1", "Red", "Green"))
    assert row(beside_a_base, "claims")["legal"] == ["2", "8", "14"]
    for closing in (claim("g2", "Red", 2), turn(), end(), leave("Red")):
        assert table(replayed(opening, closing), "claims") == []
