"""What the chain needs of a database."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

from ledger.errors import ConflictError

Row = tuple[int, str, bytes]
"""A position, the event's name, and the sealed record. A tampered row may hold anything."""

LOCK_SECONDS = 10
"""How long a store waits for another program's lock."""


class Store(Protocol):
    """One campaign's rows. A store connects when it is used, again after `close` if need be."""

    name: str
    """The location, fit to print."""

    def is_database(self) -> bool:
        """Whether the location is a database at all, rather than a journal or nothing."""

    def select(self, after: int, limit: int) -> Sequence[Row]:
        """The next rows in order; none if there is no ledger yet. Nothing is created."""

    def last_position(self) -> int: ...

    def insert(self, rows: Callable[[], Iterable[Row]]) -> None:
        """Stores all or none, creating the ledger if need be. Raises ConflictError.

        Each attempt asks for the rows afresh.
        """

    def links(self) -> dict[str, str]:
        """Who may sign in to the web, by the hash of each token. None of this is in the chain."""

    def change_links(self, added: Mapping[str, str], removed: Iterable[str]) -> None: ...

    def close(self) -> None: ...


def conflict(name: str) -> ConflictError:
    return ConflictError(f"Someone else has written to {name} since this was judged. Try again.")
