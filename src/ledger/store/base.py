"""What the chain needs of a database."""

from collections.abc import Sequence
from typing import Protocol

from eventsourcing.persistence import StoredEvent


class Store(Protocol):
    """One campaign's rows. A store connects when it is used, again after `close` if need be."""

    name: str
    """The location, fit to print."""
    originator: str

    def is_database(self) -> bool:
        """Whether the location is a database at all, rather than a journal or nothing."""

    def select(self, after: int, limit: int) -> Sequence[StoredEvent]:
        """The next rows in order; none if there is no ledger yet. Nothing is created."""

    def last_position(self) -> int: ...

    def insert(self, rows: Sequence[StoredEvent]) -> None:
        """Stores all or none, creating the ledger if need be. Raises ConflictError."""

    def close(self) -> None: ...
