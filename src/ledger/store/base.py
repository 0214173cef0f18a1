"""What the chain needs of a database."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Protocol

import msgspec

from ledger.errors import ConflictError

Row = tuple[int, str, bytes]
"""A position, the event's name, and the sealed record. A tampered row may hold anything."""
Last = tuple[int, bytes]
"""The position and the sealed record of a chain's last row."""
Notes = Mapping[str, Mapping[str, str]]
"""By kind, and then by key."""

_PAGE = 500
LOCK_SECONDS = 10
"""How long a store waits for another program's lock."""


class Store(Protocol):
    """One campaign's rows. A store connects when it is used, again after `close` if need be."""

    name: str
    """The location, fit to print."""
    path: Path
    """Its file or, on a server, the one in the working folder that its backups are named for."""

    def is_database(self) -> bool:
        """Whether the location is a database at all, rather than a journal or nothing."""

    def select(self, after: int, limit: int) -> Sequence[Row]:
        """The next rows in order; none if there is no ledger yet. Nothing is created."""

    def last_position(self) -> int: ...

    def insert(self, rows: Callable[[], Iterable[Row]], follows: Last | None = None) -> None:
        """Stores all or none, creating the ledger if need be. Raises ConflictError.

        Each attempt asks for the rows afresh. `follows` must still be there, as a restore may
        have come between.
        """

    def replace(self, rows: Callable[[], Iterable[Row]], notes: Notes, last: Last | None) -> None:
        """Swaps all rows, and these kinds of note, at once. A ConflictError if `last` is not."""

    def notes(self, kind: str) -> dict[str, str]:
        """What is kept beside the chain under a kind, such as `links`, by key."""

    def change_notes(
        self,
        kind: str,
        put: Mapping[str, str],
        drop: Iterable[str] = (),
        expect: tuple[str, str] | None = None,
    ) -> bool:
        """All or none. A key that is put replaces what it held.

        With `expect`, a key and its value, nothing changes unless that still holds.
        """

    def wait_until_free(self) -> None:
        """Waits for other programs to allow a write. It needs no lock, so readers are not held."""

    def again(self) -> "Store":
        """The same place, with a connection of its own."""

    def close(self) -> None: ...


def rows_of(store: Store, last: int) -> Iterator[Row]:
    """Up to that position, unchecked. Between pages, others may write."""
    after = 0
    while after < last and (rows := store.select(after, min(_PAGE, last - after))):
        yield from rows
        after = rows[-1][0]


def note_columns(kind: str) -> tuple[str, str]:
    """Each kind has a table of its own. A kind is one of our own words, and never a user's."""
    return ("hash", "holder") if kind == "links" else ("key", "value")


def conflict(name: str) -> ConflictError:
    return ConflictError(f"Someone else has written to {name} since this was judged. Try again.")


def note_of(value: object) -> str:
    """A value as the text of a note beside the chain."""
    return msgspec.json.encode(value).decode()
