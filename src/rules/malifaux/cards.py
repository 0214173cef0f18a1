"""The Fate deck's cards, each in one spelling: `7 of Rams`, a bare `7`, or a joker."""

import re
from collections.abc import Mapping
from typing import Annotated

from ledger.rulebook import Name, Named, spelt_by

RED_JOKER = "Red Joker"
BLACK_JOKER = "Black Joker"
HIGHEST = 13

_JOKERS = Named((joker, joker) for joker in (RED_JOKER, BLACK_JOKER))
_SUITS = Named((suit, suit) for suit in ("Rams", "Crows", "Tomes", "Masks"))
_ENDINGS = Named((ending, suit) for suit in _SUITS for ending in (suit[0], f"of {suit}"))
_VALUE_AND_ENDING = re.compile(r"([0-9]{1,2})(.*)", re.DOTALL)


def _card(text: str) -> str:
    if text in _JOKERS:
        return _JOKERS[text]
    match = _VALUE_AND_ENDING.fullmatch(text)
    if match and 1 <= (value := int(match[1])) <= HIGHEST:
        if not match[2]:
            return str(value)
        if match[2] in _ENDINGS:
            return f"{value} of {_ENDINGS[match[2]]}"
    raise ValueError(
        f"{text[:40]} is not a card. Write 7 of Rams, 7R, 7, {RED_JOKER} or {BLACK_JOKER}: "
        f"values are 1 to {HIGHEST}, and suits are Rams, Crows, Tomes and Masks"
    )


def _card_or_suit(text: str) -> str:
    return _SUITS.get(text) or _card(text)


Card = Annotated[Name, spelt_by(_card)]
Chart = dict[Annotated[Name, spelt_by(_card_or_suit)], Name]


def value_of(card: str) -> int:
    """Its number. It must not be a joker."""
    return int(card.partition(" ")[0])


def look_up(card: str, chart: Mapping[str, str]) -> list[str]:
    """The chart's entry for this very card; failing that, those for its value and its suit."""
    keys = [card] if card in chart else card.split(" of ")
    return [chart[key] for key in keys if key in chart]
