"""How a projection reads the aggregates: in a query or a table, which only borrows them."""

import datetime as dt
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import wraps
from types import NoneType
from typing import Any, ParamSpec, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, force_setattr

from ledger.engine.replay import Replay

P = ParamSpec("P")
T = TypeVar("T")
RowT = TypeVar("RowT", bound=Struct)

_PLAIN = (str, int, NoneType, dt.date, float)


def query(function: Callable[P, T]) -> Callable[P, T]:
    """Marks a function that reads the aggregates of the replays it is given, and returns none.

    An open ledger can then go on using them for its next write, and need not replay.
    """

    @wraps(function)
    def borrowing(*given: P.args, **named: P.kwargs) -> T:
        with ExitStack() as borrowed:
            for replay in given:
                if isinstance(replay, Replay):
                    borrowed.enter_context(replay.reading())
            return function(*given, **named)

    return borrowing


def rows_of(replay: Replay[Any], build: Callable[[Replay[Any]], Iterable[RowT]]) -> list[RowT]:
    rows = list(build(replay))
    if not detach(rows):
        replay._shared.campaign(keep=True)
    return rows


def detach(rows: Iterable[Struct]) -> bool:
    """Gives rows collections of their own, since the aggregates' go on changing.

    False if a row holds something else that might change, such as an aggregate.
    """
    is_detached = True

    def own(value: Any) -> Any:
        nonlocal is_detached
        if type(value) in (tuple, list, set):
            return type(value)(map(own, value))
        if type(value) is dict:
            return {own(key): own(item) for key, item in value.items()}
        is_detached &= isinstance(value, _PLAIN)
        return value

    for row in rows:
        for column, value in zip(row.__struct_fields__, astuple(row), strict=True):
            if not isinstance(value, _PLAIN):
                force_setattr(row, column, own(value))
    return is_detached
