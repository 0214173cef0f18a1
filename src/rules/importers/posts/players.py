"""Whom a name in a post means."""

import re
from collections.abc import Iterable

from ledger.rulebook import Player, name_key
from ledger.util.names import nearest

_DECORATION = re.compile(r"^[@~ ]+|#\d{4}$|[^\w)]+$")
_SERVER_TAG = re.compile(r"(?<=\S) ?(?:\[[^\]]{1,8}\][, ]*(?:Role icon, .*)?|Role icon, .*)$")


class Players:
    """A name matches a player, an alias, or the first name of exactly one player."""

    def __init__(self, players: Iterable[Player]) -> None:
        everyone = list(players)
        self._names = {player.name: player.name for player in everyone}
        self._names |= {alias: player.name for player in everyone for alias in player.aliases}
        self._holders: dict[str, list[str]] = {}
        for pairs in (
            [(player.name.split()[0], player.name) for player in everyone],
            [(alias, player.name) for player in everyone for alias in player.aliases],
            [(player.name, player.name) for player in everyone],
        ):
            holders: dict[str, list[str]] = {}
            for name, player in pairs:
                holders.setdefault(name_key(name), []).append(player)
            self._holders |= holders

    def holders(self, name: str) -> list[str]:
        """All the players whom it could mean."""
        name = name[:200]
        found = self._holders.get(name_key(name)) or self._holders.get(name_key(name.rstrip(", ")))
        return list(dict.fromkeys(found or self._holders.get(name_key(bare(name)), [])))

    def named(self, name: str) -> str | None:
        holders = self.holders(name)
        return holders[0] if len(holders) == 1 else None

    def near(self, name: str) -> list[str]:
        """Those to suggest for a name that means no one player."""
        close = nearest(name, self._names)
        by_word = (holder for word in name.split()[:5] for holder in self.holders(word))
        return self.holders(name) or ([self._names[close]] if close else [*dict.fromkeys(by_word)])


def bare(name: str) -> str:
    """Without a chat's trimmings: `@Red`, `~ Red`, `Red#1234`, `Red [TAG]`, an emoji."""
    return _DECORATION.sub("", _SERVER_TAG.sub("", name[:200].strip()))
