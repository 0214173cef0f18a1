"""A colour and a pattern for each player. The first twelve can be told apart by pattern alone."""

import re
from collections.abc import Sequence

from msgspec import Struct

# A pale ground and a dark ink.
_COLOURS = {
    "red": ("#f6b3a9", "#b3261e"),
    "blue": ("#aecbf2", "#1c55a8"),
    "green": ("#b4dca6", "#2a7030"),
    "gold": ("#f8df84", "#8f6b00"),
    "purple": ("#d3bcec", "#673ba6"),
    "teal": ("#9fdfd8", "#0a6f69"),
    "orange": ("#fbc48c", "#b45208"),
    "pink": ("#f8c2dd", "#ad2a6f"),
    "grey": ("#c6cbd1", "#3c444d"),
    "brown": ("#d8bb9c", "#6d4320"),
    "lime": ("#dcea93", "#5d7008"),
    "cyan": ("#c0ebfa", "#0e7199"),
}
_ALSO_CALLED = {"yellow": "gold", "gray": "grey", "black": "grey", "violet": "purple"}

# Each is a path on a tile of 12 by 12, and the width of its stroke.
_PATTERNS = (
    ("M-3 3l6-6M0 12L12 0M9 15l6-6", 2.2),
    ("M0 6h12", 2.6),
    ("M3 3h.01M9 9h.01", 3.8),
    ("M6 0v12", 2.6),
    ("M0 0l12 12M12 0L0 12", 1.2),
    ("M-3 9l6 6M0 0l12 12M9-3l6 6", 2.2),
    ("M0 6h12M6 0v12", 1.3),
    ("M6 2.6a3.4 3.4 0 1 0 .01 0", 1.4),
    ("M-6 3l6 6 6-6 6 6 6-6", 1.7),
    ("M0 0h6v6H0zM6 6h6v6H6z", 0),
    ("M6 2l4.5 8h-9z", 0),
    ("", 0),
)


class PlayerColour(Struct, frozen=True):
    id: str
    ground: str
    ink: str
    pattern: str
    stroke: float
    """With none, the pattern is filled."""


def colours_of(players: Sequence[str]) -> dict[str, PlayerColour]:
    """They follow the order of joining, except that a player called Red is red."""
    order = [*_named_colours(players[: len(_COLOURS)]).values()]
    colours = {}
    for number, player in enumerate(players):
        lap, place = divmod(number, len(_PATTERNS))
        ground, ink = _COLOURS[order[(place + lap) % len(order)]]
        colours[player] = PlayerColour(f"p{number + 1}", ground, ink, *_PATTERNS[place])
    return colours


def _named_colours(players: Sequence[str]) -> dict[str, str]:
    free, chosen = list(_COLOURS), {}
    for player in players:
        words = (_ALSO_CALLED.get(word, word) for word in re.findall(r"\w+", player.lower()))
        if colour := next((word for word in words if word in free), None):
            free.remove(colour)
            chosen[player] = colour
    return {player: chosen.get(player) or free.pop(0) for player in players}
