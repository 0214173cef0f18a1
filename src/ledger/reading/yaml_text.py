"""YAML as lists, mappings and text. Types come later, from the event, never from YAML's guess."""

from typing import Any

import yaml

from ledger import limits
from ledger.errors import MalformedError, Problem
from ledger.reading.faults import malformed, shown

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = ("", "~", "null")
_MOST_ALIASED_VALUES = 10 * limits.LIST_ITEMS


class Fields(dict[str, Any]):
    """A mapping that remembers the line of each key."""

    __slots__ = ("lines",)

    def __init__(self) -> None:
        self.lines: dict[str, int] = {}


class Items(list[Any]):
    """A list that remembers the line of each item."""

    __slots__ = ("lines",)

    def __init__(self) -> None:
        self.lines: list[int] = []


def load_yaml(text: str, file: str | None = None) -> Any:
    """The one document in the text, or None if there is none."""
    try:
        return _Builder(text, file).document()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise malformed(
            f"This is not valid YAML: {error.problem}. Check the brackets and indentation here "
            "and just above, and put quotes around text that has a colon or a comma.",
            file,
            mark.line + 1 if mark else None,
        ) from None
    except (yaml.YAMLError, UnicodeError) as error:
        raise malformed(f"This is not valid YAML: {str(error).splitlines()[0]}.", file) from None


class _Builder:
    """Builds values from the parser's events: PyYAML's own lets duplicates and bombs through."""

    def __init__(self, text: str, file: str | None) -> None:
        self._next = _Loader(text).get_event
        self._file = file
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._values = 0
        self._aliased = 0
        self._problems: list[Problem] = []

    def document(self) -> Any:
        self._next()
        if isinstance(self._next(), yaml.StreamEndEvent):
            return None
        value = self._value(self._next(), depth=0)
        self._next()
        if not isinstance(event := self._next(), yaml.StreamEndEvent):
            raise self._error("A second YAML document starts here. Remove the ---.", event)
        if self._problems:
            raise MalformedError(self._problems)
        return value

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if depth > limits.NESTING:
            raise self._error(f"The limit for nesting is {limits.NESTING} deep.", event)
        values_before = self._values
        self._values += 1
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._items(depth + 1)
        else:
            value = self._fields(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - values_before
        return value

    def _items(self, depth: int) -> Items:
        items = Items()
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            items.lines.append(_line(event))
            items.append(self._value(event, depth))
        return items

    def _fields(self, depth: int) -> Fields:
        fields = Fields()
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error("A key must be plain text.", event)
            key, line = event.value, _line(event)
            if key in fields:
                message = f"Duplicate key {shown(key)}, first on line {fields.lines[key]}."
                self._problems.append(Problem(f"{message} Keep one.", self._file, line))
            fields.lines[key] = line
            fields[key] = self._value(self._next(), depth)
        return fields

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise self._error(f"*{event.anchor} names no earlier &{event.anchor}.", event)
        value, size = self._anchors[event.anchor]
        self._values += size
        self._aliased += size
        if self._aliased > _MOST_ALIASED_VALUES:
            limit = f"The limit for what aliases expand to is {_MOST_ALIASED_VALUES:,} values."
            raise self._error(limit, event)
        return value

    def _error(self, message: str, event: Any) -> MalformedError:
        return malformed(message, self._file, _line(event))


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
