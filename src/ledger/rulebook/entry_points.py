"""Finding what the installed packages register for each game."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from ledger.rulebook.names import name_key

all_entry_points = cache(entry_points)
"""Looked for once, since that opens a file of every installed package."""


def registered(group: str, game: str | None = None) -> list[EntryPoint]:
    """The entry points in `campaign_ledger.<group>`: all of them, or those of one game."""
    found = all_entry_points().select(group=f"campaign_ledger.{group}")
    own = (entry for entry in found if game is None or name_key(entry.name) == name_key(game))
    return sorted(own, key=lambda entry: (entry.name, entry.value))
