"""Saving what a command prints, over nothing but an earlier printout."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from ledger import MalformedError, rule_set, rule_set_names
from ledger.files.contents import read_document, text_of
from ledger.files.detection import is_yaml_or_json
from ledger.outputs import replacing
from ledger.store.addresses import local_path
from projections.accounts.discrepancies import Discrepancy
from projections.accounts.statements import Line
from projections.disputes.differences import Change
from projections.disputes.rulings import RulingRow
from projections.tables.common import RecordRow, tables_of_game
from projections.tables.rule_sets import RuleSetRow
from projections.text.due_text import HOW_TO_FILL_IN

_OPENINGS = (
    r"[a-z\d_. -]+\n-+(  -+)+\n",  # a table
    r"(Statement of .+|Totals of the club): ",  # audit
    r".+ has -?\d+ .+ (agrees with|parts from) the ledger",  # audit --against
    r".+  \(event \d+ \w+",  # check
    r"(.+\n){0,2}  .+ -> |No balance, land, roster or rank changes",  # diff
    r".+\n  \[ \] .+ \(\w+\)\n",  # due
    r"\d[\d ]{4} \S.*\.( \[.*\])?\n",  # log
    r"# .+ \(`[^`]+`\)\n\nAny event may",  # rules
    r"Ruling in event \d",  # rulings
    r"[^\n]+\. .*(\(event \d+[,)]|Nothing has happened to it)",  # why
)
_GLANCE = 2_000
_OTHER_ROWS = Change, Discrepancy, Line, RecordRow, RuleSetRow, RulingRow


def write_text(text: str, file: str | Path, *, sparing: Iterable[str] = ()) -> None:
    """Writes UTF-8, whole or not at all. It replaces only a printout, and none of `sparing`."""
    with replacing(local_path(file), lambda old: _is_printout(old, text), *sparing) as draft:
        draft.write_bytes(text.encode())


def _is_printout(path: Path, new: str) -> bool:
    try:
        old = text_of(document := read_document(path))
    except MalformedError:
        return False
    if old.strip() in (new.strip(), "[]"):
        return True
    if columns := _columns(old):
        return columns == _columns(new) or columns in _known_columns()
    if re.match(r"\|( [a-z\d_.-]+ \|)+\n\| --[-:] \|", old):
        return all(line.startswith("| ") for line in old.splitlines())
    if old.startswith(HOW_TO_FILL_IN):
        return all(line[:1] in ("", "#") for line in old.splitlines())
    # A journal's comments and notes may say anything.
    return not is_yaml_or_json(document) and any(re.match(it, old[:_GLANCE]) for it in _OPENINGS)


def _columns(text: str) -> tuple[str, ...]:
    """Of CSV or indented JSON. Those of the club's totals that are a rule's come and go."""
    names = re.match(r"([\w.-]+,)+[\w.-]+$", text, re.MULTILINE)
    found = names[0].split(",") if names else []
    if text.startswith(("[\n", "{\n")):
        try:
            rows = msgspec.json.decode(text, type=list[dict[str, Any]] | dict[str, Any])
        except (msgspec.MsgspecError, RecursionError):
            return ()
        found = list(next(iter(rows), {}) if isinstance(rows, list) else rows)
    return tuple(name for name in found if "." not in name)


def _known_columns() -> Iterator[tuple[str, ...]]:
    for name in rule_set_names():
        tables = tables_of_game(rule_set(name))
        yield tuple(table.name for table in tables)
        yield from (table.columns for table in tables)
    yield from (row.__struct_fields__ for row in _OTHER_ROWS)
    yield "player", "balance", "stated"
