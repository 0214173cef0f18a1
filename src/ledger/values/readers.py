"""The one place where a value from outside becomes its declared type."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import cache, partial
from typing import Any

import msgspec
from msgspec import inspect

from ledger.rulebook import Result, limits
from ledger.rulebook.messages import in_source
from ledger.rulebook.names import Named, name_key
from ledger.values.dates import DateOrder, read_date, read_time
from ledger.values.descriptions import fields_of
from ledger.values.faults import Fault, UnreadableError, shown, unknown
from ledger.values.lists import inline_yaml, items_of
from ledger.values.scalars import read_number, read_text, read_truth, read_whole, result_called

Read = Callable[[Any], Any]

_SHORT_TEXT = 64
_REMEMBERED = 1 << 15
_NO_VALUE = " A field needs `: ` after its name, and text with a comma needs quotes."


@cache
def reader_of(declared: Any, dates: DateOrder = None) -> Read:
    """A function that gives a value this type, or raises UnreadableError with all its faults."""
    return _compile(inspect.type_info(declared), dates, {})


@cache
def field_readers(struct: type[msgspec.Struct], dates: DateOrder = None) -> Named[tuple[str, Read]]:
    """For each field, its declared name and its reader."""
    fields = fields_of(struct)
    return Named((field.name, (field.name, _compile(field.type, dates, {}))) for field in fields)


def _compile(info: inspect.Type, dates: DateOrder, hints: Mapping[str, Any]) -> Read:
    match info:
        case inspect.Metadata():
            return _compile(info.type, dates, {**hints, **(info.extra or {})})
        case inspect.UnionType():
            choices = [kind for kind in info.types if not isinstance(kind, inspect.NoneType)]
            readers = [_compile(choice, dates, hints) for choice in choices]
            return readers[0] if len(readers) == 1 else partial(_read_either, readers)
        case inspect.StructType():
            return _StructReader(info, field_readers(info.cls, dates)).read
        case inspect.VarTupleType():
            return partial(_read_list, _compile(info.item_type, dates, {}), info, "ranges" in hints)
        case inspect.TupleType():
            return partial(_read_row, [_compile(kind, dates, {}) for kind in info.item_types])
        case inspect.DictType():
            key, item = _compile(info.key_type, dates, {}), _compile(info.value_type, dates, {})
            return partial(_read_mapping, key, item, isinstance(info.value_type, inspect.AnyType))
    return _remembering(_compile_scalar(info, dates, hints))


def _remembering(read: Read) -> Read:
    """Most of a journal is the same few names, dates and numbers, over and over."""
    known: dict[str | int, Any] = {}

    def remembered(value: Any) -> Any:
        # By exact type, since True and 1.0 are both equal to 1.
        if type(value) is not str and type(value) is not int:
            return read(value)
        result = known.get(value)
        if result is None:
            result = read(value)
            if len(known) >= _REMEMBERED:
                known.clear()
            if not isinstance(value, str) or len(value) <= _SHORT_TEXT:
                known[value] = result
        return result

    return remembered


def _compile_scalar(info: inspect.Type, dates: DateOrder, hints: Mapping[str, Any]) -> Read:
    match info:
        case inspect.StrType():
            return partial(_read_spelt, info, hints.get("spell"))
        case inspect.IntType():
            spell = hints.get("spell")
            read = partial(_read_spelt_whole, spell) if spell else read_whole
            return partial(_read_bounded, read, info)
        case inspect.FloatType():
            return partial(_read_bounded, read_number, info)
        case inspect.BoolType():
            return read_truth
        case inspect.DateType():
            return partial(read_date, order=dates)
        case inspect.DateTimeType():
            return partial(read_time, order=dates)
        case inspect.EnumType():
            choices = Named((str(member.value), member) for member in info.cls)
            spell = _spell_result if info.cls is Result else hints.get("spell")
            return partial(_read_choice, choices, spell)
        case inspect.AnyType():
            return _read_anything
    raise TypeError(f"An event's field cannot be of type {info}.")


def _read_spelt(info: inspect.StrType, spell: Callable[[str], str] | None, value: Any) -> str:
    text = read_text(value)
    if info.min_length and not text:
        raise UnreadableError("this cannot be empty.")
    return _spelt(spell, text) if spell else text


def _read_spelt_whole(spell: Callable[[str], str], value: Any) -> int:
    return read_whole(_spelt(spell, read_text(value)))


def _spelt(spell: Callable[[str], str], text: str) -> str:
    try:
        return spell(text)
    except ValueError as error:
        raise UnreadableError(_sentence(error)) from None


def _read_bounded(read: Read, info: inspect.IntType | inspect.FloatType, value: Any) -> Any:
    number = read(value)
    if info.ge is not None and number < info.ge:
        raise UnreadableError(f"must be {info.ge:,} or more, not {number}.")
    if info.le is not None and number > info.le:
        raise UnreadableError(f"the limit is {info.le:,}, and this is {shown(value)}.")
    if info.multiple_of and number % info.multiple_of:
        raise UnreadableError(f"must be a multiple of {info.multiple_of}, not {number}.")
    return number


def _spell_result(text: str) -> str:
    return result_called(text) or text


def _read_choice(choices: Named[Enum], spell: Callable[[str], str] | None, value: Any) -> Enum:
    text = _spelt(spell, read_text(value)) if spell else read_text(value)
    choice = choices.get(text)
    if choice is None:
        raise UnreadableError(unknown("a choice", text, (str(choice.value) for choice in choices)))
    return choice


def _read_either(readers: list[Read], value: Any) -> Any:
    """Takes the first type that fits. The last one is the fullest, so its faults are told."""
    for read in readers[:-1]:
        try:
            return read(value)
        except UnreadableError:
            continue
    return readers[-1](value)


class _StructReader:
    def __init__(self, info: inspect.StructType, readers: Named[tuple[str, Read]]) -> None:
        self._struct = info.cls
        self._readers = readers
        self._by_exact_name = dict(readers)
        self._required = dict.fromkeys(field.name for field in info.fields if field.required)

    def read(self, value: Any) -> msgspec.Struct:
        given = value if type(value) is dict else _as_mapping(value)
        readers = self._by_exact_name
        try:
            # The quick way, for fields that are all there, rightly spelt and sound.
            if None not in given.values():
                return self._struct(**{n: readers[n](v) for n, v in given.items()})
        except (UnreadableError, KeyError, TypeError, ValueError):
            pass
        try:
            return self._struct(**self._with_all_faults(given))
        except ValueError as error:
            raise UnreadableError(_sentence(error)) from None

    def _with_all_faults(self, given: Mapping[Any, Any]) -> dict[str, Any]:
        values, faults = read_fields(self._readers, given, "a field")
        missing = (name for name in self._required if name not in values)
        faults += (
            Fault(in_source(f"{n} is missing.", "This is needed."), missing=n) for n in missing
        )
        if faults:
            raise UnreadableError(*faults)
        return values


def read_fields(
    readers: Named[tuple[str, Read]], given: Mapping[Any, Any], what: str
) -> tuple[dict[str, Any], list[Fault]]:
    """The given values by their declared names, and their faults. A null counts as left out."""
    values: dict[str, Any] = {}
    faults: list[Fault] = []
    for key, item in given.items():
        found = readers.get(key := str(key))
        if found is None:
            message = unknown(what, key, (name for name, _ in readers))
            faults.append(Fault(message + (_NO_VALUE if item is None else ""), (key,)))
        elif found[0] in values:
            faults.append(Fault(f"{found[0]} is given twice. Keep one.", (key,)))
        elif item is not None:
            try:
                values[found[0]] = found[1](item)
            except UnreadableError as error:
                values[found[0]] = None
                faults += error.under(key)
    return values, faults


def _read_list(read: Read, info: inspect.VarTupleType, ranges: bool, value: Any) -> tuple[Any, ...]:
    items = items_of(value, ranges=ranges)
    if len(items) < (info.min_length or 0):
        raise UnreadableError(f"list at least {info.min_length}.")
    if info.max_length is not None and len(items) > info.max_length:
        raise UnreadableError(f"list {info.max_length} at most.")
    try:
        return tuple(map(read, items))
    except UnreadableError:
        return _read_each((read, item) for item in items)


def _read_row(readers: list[Read], value: Any) -> tuple[Any, ...]:
    items = items_of(value)
    if len(items) != len(readers):
        raise UnreadableError(f"expected {len(readers)} values, not {len(items)}.")
    return _read_each(zip(readers, items, strict=True))


def _read_each(pairs: Iterable[tuple[Read, Any]]) -> tuple[Any, ...]:
    values, faults = [], []
    for index, (read, item) in enumerate(pairs):
        try:
            values.append(read(item))
        except UnreadableError as error:
            faults += error.under(index)
    if faults:
        raise UnreadableError(*faults)
    return tuple(values)


def _read_mapping(read_key: Read, read: Read, keeps_null: bool, value: Any) -> dict[Any, Any]:
    values, faults, seen = {}, [], set()
    for key, item in _as_mapping(value).items():
        try:
            name = read_key(key)
            if name_key(str(name)) in seen:
                raise UnreadableError("this is given twice. Keep one.")
            seen.add(name_key(str(name)))
            values[name] = read(item if keeps_null or item is not None else "")
        except UnreadableError as error:
            faults += error.under(str(key))
    if faults:
        raise UnreadableError(*faults)
    return values


def _read_anything(value: Any, depth: int = 0) -> Any:
    """Keeps a value whose type is only known later, in JSON's types."""
    if depth > limits.NESTING:
        raise UnreadableError(f"the limit for nesting is {limits.NESTING} deep.")
    if isinstance(value, Mapping):
        return {read_text(key): _read_anything(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_read_anything(item, depth + 1) for item in items_of(value)]
    if isinstance(value, msgspec.Struct):
        return msgspec.to_builtins(value)
    if isinstance(value, float):
        return read_number(value)
    return value if value is None or isinstance(value, int) else read_text(value)


def _as_mapping(value: Any) -> Mapping[Any, Any]:
    if isinstance(value, str) and value.lstrip().startswith("{"):
        value = inline_yaml(value)
    if isinstance(value, dict):
        return value
    if isinstance(value, msgspec.Struct):
        return msgspec.structs.asdict(value)
    raise UnreadableError(f"expected {{name: value, ...}}, not {shown(value)}.")


def _sentence(error: ValueError) -> str:
    text = str(error)
    return text if text.endswith((".", "?")) else f"{text}."
