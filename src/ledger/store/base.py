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

    def notes(self, kind: str) -> dict[str, str]:
        """What is kept beside the chain under a kind, such as `links`, by key."""

    def change_notes(self, kind: str, put: Mapping[str, str], drop: Iterable[str] = ()) -> None:
        """All or none. A key that is put replaces what it held."""

    def close(self) -> None: ...


def note_columns(kind: str) -> tuple[str, str]:
    """Each kind has a table of its own. A kind is one of our own words, and never a user's."""
    return ("hash", "holder") if kind == "links" else ("key", "value")


def conflict(name: str) -> ConflictError:
    return ConflictError(f"Someone else has written to {name} since this was judged. Try again.")
