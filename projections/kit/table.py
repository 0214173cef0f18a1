"""A table: a function that yields typed rows, with what is known of its columns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct

from ledger import Replay
from ledger.engine.queries import rows_of
from projections.kit.rows import Rows, adopt, without_references

RowT = TypeVar("RowT", bound=Struct)
T = TypeVar("T")


@dataclass(frozen=True)
class Table(Generic[RowT]):
    """A named list of typed rows. Call it with a replay."""

    name: str
    row: type[RowT]
    build: Callable[[Replay[Any]], Iterable[RowT]]
    key: tuple[str, ...] = ()
    """The columns that together tell one row from another, if any do."""
    compared: bool = False
    """Whether previews and `diff` report its changes. That needs a key."""

    def __post_init__(self) -> None:
        if not issubclass(self.row, Struct):
            raise TypeError(f"The rows of {self.name} must extend projections.Row.")
        if isinstance(self.key, str) or not set(self.key) <= set(self.columns):
            raise TypeError(f"The key of {self.name} must be a tuple of its columns' names.")
        adopt(self.row)

    def __call__(self, replay: Replay[Any]) -> Rows[RowT]:
        return Rows(self.row, replay.cached(_plain_rows, self.build))

    def with_references(self, replay: Replay[Any]) -> list[RowT]:
        """The same rows, with sentences that a `Wording` can word for a page."""
        return list(replay.cached(rows_of, self.build))

    @property
    def columns(self) -> tuple[str, ...]:
        return self.row.__struct_fields__

    @property
    def description(self) -> str:
        return self.build.__doc__ or ""


def _plain_rows(replay: Replay[Any], build: Callable[[Replay[Any]], Iterable[RowT]]) -> list[RowT]:
    """Each row drops its references as it is made, since they are most of a long table's memory."""
    return rows_of(replay, lambda replay: map(without_references, build(replay)))


def table_of(
    row: type[RowT], *, key: tuple[str, ...] = (), compared: bool = False
) -> Callable[[Callable[[Replay[Any]], Iterable[RowT]]], Table[RowT]]:
    """Makes a function that yields rows into the table of that name."""
    return lambda build: Table(build.__name__, row, build, key, compared)


def ranked(things: Iterable[T], merit: Callable[[T], Any]) -> list[tuple[int, T]]:
    """The best first, each with its rank. Equals share one: 1, 1, 3."""
    scored = sorted(((merit(thing), thing) for thing in things), key=lambda p: p[0], reverse=True)
    ranks: dict[Any, int] = {}
    return [(ranks.setdefault(score, at), thing) for at, (score, thing) in enumerate(scored, 1)]
