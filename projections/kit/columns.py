"""What a table's columns say about themselves, so that a page can link each cell."""

from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from ledger import fields_of

# The tables of every game use these column names in one sense, so they need no mark.
_COMMON_KINDS = {"position": "event", "player": "player", "game": "game", "territory": "territory"}


def made_of(source: str) -> Meta:
    """Marks a figure with where it is explained: `games`, `land`, `roster`, or an account's name.

    An account's name may take in another column of the row, as `control:{location}` does. One
    such as `control` stands for all that begin with it.
    """
    return Meta(extra={"made_of": source})


FromGames = Annotated[int, made_of("games")]
FromLand = Annotated[int, made_of("land")]
FromRoster = Annotated[int, made_of("roster")]


@cache
def kinds_of(row: type[Struct]) -> dict[str, str]:
    """For each column that names something, its kind: `player`, `unit` and so on."""
    kinds = ((f.name, f.refers_to or _COMMON_KINDS.get(f.name)) for f in fields_of(row))
    return {column: kind for column, kind in kinds if kind}


@cache
def sources_of(row: type[Struct]) -> dict[str, str]:
    """For each figure that is marked with `made_of`, its source."""
    return {f.name: f.marks["made_of"] for f in fields_of(row) if "made_of" in f.marks}
