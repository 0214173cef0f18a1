"""What an event's declared types say about it: its given fields, and the subjects it names."""

from collections.abc import Callable, Iterator
from functools import cache
from operator import attrgetter
from typing import Any

import msgspec
from msgspec import Struct

from ledger.rulebook.events import Event, GameOpening
from ledger.rulebook.subjects import Subject
from ledger.values.descriptions import fields_of

_PLAIN = frozenset([str, int, bool])


def given_fields(event: Struct) -> dict[str, Any]:
    """The fields that are not at their default, as JSON's types, in the order people write."""
    return {
        name: value if type(value) in _PLAIN else _plain(value)
        for name, default in _defaults(type(event))
        if (value := getattr(event, name)) != default
    }


def as_entry(event: Event) -> dict[str, Any]:
    """The event as a line of JSON Lines has it, which `EventReader.read_entry` reads back."""
    return {"event": type(event).__name__, **given_fields(event)}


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
        field.name: field.default
        if field.default_factory is msgspec.NODEFAULT
        else field.default_factory()
        for field in msgspec.structs.fields(struct)
    }
    return [(field.name, defaults[field.name]) for field in fields_of(struct)]


@cache
def naming_fields(event: type[Event]) -> dict[str, str]:
    """For each field that holds names of subjects, their kind."""
    kinds = {field.name: field.refers_to for field in fields_of(event) if field.refers_to}
    return {"id": "game", **kinds} if issubclass(event, GameOpening) else kinds


def mentions(event: Event) -> Iterator[Subject]:
    """The subjects that the event names, as it spells them, and without their owners."""
    for field, kind in naming_fields(type(event)).items():
        value = getattr(event, field)
        for name in value if isinstance(value, tuple | dict) else [value]:
            if isinstance(name, str):
                yield Subject(kind, name)


def facing(event: type[GameOpening], field: str) -> str:
    """The same field from across the table: `opponent_x` is the other side's `x`."""
    other = field.removeprefix("opponent_") if "opponent_" in field else f"opponent_{field}"
    return other if other in event.__struct_fields__ else field


def players_named(event: GameOpening) -> tuple[str, ...]:
    """Both sides, and whoever else has a field of their own, as a sponsor or an ally does."""
    names: list[str] = []
    for value in _player_fields(type(event))(event):
        if isinstance(value, str):
            names.append(value)
        elif isinstance(value, tuple):
            names += value
    return tuple(names)


@cache
def _player_fields(event: type[Event]) -> Callable[[Event], tuple[Any, ...]]:
    return attrgetter(*(field for field, kind in naming_fields(event).items() if kind == "player"))
