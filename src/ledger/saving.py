"""Writing events out: as a journal, or as a copy of the ledger."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec

from ledger.engine.history import History
from ledger.errors import UsageError
from ledger.ledger import Ledger, Location
from ledger.rulebook import Event
from ledger.schema.shapes import given_fields
from ledger.store.sqlite import SQLiteStore

JournalFormat = Literal["yaml", "jsonl"]
_ONE_LINE = 160


def journal_text(events: Iterable[Event], form: JournalFormat = "yaml") -> Iterator[str]:
    """Each event as an entry of a journal, with its line end."""
    return map(_yaml_entry if form == "yaml" else _json_line, events)


def _json_line(event: Event) -> str:
    fields = {"event": type(event).__name__, **given_fields(event)}
    return msgspec.json.format(msgspec.json.encode(fields), indent=0).decode() + "\n"


def _yaml_entry(event: Event) -> str:
    """On one line if that is short. Else each part that fits has a line, as does each list."""
    name, fields = type(event).__name__, given_fields(event)
    return "\n".join(_yaml_lines(f"- {name}:", fields, "    ")) + "\n"


def _yaml_lines(head: str, value: object, indent: str) -> Iterator[str]:
    line = f"{head} {_inline(value)}"
    if len(line) > _ONE_LINE and isinstance(value, dict) and all(len(k) < 99 for k in value):
        yield head
        for key, item in value.items():
            yield from _yaml_lines(f"{indent}{_inline(key)}:", item, indent + "  ")
    elif len(line) > _ONE_LINE and isinstance(value, list) and isinstance(value[0], dict):
        yield head
        yield from (f"{indent}- {_inline(item)}" for item in value)
    else:
        yield line


def _inline(value: object) -> str:
    import yaml

    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    listed = yaml.dump(
        [value], None, dumper, default_flow_style=True, width=10**9, allow_unicode=True,
        sort_keys=False,
    )  # fmt: skip
    return str(listed)[1:-2]


def write_journal(history: History, path: Path, form: JournalFormat) -> None:
    """Writes the events as they were recorded, corrections among them.

    It replaces an earlier export, but no journal that holds anything more, if only a comment.
    """
    text = "".join(journal_text(history.events, form)).encode()
    with replacing(path, history) as draft:
        old = path.read_bytes() if path.is_file() else b""
        is_journal = any(each.__name__.encode() in old for each in history.ruleset.event_types)
        if is_journal and not text.startswith(old):
            raise UsageError(
                f"{path} is a journal with text that this export lacks, and would be lost. "
                "Choose another name, or delete it first."
            )
        draft.write_bytes(text)


def write_copy(history: History, location: Location) -> None:
    """Copies to a new ledger, or brings an older copy up to date."""
    with Ledger.open(location, create=True) as copy:
        if history.records and len(copy) > len(history):
            raise UsageError(
                f"{copy.name} is a ledger already, with more events than this. Choose another name."
            )
        if history.records:
            copy.commit(copy.propose_copy(history))
        elif len(copy):
            raise UsageError(
                f"{copy.name} is a ledger already. Use `campaign import` to add to it."
            )
        else:
            copy.append(*history.events, keep_refused=True)


@contextmanager
def replacing(path: Path, source: History) -> Iterator[Path]:
    """A draft that takes the path's place once it is whole. No ledger or source is replaced."""
    if _is_same_file(path, source.name) or SQLiteStore(path).is_ledger():
        raise UsageError(f"{path} holds a campaign, and would be lost. Choose another name.")
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UsageError(
            f"Cannot write {path}: {cause}. Check its folder, and the room on its disk."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _is_same_file(path: Path, other: str) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False
