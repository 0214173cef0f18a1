import pytest

from tests.rules.malifaux.town import TOWN, choose, game, standing, turn
from tests.support import replayed, row, said, table

JOKER = TOWN + turn("Red Joker", 1) + game("g1", "Blue", "Red", 1, "loss")


def test_the_chart_goes_by_the_cards_value_whatever_its_suit():
    replay = replayed(TOWN, turn(*(f"{value}{'RCTM'[value % 4]}" for value in range(1, 14))))
    assert [each["loot"] for each in table(replay, "missions")] == [
        "Cursed", "From the Shadows", "Armour +1", "Prepared Field", "Fast", "Hazardous Terrain",
        "Hatred", "Fated", "Distracted", "Companion", "Accomplice", "Infiltration", "Empowered",
    ]  # fmt: skip


@pytest.mark.parametrize(("result", "then"), [("win", "Hatred"), ("draw", None), ("loss", None)])
def test_the_next_game_spends_it_whatever_its_result_and_however_late(result, then):
    replay = replayed(
        TOWN, turn(5, 1), game("g1", "Red", "Blue", 1), turn(), turn(7, 1),
        game("g2", "Red", "Blue", 1, result),
    )  # fmt: skip
    second = row(replay, "games", game="g2", player="Red")
    assert (second["loot_used"], second["loot_won"]) == ("Fast", then)
    assert standing(replay, "Red")["loot"] == then


def test_the_black_joker_and_a_draw_give_none():
    replay = replayed(
        TOWN, turn("Black Joker", 1), game("g1", "Red", "Blue", 1),
        game("g2", "Green", "Gold", 2, "draw"),
    )  # fmt: skip
    assert {each["loot"] for each in table(replay, "standings")} == {None}
    assert row(replay, "missions", mission=1)["loot"] is None


def test_a_choice_replaces_the_red_joker_in_the_game_but_not_in_the_mission():
    assert standing(replayed(JOKER), "Red")["loot"] == "Red Joker"
    replay = replayed(JOKER, turn(), choose("Red", 13))
    assert standing(replay, "Red")["loot"] == "Empowered"
    assert row(replay, "games", player="Red")["loot_won"] == "Empowered"
    assert row(replay, "missions", turn=1, mission=1)["loot"] == "Red Joker"


@pytest.mark.parametrize(
    ("typed", "number"), [("Fated", 8), ("from-the-shadows", 2), ("Armour +1", 3), ("armor+1", 3)]
)
def test_loot_is_chosen_by_name_and_stored_by_number(typed, number):
    replay = replayed(JOKER, choose("Red", typed))
    assert replay.history.events[-1].loot == number
    assert row(replay, "loot", held_by=["Red"])["number"] == number


def test_the_next_game_spends_a_red_joker_that_was_never_chosen():
    opening = JOKER + turn() + game("g2", "Red", "Gold", 1, "draw")
    replay = replayed(opening, choose("Red", 8))
    assert said(replay) == {"loot.choice": "refused"}
    assert row(replay, "games", game="g2", player="Red")["loot_used"] == "Red Joker"
    assert standing(replay, "Red")["loot"] is None
    moved = replayed(opening, choose("Red", 8, **replay.findings[0].repair.changes))
    assert row(moved, "games", game="g2", player="Red")["loot_used"] == "Fated"
