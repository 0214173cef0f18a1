"""A spreadsheet of `territory, neighbours`, or of one pair a row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from ledger import Draft
from ledger.errors import MalformedError, Problem
from ledger.files.rows import is_total, passed_over
from ledger.files.sheets import Row, Sheet
from ledger.rulebook import listing
from ledger.rulebook.names import Named, name_key, nearest
from ledger.values.faults import UnreadableError, shown
from ledger.values.readers import reader_of
from rules.importers.maps.drafts import by_feature, map_draft, require_alike, require_size
from rules.territory.events import Territories, TerritoryName

_KINDS = "territory|territories", "hex|province|section", "area|region"
PLACES = rf"({'|'.join(_KINDS)})(name|id|number|[1a])?"
NEIGHBOURS = (
    r"(north|south)(east|west)?|east|west"
    r"|(land|sea|road)?(neighbou?r(s|ing)?|border(s|ing)?|adjacen(t|cy|cies)"
    r"|links?|linked|connect(s|ed|ions?))"
    r"(to|with|on|ids?|territories|hexes|regions|provinces)?\d*|nextto|touches"
)
SECOND_OF_PAIR = r"territory[2b]|to|target|b"
FEATURES = r"features?\d*|business(es)?"

# The likeliest first. A region may be a group of territories.
_TERRITORY = (*(rf"({kind})(name|id|number|[1a])?" for kind in _KINDS), "name", "id|from|source|a")
_EXPONENT = r"[\d.]+[eE]\+\d+"
_SPOILT_LIST = rf"\d+\.\d*[1-9]\d*|\d{{4}}-\d\d-\d\d|\d+/\d+/\d+|\d\d?-[A-Z][a-z]{{2}}|{_EXPONENT}"
_OTHER_SEPARATORS = r"[;|\n]", r"[,;|\n/]", r"[,;|\n/&]|\band\b", r"[,;|\s]"
_MOST_SUGGESTIONS = 12
_SAMPLE_ROWS = 2000


def map_of_lists(sheet: Sheet, header: Row, remarks: list[str]) -> Draft:
    reading = _Reading(sheet, header)
    reading.take_rows()
    return reading.draft(remarks)


def columns_headed(header: Row, heading: str) -> list[int]:
    keys = (name_key(cell).replace("(s)", "s").rstrip(":") for cell in header.cells)
    return [column for column, key in enumerate(keys) if re.fullmatch(heading, key)]


def territory_columns(header: Row, *, guess: bool = True) -> list[int]:
    """Those that could name the territories. To `guess` is to take any, if no heading says so."""
    named = [column for heading in _TERRITORY for column in columns_headed(header, heading)]
    taken = columns_headed(header, f"{NEIGHBOURS}|{FEATURES}")
    others = [column for column, cell in enumerate(header.cells) if cell and column not in taken]
    return named or (others if guess else [])


def features_in(row: Row, columns: list[int]) -> list[str]:
    cells = (_unless_none(row.cell(column)) for column in columns)
    return [feature for cell in cells for feature in reader_of(tuple[str, ...])(cell)]


@dataclass
class _Reading:
    sheet: Sheet
    header: Row
    spellings: Named[str] = field(default_factory=Named)
    """The territories that have a row."""
    borders: dict[str, dict[str, None]] = field(default_factory=dict)
    marks: list[tuple[str, str]] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        header = self.header
        self.neighbours = columns_headed(header, NEIGHBOURS) or columns_headed(
            header, SECOND_OF_PAIR
        )
        self.featured = columns_headed(header, FEATURES)
        self.territory = max(territory_columns(header), key=self._times_listed)
        if not self._times_listed(self.territory):
            others = (at for at in range(len(header.cells)) if at not in self.neighbours)
            self.territory = max([self.territory, *others], key=self._times_listed)
        # With nothing after it, a list that lacks its quotes can only be more neighbours.
        self.runs_on = self.neighbours[-1] == len(header.cells) - 1

    def _times_listed(self, column: int) -> int:
        """Of `id`, `name` and `region`, the territories are the one that the neighbours name."""
        rows = list(islice(self.sheet.below(self.header), _SAMPLE_ROWS))
        cells = (_whole(row.cell(at)) for row in rows for at in self.neighbours)
        listed = {name_key(name) for cell in cells for name in re.split(r"[,;|]|(?<=\d) ", cell)}
        return len(listed & {name_key(_whole(row.cell(column))) for row in rows} - {""})

    def take_rows(self) -> None:
        problems: list[Problem] = []
        named: list[tuple[Row, str]] = []
        for row in self.sheet.below(self.header):
            if not "".join(row.cells).strip("-=_`"):  # A line drawn under the headings or the end.
                continue
            if is_total(next(filter(None, row.cells))) and row is self.sheet.rows[-1]:
                self.totals.append(row.line)
                continue
            headed = Row(row.line, row.cells[: len(self.header.cells)]) if self.runs_on else row
            if stray := self.sheet.error_cell(row) or self.sheet.stray_cell(self.header, headed):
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
        if re.fullmatch(_EXPONENT, cell):
            raise UnreadableError(
                f"a spreadsheet seems to have made the number {cell} of this name. "
                "Format the column as text, and type it again."
            )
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
        for feature in features_in(row, self.featured):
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
        # `Metz, Old; Ford` and `Mill and Ford` are plain, once the territories are known.
        for separator in _OTHER_SEPARATORS:
            parts = [part.strip() for part in re.split(separator, cell) if part.strip()]
            if all(part in self.spellings and not part[0].isdigit() for part in parts):
                return [self.spellings[part] for part in parts]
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
        yield from passed_over(self.sheet, [], self.totals)

    def _hinted(self, name: str) -> str:
        close = None if name.isdecimal() else nearest(name, self.spellings)
        return f"{name} (did you mean {close}?)" if close else name


def _whole(cell: str) -> str:
    """A spreadsheet may write territory 3 as 3.0."""
    return cell.partition(".")[0] if re.fullmatch(r"\d+\.00?", cell) else cell


def _unless_none(cell: str) -> str:
    return "" if cell.lower() in ("none", "n/a", "-", "\u2013", "\u2014") else cell
