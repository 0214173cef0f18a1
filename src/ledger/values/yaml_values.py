"""YAML as lists, mappings and text. Types come later, from the event, never from YAML's guess."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from ledger.errors import MalformedError, Problem
from ledger.rulebook import limits
from ledger.values.expansion import count_expansion
from ledger.values.faults import TOO_DEEP, malformed, shown

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = ("", "~", "null")
_MORE_NUMBERS = re.compile(r"\d[\d -]*")
_NUMBER_AS_COMMENT = re.compile(r",? +(#\d+)")
_CHARACTERS_A_VALUE = 100


class Fields(dict[str, Any]):
    """A mapping that remembers the line of each key."""

    __slots__ = ("lines",)

    def __init__(self) -> None:
        self.lines: dict[str, int] = {}

    def copy(self) -> "Fields":
        other = Fields()
        other.update(self)
        other.lines = self.lines
        return other


class Items(list[Any]):
    """A list that remembers the line of each item."""

    __slots__ = ("lines",)

    def __init__(self) -> None:
        self.lines: list[int] = []


class Builder:
    """Builds values from the parser's events: PyYAML's own lets duplicates and bombs through."""

    def __init__(self, file: str | None, characters: int) -> None:
        self.problems: list[Problem] = []
        """What is wrong, but does not stop the reading."""
        self._file = file
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = 0
        self._room = limits.EXPANSION + characters

    def documents(self, text: str, first_line: int = 1) -> Iterator[tuple[Any, int]]:
        """Each that is not empty, with its line. Raises YAMLError or MalformedError."""
        self._next = _Loader(text).get_event
        self._first_line = first_line
        self._lines = text.split("\n") if re.search(r" #\d", text) else []
        self._next()
        while not isinstance(self._next(), yaml.StreamEndEvent):
            event = self._next()
            if (value := self._value(event, depth=0)) is not None:
                yield value, self._line(event)
            self._next()

    def _value(self, event: Any, depth: int) -> Any:
        kind, size_before = type(event), self._size
        self._size += 1
        value: Any
        if kind is yaml.ScalarEvent:
            value = None if not event.style and event.value in _NULLS else event.value
            if self._lines:
                self._require_no_number_lost(event)
            self._size += len(event.value) // _CHARACTERS_A_VALUE
        elif kind is yaml.AliasEvent:
            return self._alias(event)
        elif depth > limits.NESTING:
            raise self._error(TOO_DEEP, event)
        elif kind is yaml.SequenceStartEvent:
            value = self._items(depth + 1)
        else:
            value = self._fields(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - size_before
        return value

    def _items(self, depth: int) -> Items:
        items = Items()
        while type(event := self._next()) is not yaml.SequenceEndEvent:
            items.lines.append(self._line(event))
            items.append(self._value(event, depth))
        return items

    def _fields(self, depth: int) -> Fields:
        fields, last = Fields(), ""
        while type(event := self._next()) is not yaml.MappingEndEvent:
            if type(event) is not yaml.ScalarEvent:
                raise self._error("A key must be plain text. Is there a { too many?", event)
            key, line, value = event.value, self._line(event), self._value(self._next(), depth)
            if value is None and _goes_on(fields, last, key):
                fields[last] += f",{key}"
                continue
            if key in fields:
                message = f"Duplicate key {shown(key)}, first on line {fields.lines[key]}."
                self.problems.append(Problem(f"{message} Keep one.", self._file, line))
            fields.lines[key], fields[key], last = line, value, key
        return _merged(fields) if isinstance(fields.get("<<"), Fields) else fields

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            message = f"*{event.anchor} names no earlier &{event.anchor}. Put quotes around it."
            raise self._error(message, event)
        value, size = self._anchors[event.anchor]
        self._size += size
        self._room -= size
        if self._room < 0:
            limit = f"The limit for what aliases expand to is {limits.EXPANSION:,} values."
            raise self._error(limit, event)
        count_expansion(size)
        return value

    def _require_no_number_lost(self, event: Any) -> None:
        end = event.end_mark
        line = self._lines[end.line] if end.line < len(self._lines) else ""
        if not event.style and (lost := _NUMBER_AS_COMMENT.match(line, end.column)):
            message = (
                f"YAML takes {lost[1]} for a comment. Remove the #, or put the text in quotes."
            )
            self.problems.append(Problem(message, self._file, self._line(event)))

    def _error(self, message: str, event: Any) -> MalformedError:
        return malformed(message, self._file, self._line(event))

    def _line(self, event: Any) -> int:
        line: int = event.start_mark.line + self._first_line
        return line


def _goes_on(fields: Fields, last: str, key: str) -> bool:
    """YAML takes the 3 of `{territories: 2, 3}` for a key. After a numeric key, it may be."""
    held = fields.get(last)
    is_list = isinstance(held, str) and held[-1:].isdigit() and not last.isdigit()
    return (
        is_list and len(str(held)) < limits.FIELD_CHARACTERS and bool(_MORE_NUMBERS.fullmatch(key))
    )


def _merged(fields: Fields) -> Fields:
    shared = fields.pop("<<")
    for key in shared.keys() - fields.keys():
        fields.lines[key] = shared.lines[key]
    fields.update({key: value for key, value in shared.items() if key not in fields})
    return fields
