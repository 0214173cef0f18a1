"""Whom a name in a post means."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import takewhile

from ledger.rulebook import name_key
from ledger.rulebook.names import nearest, without_accents
from rules.bolt_action.aggregates import BoltAction

_DECORATION = re.compile(r"^[@~*_ ]+|#\d{4}$")
_TRAILING = re.compile(r"[^\w)]+$")
_SERVER_TAG = re.compile(r"(?<=\S) ?(?:\[[^\]]{1,8}\][, ]*(?:Role icon, .*)?|Role icon, .*)$")
_WORD = re.compile(r"@?\w[^\s,;:|()/!?]*|\)")
_INNER_WORD = re.compile(r"(?<=[\w,] )[^\W\d][\w'\u2019]{2,}")
_MISSPELT = 0.72
_POSSESSIVE = re.compile(r"['\u2019]s\W*$")


class Players:
    """A name means whom it means to the campaign, or else the one player with that first name."""

    def __init__(self, campaign: BoltAction) -> None:
        self._campaign = campaign
        self._names = {n: p.name for p in campaign.players for n in (*p.aliases, p.name)}
        self._most_words = max((len(name.split()) for name in self._names), default=0) + 1
        self._by_first_name: dict[str, list[str]] = {}
        for player in campaign.players:
            self._by_first_name.setdefault(name_key(player.name.split()[0]), []).append(player.name)
        self._words = set(_plain_words(" ".join(self._names)))
        self._by_word: dict[str, list[str]] = {}
        for name, holder in self._names.items():
            for word in name.split():
                self._by_word.setdefault(_plain(word), []).append(holder)
        self._found: dict[str, list[str]] = {}
        self._alike: dict[str, list[str]] = {}

    def holders(self, name: str) -> list[str]:
        """All the players whom it could mean."""
        if (name := name[:200]) not in self._found:
            spellings = dict.fromkeys([name, name.rstrip(", "), bare(name)])
            self._found[name] = next(filter(None, map(self._holders, spellings)), [])
        return self._found[name]

    def _holders(self, name: str) -> list[str]:
        if player := self._campaign.find_player(name):
            return [player.name]
        namesakes = [player.name for player in self._campaign.alias_index.fitting(name)]
        return namesakes or self._by_first_name.get(name_key(name), [])

    def named(self, name: str) -> str | None:
        holders = self.holders(name)
        return holders[0] if len(holders) == 1 else None

    def near(self, name: str) -> list[str]:
        """Those to suggest for a name that means no one player."""
        close = nearest(name, self._names)
        by_word = (holder for word in name.split()[:5] for holder in self.holders(word))
        return self.holders(name) or ([self._names[close]] if close else [*dict.fromkeys(by_word)])

    def may_be_in(self, text: str) -> bool:
        """Whether it has a word of anyone's name. This is quick, and `mentions` is not."""
        return not self._words.isdisjoint(_plain_words(text))

    def nearly_mentioned(self, text: str) -> list[str]:
        """Those whom a capitalised word inside a sentence may misspell, or call by a surname."""
        words = (word for word in _INNER_WORD.findall(text[:300]) if word[0].isupper())
        return [player for word in words if not self.holders(word) for player in self._like(word)]

    def _like(self, word: str) -> list[str]:
        if word not in self._alike:
            close = get_close_matches(_plain(word), self._by_word, 1, _MISSPELT)
            self._alike[word] = self._by_word[close[0]] if close else []
        return self._alike[word]

    def mentions(self, text: str) -> Iterator[tuple[int, int]]:
        """Where each name in a text begins and ends. The longest name wins."""
        words, done = [word.span() for word in _WORD.finditer(text)], 0
        for number, (start, _) in enumerate(words):
            for _, end in reversed(words[number : number + self._most_words]):
                name = _POSSESSIVE.sub("", text[start:end]).rstrip(".-")
                if start >= done and name[-1:].strip() and self.holders(name):
                    yield start, (done := start + len(name))

    def mentioned(self, text: str) -> list[str]:
        spans = self.mentions(text)
        return [*dict.fromkeys(name for a, b in spans for name in self.holders(text[a:b]))]


def _plain(word: str) -> str:
    return "".join(_plain_words(word))


def _plain_words(text: str) -> list[str]:
    return re.findall(r"\w+", (text if text.isascii() else without_accents(text)).casefold())


def bare(name: str) -> str:
    """Without a chat's trimmings: `@Red`, `~ Red`, `Red#1234`, `Red [TAG]`, an emoji."""
    name = _DECORATION.sub("", _SERVER_TAG.sub("", name[:200].strip()))
    return _TRAILING.sub(lambda end: "".join(takewhile(_is_mark, end[0])), name)


def _is_mark(character: str) -> bool:
    """An accent or a vowel sign is part of the letter before it, though `\\w` does not match it."""
    is_emoji_style = character == "\N{VARIATION SELECTOR-16}"
    return unicodedata.category(character).startswith("M") and not is_emoji_style
