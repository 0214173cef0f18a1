"""The territories that a post lists: `42-45`, `#42 and 43`, `7 8 9`, `none`."""

import re
from collections.abc import Iterator

from ledger.rulebook import Named
from ledger.schema.lists import RANGE
from ledger.util import limits
from rules.importers.posts.post import UnclearError
from rules.importers.posts.wording import NUMBERS
from rules.territory import Territory

_LABEL = re.compile(
    r"(?:(?:and|i|new|territor(?:y|ies)|terr|land|claim(?:s|ed|ing)?|tak(?:en?|ing)|took)"
    r"\b[ :.=-]*)*",
    re.IGNORECASE,
)
_NOTHING = re.compile(r"(?:none|nothing|no|nil|n/?a|0)\b\D*|\W*", re.IGNORECASE)
_SPAN = re.compile(r"(?<=\d) ?(?:[-\u2013\u2014]|to|thru|through) ?(?=#?\d)", re.IGNORECASE)
_AND = re.compile(r"(?:^| )and |[&+]", re.IGNORECASE)
_NUMBERS_THEN_WORDS = re.compile(
    r"((?:#? ?\d+(?:-#?\d+|\.0)?(?: |/|$|(?=[.!)(])))+)(\D*)", re.ASCII
)
_DOUBT = re.compile(rf"\?|\b(?:not|or|if|instead|maybe|{'|'.join(NUMBERS[2:])})\b", re.IGNORECASE)


class TerritoryNames:
    """The map's names. What it cannot place is passed on as written, for the rules to refuse."""

    def __init__(self, territories: Named[Territory]) -> None:
        self._territories = territories
        self._numbered = all(re.search(r"\d", territory.name) for territory in territories)

    def listed(self, text: str) -> tuple[str, ...]:
        """Raises UnclearError."""
        if text not in self._territories:
            text = _LABEL.sub("", text, count=1)
            if _NOTHING.fullmatch(text) and text not in self._territories:
                return ()
        names: dict[str, None] = {}
        for part in re.split(r"[,;|\n]|(?<=\w{3})[.!] ", text):
            for name in self._names(part.strip(" *_")):
                known = self._territories.get(name)
                names[known.name if known else name] = None
            if len(names) > limits.LIST_ITEMS:
                raise UnclearError(f"The limit for a list is {limits.LIST_ITEMS:,} items.")
        return tuple(names)

    def _names(self, part: str) -> Iterator[str]:
        # `Named` ignores spaces and hyphens, and would take "1 2" and "1-2" for 12.
        plain = part.strip(".!")
        if plain in self._territories and not re.search(r"\d[\s_\u2010-\u2015-]+\d", plain):
            yield plain
        elif len(pieces := _AND.split(part)) > 1:
            yield from (name for piece in pieces for name in self._names(piece.strip()))
        elif numbers := _NUMBERS_THEN_WORDS.fullmatch(_SPAN.sub("-", part)):
            if _DOUBT.search(numbers[2]):
                yield part
            else:
                yield from _numbers(numbers[1])
        elif plain and all(word in self._territories for word in plain.split()):
            yield from plain.split()
        elif re.search(r"\d" if self._numbered else r"\w", part) or _DOUBT.search(part.rstrip("?")):
            yield plain


def _numbers(text: str) -> Iterator[str]:
    for word in re.findall(r"[\d.-]+", text.replace("#", "")):
        span = RANGE.fullmatch(word)
        if span and 0 <= int(span[2]) - int(span[1]) < 1000:
            yield from map(str, range(int(span[1]), int(span[2]) + 1))
        elif "-" in word:
            raise UnclearError(f"{word} is not a range that can be claimed.")
        else:
            yield word.removesuffix(".0")
