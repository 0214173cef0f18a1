"""A player's new name must not take a word that means someone else, or look like one."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

from ledger.errors import ForbiddenError
from ledger.rulebook import Campaign, Player, name_key
from ledger.rulebook.events import PlayerRenamed
from ledger.rulebook.names import without_accents

# Cyrillic and Greek letters, and digits, that are drawn as Latin letters are.
_ALIKE = str.maketrans(
    "\u0430\u0432\u0435\u043a\u043c\u043d\u043e\u0440\u0441\u0442\u0443\u0445\u0455\u0456\u0458"
    "\u0501\u04bb\u04cf\u051b\u051d\u03b1\u03b2\u03b5\u03b6\u03b7\u03b9\u03ba\u03bc\u03bd\u03bf"
    "\u03c1\u03c4\u03c5\u03c7\u0131\u0261i01|",
    "abekmhopctyxsljdhlqwabezhlkmnoptyxlgloll",
)
# Letters and signs that are drawn as nothing.
_BLANK = "\u115f\u1160\u2800"


def _look_of(name: str) -> str:
    """A key that is equal for names that a reader could take for each other."""
    plain = without_accents(name_key(name)).translate(_ALIKE)
    seen = "".join(c for c in plain if unicodedata.category(c)[0] in "LNS" and c not in _BLANK)
    return seen.replace("rn", "m").replace("vv", "w") or plain


def require_own_words(
    campaign: Campaign[Any, Any, Any], event: PlayerRenamed, organisers: Iterable[str]
) -> None:
    writer = campaign.find_player(event.player)
    meanings = {_look_of(word): "an organiser" for word in _with_first_names(organisers)}
    for player in campaign.players:
        if player is not writer:
            meanings |= dict.fromkeys(map(_look_of, _words_for(player)), player.name)
    own = {name_key(word) for word in (writer.name, *writer.aliases)} if writer else set()
    for name in filter(None, (event.name, *event.aliases)):
        if name_key(name) not in own and (other := meanings.get(_look_of(name))):
            raise ForbiddenError(f"{name} could be taken for {other}. Choose another name.")


def _words_for(player: Player) -> Iterator[str]:
    yield from player.informal_names
    yield from _with_first_names((player.name, *player.aliases))


def _with_first_names(names: Iterable[str]) -> Iterator[str]:
    return (word for name in names for word in (name, *name.split()[:1]))
