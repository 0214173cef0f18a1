"""A form's controls, made from an event's declared fields and the choices that are legal."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import Any, TypeVar

from msgspec import Struct, inspect

from campaign_web.forms.linked_words import capitalised, to_you
from campaign_web.forms.sent_fields import KEY, VALUE, title_of_row
from ledger import Field, fields_of, types_within
from ledger.rulebook import name_key

T = TypeVar("T", bound=inspect.Type)

_MOST_BUTTONS, _MOST_BOXES = 30, 80


class Option(Struct, frozen=True):
    """One thing to pick."""

    value: str
    label: str = ""
    note: str = ""


class Control(Struct, kw_only=True):
    """One input of a form, or a group of them. `controls.html` draws it by its `kind`."""

    kind: str
    name: str
    label: str
    help: str = ""
    required: bool = False
    value: str = ""
    options: Sequence[tuple[Option, bool]] = ()
    """What can be picked, each with whether it is."""
    parts: Sequence["Control"] = ()
    unpicked: str = "Not given"
    """The label of the button that leaves it out."""
    takes_land: bool = False
    """Whether tapping the map fills it in."""
    depends_on: str = ""
    """For a menu, the names of the controls whose values decide its options."""


def controls(
    fields: Iterable[Field],
    values: Mapping[str, Any],
    choices: Mapping[str, Sequence[Any]],
    place: str = "",
) -> list[Control]:
    made = [
        control(
            field, values.get(field.name), choices.get(field.name, field.choices), place, choices
        )
        for field in fields
    ]
    if isinstance(values.get("player"), str):
        for each in made:
            each.help = to_you(each.help.replace("the first player", values["player"]))
    return made


def control(
    field: Field,
    value: Any,
    choices: Sequence[Any],
    place: str = "",
    of_parts: Mapping[str, Sequence[Any]] | None = None,
) -> Control:
    """Makes the control that suits a field's type and choices.

    `place` begins its name. `of_parts` may have choices for the field's own fields, under names
    such as `unit.slot`.
    """
    made = Control(
        kind="text",
        name=place + field.name,
        label=field.label,
        help=field.help,
        required=field.required,
        value=_text(value),
        unpicked="None" if field.default == 0 else "Not given",
        takes_land=field.refers_to == "territory",
    )
    options = [c if isinstance(c, Option) else Option(str(c), _label(field, c)) for c in choices]
    options = options or [Option(*pair) for pair in field.marks.get("labels", ())]
    if listed := shape_of(field.type, inspect.VarTupleType):
        # Two dice may show the same face, which boxes could not say.
        return _list(made, listed, value, [] if field.refers_to == "roll" else options)
    row = shape_of(field.type, inspect.TupleType)
    if row and options and not isinstance(value, str):
        return _lists(made, len(row.item_types), value, options)
    if row and isinstance(value, list) and not _fits_a_line(value):
        return _lines(made, value, None)
    if mapping := shape_of(field.type, inspect.DictType):
        return _pairs(made, mapping, value, options)
    if (struct := shape_of(field.type, inspect.StructType)) and not isinstance(value, str):
        prefix, named = f"{field.name}.", (of_parts or {}).items()
        inner = {name.removeprefix(prefix): v for name, v in named if name.startswith(prefix)}
        return _group(made, struct, value, inner)
    if shape_of(field.type, inspect.BoolType):
        made.value = made.value.lower()
        if field.default is False:
            return _as(made, "box")
        options = [Option("true", "Yes"), Option("false", "No")]
    if options and not row:
        made.options = _picked(options, [made.value] if made.value else [])
        return _as(made, "buttons" if len(options) <= _MOST_BUTTONS else "menu")
    return _as(made, _kind_of_input(field.type))


def _as(made: Control, kind: str) -> Control:
    made.kind = kind
    return made


def shape_of(declared: inspect.Type, kind: type[T]) -> T | None:
    return next(
        (each for each in types_within(declared, items=False) if isinstance(each, kind)), None
    )


def _kind_of_input(declared: inspect.Type) -> str:
    number = shape_of(declared, inspect.IntType)
    # A phone's keypad of digits has no minus sign.
    if number and (number.ge or 0) >= 0 and not shape_of(declared, inspect.StrType):
        return "digits"
    return "day" if shape_of(declared, inspect.DateType) else "text"


def _list(
    made: Control, listed: inspect.VarTupleType, value: Any, options: list[Option]
) -> Control:
    items = value if isinstance(value, list) else []
    are_plain = all(isinstance(item, str | int) for item in items)
    if 0 < len(options) <= _MOST_BOXES and are_plain and not isinstance(value, str):
        made.options = _picked(options, list(map(str, items)))
        return _as(made, "boxes")
    struct = shape_of(listed.item_type, inspect.StructType)
    if struct and not shape_of(listed.item_type, inspect.StrType) and not isinstance(value, str):
        rows: list[Any] = [*items, {}]
        made.parts = [
            _group(
                Control(kind="", name=f"{made.name}.{at}", label=title_of_row(row)), struct, row, {}
            )
            for at, row in enumerate(rows)
        ]
        if any(map(_is_half_filled, made.parts)):
            return _table(made)
        return _as(made, "rows")
    if not _fits_a_line(items):
        return _lines(made, [*items, ""], struct)
    made.help += " Put commas between them."
    return made


def _lines(made: Control, items: list[Any], struct: inspect.StructType | None) -> Control:
    """A control for each item, where commas could not tell one from the next."""
    for at, item in enumerate(items):
        part = Control(kind="text", name=f"{made.name}.{at}", label=f"{at + 1}.", value=_text(item))
        if struct and isinstance(item, dict):
            part = _group(part, struct, item, {})
        elif isinstance(item, list) and not _fits_a_line(item):
            part = _lines(part, item, None)
        made.parts = [*made.parts, part]
    return _as(made, "lines")


def _fits_a_line(items: list[Any]) -> bool:
    return all(isinstance(item, str | int | float) and "," not in str(item) for item in items)


def _is_half_filled(row: Control) -> bool:
    return [bool(part.value) for part in row.parts] == [True, False]


def _table(made: Control) -> Control:
    """A line for each item, where a list came with names and no costs."""
    for row in made.parts:
        row.kind = "pair"
        for part in row.parts:
            part.help = ""
    return _as(made, "pairs")


def _lists(made: Control, number: int, value: Any, options: list[Option]) -> Control:
    """A fixed number of lists of the same things, such as two groups of models."""
    given = [item for item in value if isinstance(item, list)] if isinstance(value, list) else []
    made.parts = [
        Control(
            kind="boxes",
            name=f"{made.name}.{at}",
            label=f"Group {at + 1}",
            options=_picked(options, names),
        )
        for at, names in zip(range(number), chain(given, repeat([])), strict=False)
    ]
    return _as(made, "group")


def _group(
    made: Control, struct: inspect.StructType, value: Any, choices: Mapping[str, Sequence[Any]]
) -> Control:
    given = value if isinstance(value, dict) else {}
    made.parts = controls(fields_of(struct.cls), given, choices, f"{made.name}.")
    return _as(made, "group")


def _pairs(made: Control, mapping: inspect.DictType, value: Any, options: list[Option]) -> Control:
    """A line for each key that is known and, if any key will do, an empty one."""
    if isinstance(value, str | list) or shape_of(mapping.value_type, inspect.AnyType):
        return made
    given, known = value or {}, [option.value for option in options]
    keys = list(dict.fromkeys([*known, *given]))
    if not known:
        keys.append("")
    kind, rows = _kind_of_input(mapping.value_type), []
    for at, key in enumerate(keys):
        row = f"{made.name}.{at}."
        is_fixed = key in known
        name = Control(
            kind="hidden" if is_fixed else "text", name=row + KEY, label="Name", value=key
        )
        amount = Control(kind=kind, name=row + VALUE, label=key if is_fixed else "Amount")
        amount.value = _text(given.get(key))
        rows.append(Control(kind="pair", name=row, label=key, parts=[name, amount]))
    made.parts, made.takes_land = rows, False
    return _as(made, "pairs")


def _picked(options: list[Option], values: list[str]) -> list[tuple[Option, bool]]:
    """Marks the picked options. A value that is no longer on offer is added, so none is lost."""
    left, marked = list(values), []
    for option in options:
        match = next((v for v in left if name_key(v) == name_key(option.value)), None)
        marked.append((option, match is not None))
        if match is not None:
            left.remove(match)
    return [*marked, *((Option(value), True) for value in left)]


def _label(field: Field, choice: Any) -> str:
    return capitalised(str(choice)) if choice in field.choices else ""


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return "" if value is None or isinstance(value, dict) else str(value)
