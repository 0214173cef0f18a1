"""Which store a path or an address means."""

from pathlib import Path

from ledger.errors import UsageError
from ledger.store.addresses import Address, is_address
from ledger.store.base import Store
from ledger.store.sqlite import SQLiteStore


def store_at(location: str | Path) -> Store:
    """The store that a location names. Nothing is opened or created yet."""
    if location == ":memory:":
        raise UsageError("A ledger is never kept in :memory:, where it would be lost. Name a file.")
    if not is_address(str(location)):
        return SQLiteStore(Path(location))
    address = Address.parse(str(location))
    try:
        from ledger.store.postgres import PostgresStore
    except ImportError:
        raise UsageError(
            "A ledger in PostgreSQL needs the `postgres` extra. "
            'In the project\'s folder, run: pip install ".[postgres]"'
        ) from None
    return PostgresStore(address)
