"""One item of a list or a mapping: changing it by a path, and finding which have changed."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import inspect

from ledger.rulebook.names import name_key
from ledger.values.descriptions import Field, fields_of, types_within
from ledger.values.faults import UnreadableError, unknown


def with_item(whole: Any, path: str, value: Any, field: Field | None = None) -> Any:
    """A copy with the item at a path such as `Rifles.quality` replaced, or removed by None.

    A step is a key, an item's name, or its number from 1. Raises UnreadableError.
    """
    if isinstance(whole, list):
        names = [name_of(item) for item in whole]
        numbers = [str(number) for number in range(1, len(whole) + 1)]
        found = _step(path, names) or _step(path, numbers)
        if found is None:
            raise UnreadableError(unknown("an item of the list", path.partition(".")[0], names))
        index, rest = found
        if rest and names.count(names[index]) > 1 and _step(path, names):
            raise UnreadableError(f"Several items are called {names[index]}. Give its number.")
        item = with_item(_spelt_out(whole[index], field), rest, value) if rest else value
        return [*whole[:index], *([] if item is None else [item]), *whole[index + 1 :]]
    whole = whole if isinstance(whole, dict) else {}
    keys = list(whole)
    key = path
    if (found := _step(path, keys)) and found[1] and isinstance(whole[keys[found[0]]], list | dict):
        key = keys[found[0]]
        value = with_item(whole[key], found[1], value)
    others = {name: item for name, item in whole.items() if name_key(name) != name_key(key)}
    return others if value is None else {**others, key: value}


def _step(path: str, names: list[str]) -> tuple[int, str] | None:
    """The name that the path begins with, and the rest of the path. A name may hold a dot."""
    parts, keys = path.split("."), [name_key(name) for name in names]
    for size in range(len(parts), 0, -1):
        if (key := name_key(".".join(parts[:size]))) in keys:
            return keys.index(key), ".".join(parts[size:])
    return None


def _spelt_out(item: Any, field: Field | None) -> Any:
    """A list may give an item by its name alone, where it could also give its fields."""
    types = types_within(field.type) if field and isinstance(item, str) else ()
    part = next((each.cls for each in types if isinstance(each, inspect.StructType)), None)
    if part is None and not isinstance(item, list | dict):
        raise UnreadableError(f"{item} has no fields of its own.")
    return {fields_of(part)[0].name: item} if part else item


def name_of(item: Any) -> str:
    """An item with fields goes by its first, which is its name where it has one."""
    return str(next(iter(item.values()), "") if isinstance(item, dict) else item)


class ItemChange(NamedTuple):
    path: tuple[str, ...]
    old: Any
    new: Any


def item_changes(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[ItemChange]:
    """The smallest parts in which two values differ. None stands for a part that is not there."""
    before, after = _by_name(old), _by_name(new)
    if before is None or after is None or type(old) is not type(new) or (before == after != {}):
        # Items that were only put in another order have no difference of their own.
        if old != new:
            yield ItemChange(path, old, new)
        return
    for name in {**before, **after}:
        yield from item_changes(before.get(name), after.get(name), (*path, name))


def _by_name(value: Any) -> dict[str, Any] | None:
    if not isinstance(value, list):
        return value if isinstance(value, dict) else None
    named = {name_of(item): item for item in value}
    return named if len(named) == len(value) else {str(n): item for n, item in enumerate(value, 1)}
