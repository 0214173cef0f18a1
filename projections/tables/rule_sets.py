"""A rule set's events, options, rule ids and tables, as its code declares them."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct, inspect

from ledger import Field, rule_set, rule_set_names
from ledger.rulebook import Event, RuleSet
from ledger.rulebook.english import in_words
from ledger.values.descriptions import fields_of
from projections.tables.common import tables_of_game

Parts = dict[type[Struct], None]
"""The structures that fields hold, in the order in which they are met."""

_SCALARS = {
    inspect.StrType: "text",
    inspect.IntType: "integer",
    inspect.FloatType: "number",
    inspect.BoolType: "yes/no",
    inspect.DateType: "date",
    inspect.DateTimeType: "time",
}


class RuleSetRow(Struct, frozen=True):
    name: str
    title: str
    currency: str | None


class ShapeRow(Struct, frozen=True):
    name: str
    fields: str
    meaning: str
    reported_by: str | None


class FieldRow(Struct, frozen=True):
    of: str
    field: str
    label: str
    help: str


class OptionRow(Struct, frozen=True):
    option: str
    type: str
    default: Any
    meaning: str


class RuleRow(Struct, frozen=True):
    rule: str
    kind: str
    waivable: bool | None
    meaning: str


class TableRow(Struct, frozen=True):
    table: str
    columns: tuple[str, ...]
    meaning: str


def rule_sets() -> list[RuleSetRow]:
    return [RuleSetRow(r.name, r.title, r.currency) for r in map(rule_set, rule_set_names())]


def reference(ruleset: RuleSet) -> dict[str, list[Any]]:
    """The rows of each part of the reference. `?` marks an optional field."""
    parts: Parts = {}
    events = [_shape(event_type, parts) for event_type in ruleset.event_types]
    options = list(_options(ruleset, parts))
    shapes: list[ShapeRow] = []
    while len(shapes) < len(parts):
        shapes.append(_shape(list(parts)[len(shapes)], parts))
    rules = [
        RuleRow(
            rule.id, rule.kind, None if rule.kind == "effect" else rule.waivable, rule.description
        )
        for rule in ruleset.rules
    ]
    tables = [TableRow(t.name, t.columns, t.description) for t in tables_of_game(ruleset)]
    whole: dict[str, list[Any]] = {
        "events": events,
        "parts": shapes,
        "fields": [
            FieldRow("any event" if struct is Event else struct.__name__, f.name, f.label, f.help)
            for struct in (Event, *ruleset.event_types, *parts)
            for f in _own_fields(struct)
        ],
        "options": options,
        "rules": rules,
        "tables": tables,
    }
    return {title: rows for title, rows in whole.items() if rows}


def _own_fields(struct: type[Struct]) -> list[Field]:
    """Without the optional fields that every event has."""
    envelope = Event.__struct_fields__ if Event in struct.__mro__[1:] else ()
    return [field for field in fields_of(struct) if field.required or field.name not in envelope]


def _shape(struct: type[Struct], parts: Parts) -> ShapeRow:
    fields = (
        f"{f.name}{'' if f.required else '?'}: {_type(f.type, parts)}" for f in _own_fields(struct)
    )
    meaning = " ".join((struct.__doc__ or "").split())
    reporter = struct.reporter() if issubclass(struct, Event) else None
    return ShapeRow(struct.__name__, ", ".join(fields), meaning, reporter)


def _options(ruleset: RuleSet, parts: Parts) -> Iterator[OptionRow]:
    defaults = msgspec.to_builtins(ruleset.options())
    for field in fields_of(ruleset.options):
        yield OptionRow(field.name, _type(field.type, parts), defaults[field.name], field.help)


def _type(info: inspect.Type, parts: Parts) -> str:
    match info:
        case inspect.Metadata():
            return (info.extra or {}).get("kind") or _type(info.type, parts)
        case inspect.UnionType():
            types = (kind for kind in info.types if not isinstance(kind, inspect.NoneType))
            return " or ".join(_type(kind, parts) for kind in types)
        case inspect.CollectionType():
            return f"[{_type(info.item_type, parts)}]"
        case inspect.TupleType():
            return f"[{in_words([_type(kind, parts) for kind in info.item_types])}]"
        case inspect.DictType():
            return f"{{{_type(info.key_type, parts)}: {_type(info.value_type, parts)}}}"
        case inspect.EnumType():
            return "/".join(str(member.value) for member in info.cls)
        case inspect.StructType():
            parts[info.cls] = None
            return info.cls.__name__
    return _SCALARS.get(type(info), "any")
