"""Chatter about two players who have no game. It may be their result, in words of its own."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import combinations

from rules.importers.posts.days import Calendar
from rules.importers.posts.post import Message, UnclearError
from rules.importers.posts.stored import Stored
from rules.importers.posts.vocabulary import pattern

_LONGEST = 300
_SOMEONE = "\ufffc"
"""Stands in a text for a player's name."""
_PAST = r"(?:\w\w+ed|got|took|ran|beat|blew|broke|ate|shot|swept|tore|held|fell|went|had|\w+ought)"
_FEW_WORDS = r"(?:[\w'\u2019]+ ){0,4}?"
_TELLS = pattern(
    rf"(?:^\W*|[.!,] |\b(?:i|we) )(?:\w+ly |just )?{_PAST} {_FEW_WORDS}{_SOMEONE}(?!['\u2019]s)"
    rf"|{_SOMEONE} (?:\w+ly |just )?{_PAST} {_FEW_WORDS}(?:me|us|my|{_SOMEONE})(?!\w)"
    rf"|\b(?:vs?\.?|versus|against) {_SOMEONE}"
)
_IS_TO_COME = pattern(
    r"\?|['\u2019]ll\b|\b(?:will|gonna|going to|next|tomorrow|tonight|luck|up against|need"
    r"|asked|messaged|challenged|invited)\b"
)


class Asides:
    """Slang has no end, so the test is a sentence's shape: what one player did to another."""

    def __init__(self, asides: Iterable[Message], posts: Iterable[Message], stored: Stored) -> None:
        self.to_ask: list[Message] = []
        self.passed: list[Message] = []
        """The others that name such a pair."""
        self._players, self._week = stored.players, stored.campaign.week
        self._calendar = Calendar(stored.campaign, (), None)
        met = {pair for post in posts for pair in self._pairs(post)}
        for game in self._week.battles:
            met |= _paired(who.name for side in game.sides for who in (side.player, side.claimant))
        for aside in asides:
            pairs = self._pairs(aside)
            if aside.key_after("") in stored.settled:
                self.to_ask.append(aside)
            elif pairs and met.isdisjoint(self._meant(aside, pairs)):
                (self.to_ask if self._tells(aside) else self.passed).append(aside)

    def _pairs(self, message: Message) -> set[frozenset[str]]:
        """Of its author and those whom it names. None, if it was sent before the open week."""
        with suppress(UnclearError):
            if max(self._calendar.days(message.stamp)) < self._week.first_day:
                return set()
        author = self._players.holders(message.author)
        return _paired([*author, *self._players.mentioned(message.text[:_LONGEST])])

    def _meant(self, aside: Message, pairs: set[frozenset[str]]) -> set[frozenset[str]]:
        """Words about two others are about their game, and not the author's."""
        return _paired(self._players.mentioned(aside.text[:_LONGEST])) or pairs

    def _tells(self, aside: Message) -> bool:
        text = aside.text[:_LONGEST]
        for start, end in reversed([*self._players.mentions(text)]):
            text = f"{text[:start]}{_SOMEONE}{text[end:]}"
        return bool(_TELLS.search(text)) and not _IS_TO_COME.search(text)


def _paired(names: Iterable[str]) -> set[frozenset[str]]:
    return set(map(frozenset, combinations(set(names), 2)))
