"""A copy that can grow without changing the original."""

from array import array
from copy import copy
from typing import TypeVar

T = TypeVar("T")


def with_own_collections(original: T) -> T:
    """A copy with lists, arrays, sets and dicts of its own. The items in them are shared."""
    twin = copy(original)
    for name, value in vars(original).items():
        if isinstance(value, list | array | set | dict):
            setattr(twin, name, copy(value))
    return twin
