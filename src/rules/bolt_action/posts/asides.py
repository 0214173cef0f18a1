"""Chatter that may be a result or a correction, in words that no list holds."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import combinations

from rules.bolt_action.posts.days import Calendar
from rules.bolt_action.posts.post import Comment, UnclearError, first_key
from rules.bolt_action.posts.stored import Stored
from rules.bolt_action.posts.threads import Thread
from rules.bolt_action.posts.vocabulary import pattern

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
_ONE_MORE = pattern(
    r"\b(?:again|rematch|revenge|twice|(?:second|2nd|another|return) (?:game|one))\b"
)
_PLEASANT = pattern(r"\b(?:gg|wp|thank\w*|cheers|well played|good|great|nice|fun|omitted)\b")
_BUT = pattern(r"\b(?:but|though|not|no)\b|n['\u2019]t\b")


class Asides:
    """Slang has no end, so the tests are where a sentence stands, whom it names and its shape."""

    def __init__(self, thread: Thread, stored: Stored) -> None:
        self._players, self._week = stored.players, stored.campaign.week
        self._calendar = Calendar(stored.campaign, (), None)
        self.to_ask: list[Comment] = []
        """They tell what one player did to another, in a game that nobody has posted."""
        self.to_name = {
            said.line
            for said in thread.afterwords
            if not _is_pleasantry(said.text) and self._is_recent(said)
        }
        """The lines that follow their author's post, or only name such a pair."""
        met: set[frozenset[str]] = set()
        for post in thread.messages if thread.asides else ():
            met |= self._pairs(post, self._named_in(post))
        for game in self._week.battles:
            met |= _paired(who.name for side in game.sides for who in (side.player, side.claimant))
        for aside in thread.asides:
            named = self._named_in(aside)
            # Words about two others are about their game, and not the author's.
            pairs = _paired(named) or self._pairs(aside, named)
            is_unposted = pairs and (met.isdisjoint(pairs) or _ONE_MORE.search(aside.text))
            if first_key(aside) in stored.settled or (is_unposted and self._tells(aside)):
                self.to_ask.append(aside)
                self.to_name.discard(aside.line)
            elif is_unposted:
                self.to_name.add(aside.line)

    def _is_recent(self, message: Comment) -> bool:
        """It is, unless its stamp is before the open week."""
        with suppress(UnclearError):
            return max(self._calendar.days(message.stamp)) >= self._week.first_day
        return True

    def _named_in(self, message: Comment) -> list[str]:
        """Nobody, if it is from before the open week."""
        return self._players.mentioned(message.text[:_LONGEST]) if self._is_recent(message) else []

    def _pairs(self, message: Comment, named: list[str]) -> set[frozenset[str]]:
        return _paired([*self._players.holders(message.author), *named])

    def _tells(self, aside: Comment) -> bool:
        text = aside.text[:_LONGEST]
        for start, end in reversed([*self._players.mentions(text)]):
            text = f"{text[:start]}{_SOMEONE}{text[end:]}"
        return bool(_TELLS.search(text)) and not _IS_TO_COME.search(text)


def _is_pleasantry(text: str) -> bool:
    return not re.search(r"\w", text) or bool(_PLEASANT.search(text) and not _BUT.search(text))


def _paired(names: Iterable[str]) -> set[frozenset[str]]:
    return set(map(frozenset, combinations(set(names), 2)))
