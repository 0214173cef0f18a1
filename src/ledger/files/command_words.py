"""The fields in a command's words: `roll=4`, `territories=2,3`, `units=@company.yaml`."""

from collections.abc import Iterable
from typing import Any

from msgspec import inspect

from ledger.errors import UsageError
from ledger.files.contents import read_document, text_of
from ledger.rulebook import Event
from ledger.rulebook.names import Named
from ledger.values.descriptions import fields_of, types_within


def fields_from_words(
    event: type[Event] | None, words: Iterable[str], encoding: str | None = None
) -> dict[str, Any]:
    """Splits a command line's `field=value` words. An empty value is None.

    `@FILE` reads a YAML file, so never pass it words that come from a stranger.
    """
    structured = Named((f.name, not _is_text(f.type)) for f in (fields_of(event) if event else ()))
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
            from ledger.values.yaml_text import load_yaml

            fields[name] = load_yaml(text_of(read_document(value[1:], encoding)), value[1:])
    return fields


def _is_text(info: inspect.Type) -> bool:
    return any(isinstance(inner, inspect.StrType) for inner in types_within(info, items=False))
