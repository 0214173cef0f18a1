import pytest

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
    standing,
    turn,
    waiving,
)
from tests.support import replayed, row, said, table

GREY = entry("PlayerJoined", player="Grey", base=16)


def test_picking_goes_by_the_counts_when_the_turn_started():
    replay = replayed(
        UNEVEN, turn(), give("Red", 2, 3, 4, 7), give("Green", 13, 14, 15),
        order("Red"), pick("Red", 1), pick("Green", 1),
    )  # fmt: skip
    assert replay.findings == []


@pytest.mark.parametrize("one", ["Blue", "Green", "Gold"])
def test_those_who_are_level_pick_in_any_order_but_the_chooser_is_at_one_end(one):
    first, last = (TOWN + turn() + order("Red", picks) for picks in ("first", "last"))
    assert said(replayed(first, pick(one, 1))) == {"pick.order": "refused"}
    assert said(replayed(first, pick("Red", 1), pick(one, 1))) == {}
    assert said(replayed(last, pick(one, 1))) == {}
    assert said(replayed(last, pick(one, 1), pick("Red", 1))) == {"pick.order": "refused"}


def test_an_absent_player_is_ahead_of_nobody_and_may_still_play():
    replay = replayed(
        UNEVEN, turn(absent=["Green"]), order("Red"), pick("Red", 1), pick("Gold", 2),
        game("g1", "Red", "Green", 1),
    )  # fmt: skip
    assert replay.findings == []


def test_someone_who_joins_in_mid_turn_is_absent_from_the_picking_but_may_play():
    opening = UNEVEN + turn() + GREY
    assert said(replayed(opening, order("Grey"))) == {"pick.chooser": "refused"}
    opening += order("Red") + pick("Red", 1)
    assert said(replayed(opening, pick("Grey", 1))) == {"pick.repeat": "refused"}
    assert replayed(opening, pick("Green", 2), game("g1", "Grey", "Red", 1)).findings == []


def test_someone_who_leaves_is_absent_and_frees_their_seat():
    assert replayed(UNEVEN, turn(), leave("Red"), order("Green")).findings == []
    replay = replayed(
        UNEVEN, turn(), order("Red"), pick("Red", 1), pick("Green", 1),
        leave("Red"), leave("Gold"), pick("Blue", 1), turn(1),
    )  # fmt: skip
    assert replay.findings == []
    assert row(replay, "missions", turn=1, mission=1)["players"] == ["Green", "Blue"]


def test_an_order_stands_when_its_chooser_leaves():
    opening = UNEVEN + turn() + order("Red", "last") + leave("Red")
    assert said(replayed(opening, order("Green"))) == {"pick.chooser": "refused"}
    assert said(replayed(opening, pick("Blue", 1))) == {}


def test_a_waived_chooser_picks_first_and_the_rest_go_by_size():
    opening = UNEVEN + turn() + order("Gold", **waiving("pick.chooser")) + pick("Gold", 1)
    assert said(replayed(opening, pick("Green", 1))) == {"pick.order": "refused"}
    assert said(replayed(opening, pick("Red", 1))) == {}


def test_a_bye_gains_nothing_and_spends_nothing():
    seats = {"Red": 3, "Blue": 1, "Green": 1, "Gold": 2, "Grey": 2}
    opening = TOWN + turn(7, 8) + game("g1", "Red", "Blue", 1) + GREY + turn(1, 2, 3) + order("Red")
    assert row(replayed(opening, pick("Red", 3)), "missions", turn=2, mission=3)["bye"] is None
    replay = replayed(opening, *(pick(*seat) for seat in seats.items()))
    alone = row(replay, "missions", turn=2, mission=3)
    assert (alone["players"], alone["bye"], alone["winner"]) == (["Red"], "Red", None)
    assert (standing(replay, "Red")["wins"], standing(replay, "Red")["loot"]) == (1, "Hatred")
    assert table(replay, "claims") == []


def test_a_missions_players_are_who_played_it_rather_than_who_picked_it():
    replay = replayed(
        TOWN, turn(), order("Red"), pick("Red", 1),
        game("g1", "Blue", "Gold", 1, "loss", **waiving("mission.seats")),
    )  # fmt: skip
    found = row(replay, "missions", mission=1)
    assert (found["players"], found["winner"]) == (["Blue", "Gold"], "Gold")


def test_a_turn_with_the_wrong_number_of_missions_still_starts():
    replay = replayed(TOWN, turn(1))
    assert said(replay) == {"turn.missions": "warning"}
    assert len(table(replay, "missions", turn=1)) == 1
    assert said(replayed(TOWN, option("players_per_mission", 4), turn(1))) == {}


def test_a_club_that_never_starts_a_turn_records_bare_results_without_loot():
    replay = replayed(
        TOWN, game("g1", "Red", "Blue"), game("g2", "Blue", "Red"), claim("g1", "Red", 2)
    )
    assert replay.findings == []
    assert {(each["turn"], each["loot_won"]) for each in table(replay, "games")} == {(None, None)}


@pytest.mark.parametrize("late", [{"before": "t2"}, {"date": "2019-05-14"}])
@pytest.mark.parametrize(
    "boundary", [turn(id="t2", date="2019-05-20"), end(id="t2", date="2019-08-12")]
)
def test_a_late_result_brings_its_undated_claim_back_over_a_boundary(boundary, late):
    replay = replayed(
        TOWN, turn(), boundary, game("g1", "Red", "Blue", 1, **late), claim("g1", "Red", 2)
    )
    assert replay.findings == []
    assert row(replay, "games", player="Red")["turn"] == 1
    assert standing(replay.until("turn:1"), "Red")["territories"] == 2


def test_a_game_that_only_fits_the_turn_before_is_told_how_to_move():
    opening = TOWN + turn() + turn() + game("g2", "Red", "Green", 1)
    (finding,) = replayed(opening, game("g1", "Red", "Blue", 1)).findings
    assert (finding.rule, finding.repair.changes) == ("mission.played", {"before": 8})


def test_a_game_with_no_mission_is_told_the_one_that_was_picked():
    (finding,) = replayed(
        TOWN, turn(), order("Red"), pick("Red", 2), game("g", "Blue", "Red")
    ).findings
    assert finding.repair.changes == {"mission": 2}


BOTH_PICKED = UNEVEN + turn() + order("Red") + pick("Red", 2) + pick("Green", 2)


def test_a_game_takes_the_mission_that_both_picked_and_its_loot():
    found = row(replayed(BOTH_PICKED, game("g1", "Green", "Red")), "games", player="Green")
    assert (found["mission"], found["loot_won"]) == (2, "From the Shadows")


def test_a_late_game_without_a_mission_is_sent_back_to_the_turn_in_which_both_picked():
    late = BOTH_PICKED + turn()
    changes = replayed(late, game("g1", "Green", "Red")).findings[0].repair.changes
    found = row(replayed(late, game("g1", "Green", "Red", **changes)), "games", player="Red")
    assert (found["turn"], found["mission"]) == (1, 2)
