"""Telling a file that a campaign could be read from, which no output may replace."""

import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ledger.errors import MalformedError
from ledger.files.contents import read_document, text_of
from ledger.files.detection import drafts_in, is_yaml_or_json
from ledger.files.headings import Vocabulary, is_form
from ledger.files.results import result_columns
from ledger.files.sheets import Row, sheets_in
from ledger.installed import rule_set, rule_set_names
from ledger.rulebook import name_key
from ledger.rulebook.documents import Document, Draft, ReadOptions

_GLANCE = 50
_ONLY_IN_TABLES = {"position", "entries", "status"}
"""Columns of the printed tables that have an `event` column too."""
_OUR_HEADINGS = re.compile(r"[a-z0-9_,]*")
_POST = re.compile(r"^(?:\[|\w[\w ]{0,30}: )?\d\d?[/.]\d\d?(?:[/.]\d+)?,", re.MULTILINE)
"""No line that we print begins with such a date."""


def is_source_of_events(path: Path, replacement: str) -> bool:
    """Whether it would lose a journal, if only one that is half written, or any other input."""
    try:
        document = read_document(path)
        text = text_of(document)
    except MalformedError:
        return True
    if text.strip() == replacement.strip():
        return False
    if is_yaml_or_json(document):
        return _is_journal(document, text) or _is_map_or_list(document)
    headings = text.partition("\n")[0]
    if headings == replacement.partition("\n")[0].rstrip("\r"):
        return False
    is_a_typed_sheet = path.suffix.lower() == ".csv" and re.search("[,;]", headings)
    if (is_a_typed_sheet and not _OUR_HEADINGS.fullmatch(headings)) or _POST.search(text):
        return True
    return _is_sheet_of_events(document) or _is_map_or_list(document)


def _is_journal(document: Document, text: str) -> bool:
    if not text.lstrip().startswith(("[", "{")):
        return any(line.strip()[:1] not in ("", "#") for line in text.split("\n"))
    words = Vocabulary(None)
    with suppress(MalformedError):
        for draft in islice(drafts_in(document, None, ReadOptions()), _GLANCE):
            if isinstance(draft, Draft) and words.event_named(draft.event):
                return _ONLY_IN_TABLES.isdisjoint(draft.fields)
    return False


def _is_sheet_of_events(document: Document) -> bool:
    words = Vocabulary(None)

    def is_header(row: Row) -> bool:
        keys = set(map(name_key, row.cells))
        is_all_fields = len(keys) > 1 and all(map(words.is_field, keys))
        has_events = "event" in keys and any(map(words.is_field, keys))
        is_results = is_form(row) or bool(result_columns(row))
        is_input = is_all_fields or has_events or is_results or {"earned", "spent"} <= keys
        return is_input and keys.isdisjoint(_ONLY_IN_TABLES)

    with suppress(MalformedError):
        return any(sheet.header(is_header) for sheet in sheets_in(document, _GLANCE))
    return False


def _is_map_or_list(document: Document) -> bool:
    readers = (reader for name in rule_set_names() for reader in rule_set(name).all_readers)
    for reader in dict.fromkeys(readers):
        try:
            if reader(document, ReadOptions(player="anyone")) is not None:
                return True
        except MalformedError as error:
            if error.draft:
                return True
    return False
