"""A progress bar for long work, if the program asks for one."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
Tracker = Callable[[Iterable[Any], int, str], Iterable[Any]]

_LONG_WORK = 20_000
_tracker: ContextVar[Tracker | None] = ContextVar("tracker", default=None)


@contextmanager
def showing_progress(tracker: Tracker) -> Iterator[None]:
    """Within this block, long work passes through `tracker(items, total, label)`."""
    token = _tracker.set(tracker)
    try:
        yield
    finally:
        _tracker.reset(token)


def tracked(items: Iterable[T], total: int, label: str) -> Iterable[T]:
    tracker = _tracker.get()
    return tracker(items, total, label) if tracker and total >= _LONG_WORK else items
