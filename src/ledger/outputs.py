"""Writing events out: as a journal, or as a copy of the ledger."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.engine.history import History
from ledger.errors import UsageError
from ledger.files.journal_text import JournalFormat, journal_text
from ledger.files.picture_files import file_name_of, pictures_of
from ledger.ledger import Ledger, Location
from ledger.rulebook import Event
from ledger.store.addresses import local_path
from ledger.store.chain import Chain
from ledger.store.copied_notes import copy_notes
from ledger.store.picture_notes import keep_pictures
from ledger.store.sqlite import SQLiteStore
from ledger.values.faults import trouble_with_file


def write_journal(history: History, path: Path, form: JournalFormat) -> list[Path]:
    """Writes the events as they were recorded, corrections among them, and gives their pictures.

    It replaces an earlier export, but no file that holds anything more, if only a comment.
    """
    text = "".join(journal_text(history.events, form)).encode()

    def is_its_beginning(old: Path) -> bool:
        with old.open("rb") as file:
            return text.startswith(file.read(len(text) + 1))

    with replacing(path, is_its_beginning, history.name) as draft:
        draft.write_bytes(text)
        return write_pictures(history, path.parent)


def write_pictures(history: History, folder: Path) -> list[Path]:
    """As the files that a journal in this folder will look for."""
    files = {folder / file_name_of(name): it for name, it in pictures_of(history).items()}
    for path, content in files.items():
        _write_picture(content, path)
    return list(files)


def _write_picture(content: bytes, path: Path) -> None:
    with replacing(path, lambda old: old.read_bytes() == content) as draft:
        draft.write_bytes(content)


def write_copy(history: History, location: Location) -> None:
    """Copies to a new ledger, or brings an older copy up to date. The links go with it."""
    with Ledger.open(location, create=True) as copy:
        if history.records and len(copy) > len(history):
            raise UsageError(
                f"{copy.name} is a ledger already, with more events than this. Choose another name."
            )
        if history.records:
            copy.copy_from(history)
            if isinstance(history.records, Chain):
                copy_notes(history.records.store, copy._chain.store, len(history))
        elif len(copy):
            raise UsageError(
                f"{copy.name} is a ledger already. Use `campaign import` to add to it."
            )
        else:
            keep_pictures(copy._chain.store, pictures_of(history).values())
            copy.append(*history.events, keep_refused=True)


@contextmanager
def replacing(path: Path, is_export: Callable[[Path], bool], *sources: str) -> Iterator[Path]:
    """A draft that takes the path's place once it is whole.

    A file that is there is replaced only if it is empty, or `is_export` recognises it.
    """
    if SQLiteStore(path).is_ledger():
        raise UsageError(f"{path} holds a campaign, and would be lost. Choose another name.")
    if any(_is_same_file(path, source) for source in sources):
        raise UsageError(f"{path} is being read, and would be lost. Choose another name.")
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        with suppress(FileNotFoundError):
            found = path.stat()
            if not stat.S_ISREG(found.st_mode) or (found.st_size and not is_export(path)):
                raise UsageError(
                    f"{path} is not recognised as an earlier export, and what it holds would be "
                    "lost. Choose another name, or delete it first."
                )
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        trouble = trouble_with_file(error, "Check its folder, and the room on its disk.")
        raise UsageError(f"Cannot write {path}: {trouble}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _is_same_file(path: Path, other: str) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False


def write_plan(events: Iterable[Event], file: str | Path) -> None:
    """Writes a ruling as a journal to edit and import. It replaces no file."""
    path = local_path(file)
    form: JournalFormat = "jsonl" if path.suffix.lower() == ".jsonl" else "yaml"
    try:
        with path.open("x", encoding="utf-8") as plan:
            plan.writelines(journal_text(events, form))
    except OSError as error:
        raise UsageError(f"Cannot write {file}: {error.strerror}. Choose another name.") from None
