"""A change to a field, told by what changed in it."""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger.rulebook.english import in_words, listing
from ledger.rulebook.messages import (
    Reference,
    at_terminal,
    entry_at,
    field_called,
    game_called,
    say,
)
from ledger.rulebook.options import option_called, value_in_words
from ledger.values.items import ItemChange, item_changes

_LONGEST_VALUE = 80
_MOST_ITEMS_TOLD = 6
_IN_FULL = "in full"
_REFERRING = ("waive", "before", "game")


def change_in_words(name: str, old: Any, new: Any) -> str:
    """`roll 4 (was 3)` or, for a long list, `units (Rifles: quality veteran, was regular)`."""
    if name == "options" and isinstance(old or {}, dict) and isinstance(new or {}, dict):
        return listing(_options_changed(old or {}, new or {})) or "the same options"
    if items := _items_to_tell(old, new):
        told = [_item_in_words(change) for change in items[:_MOST_ITEMS_TOLD]]
        more = [f"and {len(items) - len(told)} more"] if len(items) > len(told) else []
        return say("{} ({})", field_called(name), "; ".join(told + more))
    if name == "waive" and new:
        return _rules(new) + " waived"
    if None not in (old, new) and name not in _REFERRING:
        was, now = _brief(old), _brief(new)
        told_so = at_terminal(f"{now} (was {was})", f"from {was} to {now}")
        return say("{} {}", field_called(name), told_so)
    now = say("no {}" if new is None else "{} {}", field_called(name), _told(name, new))
    return now if old is None else say("{} (was {})", now, _told(name, old))


def change_asked(name: str, old: Any, new: Any) -> str:
    """The new value alone, unless it is a long list of which only some items change."""
    is_a_list = isinstance(new, list) and _items_to_tell(old, new)
    return change_in_words(name, old if is_a_list else None, new)


def _options_changed(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    def told(options: dict[str, Any], name: str) -> str:
        return value_in_words(name, options[name]) if name in options else "as usual"

    for name in old | new:
        if old.get(name) != new.get(name):
            yield say(
                "option {} {} (was {})", option_called(name), told(new, name), told(old, name)
            )


def _told(name: str, value: Any) -> str:
    if name == "waive" and value:
        return _rules(value)
    if name == "before" and isinstance(value, int):
        return entry_at(value, str(value))
    return game_called(value) if name == "game" and isinstance(value, str) else _brief(value)


def _rules(ids: Any) -> str:
    listed = map(str, ids if isinstance(ids, list | tuple) else [ids])
    return listing(say("{}", Reference("rule", rule, rule)) for rule in listed)


def as_paths(old: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """The same changes, with `units.Rifles.quality` for a long list where that says it all."""
    paths: dict[str, Any] = {}
    for name, new in changes.items():
        items = _changed_items(old.get(name), new)
        # A path cannot add an item, and renaming or removing one would move those after it.
        by_path = items and all(len(path) == 2 and path[1] != "name" for path, _, _ in items)
        paths |= {".".join((name, *i.path)): i.new for i in items} if by_path else {name: new}
    return paths


def _changed_items(old: Any, new: Any) -> list[ItemChange]:
    is_long = max(len(in_words(old)), len(in_words(new))) > _LONGEST_VALUE
    return [change for change in item_changes(old, new) if change.path] if is_long else []


def _items_to_tell(old: Any, new: Any) -> list[ItemChange]:
    """A list that mixes names with items that have fields is told item by item, however short."""
    items = [*old, *new] if isinstance(old, list) and isinstance(new, list) else []
    part = next((item for item in items if item and isinstance(item, dict)), None)
    if part is None or all(isinstance(item, dict) for item in items):
        return _changed_items(old, new)
    first = next(iter(part))
    old, new = ([i if isinstance(i, dict) else {first: i} for i in each] for each in (old, new))
    # A name alone is the whole item, so a field that is left out takes nothing away.
    return [
        ItemChange(path, *(_IN_FULL if v is None and len(path) == 2 else v for v in values))
        for path, *values in item_changes(old, new)
        if path
    ]


def _item_in_words(change: ItemChange) -> str:
    (*owners, name), old, new = change
    if old is None:
        told = f"adds {name}" if isinstance(new, dict) or new == name else f"{name} {_brief(new)}"
    elif new is None and len(owners) == 1 and type(old) is int:
        told = f"{name} as usual, was {old}"
    elif new is None:
        told = f"drops {name}"
    else:
        told = f"{name} {_brief(new)}, was {_brief(old)}"
    return f"{', '.join(owners)}: {told}" if owners else told


def _brief(value: Any) -> str:
    text = in_words(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 3]}..."
