"""What a form sent, as nested fields. Its controls are named by their place.

`units.0.name` is a field of a list's first item, `models[]` is a list of ticked boxes, and a row of
`$key` and `$value` is one pair of a map. A name that begins with `_` is the page's own.
"""

from typing import Any

from werkzeug.datastructures import MultiDict

KEY, VALUE = "$key", "$value"
_DEEPEST = 8


def nested(form: MultiDict[str, str]) -> dict[str, Any]:
    """Whatever is empty is left out."""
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


def flat(fields: dict[str, Any]) -> dict[str, Any]:
    """Simple fields as the query of an address, from which `nested` reads them back."""
    return {
        f"{n}[]" if isinstance(v, list | tuple) else n: v
        for n, v in fields.items()
        if v is not None
    }
