"""Fields as a command line has them: `roll=4`, `territories=2,3`, `units=@company.yaml`."""

import shlex
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import inspect

from ledger.errors import UsageError
from ledger.formats.documents import read_document, text_of
from ledger.rulebook import Event, RuleSet
from ledger.schema.dates import DateOrder
from ledger.schema.event_reader import EventReader
from ledger.schema.shapes import declared_fields
from ledger.util.names import Named


def event_from_words(
    ruleset: RuleSet, name: str, words: Iterable[str], dates: DateOrder = None
) -> Event:
    """Raises MalformedError."""
    fields = fields_from_words(ruleset.event_types.get(name), words)
    return EventReader(ruleset, dates).parse(name, fields)


def fields_from_words(event: type[Event] | None, words: Iterable[str]) -> dict[str, Any]:
    """The fields, still as text, except those that are read from a file. An empty one is None."""
    structured = _structured_fields(event) if event else Named[bool]()
    fields: dict[str, Any] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals or not name:
            raise UsageError(
                f"Expected field=value, not {word}. Put quotes around a value with spaces."
            )
        if name in fields:
            raise UsageError(f"{name} is given twice. Write a list as {name}=a,b,c.")
        fields[name] = value or None
        if value.startswith("@") and structured.get(name.partition(".")[0]):
            from ledger.formats.yaml_text import load_yaml

            fields[name] = load_yaml(text_of(read_document(value[1:])), value[1:])
    return fields


def _structured_fields(event: type[Event]) -> Named[bool]:
    return Named((field.name, not _is_text(field.type)) for field in declared_fields(event))


def _is_text(info: inspect.Type) -> bool:
    if isinstance(info, inspect.Metadata):
        return _is_text(info.type)
    if isinstance(info, inspect.UnionType):
        return any(map(_is_text, info.types))
    return isinstance(info, inspect.StrType)


def words_from_fields(fields: Mapping[str, Any]) -> str:
    """The fields as `record` and `amend` take them, quoted for a shell."""
    return " ".join(
        f"--unset {shlex.quote(name)}" if value is None else shlex.quote(f"{name}={_word(value)}")
        for name, value in fields.items()
    )


def _word(value: Any) -> str:
    if isinstance(value, list | tuple) and value and all(map(_is_plain, value)):
        return ",".join(map(str, value))
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def _is_plain(item: Any) -> bool:
    return isinstance(item, int | str) and str(item).replace(".", "").replace("-", "").isalnum()
