"""A copy that can grow without changing the original."""

from copy import copy
from typing import TypeVar

T = TypeVar("T")


def with_own_collections(original: T) -> T:
    """A copy with lists, sets and dicts of its own. The items in them are shared."""
    twin = copy(original)
    for name, value in vars(original).items():
        if isinstance(value, list | set | dict):
            setattr(twin, name, value.copy())
    return twin
