"""Lists as people type them: `2, 3, 7-9`, `2 3 4`, `49; 48`, `[a, b]`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from ledger.errors import MalformedError
from ledger.rulebook import limits
from ledger.values.expansion import count_expansion
from ledger.values.faults import UnreadableError

RANGE = re.compile(r"#?(\d{1,9})\s*[-\u2013]\s*#?(\d{1,9})", re.ASCII)

_SEPARATOR = re.compile(r"[,;\n]")
_NUMBER = r"#?\d+(?:\s*[-\u2013]\s*#?\d+)?"
_SEVERAL_NUMBERS = re.compile(rf"(?:(?:and|&) )?{_NUMBER}(?:(?: ?& ?| and |\s+){_NUMBER})*+")
_room: ContextVar[int | None] = ContextVar("room", default=None)


@contextmanager
def ranges_within(file_bytes: int) -> Iterator[None]:
    """In this block all ranges share one limit, or a small file could fill the memory."""
    token = _room.set(limits.EXPANSION + file_bytes)
    try:
        yield
    finally:
        _room.reset(token)


def items_of(value: Any, *, ranges: bool = False) -> list[Any]:
    """Raises UnreadableError."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        value = inline_yaml(value)
    if isinstance(value, str):
        parts = filter(None, map(str.strip, _SEPARATOR.split(value)))
        items = [number for part in parts for number in _numbers_in(part)]
    else:
        items = list(value) if isinstance(value, list | tuple) else [value]
    _require_short(len(items))
    if ranges and any(type(item) is str and not item.isalnum() for item in items):
        return _expanded(items)
    return items


def inline_yaml(text: str) -> Any:
    from ledger.values.yaml_text import load_yaml

    try:
        return load_yaml(text)
    except MalformedError as error:
        raise UnreadableError(*(problem.message for problem in error.problems)) from None


def _numbers_in(text: str) -> list[str]:
    """Names match whatever their spaces, so `3 4` left whole would be taken for 34."""
    return re.findall(_NUMBER, text) if _SEVERAL_NUMBERS.fullmatch(text) else [text]


def _expanded(items: list[Any]) -> list[Any]:
    expanded: list[Any] = []
    for item in items:
        for part in _numbers_in(item.strip()) if isinstance(item, str) else [item]:
            span = RANGE.fullmatch(part) if isinstance(part, str) else None
            expanded += _range(int(span[1]), int(span[2]), len(expanded)) if span else [part]
    _require_short(len(expanded))
    return expanded


def _range(first: int, last: int, before: int) -> range:
    if last < first:
        raise UnreadableError(f"the range {first}-{last} runs backwards. Write {last}-{first}.")
    numbers = range(first, last + 1)
    _require_short(before + len(numbers))
    count_expansion(len(numbers))
    if (room := _room.get()) is not None:
        if room < len(numbers):
            most = f"{limits.EXPANSION:,} items"
            raise UnreadableError(f"the limit for what a file's ranges expand to is {most}.")
        _room.set(room - len(numbers))
    return numbers


def _require_short(length: int) -> None:
    if length > limits.LIST_ITEMS:
        raise UnreadableError(f"the limit for a list is {limits.LIST_ITEMS:,} items.")
