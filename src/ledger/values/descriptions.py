"""What each field says about itself. The reference, the JSON Schema and forms are made of this."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct, inspect

from ledger.rulebook.events import Event

_WRITTEN_LAST = (
    "team",
    "aliases",
    "rematch",
    "rolled_by",
    "before",
    "by",
    "note",
    "waive",
    "ruling",
)


class Field(Struct, frozen=True, kw_only=True):
    """One field of an event, of a part of one, of the options or of a table's row."""

    name: str
    label: str
    help: str
    required: bool
    default: Any
    """None if it has none, or if that is an empty list or map."""
    type: inspect.Type
    """The declared type, as `msgspec.inspect` takes it apart."""
    refers_to: str | None
    """The kind of thing that it names, such as `player`, `game`, `unit` or `territory`."""
    choices: tuple[str, ...]
    """Its values, if they are a fixed set."""
    marks: dict[str, Any]
    """All that `names_a`, `spelt_by` and the like say of it."""


@cache
def fields_of(struct: type[Struct]) -> tuple[Field, ...]:
    """What each field of an event or a row declares, in the order in which people write them."""
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    last = _WRITTEN_LAST if issubclass(struct, Event) else ()
    return tuple(map(_described, sorted(info.fields, key=lambda field: field.name in last)))


def _described(field: inspect.Field) -> Field:
    types = list(types_within(field.type))
    notes = [kind for kind in types if isinstance(kind, inspect.Metadata)]
    marks = {name: mark for note in reversed(notes) for name, mark in (note.extra or {}).items()}
    wording = (notes[0].extra_json_schema if field.type in notes else None) or {}
    enums = (kind.cls for kind in types if isinstance(kind, inspect.EnumType))
    return Field(
        name=field.name,
        label=wording.get("title") or field.name.replace("_", " ").capitalize(),
        help=wording.get("description", ""),
        required=field.required,
        default=None if field.default in (NODEFAULT, ()) else field.default,
        type=field.type,
        refers_to=marks.get("kind"),
        choices=tuple(str(member.value) for enum in enums for member in enum),
        marks=marks,
    )


def types_within(info: inspect.Type, *, items: bool = True) -> Iterator[inspect.Type]:
    """The type, each that it may be and, with `items`, those of a list's items or a map's keys."""
    yield info
    match info:
        case inspect.Metadata():
            yield from types_within(info.type, items=items)
        case inspect.UnionType():
            yield from (inner for kind in info.types for inner in types_within(kind, items=items))
        case inspect.CollectionType() if items:
            yield from types_within(info.item_type)
        case inspect.DictType() if items:
            yield from types_within(info.key_type)
