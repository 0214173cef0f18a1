import pytest

from ledger import MalformedError
from tests.rules.malifaux.town import TOWN, choose, entry, option
from tests.support import replayed, row


def flipping(flips):
    return entry("TurnStarted", missions=[f"{{{flips}}}", "{loot: 1}"])


def mission(*parts):
    return row(replayed(TOWN, *parts), "missions", mission=1)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("7 of Rams", "7 of Rams"), ("7R", "7 of Rams"), ("13m", "13 of Masks"),
        ("1_OF_crows", "1 of Crows"), ("10 T", "10 of Tomes"), ("7", "7"),
        ("red-joker", "Red Joker"), ("BLACK JOKER", "Black Joker"),
        ("Ace of Tomes", "1 of Tomes"), ("jack-of-crows", "11 of Crows"), ("QUEEN", "12"),
        ("KingR", "13 of Rams"),
    ],
)  # fmt: skip
def test_a_card_prints_in_one_spelling(typed, printed):
    assert mission(flipping(f"story: {typed}, loot: 1"))["story"] == printed


@pytest.mark.parametrize(
    "typed",
    [
        "0",
        "14",
        "14R",
        "-3",
        "1 3",
        "7X",
        "7 of",
        "7 of Hearts",
        "Joker",
        "Rams",
        "7.5",
        "107",
        "Kings",
        "King of Hearts",
        "Ace 2",
    ],
)
def test_anything_else_is_malformed(typed):
    with pytest.raises(MalformedError, match="is not a card"):
        replayed(TOWN, flipping(f"loot: {typed}"))


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        (flipping("schemes: [1], loot: 1"), "two cards, not 1"),
        (flipping("schemes: [1, 2, 3], loot: 1"), "two cards, not 3"),
        (flipping("story: 1"), "loot is missing"),
        (choose("Red", 0), "1 or more"),
        (choose("Red", 14), "limit is 13"),
        (choose("Red", "Fatted"), "not on the loot chart. Did you mean Fated"),
        (choose("Red", "Red Joker"), "It has Cursed, .* and Empowered"),
        (option("story_chart", "{Hearts: Heist}"), "is not a card"),
    ],
)
def test_a_mission_or_choice_of_the_wrong_shape_is_malformed(entries, fault):
    with pytest.raises(MalformedError, match=fault):
        replayed(TOWN, entries)


def test_charts_name_the_cards_and_the_cards_are_kept():
    found = mission(
        flipping("name: The Heist, story: 7R, schemes: [2C, 13M], loot: 1"),
        option("story_chart", "{7: Any Seven, 7r: Ambush}"),
        option("scheme_chart", "{2: Bribe, crows: Vendetta, 12: Unflipped}"),
    )
    assert (found["name"], found["story"], found["story_name"]) == (
        "The Heist",
        "7 of Rams",
        "Ambush",
    )
    assert found["schemes"] == ["2 of Crows", "13 of Masks"]
    assert found["scheme_names"] == ["Bribe", "Vendetta"]
