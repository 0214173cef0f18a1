"""What a game supplies to be shown: its tables and its sentences."""

import datetime as dt
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from types import NoneType
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, force_setattr

from ledger import Event, Replay
from ledger.installed import installed
from ledger.rulebook import Influence, Subject

RowT = TypeVar("RowT", bound=Struct)
T = TypeVar("T")
_PLAIN = (str, int, NoneType, dt.date, float)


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

    def __call__(self, replay: Replay[Any]) -> list[RowT]:
        return list(replay.cached(_rows, self.build))

    @property
    def columns(self) -> tuple[str, ...]:
        return self.row.__struct_fields__

    @property
    def description(self) -> str:
        return self.build.__doc__ or ""


def _rows(replay: Replay[Any], build: Callable[[Replay[Any]], Iterable[RowT]]) -> list[RowT]:
    """A ledger goes on changing the aggregates, so no row may share a collection with them."""

    def own(value: Any) -> Any:
        if type(value) in (tuple, list, set):
            return type(value)(map(own, value))
        if type(value) is dict:
            return {own(key): own(item) for key, item in value.items()}
        if not isinstance(value, _PLAIN):
            replay.keep()
        return value

    rows = list(build(replay))
    for row in rows:
        for column, value in zip(row.__struct_fields__, astuple(row), strict=True):
            if not isinstance(value, _PLAIN):
                force_setattr(row, column, own(value))
    return rows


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


def due_in_words(replay: Replay[Any]) -> list[str]:
    """What the game's rules await from the players."""
    awaited = () if replay.campaign.ended else replay.ruleset.due(replay.campaign, None)
    return list(dict.fromkeys(due.what for due in awaited if due.players))


class HoldingChange(Struct, frozen=True):
    """One line of a statement. With an `amount` of 0 it tells of something that followed."""

    position: int
    rule: str
    why: str
    amount: int


class Holdings(Struct, frozen=True):
    """What a player gains and loses that is in no account, such as land."""

    name: str
    """What the amounts count. `audit` takes it as the name of an account."""
    changes: tuple[HoldingChange, ...]
    """In timeline order."""
    summary: str
    """A sentence on what the player holds now."""


@dataclass(frozen=True, kw_only=True)
class Projection:
    """An entry point in `campaign_ledger.projections` names it, under its rule set's name."""

    tables: tuple[Table[Any], ...] = ()
    """The first is what `show` prints by default."""
    sentence: Callable[[Event], str | None] = lambda event: None
    """An event as it was reported, without a full stop."""
    subjects: Callable[[Replay[Any]], Iterable[Subject]] = lambda replay: ()
    """What `why` can explain, besides all that some effect has touched."""
    status: Callable[[Replay[Any], Subject], str | None] = lambda replay, subject: None
    """How a subject stands now: the sentences with which `why` ends."""
    chase: Callable[[Replay[Any]], Iterable[str]] = due_in_words
    """What the organiser is waiting for, a sentence each, for the bulletin."""
    influence: Callable[[Replay[Any]], Iterable[Influence]] = lambda replay: (
        replay.campaign.snapshot().influence
    )
    """What the report pictures for a game that has no map of territories."""
    holdings: Callable[[Replay[Any], Any], Holdings] | None = None
    """Given a player: what `audit` states, in a game that has no currency."""
    news: Callable[[Replay[Any]], Mapping[str, Iterable[str]]] = lambda replay: {}
    """The game's own parts of the bulletin: for each heading, its sentences."""
    in_game_heading: tuple[str, ...] = ()
    """The columns of `games` that a game's page leaves out, since its heading tells them."""


def projection_of(replay: Replay[Any]) -> Projection:
    return projection_named(replay.ruleset.name)


@cache
def projection_named(name: str) -> Projection:
    entry = installed("projections").get(name)
    projection: Projection = entry.load() if entry else Projection()
    return projection
