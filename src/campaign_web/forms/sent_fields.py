"""What a form sent, as nested fields. Its controls are named by their place.

`units.0.name` is a field of a list's first item, `models[]` is a list of ticked boxes, and a row of
`$key` and `$value` is one pair of a map. A name that begins with `_` is the page's own.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from werkzeug.datastructures import MultiDict

KEY, VALUE = "$key", "$value"
_DEEPEST = 8


def nested(form: MultiDict[str, str]) -> dict[str, Any]:
    """The form's fields as dicts and lists. Whatever is empty is left out."""
    tree: dict[str, Any] = {}
    for name, values in form.lists():
        filled = [value.strip() for value in values if value.strip()]
        if filled and not name.startswith("_"):
            *path, last = name.removesuffix("[]").split(".", _DEEPEST)
            branch = tree
            for step in path:
                if not isinstance(branch.get(step), dict):
                    branch[step] = {}
                branch = branch[step]
            branch[last] = filled if name.endswith("[]") else filled[-1]
    return _fields(tree)


def _fields(branch: dict[str, Any]) -> dict[str, Any]:
    return {name: shaped for name, value in branch.items() if (shaped := _shaped(value))}


def _shaped(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    fields = _fields(value)
    if not all(name.isdecimal() for name in fields):
        return fields
    rows = [fields[name] for name in sorted(fields, key=lambda name: (len(name), name))]
    if all(isinstance(row, dict) and row.keys() & {KEY, VALUE} for row in rows):
        return {str(row.get(KEY, "")): row[VALUE] for row in rows if VALUE in row}
    return rows


def only(fields: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Those of the named fields that were given, in the order of `names`."""
    return {name: fields[name] for name in names if name in fields}


def rows_in(value: Any) -> list[dict[str, Any]]:
    """The rows of a field that should be a table. Whatever else was sent there is left out."""
    return [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []


def empty_lists(form: MultiDict[str, str]) -> dict[str, Any]:
    """An empty list for each required set of boxes, as a browser sends only the ticked ones."""
    return {name: [] for name in form.getlist("_lists")}


def with_empties(sent: Any, shown: Any) -> Any:
    """What was sent, and each empty list or map that it showed, which a form cannot send back."""
    if isinstance(sent, dict) and isinstance(shown, dict):
        empties = {name: value for name, value in shown.items() if value in ([], {})}
        return empties | {name: with_empties(sent[name], shown.get(name)) for name in sent}
    if isinstance(sent, list) and isinstance(shown, list):
        named = {title_of_row(item): item for item in shown}
        return [with_empties(item, named.get(title_of_row(item))) for item in sent]
    return sent


def title_of_row(item: Any) -> str:
    return str(next(iter(item.values()), "")) if isinstance(item, dict) else ""


def flat(fields: dict[str, Any]) -> dict[str, Any]:
    """Simple fields as the query of an address, from which `nested` reads them back."""
    return {
        f"{n}[]" if isinstance(v, list | tuple) else n: v
        for n, v in fields.items()
        if v is not None
    }


def as_sent(sent: MultiDict[str, str], fields: dict[str, Any]) -> MultiDict[str, str]:
    """A form with the page's own values of the one that was sent, and these fields."""
    own = (pair for pair in sent.items(multi=True) if pair[0].startswith("_"))
    return MultiDict([*own, *named_by_place(fields)])


def named_by_place(value: Any, place: str = "") -> Iterator[tuple[str, str]]:
    """Any fields as the controls that `nested` reads them back from."""
    if isinstance(value, dict | list):
        for name, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from named_by_place(item, f"{place}{name}.")
    elif value is not None:
        yield place.removesuffix("."), str(value)
