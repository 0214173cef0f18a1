"""The territories that a post lists: `42-45`, `#42 and 43`, `7 8 9`, `none`."""

import re

from ledger.rulebook import limits
from ledger.rulebook.names import Named, nearest, without_accents
from rules.bolt_action.posts.post import UnclearError
from rules.bolt_action.posts.vocabulary import COURTESY, FIGURE, LAND_LABEL, pattern
from rules.territory import Territory

_LONGEST_RANGE = 1000
_LONGEST_NAME = 6
_LABELS = pattern(rf"(?:{LAND_LABEL}[ :.=-]*)*")
_NOTHING = pattern(r"(?:none|nothing|no(?: land| territor\w+)?|nil|n/?a|0(?:\.0)?)\b(?![ ,]*#?\d)")
_JOINER = pattern(
    r"(?:[^\w#.!?\u274c\u2717\u2718]|(?:and|plus|also|then|hex(?:es)?|squares?|tiles?)\b)*"
)
# What follows a figure shows whether it is a territory, or counts something: `3 squads`.
_NUMBERS = pattern(
    r"#? ?(\d+)(?:\.0)?(?: ?(?:[-\u2013\u2014]|to|thru|through) ?#?(\d+))?"
    r"(?=$|[^\w\s?.:>-]|\.(?!\d)| [^\w?>-]| - | \d"
    rf"| (?:and|plus|then)\b| {COURTESY})"
)
_WORD_END = pattern(r"(?<=[^\s,;|.!?])(?=[\s,;|.!?]|$)")
_FIELD = pattern(rf"(?!{COURTESY})[^\W\d][^,;|.!?]*")


class TerritoryNames:
    """The map's names. One that it lacks is passed on as written, for the rules to refuse."""

    def __init__(self, territories: Named[Territory]) -> None:
        self._territories = territories
        self._numbered = all(re.search(r"\d", territory.name) for territory in territories)
        self._has_words = not all(territory.name.isdigit() for territory in territories)

    def listed(self, text: str) -> tuple[tuple[str, ...], str]:
        """The list that a text begins with, and the words after it. Raises UnclearError."""
        at = 0 if self._name_at(text, 0) else _end_of(_LABELS, text, 0)
        if not self._name_at(text, at) and (nothing := _NOTHING.match(text, at)):
            return (), text[nothing.end() :]
        names: list[str] = []
        while item := self._item_at(text, _end_of(_JOINER, text, at)):
            names, at = names + item[0], item[1]
            if len(names) > limits.LIST_ITEMS:
                raise UnclearError("land", f"The limit for a list is {limits.LIST_ITEMS:,} items.")
        return tuple(dict.fromkeys(map(self._spelt, names))), text[at:]

    def named_in(self, text: str) -> list[str]:
        """The territories that it names in words, wherever they stand."""
        starts = (word.start() for word in re.finditer(r"\b\w", text if self._has_words else ""))
        return [name[0] for start in starts if (name := self._name_at(text, start))]

    def nearly_named(self, text: str) -> bool:
        """Whether it could be a misspelling of a territory."""
        names = (without_accents(territory.name) for territory in self._territories)
        return nearest(without_accents(text), names) is not None

    def mentioned(self, text: str) -> tuple[str, ...]:
        """All that could be territories in a text that is not understood."""
        names = [*re.findall(FIGURE, text), *self.named_in(text)]
        for first, last in re.findall(r"(\d{1,6}) ?(?:[-\u2013]|to) ?(\d{1,6})", text):
            names += map(str, range(int(first), int(last))[:_LONGEST_RANGE])
        return tuple(self._spelt(name) for name in names if name in self._territories)

    def _spelt(self, name: str) -> str:
        return known.name if (known := self._territories.get(name)) else name

    def _item_at(self, text: str, at: int) -> tuple[list[str], int] | None:
        if name := self._name_at(text, at):
            return [name[0]], name[1]
        if numbers := _NUMBERS.match(text, at):
            first, last = numbers.groups()
            if not last:
                return [first], numbers.end()
            if len(first + last) > 18 or not 0 <= int(last) - int(first) < _LONGEST_RANGE:
                raise UnclearError("land", f"{numbers[0]} is not a range that can be claimed.")
            return [*map(str, range(int(first), int(last) + 1))], numbers.end()
        misspelt = None if self._numbered else _FIELD.match(text, at)
        return ([misspelt[0].strip()], misspelt.end()) if misspelt else None

    def _name_at(self, text: str, at: int) -> tuple[str, int] | None:
        """The longest name with a letter in it: `Named` would take `1 2` and `1-2` for 12."""
        if not self._has_words:
            return None
        ends = zip(_WORD_END.finditer(text, at + 1), range(_LONGEST_NAME), strict=False)
        for end in reversed([match.end() for match, _ in ends]):
            if re.search(r"[^\W\d]", text[at:end]) and text[at:end] in self._territories:
                return self._spelt(text[at:end]), end
        return None


def _end_of(optional: re.Pattern[str], text: str, at: int) -> int:
    match = optional.match(text, at)
    return match.end() if match else at
