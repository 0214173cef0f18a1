"""What an event's declared types say about it: its given fields, and the subjects it names."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct, inspect

from ledger.rulebook.events import Event, GameOpening
from ledger.rulebook.subjects import Subject

_PLAIN = frozenset([str, int, bool])


def given_fields(event: Struct) -> dict[str, Any]:
    """The fields that are not at their default, as JSON's types, in the order people write."""
    return {
        name: value if type(value) in _PLAIN else _plain(value)
        for name, default in _defaults(type(event))
        if (value := getattr(event, name)) != default
    }


def _plain(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Struct):
        return given_fields(value)
    if isinstance(value, tuple | list):
        return [item if type(item) in _PLAIN else _plain(item) for item in value]
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    return msgspec.to_builtins(value)


@cache
def _defaults(struct: type[Struct]) -> list[tuple[str, Any]]:
    defaults = {
        each.name: each.default
        if each.default_factory is msgspec.NODEFAULT
        else each.default_factory()
        for each in msgspec.structs.fields(struct)
    }
    return [(name, defaults[name]) for name in written_order(struct)]


def declared_fields(struct: type[Struct]) -> tuple[inspect.Field, ...]:
    """Each field, with its name and its type taken apart."""
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return info.fields


def written_order(struct: type[Struct]) -> list[str]:
    """The field names: `id` and `date`, the event's own, then the rest of the envelope."""
    names = list(struct.__struct_fields__)
    if issubclass(struct, Event):
        names.sort(key=lambda name: name in ("aliases", "before", "by", "note", "waive"))
    return names


@cache
def naming_fields(event: type[Event]) -> dict[str, str]:
    """For each field that holds names of subjects, their kind."""
    kinds = {each.name: kind for each in declared_fields(event) if (kind := _kind(each.type))}
    return {"id": "game", **kinds} if issubclass(event, GameOpening) else kinds


def _kind(info: inspect.Type) -> str | None:
    match info:
        case inspect.Metadata():
            return (info.extra or {}).get("kind") or _kind(info.type)
        case inspect.UnionType():
            return next(filter(None, map(_kind, info.types)), None)
        case inspect.CollectionType():
            return _kind(info.item_type)
        case inspect.DictType():
            return _kind(info.key_type)
    return None


def mentions(event: Event) -> Iterator[Subject]:
    """The subjects that the event names, as it spells them, and without their owners."""
    for field, kind in naming_fields(type(event)).items():
        value = getattr(event, field)
        for name in value if isinstance(value, tuple | dict) else [value]:
            if isinstance(name, str):
                yield Subject(kind, name)
