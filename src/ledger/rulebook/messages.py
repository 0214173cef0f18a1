"""A message is words and references, so that a terminal and a page can each name things their way.

As text it is the terminal's wording, with `g5` and `event 6`. `projections.Wording` gives a page's.
"""

import datetime as dt
from collections.abc import Iterable, Iterator
from functools import lru_cache
from string import Formatter
from typing import Any, Literal

from msgspec import Struct


class Reference(Struct, frozen=True, gc=False):
    """Something that a message points at."""

    kind: Literal[
        "game", "player", "entry", "event", "field", "day", "rule", "setting", "option", "place"
    ]
    name: Any
    """Which one it is. For an option or a place: what to say to those who have no use for it."""
    text: str
    """As a terminal writes it."""
    as_at: int = 0
    """An entry is quoted as it read before this position was recorded. With 0, as it reads now."""

    def __str__(self) -> str:
        return self.text


class Message(str):
    """Text that keeps its references when more is added to it. An f-string drops them."""

    __slots__ = ("template", "values")
    template: str
    values: list[Any]

    def __add__(self, other: str) -> str:
        return say("{}{}", self, other)

    def __radd__(self, other: str) -> str:
        return say("{}{}", other, self)


_PLAIN = frozenset([str, int, Message, Reference])


def say(template: str, *values: object) -> str:
    """As `str.format`, but a game, player, rule, date or event's class stays a reference."""
    kept = [value if type(value) in _PLAIN else _reference_to(value) for value in values]
    message = Message(template.format(*kept))
    message.template, message.values = template, kept
    return message


def _reference_to(thing: Any) -> object:
    if isinstance(thing, type):
        return Reference("event", thing.__name__, thing.__name__)
    if isinstance(thing, dt.date):
        return Reference("day", thing, str(thing))
    return getattr(thing, "reference", None) or str(thing)


def parts_of(text: object) -> Iterator[str | Reference]:
    """Its words and its references, in order. Plain text is all words."""
    if not isinstance(text, Message):
        yield text if isinstance(text, Reference) else str(text)
        return
    values = iter(text.values)
    for words, placeholder, style, _ in _parsed(text.template):
        yield words
        if placeholder is not None:
            value = format(next(values), style) if style else next(values)
            yield from (value,) if type(value) in (str, Reference) else parts_of(value)


@lru_cache(maxsize=1024)
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def joined(separator: str, items: Iterable[str]) -> str:
    """As `str.join`, but references are kept."""
    texts = list(items)
    if Message not in map(type, texts):
        return separator.join(texts)
    return say(separator.join(["{}"] * len(texts)), *texts)


def game_called(name: str) -> str:
    """A reference to a game, where only its name is at hand."""
    return say("{}", Reference("game", name, name))


def entry_at(position: int, text: str = "", as_at: int = 0) -> str:
    """A reference to a stored event. A terminal writes `event 6`, or else the `text`."""
    return say("{}", Reference("entry", position, text or f"event {position}", as_at))


def field_called(name: str) -> str:
    """A reference to a field or an option of the rules, which a page calls by its label."""
    return say("{}", Reference("field", name, name))


def at_terminal(words: str, otherwise: str = "") -> str:
    """Words for someone who can type a command, such as the option to give."""
    return say("{}", Reference("option", otherwise, str(words)))


def to_change_it(what: str = "that") -> str:
    """The end of a refusal of something that is in already. A player cannot amend."""
    return at_terminal(f" To change it, amend {what}.", " To change it, open that entry.")


def in_source(words: str, otherwise: str = "") -> str:
    """Words for someone who wrote the event out. A form shows the place by itself."""
    return say("{}", Reference("place", otherwise, str(words)))
