"""A spreadsheet of `territory, neighbours`, or of one pair a row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ledger.errors import MalformedError, Problem
from ledger.faults import UnreadableError, malformed, shown
from ledger.formats.documents import is_zip, members, unpacked
from ledger.formats.sheets import Row, Sheet, sheets_in
from ledger.formats.trees import opening
from ledger.installed import rule_set, rule_set_names
from ledger.rulebook import Document, Draft, listing
from ledger.schema.values import reader_of
from ledger.util import limits
from ledger.util.names import Named, name_key, nearest
from rules.importers.maps.drafts import by_feature, map_draft, require_alike, require_size
from rules.territory.events import Territories, TerritoryName

_TERRITORY = r"(territory|territories|region|section|area|province|hex)(name|id|number|[1a])?"
_OR_ELSE = r"name|id|from|source|a"
_NEIGHBOURS = r"(neighbou?rs?|borders?|adjacent)(to|with)?\d*|territory[2b]|to|target|b"
_FEATURES = r"features?\d*|business(es)?"
_SIGN = (
    r"(?i)neighbou?r|border|adjacent|territory[ _-]?[2b]|[>,;|\t][ \"]{0,9}(to|target|b)\b(?! \w)"
)
_JOURNAL = r"(?m)^[ \t]*(- +\w+:|[\[{]\s*[\"{])"
_SPOILT_LIST = r"\d+\.\d*[1-9]\d*|\d{4}-\d\d-\d\d|\d+/\d+/\d+|\d\d?-[A-Z][a-z]{2}|[\d.]+[eE]\+\d+"
_MOST_SUGGESTIONS = 12
_GLANCE, _GLANCE_LINES = 8192, 50


def map_in(document: Document) -> Draft | None:
    """None if no sheet is a map."""
    if _is_bare_list(document):
        reading = _Reading(sheets_in(document)[0], Row(0, ("territory", "neighbours")))
        reading.take_rows()
        return reading.draft(["With no headings, each row is a territory and then its neighbours."])
    if not _may_be_a_map(document):
        return None
    sheets = sheets_in(document)
    headers = [(sheet, sheet.header(_is_header)) for sheet in sheets]
    maps = [(sheet, header) for sheet, header in headers if header and not _has_events(sheet)]
    if not maps:
        return None
    others = [sheet for sheet in sheets if sheet is not maps[0][0]]
    if len(maps) > 1 or any(_has_events(other) or _is_event(other.name) for other in others):
        raise malformed(
            f"Worksheet {maps[0][0].name} is a map, and another holds a map or events. "
            "Save the map as a file of its own.",
            document.name,
        )
    reading = _Reading(*maps[0])
    reading.take_rows()
    left_out = [f"Worksheets that were left out: {listing(other.name for other in others)}."]
    return reading.draft(left_out if others else [])


def _is_bare_list(document: Document) -> bool:
    """Rows of numbers, or pairs of names that chain together, with no headings above them."""
    lines = opening(document)[:_GLANCE].splitlines()[:_GLANCE_LINES]
    if is_zip(document) or re.search(_JOURNAL, "\n".join(lines)):
        return False
    rows = [[cell.strip('" ') for cell in re.split("[,;\t]", line)] for line in lines if line]
    if all(row == rows[0] for row in rows) or len(rows[0]) < 2:
        return False
    if all(cell.isdecimal() for row in rows for cell in row if cell):
        return True
    later = {cell for row in rows if row != rows[0] for cell in row}
    chained = {row[0] for row in rows} & {row[-1] for row in rows}
    paired = all(len(row) == 2 for row in rows) and all(rows[0])
    return paired and bool(chained) and not later.isdisjoint(rows[0])


def _may_be_a_map(document: Document) -> bool:
    """A look at the bytes, so that a long journal is not parsed twice."""
    if not is_zip(document):
        start = opening(document)
        return bool(re.search(_SIGN, start[:_GLANCE])) and not re.search(_JOURNAL, start)
    names = members(document)
    texts = [name for name in names if name.endswith("sharedStrings.xml") or "sheets/sheet" in name]
    parts = unpacked(document, texts, limits.WORKBOOK)
    return any(re.search(_SIGN.encode(), part) for part in parts.values())


def _columns(header: Row, heading: str) -> list[int]:
    keys = (name_key(cell).replace("(s)", "s").rstrip(":") for cell in header.cells)
    return [column for column, key in enumerate(keys) if re.fullmatch(heading, key)]


def _territory_column(header: Row) -> int | None:
    named = _columns(header, _TERRITORY) or _columns(header, "name") or _columns(header, _OR_ELSE)
    return named[0] if named else None


def _is_header(row: Row) -> bool:
    return _territory_column(row) is not None and bool(_columns(row, _NEIGHBOURS))


def _has_events(sheet: Sheet) -> bool:
    header = sheet.header(lambda row: _is_header(row) or _columns(row, "event"))
    return bool(header and _columns(header, "event"))


def _is_event(name: str) -> bool:
    return any(name in rule_set(game).event_types for game in rule_set_names())


@dataclass
class _Reading:
    sheet: Sheet
    header: Row
    spellings: Named[str] = field(default_factory=Named)
    """The territories that have a row."""
    borders: dict[str, dict[str, None]] = field(default_factory=dict)
    marks: list[tuple[str, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.territory = _territory_column(self.header)
        self.neighbours = _columns(self.header, _NEIGHBOURS)
        self.featured = _columns(self.header, _FEATURES)
        # With nothing after it, a list that lacks its quotes can only be more neighbours.
        self.runs_on = self.neighbours[-1] == len(self.header.cells) - 1

    def take_rows(self) -> None:
        problems: list[Problem] = []
        named: list[tuple[Row, str]] = []
        for row in self.sheet.below(self.header):
            if not "".join(row.cells).strip("-=_`"):  # A line drawn under the headings or the end.
                continue
            headed = Row(row.line, row.cells[: len(self.header.cells)]) if self.runs_on else row
            if stray := self.sheet.stray_cell(self.header, headed):
                problems.append(stray)
            try:
                named.append((row, self._enter(row.cell(self.territory))))
            except UnreadableError as error:
                problems.append(Problem(f"territory: {error}", self.sheet.place, row.line))
        for row, name in named:
            try:
                self._take(row, name)
            except UnreadableError as error:
                problems.append(Problem(f"{name}: {error}", self.sheet.place, row.line))
        if not named and not problems:
            problems.append(Problem("There is no territory under the headings.", self.sheet.place))
        if problems:
            raise MalformedError(sorted(problems, key=lambda problem: problem.line or 0))

    def _enter(self, cell: str) -> str:
        name: str = reader_of(TerritoryName)(_whole(cell))
        if name not in self.spellings:
            self.spellings[name] = name
            self.borders[name] = {}
            require_size(len(self.borders), self.sheet.place)
        require_alike(name, self.spellings[name])
        return self.spellings[name]

    def _take(self, row: Row, name: str) -> None:
        cells = [row.cell(column) for column in self.neighbours]
        cells += row.cells[len(self.header.cells) :]
        for cell in cells:
            self.borders[name].update(dict.fromkeys(self._names_in(cell)))
        for column in self.featured:
            for feature in reader_of(tuple[str, ...])(_unless_none(row.cell(column))):
                if feature.isdecimal() or feature in self.spellings:
                    raise UnreadableError(
                        f"{shown(feature)} is under features, but looks like a territory. "
                        'Put quotes around the neighbours, as in "2, 3, 4".'
                    )
                self.marks.append((name, feature))

    def _names_in(self, cell: str) -> list[str]:
        # `1 2` would match a territory called 12, as names match whatever their spaces.
        if cell in self.borders or (cell in self.spellings and not cell[0].isdigit()):
            return [self.spellings[cell]]
        if re.fullmatch(_SPOILT_LIST, cell):
            raise UnreadableError(
                f"{shown(cell)} looks like a list that a spreadsheet took for a number or a date. "
                "Format the column as text, and type it again."
            )
        names = reader_of(Territories)(_unless_none(_whole(cell)).replace("|", ","))
        return [self.spellings.get(name) or name for name in names]

    def draft(self, remarks: list[str]) -> Draft:
        rowless = Named((n, n) for near in self.borders.values() for n in near)
        strangers = [name for name in rowless if name not in self.spellings]
        require_size(len(self.borders) + len(strangers), self.sheet.place)
        borders = {name: tuple(near) for name, near in self.borders.items()}
        remarks = [*self._remarks(strangers), *remarks]
        return map_draft({"borders": borders}, remarks, features=by_feature(self.marks))

    def _remarks(self, strangers: list[str]) -> Iterator[str]:
        if strangers:
            hinted = [self._hinted(name) for name in strangers[:_MOST_SUGGESTIONS]]
            names = listing(hinted + strangers[_MOST_SUGGESTIONS:])
            yield f"On the map as a neighbour, with no row of its own: {names}."
        used = {self.territory, *self.neighbours, *self.featured}
        if unused := [cell for at, cell in enumerate(self.header.cells) if cell and at not in used]:
            yield f"Columns that were left out: {listing(unused)}."

    def _hinted(self, name: str) -> str:
        close = None if name.isdecimal() else nearest(name, self.spellings)
        return f"{name} (did you mean {close}?)" if close else name


def _whole(cell: str) -> str:
    """A spreadsheet may write territory 3 as 3.0."""
    return cell.partition(".")[0] if re.fullmatch(r"\d+\.00?", cell) else cell


def _unless_none(cell: str) -> str:
    return "" if cell.lower() in ("none", "n/a", "-", "\u2013", "\u2014") else cell
