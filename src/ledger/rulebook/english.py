"""Small pieces of English that messages share."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any

from ledger.rulebook.messages import Message, joined

_INITIALS = re.compile(r"^[b-df-hj-np-tv-xz]{2,3}(?=:|$)")


def listing(items: Iterable[object], last: str = "and", *, most: int = 12) -> str:
    """`2, 3 and 4`, cut short after `most` items."""
    words = [item if type(item) is Message else str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    if len(words) < 2:
        return joined("", words)
    return joined(", ", words[:-1]) + f" {last} " + words[-1]


def count(number: int, one: str, many: str | None = None) -> str:
    """`1 game`, `3 games`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def numbered(one: str, numbers: Collection[int]) -> str:
    """`line 3`, `lines 3 and 7`."""
    return f"{one}{'s' * (len(numbers) > 1)} {listing(numbers)}"


@lru_cache(maxsize=1024)
def account_in_words(name: str) -> str:
    """`lp` is `LP` in a sentence. It can be typed back, since case does not matter in a name."""
    return _INITIALS.sub(lambda initials: initials[0].upper(), name)


def amount_in_words(amount: int, account: str) -> str:
    """`250 LP`, `1 point`. No other account's singular can be known."""
    is_one_point = (abs(amount), account) == (1, "points")
    return f"{amount:,} {'point' if is_one_point else account_in_words(account)}"


def ordinal(number: int) -> str:
    """`1st`, `4th`, `12th`."""
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def in_words(value: Any) -> str:
    """A field's value as a sentence or a cell has it."""
    if isinstance(value, dict):
        return ", ".join(f"{key}: {bracketed(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(bracketed, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def bracketed(value: Any) -> str:
    if isinstance(value, dict):
        value = {key: item for key, item in value.items() if item not in (None, [], {})}
    return f"({in_words(value)})" if isinstance(value, dict | list | tuple) else in_words(value)
