"""Rows that other programs take as they are: pandas, polars, `dict`, `asdict` and notebooks."""

import dataclasses
from collections.abc import Iterable
from copy import copy
from functools import cache
from typing import Any, SupportsIndex, TypeVar, get_type_hints, overload

from msgspec import Struct, inspect
from msgspec.structs import astuple, replace

from ledger import fields_of, types_within
from ledger.rulebook import count
from ledger.rulebook.messages import Message
from projections.kit.notebook import html_table, shortened

RowT = TypeVar("RowT", bound=Struct)

_WRAPPERS = {
    inspect.Metadata, inspect.UnionType, inspect.NoneType, inspect.VarTupleType, inspect.ListType,
}  # fmt: skip
_SCALARS = {
    inspect.BoolType, inspect.IntType, inspect.FloatType, inspect.StrType, inspect.EnumType,
    inspect.DateType, inspect.DateTimeType,
}  # fmt: skip
_WORDED = {Message, tuple, list, dict}


class _OfDataclass:
    """One of the attributes by which a dataclass is known. It is made when first looked for."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, _: object, row: type[Struct]) -> Any:
        return getattr(_dataclass_like(row), self._name)


class Row(Struct, frozen=True):
    """The base of a table's rows. Data frames, `dict` and `dataclasses.asdict` all take one."""

    __dataclass_fields__ = _OfDataclass("__dataclass_fields__")
    __dataclass_params__ = _OfDataclass("__dataclass_params__")

    def keys(self) -> tuple[str, ...]:
        return self.__struct_fields__

    def __getitem__(self, column: str) -> Any:
        if column not in self.__struct_fields__:
            raise KeyError(column)
        return getattr(self, column)


def adopt(row: type[Struct]) -> None:
    """Lets any Struct do what a `Row` does."""
    for name in ("__dataclass_fields__", "__dataclass_params__", "keys", "__getitem__"):
        if not any(name in vars(base) for base in row.__mro__):
            setattr(row, name, vars(Row)[name])


@cache
def _dataclass_like(row: type[Struct]) -> type:
    # polars reads the annotations. Unless a mapping or a mixed column is an `object` there, it
    # guesses a type from the first rows, and then drops later keys or turns numbers into text.
    mixed = {field.name: object for field in fields_of(row) if not _is_of_one_type(field.type)}
    row.__annotations__ = row.__annotations__ | mixed
    hints = get_type_hints(row)
    columns = [(name, hint) for name, hint in hints.items() if name in row.__struct_fields__]
    return dataclasses.make_dataclass(row.__name__, columns, frozen=True, repr=False)


def _is_of_one_type(column: inspect.Type) -> bool:
    kinds = {type(inner) for inner in types_within(column)} - _WRAPPERS
    return len(kinds) == 1 and kinds <= _SCALARS


class Rows(list[RowT]):
    """A list of rows, which knows its `columns` and shows as a table in a notebook."""

    def __init__(self, row: type[RowT], rows: Iterable[RowT] = ()) -> None:
        super().__init__(rows)

        self.columns: tuple[str, ...] = row.__struct_fields__

    @overload
    def __getitem__(self, index: SupportsIndex) -> RowT: ...
    @overload
    def __getitem__(self, index: slice) -> "Rows[RowT]": ...
    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        if not isinstance(index, slice):
            return found
        some = copy(self)
        some[:] = found
        return some

    def __repr__(self) -> str:
        shown = shortened(map(repr, self))
        if len(shown) < len(self):
            shown.append(f"... {count(len(self) - len(shown), 'more row')}")
        return f"[{', '.join(shown)}]"

    def _repr_html_(self) -> str:
        return html_table(self.columns, self, astuple)


def without_references(row: RowT) -> RowT:
    """With each message as plain text, which any library can take."""
    cells = zip(row.__struct_fields__, astuple(row), strict=True)
    changes = {column: _plain(value) for column, value in cells if value and type(value) in _WORDED}
    return replace(row, **changes) if changes else row


def _plain(value: Any) -> Any:
    kind = type(value)
    if kind is dict:
        return {_plain(key): _plain(item) for key, item in value.items()}
    if kind is tuple or kind is list:
        return kind(map(_plain, value))
    return str(value) if kind is Message else value
