"""The text formats of a journal: YAML and JSON Lines."""

from collections.abc import Iterator
from typing import Any

import msgspec

from ledger.errors import Problem
from ledger.names import name_key
from ledger.reading.documents import text_of
from ledger.reading.faults import malformed
from ledger.rulebook import Document, Draft

_ENTRY = "Write each entry as `- EventName: {field: value, ...}`."


def drafts_in(document: Document) -> Iterator[Draft | Problem]:
    """The entries of a journal, in whichever format its content shows."""
    text = text_of(document)
    read = _json_lines if text.lstrip().startswith("{") else _yaml_entries
    return read(text, document.name)


def _json_lines(text: str, file: str) -> Iterator[Draft | Problem]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            fields = msgspec.json.decode(line)
        except (msgspec.MsgspecError, RecursionError) as error:
            yield Problem(f"{error}. Write one JSON object a line.", file, number)
        else:
            named = _named_inside(fields, number)
            yield named or Problem('This line needs an "event" with its name.', file, number)


def _yaml_entries(text: str, file: str) -> Iterator[Draft | Problem]:
    from ledger.reading.yaml_text import Items, load_yaml

    entries = load_yaml(text, file)
    if entries is None:
        return
    if not isinstance(entries, Items):
        raise malformed(f"A journal is a list of events. {_ENTRY}", file, 1)
    for entry, line in zip(entries, entries.lines, strict=True):
        named = _named_inside(entry, line) or _named_outside(entry, line)
        yield named or Problem(f"This entry is not one event. {_ENTRY}", file, line)


def _named_inside(entry: Any, line: int) -> Draft | None:
    if isinstance(entry, dict):
        for key in entry:
            if name_key(key) == "event" and isinstance(entry[key], str):
                return Draft(entry.pop(key), entry, line)
    return None


def _named_outside(entry: Any, line: int) -> Draft | None:
    if isinstance(entry, str):
        return Draft(entry, {}, line)
    if isinstance(entry, dict) and len(entry) == 1:
        ((name, fields),) = entry.items()
        if fields is None or isinstance(fields, dict):
            return Draft(name, fields or {}, line)
    return None
