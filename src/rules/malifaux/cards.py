"""The Fate deck's cards, each in one spelling (`7 of Rams`, `7` or a joker), and their loot."""

import re
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from ledger.rulebook import Name, listing, name_key
from ledger.rulebook.fields import picked_from, spelt_by
from ledger.rulebook.names import Named, did_you_mean

RED_JOKER = "Red Joker"
BLACK_JOKER = "Black Joker"
HIGHEST = 13
LOOT_NAMES = (
    "Cursed", "From the Shadows", "Armour +1", "Prepared Field", "Fast", "Hazardous Terrain",
    "Hatred", "Fated", "Distracted", "Companion", "Accomplice", "Infiltration", "Empowered",
)  # fmt: skip

_JOKERS = Named((joker, joker) for joker in (RED_JOKER, BLACK_JOKER))
_SUITS = Named((suit, suit) for suit in ("Rams", "Crows", "Tomes", "Masks"))
_ENDINGS = Named((ending, suit) for suit in _SUITS for ending in (suit[0], f"of {suit}"))
_NAMED_VALUES = {"ace": 1, "jack": 11, "queen": 12, "king": 13}
_VALUE_AND_ENDING = re.compile(rf"([0-9]{{1,2}}|{'|'.join(_NAMED_VALUES)})(.*)", re.DOTALL)
_LOOT_NUMBERS = Named((name, str(number)) for number, name in enumerate(LOOT_NAMES, 1))


def _card(text: str) -> str:
    if text in _JOKERS:
        return _JOKERS[text]
    match = _VALUE_AND_ENDING.fullmatch(text.lower())
    if match and 1 <= (value := _NAMED_VALUES.get(match[1]) or int(match[1])) <= HIGHEST:
        if not match[2]:
            return str(value)
        if match[2] in _ENDINGS:
            return f"{value} of {_ENDINGS[match[2]]}"
    raise ValueError(
        f"{text[:40]} is not a card. Write 7 of Rams, 7R, 7, {RED_JOKER} or {BLACK_JOKER}: values "
        f"are 1 to {HIGHEST}, or Ace, Jack, Queen and King, and suits are {listing(_SUITS)}"
    )


def _card_or_suit(text: str) -> str:
    return _SUITS.get(text) or _card(text)


def _loot_number(text: str) -> str:
    if not any(map(str.isalpha, text)):
        return text
    if number := _LOOT_NUMBERS.get(name_key(text).replace("armor", "armour")):
        return number
    remedy = did_you_mean(text, LOOT_NAMES) or f" It has {listing(LOOT_NAMES, most=HIGHEST)}."
    raise ValueError(f"{text[:40]} is not on the loot chart.{remedy}")


_FACES = {value: name.title() for name, value in _NAMED_VALUES.items()}
_DECK = {
    f"{value} of {suit}": f"{_FACES.get(value, value)} of {suit}"
    for value in range(1, HIGHEST + 1)
    for suit in _SUITS
} | {joker: joker for joker in _JOKERS}
_LOOT_CHART = {str(number): name for number, name in enumerate(LOOT_NAMES, 1)}

Card = Annotated[Name, spelt_by(_card), picked_from(_DECK)]
Chart = dict[Annotated[Name, spelt_by(_card_or_suit)], Name]
Loot = Annotated[int, Meta(ge=1, le=HIGHEST), spelt_by(_loot_number), picked_from(_LOOT_CHART)]


def value_of(card: str) -> int:
    """Its number. It must not be a joker."""
    return int(card.partition(" ")[0])


def face_of(card: str) -> str:
    """As a player would say it: `King of Rams`."""
    return _DECK.get(card, card)


def look_up(card: str, chart: Mapping[str, str]) -> list[str]:
    """The chart's entry for this very card; failing that, those for its value and its suit."""
    keys = [card] if card in chart else card.split(" of ")
    return [chart[key] for key in keys if key in chart]
