"""A journal as a spreadsheet: one row an event, and one column a field."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from ledger.errors import Problem
from ledger.faults import malformed, shown
from ledger.formats.documents import is_zip
from ledger.formats.sheets import Row, Sheet, sheets_in
from ledger.installed import rule_set, rule_set_names
from ledger.rulebook import Document, Draft, ReadOptions, RuleSet
from ledger.util.names import did_you_mean, name_key

_NAME_THE_EVENT = "Add an `event` column, give --event NAME, or name the worksheet after its event."


def sheet_drafts(
    document: Document, ruleset: RuleSet | None, options: ReadOptions
) -> list[Draft | Problem] | None:
    """None for a text that is no sheet of events."""
    words = _Vocabulary(ruleset)
    entries: list[Draft | Problem] = []
    skipped, found = [], False
    for sheet in sheets_in(document):
        header = sheet.header(_has_event_column) or sheet.header(words.is_header)
        if header is None:
            skipped.append(f"{sheet.place} has no headings of an event's fields, and is skipped.")
            continue
        found = True
        if options.event or _has_event_column(header):
            entries += _entries(sheet, header, options.event)
        elif name_key(sheet.name) in words.events:
            entries += _entries(sheet, header, sheet.name)
        else:
            hint = did_you_mean(sheet.name, words.events.values()) if is_zip(document) else ""
            message = f"Nothing says which event these rows are.{hint} {_NAME_THE_EVENT}"
            message += " A results form is read by `campaign posts`." if _is_form(header) else ""
            entries.append(Problem(message, sheet.place, header.line))
    if not found and is_zip(document):
        raise malformed(f"No worksheet has a row of headings. {_NAME_THE_EVENT}", document.name)
    if entries and isinstance(entries[0], Draft):
        entries[0].remarks = tuple(skipped)
    # Whichever worksheet it is on, a campaign begins with its start.
    entries.sort(key=lambda sheet: not _is_start_on_own_sheet(sheet))
    return entries if found else None


class _Vocabulary:
    """The names of events and fields: the campaign's, or before it is known, any game's."""

    def __init__(self, ruleset: RuleSet | None) -> None:
        self._rulesets: Iterable[RuleSet] = (
            [ruleset] if ruleset else map(rule_set, rule_set_names())
        )

    @cached_property
    def _types(self) -> list[Any]:
        return [event for ruleset in self._rulesets for event in ruleset.event_types]

    @cached_property
    def events(self) -> dict[str, str]:
        return {name_key(kind.__name__): kind.__name__ for kind in self._types}

    @cached_property
    def _fields(self) -> set[str]:
        return {name_key(name) for kind in self._types for name in kind.__struct_fields__}

    def is_header(self, row: Row) -> bool:
        names = [name_key(cell.partition(".")[0]) for cell in row.cells if cell]
        return _is_form(row) or 2 * sum(name in self._fields for name in names) > len(names)


def _has_event_column(row: Row) -> bool:
    return len(row.cells) > 1 and "event" in map(name_key, row.cells)


def _is_form(row: Row) -> bool:
    return len(row.cells) > 2 and name_key(row.cells[0]) == "timestamp"


def _is_start_on_own_sheet(entry: Draft | Problem) -> bool:
    return isinstance(entry, Draft) and name_key(entry.place or "").endswith("[campaignstarted]")


def _entries(sheet: Sheet, header: Row, event: str | None) -> Iterator[Draft | Problem]:
    keys = [name_key(cell) for cell in header.cells]
    if twice := [key for key, times in Counter(filter(None, keys)).items() if times > 1]:
        message = f"Two columns are headed {shown(twice[0])}. Keep one."
        yield Problem(message, sheet.place, header.line)
        return
    event_column = keys.index("event") if "event" in keys else None
    for row in sheet.below(header):
        name = row.cell(event_column) or event
        if problem := sheet.stray_cell(header, row) or _spilt_list(sheet, header, row):
            yield problem
        elif name is None:
            yield Problem("This row names no event. Name one, or remove it.", sheet.place, row.line)
        else:
            yield Draft(name, _fields(header, row, event_column), row.line, place=sheet.place)


def _spilt_list(sheet: Sheet, header: Row, row: Row) -> Problem | None:
    """A list without its quotes can run on into a column that takes any text."""
    if row.width > header.width:
        for heading, before, cell in zip(header.cells[1:], row.cells, row.cells[1:], strict=False):
            if name_key(heading) in ("note", "by") and before.isdigit() and cell.isdigit():
                message = f'This row has too many cells. Put quotes around "{before}, {cell}".'
                return Problem(message, sheet.place, row.line)
    return None


def _fields(header: Row, row: Row, event_column: int | None) -> dict[str, Any]:
    """A heading such as `options.weeks` is one key of a field."""
    fields: dict[str, Any] = {}
    for column, (heading, cell) in enumerate(zip(header.cells, row.cells, strict=False)):
        if cell and column != event_column:
            field, dot, key = heading.partition(".")
            if dot and field not in header.cells:
                fields.setdefault(field, {})[key] = cell
            else:
                fields[heading] = cell
    return fields
