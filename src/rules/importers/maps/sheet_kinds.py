"""Whether a sheet is a map, and how it is laid out. Where it could be another kind, we ask."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ledger import Document, Draft, ReadOptions
from ledger.files.contents import is_workbook, is_zip, require_within
from ledger.files.detection import is_yaml_or_json
from ledger.files.headings import Vocabulary, has_event_column
from ledger.files.results import result_columns
from ledger.files.sheets import Row, Sheet, sheets_in
from ledger.files.trees import is_json_object, xml_root
from ledger.rulebook import limits, listing, name_key
from ledger.rulebook.messages import at_terminal
from ledger.values.faults import malformed
from rules.importers.maps import matrices
from rules.importers.maps.border_sheets import (
    FEATURES,
    NEIGHBOURS,
    PLACES,
    SECOND_OF_PAIR,
    columns_headed,
    map_of_lists,
    territory_columns,
)
from rules.importers.rosters import is_printed

_PAIR = r"(from|source|territory[1a]|a) (to|target|territory[2b]|b)|territory territory[2b]"
_OF_OTHER_KINDS = r"date|timestamp|amount|opponent|result|game|week|turn|roll"
_NO_HEADER = Row(0, ("territory", "neighbours"))
_GLANCE = limits.COLUMNS + 50
"""Rows enough for any matrix, under its titles."""
_IF_EVENTS = at_terminal(" If its rows are events, add an `event` column or give --event NAME.")
_IF_A_MAP = at_terminal("give --event MapDrawn.", "head its columns `territory` and `neighbours`.")


def map_in(document: Document, options: ReadOptions) -> Draft | None:
    """None if no sheet is a map. `--event MapDrawn` says that a doubtful one is."""
    insists = name_key(options.event or "") == "mapdrawn"
    glances = [] if options.event and not insists else _first_rows(document)
    words = Vocabulary(None)
    journals = [sheet for sheet in glances if _has_events(sheet, words)]
    others = [sheet for sheet in glances if sheet not in journals]
    maps = [sheet for sheet in others if sheet.header(_is_sure_header)]
    if not maps and not journals:
        maps = [sheet for sheet in others if _is_map(sheet) or (insists and _could_be_map(sheet))]
    if not maps:
        for sheet in [] if journals or insists else others:
            _ask_about(sheet)
        return None
    if len(maps) > 1 or journals:
        raise malformed(
            f"Worksheet {maps[0].name} is a map, and another holds a map or events. "
            "Save the map as a file of its own.",
            document.name,
        )
    require_within(document, limits.MAP)
    sheets = {sheet.place: sheet for sheet in sheets_in(document)}
    sheet = sheets.pop(maps[0].place)
    left_out = f"Worksheets that were left out: {listing(other.name for other in sheets.values())}."
    sheet.require_sure()
    draft = _map_of(sheet, [left_out] if sheets else [])
    draft.remarks = tuple(dict.fromkeys((*draft.remarks, *sheet.hidden)))
    return draft


def _map_of(sheet: Sheet, remarks: list[str]) -> Draft:
    if matrices.is_matrix(sheet):
        return matrices.map_of_matrix(sheet, remarks)
    if header := sheet.header(_is_sure_header) or sheet.header(_is_possible_header):
        return map_of_lists(sheet, header, remarks)
    bare = "With no headings, each row is a territory and then its neighbours."
    return map_of_lists(sheet, _NO_HEADER, [bare, *remarks])


def _first_rows(document: Document) -> list[Sheet]:
    """Only a glance, so that a long journal is not parsed twice."""
    if is_zip(document):
        is_sheet = is_workbook(document)
    else:
        kinds = xml_root, is_json_object, is_yaml_or_json, is_printed
        is_sheet = not any(is_kind(document) for is_kind in kinds)
    glances = sheets_in(document, _GLANCE) if is_sheet else []
    # A filter matters only on the sheet that is read.
    return [replace(sheet, doubt=None) for sheet in glances if sheet.rows]


def _has_events(sheet: Sheet, words: Vocabulary) -> bool:
    if sheet.header(result_columns):
        return True
    if sheet.header(lambda row: _is_possible_header(row) and not has_event_column(row)):
        return words.event_named(sheet.name) not in (None, "MapDrawn")
    return bool(sheet.header(has_event_column) or words.event_named(sheet.name))


def _is_map(sheet: Sheet) -> bool:
    return matrices.is_matrix(sheet) or _is_bare_list(sheet)


def _could_be_map(sheet: Sheet) -> bool:
    return bool(sheet.header(_is_possible_header)) or _is_all_numbers(sheet)


def _is_possible_header(row: Row) -> bool:
    if columns_headed(row, NEIGHBOURS):
        # `borders` is a field of MapDrawn too.
        return bool(territory_columns(row, guess=not columns_headed(row, "borders")))
    return bool(columns_headed(row, SECOND_OF_PAIR) and territory_columns(row, guess=False))


def _is_sure_header(row: Row) -> bool:
    return _is_possible_header(row) and not _doubtful_headings(row)


def _doubtful_headings(header: Row) -> list[str]:
    """`From` and `To` head gifts and journeys too, so they are a map only by themselves."""
    if columns_headed(header, NEIGHBOURS) and territory_columns(header, guess=False):
        return [header.cells[column] for column in columns_headed(header, _OF_OTHER_KINDS)]
    featured = columns_headed(header, FEATURES)
    rest = [cell for column, cell in enumerate(header.cells) if cell and column not in featured]
    keys = [name_key(cell) for cell in rest]
    is_pair = any(re.fullmatch(_PAIR, " ".join(order)) for order in (keys, keys[::-1]))
    return [] if is_pair or (len(rest) == 2 and columns_headed(header, NEIGHBOURS)) else rest


def _is_all_numbers(sheet: Sheet) -> bool:
    is_list = any(len(row.cells) > 1 for row in sheet.rows) and len(sheet.rows) > 1
    return is_list and all(re.fullmatch(r"[\d,; ]*", "".join(row.cells)) for row in sheet.rows)


def _is_bare_list(sheet: Sheet) -> bool:
    """Rows of numbers, or pairs of names, that chain together and have no headings above them."""
    rows = [list(_names(row)) for row in sheet.rows]
    if not all(rows) or any(row[0] in row[1:] for row in rows):
        return False
    chained = not {row[0] for row in rows}.isdisjoint(name for row in rows for name in row[1:])
    if _is_all_numbers(sheet):
        return chained
    later = {name for row in rows if row != rows[0] for name in row}
    return chained and all(len(row) == 2 for row in rows) and not later.isdisjoint(rows[0])


def _names(row: Row) -> Iterator[str]:
    return (name.strip() for cell in row.cells for name in re.split("[,;]", cell) if name.strip())


def _ask_about(sheet: Sheet) -> None:
    """Raises MalformedError for a sheet that is nearly a map."""
    if header := sheet.header(_is_possible_header):
        doubt = f"the headings {listing(filter(None, header.cells))} could be another kind of sheet"
        message = f"This could be a map, but {doubt}. If it is one, " + _IF_A_MAP
        raise malformed(message + _IF_EVENTS, sheet.place, header.line)
    if _is_all_numbers(sheet):
        raise malformed(
            "These rows of numbers have no headings. If each is a territory and then its "
            "neighbours, " + _IF_A_MAP + _IF_EVENTS,
            sheet.place,
        )
    header = sheet.header(lambda row: columns_headed(row, f"{PLACES}|{FEATURES}"))
    if header and len(sheet.rows) > 1 and not columns_headed(header, f"{_OF_OTHER_KINDS}|player"):
        raise malformed(
            f"This looks like a map with no neighbours column: it has only "
            f"{listing(filter(None, header.cells))}. Head one column `territory`, and the one that "
            "lists what each borders `neighbours`." + _IF_EVENTS,
            sheet.place,
            header.line,
        )
