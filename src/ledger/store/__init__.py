"""Where records are kept, and the hash chain that binds them."""

from pathlib import Path

from ledger.store.base import Store
from ledger.store.sqlite import SQLiteStore


def store_at(location: str | Path) -> Store:
    """The store that a location names. Nothing is opened or created yet."""
    return SQLiteStore(Path(location))
