"""What a table's columns say about themselves, so that a page can link each cell."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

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


def mostly(column: str) -> Meta:
    """Marks a figure that is mostly equal to another column, and is then not shown to people."""
    return Meta(extra={"mostly": column})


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


def echoes(rows: Sequence[Any]) -> set[str]:
    """The columns that are marked with `mostly`, and that tell nothing new in these rows."""
    row: type[Struct] = type(rows[0]) if rows else Struct
    marked = _mostly(row)
    return {
        column
        for column, other in marked.items()
        if all(getattr(each, column) == getattr(each, other) for each in rows)
    }


@cache
def _mostly(row: type[Struct]) -> dict[str, str]:
    return {f.name: f.marks["mostly"] for f in fields_of(row) if "mostly" in f.marks}
