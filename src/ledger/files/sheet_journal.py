"""A journal as a spreadsheet: one row an event, and one column a field."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ledger.errors import Problem
from ledger.files.contents import is_zip
from ledger.files.headings import UNREAD, Vocabulary, has_event_column, is_form
from ledger.files.results import ResultColumns, result_columns, with_result_headed
from ledger.files.rows import is_total, passed_over
from ledger.files.sheets import Row, Sheet, sheets_in
from ledger.rulebook import RuleSet
from ledger.rulebook.documents import Document, Draft, ReadOptions
from ledger.rulebook.english import count, listing
from ledger.rulebook.messages import at_terminal, say
from ledger.rulebook.names import did_you_mean, name_key
from ledger.values.faults import UnreadableError, malformed, shown, unknown

_REMEDIES = {
    "game": " If it holds the games' ids, head it `id`.",
    "week": " A game's week follows from its date, so give each row one under Date.",
    "territories": " Claims need rows of their own, as TerritoryClaimed.",
}
"""For the columns that sheets of games often have."""


def _name_the_event(event: str = "NAME") -> str:
    option = at_terminal(f"give --event {event}, ")
    return say("Add an `event` column, {}or name the worksheet after its event.", option)


def sheet_drafts(
    document: Document, ruleset: RuleSet | None, options: ReadOptions
) -> list[Draft | Problem] | None:
    """None for a text that is no sheet of events."""
    words = Vocabulary(ruleset)
    entries: list[Draft | Problem] = []
    remarks, found = [], False
    firsts: dict[tuple[str, ...], str] = {}
    sheets = sheets_in(document)
    for sheet in sheets:
        event = options.event or words.event_named(sheet.name)
        header = words.header_of(sheet, is_named=event is not None)
        if header is None and not is_zip(document):
            header = sheet.header(_other_kind)
        if header is None:
            remarks.append(f"{sheet.place} has no headings of an event's fields, and is skipped.")
            continue
        found = True
        sheet, header = with_result_headed(sheet, header)
        if not (event or has_event_column(header)) and result_columns(header):
            # Beside a journal, it may only sum up the journal's games.
            if any(_is_journal(other, words) for other in sheets):
                advice = "If its games are not among the events, save it as a file of its own."
                remarks.append(f"{sheet.place} has results, and is skipped. {advice}")
                continue
            event = next(iter(words.games), None)
        if event or has_event_column(header):
            # Beside an `event` column, a row that names none is a mistake.
            default = options.event if has_event_column(header) else event
            table = _Table(sheet, header, words)
            own = list(table.entries(default))
            copied = _copied_rows(sheet, header, firsts) if is_zip(document) else {}
            for draft in (each for each in own if isinstance(each, Draft)):
                draft.repeats = copied.get(draft.line)
            entries += own
            remarks += [*table.remarks(), *copied.values()]
        else:
            hint = did_you_mean(sheet.name, words.event_names) if is_zip(document) else ""
            fitting = words.events_fitting(header)
            only = [*fitting] if len(fitting) == 1 else []
            hint = f" The headings fit {only[0]}." if only else hint
            message = f"Nothing says which event these rows are.{hint} " + _name_the_event(*only)
            entries.append(
                Problem(message + at_terminal(_other_kind(header)), sheet.place, header.line)
            )
    if not found and is_zip(document):
        raise malformed("No worksheet has a row of headings. " + _name_the_event(), document.name)
    if entries and isinstance(entries[0], Draft):
        entries[0].remarks = tuple(dict.fromkeys(remarks))
    _lend_ids([entry for entry in entries if isinstance(entry, Draft)])
    # Whichever worksheet it is on, a campaign begins with its start.
    entries.sort(key=lambda sheet: not _is_start_on_own_sheet(sheet))
    return entries if found else None


def _is_journal(sheet: Sheet, words: Vocabulary) -> bool:
    return bool(words.event_named(sheet.name) or sheet.header(has_event_column))


def _lend_ids(drafts: list[Draft]) -> None:
    """For `convert` and `check`. An import gives such games ids that its ledger has free."""
    if unnamed := [draft for draft in drafts if draft.needs_id]:
        taken = {name_key(_id_of(draft.fields)) for draft in drafts}
        ids = (f"g{number}" for number in itertools.count(1) if f"g{number}" not in taken)
        for draft in unnamed:
            draft.fields = {"id": next(ids), **draft.fields}


def _id_of(fields: Mapping[str, Any]) -> str:
    return next((str(value) for name, value in fields.items() if name_key(name) == "id"), "")


def _copied_rows(
    sheet: Sheet, header: Row, firsts: dict[tuple[str, ...], str]
) -> dict[int | None, str]:
    """By line, where a worksheet began as a copy. `firsts` has where each row was first."""
    origins = {row.line: firsts.setdefault(row.cells, sheet.place) for row in sheet.below(header)}
    doubts = {
        place: f"It seems that {sheet.place} repeats {count(rows, 'row')} of {place}."
        for place, rows in Counter(origins.values()).items()
        if place != sheet.place and 3 * rows > len(origins)
    }
    return {line: doubts[place] for line, place in origins.items() if place in doubts}


def _other_kind(header: Row) -> str:
    keys = set(map(name_key, header.cells)) if len(header.cells) > 1 else set()
    if is_form(header) or ({"opponent", "result"} <= keys and "id" not in keys):
        return " A results form is read by `campaign posts`."
    is_account = not keys.isdisjoint(["earned", "spent", "balance"])
    return " A player's own sheet is read by `campaign audit --against`." if is_account else ""


def _is_start_on_own_sheet(entry: Draft | Problem) -> bool:
    return isinstance(entry, Draft) and name_key(entry.place or "").endswith("[campaignstarted]")


@dataclass
class _Table:
    """The rows under one header."""

    sheet: Sheet
    header: Row
    words: Vocabulary
    _totals: list[int] = field(default_factory=list)
    _unused: dict[int, None] = field(default_factory=dict)
    """The columns in which a cell was passed over."""
    _foreign: dict[str, set[int]] = field(default_factory=dict)
    """For each kind of event, the columns that mean nothing to it."""

    def entries(self, event: str | None) -> Iterator[Draft | Problem]:
        sheet, header = self.sheet, self.header
        keys = [name_key(cell) for cell in header.cells]
        times = Counter(key for key in keys if key == "event" or self.words.is_field(key))
        if twice := [key for key in times if times[key] > 1]:
            message = f"Two columns are headed {shown(twice[0])}. Keep one."
            yield Problem(message, sheet.place, header.line)
            return
        event_column = keys.index("event") if "event" in keys else None
        results = result_columns(header)
        if event and event_column is None and (faults := [*self._faults(event, results)]):
            yield from (Problem(fault, sheet.place, header.line) for fault in faults)
            return
        for row in sheet.below(header):
            name = row.cell(event_column) or event
            if not self.words.event_named(row.cell(event_column)) and _sums_up(row):
                self._totals.append(row.line)
            elif problem := sheet.stray_cell(header, row) or self._spilt_list(row):
                yield problem
            elif name is None:
                message = "This row names no event. Name one, or remove it."
                yield Problem(message, sheet.place, row.line)
            elif results and self.words.event_named(name) in self.words.games:
                yield self._game(name, row, results, event_column)
            else:
                fields = self._fields(name, row, event_column)
                needs_id = "id" not in keys and self.words.event_named(name) in self.words.games
                yield Draft(name, fields, row.line, (), sheet.place, needs_id)

    def _faults(self, event: str, results: ResultColumns | None) -> Iterator[str]:
        """Where all rows are of one event, a wrong heading is told once, and not in each row."""
        own, name = self.words.fields_of(event), self.words.event_named(event)
        is_game = name in self.words.games
        read_apart = results.columns if results and is_game else ()
        keys, headed = set(map(name_key, own)), set(map(_field_key, self.header.cells))
        if not own or (headed <= keys and all(name_key(it) in headed for it in own if own[it])):
            return
        rows = [row for row in self.sheet.below(self.header) if not _sums_up(row)]
        filled = {it: None for row in rows for it in self._fields(event, row, *read_apart)}
        strays = [it for it in filled if it and _field_key(it) not in keys]
        for heading in strays:
            remedy = _REMEDIES.get(name_key(heading), "") if is_game else ""
            told = unknown(f"a field of {name}", heading, () if remedy else own) + remedy
            yield f"{told} To leave the column out, head it {shown(f'{heading} {UNREAD}')}."
        lacking = [it for it in own if own[it] and it != "id" and name_key(it) not in headed]
        if rows and lacking and not (strays or read_apart):
            unused = [shown(self.header.cells[column]) for column in self._unused]
            hint = f" If it is under {listing(unused, 'or')}, change that heading."
            yield from (f"The column {it} is missing.{hint if unused else ''}" for it in lacking)

    def _game(
        self, event: str, row: Row, results: ResultColumns, event_column: int | None
    ) -> Draft | Problem:
        rest = self._fields(event, row, event_column, *results.columns)
        try:
            sides = results.fields(row)
        except UnreadableError as error:
            return Problem(error.faults[0].message, self.sheet.place, row.line)
        # Beside a winner's name, `Result` is a score or the like.
        if other := next((name for name in rest if name_key(name) == "result"), None):
            self._unused[self.header.cells.index(other)] = None
            del rest[other]
        return Draft(event, rest | sides, row.line, (), self.sheet.place, needs_id=not _id_of(rest))

    def remarks(self) -> list[str]:
        headings = [self.header.cells[column] for column in sorted(self._unused)]
        return passed_over(self.sheet, headings, self._totals)

    def _spilt_list(self, row: Row) -> Problem | None:
        """A list without its quotes can run on into a column that takes any text."""
        if row.width > self.header.width:
            cells = zip(self.header.cells[1:], row.cells, row.cells[1:], strict=False)
            for heading, before, cell in cells:
                takes_any = name_key(heading) in ("note", "by") or not self.words.is_field(heading)
                if takes_any and before.isdigit() and cell.isdigit():
                    message = f'This row has too many cells. Put quotes around "{before}, {cell}".'
                    return Problem(message, self.sheet.place, row.line)
        return None

    def _fields(self, event: str, row: Row, *read_apart: int | None) -> dict[str, Any]:
        """A heading such as `options.weeks` is one key of a field."""
        if event not in self._foreign:
            self._foreign[event] = self.words.foreign_columns(self.header, event)
        headings, foreign = self.header.cells, self._foreign[event]
        fields: dict[str, Any] = {}
        for column, (heading, cell) in enumerate(zip(headings, row.cells, strict=False)):
            if not cell or column in read_apart:
                continue
            name, dot, key = heading.partition(".")
            if column in foreign or self._only_numbers_the_game(event, heading, cell, row):
                self._unused[column] = None
            elif dot and name not in headings:
                fields.setdefault(name, {})[key] = cell
            else:
                fields[heading] = cell
        return fields

    def _only_numbers_the_game(self, event: str, heading: str, cell: str, row: Row) -> bool:
        """A bare number is no id, and a game's week follows from its date."""
        key = name_key(heading)
        if key not in ("game", "week") or self.words.event_named(event) not in self.words.games:
            return False
        cells = zip(self.header.cells, row.cells, strict=False)
        is_dated = any(text and name_key(above) == "date" for above, text in cells)
        is_ours = key in self.words.fields_of(event)
        return not is_ours and (cell.isdigit() if key == "game" else is_dated)


def _field_key(heading: str) -> str:
    return name_key(heading.partition(".")[0])


def _sums_up(row: Row) -> bool:
    """A word such as Total, and then only figures."""
    label, *figures = filter(None, row.cells)
    return is_total(label) and not any(re.search(r"[^\W\d]{3}", cell) for cell in figures)
