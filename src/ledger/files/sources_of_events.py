"""Telling a file that a campaign could be read from, which no output may replace."""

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


def is_source_of_events(path: Path, replacement: str) -> bool:
    """Whether it would lose a journal, if only one that is half written, a map or a list."""
    try:
        document = read_document(path)
        text = text_of(document)
    except MalformedError:
        return True
    if text.strip() == replacement.strip():
        return False
    if is_yaml_or_json(document):
        return _is_journal(document, text) or _is_map_or_list(document)
    if text.partition("\n")[0] == replacement.partition("\n")[0].rstrip("\r"):
        return False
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
        is_input = is_all_fields or has_events or is_form(row) or bool(result_columns(row))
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
