"""Claims, capitals and cut-off land."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.territory.aggregates import groups_of
from tests.rules.bolt_action.setups import (
    FRONT,
    THREE_GAMES,
    claim,
    close,
    entry,
    game,
    give,
    message,
    option,
    to_week,
    waive,
)
from tests.support import BOARD, replayed, row, said, table

WON = game(more="roll: 5")


def deadlines(replay):
    rows = table(replay, "map")
    return {int(each["territory"]): each["cut_off_until"] for each in rows if each["cut_off_until"]}


def land_of(replay, player):
    return [int(each["territory"]) for each in table(replay, "map", owner=player)]


def test_the_allowance_is_reckoned_as_if_it_had_neither_lapsed_nor_been_past_the_limit():
    late_fourth = BOARD + THREE_GAMES + game(more="roll: 2") + close(1)
    assert set(said(replayed(late_fourth, claim("2, 3")))) == {
        "claim.expired",
        "claim.weekly-limit",
    }
    assert "claim.allowance" in said(replayed(late_fourth, claim("2-4")))
    allowed = claim("2, 3", more=waive("claim.expired", "claim.weekly-limit"))
    assert land_of(replayed(late_fourth, allowed), "Red") == [1, 2, 3]


def test_a_refused_claim_says_what_is_open_and_offers_its_legal_part():
    replay = replayed(BOARD, WON, claim("25, 2"))
    assert message(replay).endswith("borders none of Red's land. Red could take 2 or 11.")
    assert replay.findings[0].repair.changes == {"territories": ["2"]}


def test_cut_off_land_borders_as_usual():
    assert said(replayed(BOARD, give("Red", 25), WON, claim(26))) == {}


@pytest.mark.parametrize(
    ("holder", "land", "findings"),
    [
        ("null", "2, 1", set()),
        ("null", "2", {"claim.adjacent"}),
        ("Gold", "3, 2", set()),
        ("Gold", "3", {"claim.adjacent"}),
    ],
)
def test_a_player_with_no_land_begins_at_their_capital_or_beside_it(holder, land, findings):
    assert set(said(replayed(BOARD, give(holder, 1), WON, claim(land)))) == findings


def test_a_player_with_no_land_cannot_begin_on_held_land_beside_their_capital():
    replay = replayed(BOARD, give("Blue", "1, 2"), WON, claim(2))
    assert said(replay) == {"claim.adjacent": "refused"}


def test_a_beaten_mercenary_costs_the_sponsor_land_and_not_themselves():
    beaten = (
        FRONT + give("Gold", 11) + game(sides="Red Gold", more="roll: 5, opponent_hired_by: Blue")
    )
    assert said(replayed(beaten, claim(4))) == {}
    assert said(replayed(beaten, claim(11))) == {"claim.defeated": "refused"}


def test_early_captures_are_one_a_week_from_each_victim():
    taken = FRONT + give("Gold", 11) + WON + claim(4)
    again = game("g2", more="roll: 5") + claim(5, game="g2")
    assert said(replayed(taken, again)) == {"claim.capture-limit": "refused"}
    assert said(replayed(taken, close(1), again)) == {}
    assert said(replayed(taken, game("g2", "Red Gold", more="roll: 1"), claim(11, game="g2"))) == {}


@pytest.mark.parametrize(
    ("reading", "week", "first", "second", "stands"),
    [
        ("per-game", 4, "4, 5", "6", True),
        ("best-roll", 4, "4, 5", "6", False),
        ("per-game", 4, "11", "4, 5", False),
        ("best-roll", 4, "11", "4, 5", True),
        ("per-game", 7, "4-7", "8, 9", True),
        ("best-roll", 7, "4-7", "8, 9", False),
        ("best-roll", 7, "4-7", "8", True),
    ],
)
def test_the_two_readings_of_the_capture_limit(reading, week, first, second, stands):
    two_wins = [WON, claim(first), game("g2", more="roll: 2"), claim(second, game="g2")]
    replay = replayed(FRONT, option("capture_limit", reading), to_week(week), *two_wins)
    assert [each.rule for each in replay.findings] == ([] if stands else ["claim.capture-limit"])


def test_the_holder_of_a_capital_defends_it_and_both_sides_are_bombarded():
    rows = table(replayed(BOARD, give("Red", 10), game(more="capital: 10")), "games")
    assert [(each["role"], each["mission"], each["bombardment"]) for each in rows] == [
        ("defender", "Point Defense", True),
        ("attacker", "Point Defense", True),
    ]


@pytest.mark.parametrize(("holder", "limit"), [("Blue", 679), ("null", 755), ("Red", 755)])
def test_only_an_occupied_capital_costs_a_tenth_also_when_hired(holder, limit):
    replay = replayed(BOARD, give(holder, 1), game(more="points: 755, hired_by: Gold"))
    assert [each["points_limit"] for each in table(replay, "games")] == [limit, 755]


def test_a_leaver_s_capital_becomes_ordinary_land():
    left = BOARD + give("Red", "2-9") + entry("PlayerLeft", "player: Blue")
    replay = replayed(left, game(sides="Red Gold", more="roll: 1"), claim(10))
    assert row(replay, "standings", player="Red")["score"] == 10
    assert not row(replay, "standings", player="Blue")["capital_occupied"]


def test_a_leaver_s_capital_still_scores_for_whoever_held_it():
    replay = replayed(BOARD, give("Red", 10), entry("PlayerLeft", "player: Blue"))
    assert row(replay, "standings", player="Red")["score"] == 6


def test_a_pocket_lasts_until_the_close_of_next_week():
    cut = FRONT + give("Gold", 2) + close(1)
    assert deadlines(replayed(cut)) == {2: 2, 3: 2}
    assert land_of(replayed(cut, close(2)), "Red") == [1]


def test_reconnecting_clears_the_deadline_and_a_new_cut_gets_a_new_one():
    joined = BOARD + give("Red", "3, 4") + close(1) + give("Red", 2)
    assert deadlines(replayed(joined)) == {}
    assert deadlines(replayed(joined, give("null", 2))) == {3: 3, 4: 3}


def test_land_gained_between_two_pockets_takes_the_earlier_deadline_and_they_keep_theirs():
    replay = replayed(BOARD, give("Red", 3), close(1), give("Red", 5), give("Red", 4))
    assert deadlines(replay) == {3: 2, 4: 2, 5: 3}


@pytest.mark.parametrize(("land", "cut_off"), [("2, 11, 21", {2: 2}), ("2, 11", {11: 2})])
def test_without_the_capital_home_is_the_largest_group_or_the_first_on_the_map(land, cut_off):
    assert deadlines(replayed(BOARD, give("Red", land), give("null", 1))) == cut_off


def test_on_a_map_of_borders_the_keys_come_before_the_neighbours():
    replay = replayed(
        """
    - CampaignStarted: {name: Test, rules: bolt-action, start: 2019-05-13}
    - MapDrawn: {borders: {1: [2], 3: [1]}}
    - PlayerJoined: {player: Red, capital: 1}
    """,
        give("Red", "2, 3"),
        give("null", 1),
    )
    assert deadlines(replay) == {2: 2}


def test_winning_back_the_capital_makes_it_home_however_small():
    replay = replayed(BOARD, give("null", 1), give("Red", "3-5"), give("Red", 1))
    assert deadlines(replay) == {3: 2, 4: 2, 5: 2}


MOVES = st.tuples(
    st.sampled_from(["Red", "Blue", "null"]),
    st.lists(
        st.sampled_from([*range(1, 5), *range(11, 15), *range(21, 25)]),
        min_size=1,
        max_size=6,
        unique=True,
    ),
)


@given(st.lists(MOVES, max_size=10))
def test_the_shortcuts_of_the_survey_leave_exactly_the_land_outside_home_cut_off(moves):
    replay = replayed(BOARD, *(give(who, ", ".join(map(str, land))) for who, land in moves))
    for player in replay.campaign.players:
        groups = sorted(
            groups_of(player.land),
            key=lambda group: (player.seat not in group, -len(group), min(t.index for t in group)),
        )
        assert set(player.deadlines) == set().union(*groups[1:])
