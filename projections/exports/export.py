"""`export`: the file's extension chooses between the events, the ledger and the tables."""

from pathlib import Path
from typing import Any

from ledger import Replay, UsageError
from ledger.engine.queries import query
from ledger.outputs import replacing, write_copy, write_journal
from ledger.rulebook import listing
from ledger.store.addresses import local_path
from ledger.store.season_notes import left_behind

_EVENTS = (".yaml", ".yml", ".jsonl", ".db")


@query
def export(replay: Replay[Any], file: str | Path) -> str:
    """Writes `.yaml`, `.jsonl`, `.db`, `.sqlite` or `.xlsx`, and says what was written."""
    path, history = local_path(file), replay.history
    kind = path.suffix.lower()
    if kind in _EVENTS and len(replay.positions) < len(history):
        raise UsageError("Events are exported in recorded order: use --known-at, not --until.")
    if kind == ".db":
        write_copy(history, path)
        chain = "Its receipts hold for the copy." if history.records else "It is a new chain."
        return f"Wrote a ledger of {len(history):,} events to {path}. {chain}"
    if kind in _EVENTS:
        pictures = write_journal(history, path, "jsonl" if kind == ".jsonl" else "yaml")
        beside = f" Keep {listing(each.name for each in pictures)} beside it." if pictures else ""
        return (
            f"Wrote {len(history):,} events to {path}.{beside} "
            "Importing a journal starts a new chain, "
            f"so receipts will not hold for it: export to .db to keep them. {left_behind(history)}"
        ).rstrip()
    if kind == ".sqlite":
        from projections.exports.sqlite import is_export
        from projections.exports.sqlite import write_sqlite as write_tables
    elif kind == ".xlsx":
        from projections.exports.xlsx import is_export
        from projections.exports.xlsx import write_xlsx as write_tables
    else:
        raise UsageError(
            f"Cannot tell what to write to {path}. End its name with .yaml or .jsonl for the "
            "events, .db for a copy of the ledger, or .sqlite or .xlsx for the tables."
        )
    with replacing(path, is_export, history.name) as draft:
        write_tables(replay, draft)
    return f"Wrote the tables to {path}."
