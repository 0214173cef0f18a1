"""Chatter that may be a result or a correction, in words that no list holds."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import combinations

from rules.bolt_action.posts.days import Calendar
from rules.bolt_action.posts.post import Comment, UnclearError, first_key
from rules.bolt_action.posts.stored import Stored
from rules.bolt_action.posts.threads import Thread
from rules.bolt_action.posts.vocabulary import pattern

_LONGEST = 300
_IS_TO_COME = pattern(
    r"\?|['\u2019]ll\b|\b(?:will|gonna|going to|next|tomorrow|tonight|luck|up against|need"
    r"|asked|messaged|challenged|invited|please|see you)\b"
)
_ONE_MORE = pattern(
    r"\b(?:again|rematch|revenge|twice|(?:second|2nd|another|return) (?:game|one))\b"
)
_PRAISE = pattern(
    r"\W*(?:(?:gg|wp|thank\w*|cheers|congrat\w*|grats|well (?:played|done))\b.*"
    r"|(?:good|great|nice|fun)(?: \w+)?|\w+ omitted|)\W*"
)
_BETWEEN_CLAUSES = pattern(r"[,.;:!]| - |\b(?:and|but|though|not|no)\b|n['\u2019]t\b")


class Asides:
    """Slang has no end, so the tests are where a sentence stands and whom it names."""

    def __init__(self, thread: Thread, stored: Stored) -> None:
        self._players, self._week = stored.players, stored.campaign.week
        self._calendar = Calendar(stored.campaign, (), None)
        self.to_ask: list[Comment] = []
        """They name two players whose game nobody has posted, and are no plan and no praise."""
        self.to_name = {
            said.line
            for said in thread.afterwords
            if not self._is_praise(said.text) and self._is_recent(said)
        }
        """The lines that follow or answer a post, or only name such a pair."""
        met: set[frozenset[str]] = set()
        for post in thread.messages if thread.asides else ():
            met |= self._pairs(post, self._named_in(post))
        for game in self._week.battles:
            met |= _paired(who.name for side in game.sides for who in (side.player, side.claimant))
        for aside in thread.asides:
            named = self._named_in(aside, nearly=True)
            # Words about two others are about their game, and not the author's.
            pairs = _paired(named) or self._pairs(aside, named)
            is_unposted = pairs and (met.isdisjoint(pairs) or _ONE_MORE.search(aside.text))
            if first_key(aside) in stored.settled or (is_unposted and self._may_tell(aside.text)):
                self.to_ask.append(aside)
                self.to_name.discard(aside.line)
            elif is_unposted:
                self.to_name.add(aside.line)

    def _is_recent(self, message: Comment) -> bool:
        """It is, unless its stamp is before the open week."""
        with suppress(UnclearError):
            return max(self._calendar.days(message.stamp)) >= self._week.first_day
        return True

    def _named_in(self, message: Comment, *, nearly: bool = False) -> list[str]:
        """Nobody, if it is from before the open week."""
        text = message.text[:_LONGEST] if self._is_recent(message) else ""
        named = self._players.mentioned(text)
        return named or (self._players.nearly_mentioned(text) if nearly else [])

    def _pairs(self, message: Comment, named: list[str]) -> set[frozenset[str]]:
        return _paired([*self._players.holders(message.author), *named])

    def _may_tell(self, text: str) -> bool:
        return not (_IS_TO_COME.search(text[:_LONGEST]) or self._is_praise(text))

    def _is_praise(self, text: str) -> bool:
        """Whether each clause is thanks or praise, or nothing but a name."""
        text = text[:_LONGEST]
        for start, end in reversed([*self._players.mentions(text)]):
            text = text[:start] + text[end:]
        return all(map(_PRAISE.fullmatch, _BETWEEN_CLAUSES.split(text)))


def _paired(names: Iterable[str]) -> set[frozenset[str]]:
    return set(map(frozenset, combinations(set(names), 2)))
