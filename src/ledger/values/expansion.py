"""A limit on all that the ranges and aliases of one write stand for, met before they are read."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ledger.errors import LedgerError

_budget: ContextVar[tuple[int, LedgerError] | None] = ContextVar("budget", default=None)


@contextmanager
def expanding_at_most(values: int, error: LedgerError) -> Iterator[None]:
    token = _budget.set((values, error))
    try:
        yield
    finally:
        _budget.reset(token)


def count_expansion(values: int) -> None:
    if budget := _budget.get():
        left, error = budget
        if values > left:
            raise error
        _budget.set((left - values, error))
