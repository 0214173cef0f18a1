"""A ledger in one SQLite file, through eventsourcing's recorder."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path, PurePath
from typing import Any, TypeVar
from urllib.parse import quote

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteConnection,
    SQLiteCursor,
    SQLiteDatastore,
)

from ledger.errors import StoreError
from ledger.store import base, records
from ledger.store.base import Row, conflict

T = TypeVar("T")

APPLICATION_ID = int.from_bytes(b"CLdg")
_ORIGINATOR = "campaign"
_AT_ONCE = 500
_OURS = f"FROM stored_events WHERE originator_id = '{_ORIGINATOR}'"

_NO_ROOM = "Make room on its disk, or check the disk, and try again."
_NO_ACCESS = "Check that you may read and write the file and its folder, or work on a copy."
_DAMAGED = "The file is damaged or cut short. Restore it from a copy."
_REMEDIES = {
    sqlite3.SQLITE_BUSY: "Another program is using it. Let that finish or close it, and try again.",
    sqlite3.SQLITE_CANTOPEN: _NO_ACCESS,
    sqlite3.SQLITE_READONLY: _NO_ACCESS,
    sqlite3.SQLITE_FULL: _NO_ROOM,
    sqlite3.SQLITE_IOERR: _NO_ROOM,
    sqlite3.SQLITE_NOTADB: "A ledger is needed here, and `campaign import club.db JOURNAL` makes "
    "one from a journal. If this was a ledger, restore it from a copy.",
}


class _Datastore(SQLiteDatastore):
    """One connection in SQLite's default journal mode, where the stock pool would switch to WAL.

    So a ledger is one whole file between writes, and it reads on a full or read-only disk.
    """

    def __init__(self, uri: str) -> None:
        super().__init__(uri, originator_id_type="text")
        self._uri = uri
        self._database: sqlite3.Connection | None = None

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        if self._database is None:
            # A short wait, which the store repeats, since Ctrl-C is not heard inside SQLite.
            self._database = sqlite3.connect(
                self._uri, uri=True, timeout=0.25, isolation_level=None, check_same_thread=False
            )
            self._database.execute("PRAGMA synchronous = EXTRA")
            # On macOS, a plain fsync leaves the data in the drive's cache.
            self._database.execute("PRAGMA fullfsync = ON")
            # A write stays in memory up to 400 MB, so readers wait only while it commits.
            self._database.execute("PRAGMA cache_spill = 100000")
        yield SQLiteConnection(self._database, max_age=None)

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        """`close` undoes a failed one. After Ctrl-C, the stock one may try too late, and fail.

        One inside another is part of it.
        """
        with self.get_connection(commit=commit) as connection:
            cursor = connection.cursor()
            if self._database and self._database.in_transaction:
                yield cursor
                return
            cursor.execute("BEGIN")
            yield cursor
            cursor.execute("COMMIT" if commit else "ROLLBACK")

    def close(self) -> None:
        if self._database:
            with suppress(sqlite3.Error):
                self._database.rollback()
            self._database.close()
            self._database = None


class SQLiteStore:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._path = path.absolute()
        self._recorder: SQLiteAggregateRecorder | None = None

    def is_database(self) -> bool:
        try:
            # SQLite takes any one byte for an empty database.
            return self._path.is_file() and self._size() > 1 and self._application_id() is not None
        except (OSError, sqlite3.Error):
            return False

    def is_ledger(self) -> bool:
        return self.is_database() and self._attempt(self._application_id) == APPLICATION_ID

    def select(self, after: int, limit: int) -> Sequence[Row]:
        # Plain tuples: the recorder's own rows would cost as much as checking their hashes.
        return self._rows(
            f"SELECT originator_version, topic, CAST(state AS BLOB) {_OURS} "
            "AND originator_version > ? ORDER BY originator_version LIMIT ?",
            (after, limit),
        )

    def last_position(self) -> int:
        rows = self._rows(f"SELECT CAST(max(originator_version) AS INTEGER) {_OURS}")
        return (rows and rows[0][0]) or 0

    def insert(self, rows: Callable[[], Iterable[Row]]) -> None:
        def write() -> None:
            recorder, left = self._opened() or self._created(), iter(rows())
            with recorder.datastore.transaction(commit=True):
                while some := [StoredEvent(_ORIGINATOR, *row) for row in islice(left, _AT_ONCE)]:
                    recorder.insert_events(some)

        self._attempt(write, "write to")

    def notes(self, kind: str) -> dict[str, str]:
        exists = self._rows(f"SELECT 1 FROM sqlite_master WHERE name = '{kind}'")
        return dict(self._rows(f"SELECT * FROM {kind}")) if exists else {}

    def change_notes(self, kind: str, put: Mapping[str, str], drop: Iterable[str] = ()) -> None:
        (key, value), dropped = base.note_columns(kind), [(each,) for each in drop]

        def change() -> None:
            recorder = self._opened() or self._created()
            with recorder.datastore.transaction(commit=True) as cursor:
                cursor.execute(f"CREATE TABLE IF NOT EXISTS {kind} ({key} PRIMARY KEY, {value})")
                cursor.executemany(f"DELETE FROM {kind} WHERE {key} = ?", dropped)
                cursor.executemany(f"REPLACE INTO {kind} VALUES (?, ?)", list(put.items()))

        self._attempt(change, "write to")

    def close(self) -> None:
        if self._recorder:
            self._recorder.datastore.close()
            self._recorder = None

    def _rows(self, query: str, parameters: tuple[int, ...] = ()) -> list[Any]:
        def rows() -> list[Any]:
            recorder = self._opened()
            return _fetch(recorder, query, parameters) if recorder else []

        return self._attempt(rows)

    def _application_id(self) -> int | None:
        """What the header says, or None if there is none yet. Nothing is locked or touched.

        Python's own `open` will not do: closing a file drops the whole process's locks on it.
        """
        if not self._size():
            return None
        with closing(sqlite3.connect(uri_of(self._path, "immutable=1"), uri=True)) as database:
            # The rest of the file may be in mid-write, so SQLite must not hold it to the header.
            database.execute("PRAGMA writable_schema = ON")
            found: int = database.execute("PRAGMA application_id").fetchone()[0]
        return found if self._size() else None

    def _size(self) -> int:
        return self._path.stat().st_size if self._path.exists() else 0

    def _opened(self) -> SQLiteAggregateRecorder | None:
        if self._recorder is None:
            self._require_a_place_for_a_file()
            application_id = self._application_id()
            if application_id == APPLICATION_ID:
                self._connect()
            elif application_id is not None:
                raise StoreError(
                    f"{self.name} is a database, but not a campaign ledger, so it is left as it "
                    "is. Name another file."
                )
        return self._recorder

    def _require_a_place_for_a_file(self) -> None:
        if self._path.exists() and not self._path.is_file():
            kind = "a folder" if self._path.is_dir() else "a device or a pipe"
            raise StoreError(f"{self.name} is {kind}. Name a ledger's file, such as club.db.")
        if not self._path.parent.is_dir():
            raise StoreError(
                f"There is no folder {Path(self.name).parent} to hold {self._path.name}. "
                "Check the path, or make the folder."
            )

    def _connect(self) -> None:
        query = "SELECT * FROM pragma_application_id, pragma_user_version"
        recorder = self._new_recorder("mode=rw")
        try:
            ((application_id, layout),) = _fetch(recorder, query)
        except sqlite3.Error as error:
            # Someone has put it in WAL mode, and there is nowhere to make the files for that.
            code = getattr(error, "sqlite_errorname", None)
            unfinished = any(Path(f"{self._path}-{end}").exists() for end in ("wal", "journal"))
            if unfinished or code not in ("SQLITE_CANTOPEN", "SQLITE_READONLY_DIRECTORY"):
                raise
            recorder = self._new_recorder("immutable=1")
            ((application_id, layout),) = _fetch(recorder, query)
        # The id is gone if SQLite has just undone a creation that was cut short.
        if application_id == APPLICATION_ID:
            records.require_format(layout)
            self._recorder = recorder

    def _created(self) -> SQLiteAggregateRecorder:
        recorder = self._new_recorder("mode=rwc")
        # Apart from the first records, so that the header is the first thing in the file.
        with recorder.datastore.get_connection(commit=True) as connection:
            cursor = connection.cursor()
            try:
                cursor.execute("BEGIN IMMEDIATE")
                if not self._size():
                    cursor.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    cursor.execute(f"PRAGMA user_version = {records.FORMAT}")
                    for statement in recorder.create_table_statements:
                        cursor.execute(statement)
                    connection.commit()
            finally:
                connection.rollback()
        recorder.datastore.close()
        if opened := self._opened():
            return opened
        raise conflict(self.name)

    def _new_recorder(self, query: str) -> SQLiteAggregateRecorder:
        return SQLiteAggregateRecorder(_Datastore(uri_of(self._path, query)))

    def _attempt(self, work: Callable[[], T], verb: str = "read") -> T:
        """Does the work once the file is free, or says what is wrong and what to do."""
        deadline = time.monotonic() + base.LOCK_SECONDS
        while True:
            try:
                return work()
            except OSError as error:
                self.close()
                raise StoreError(f"Cannot {verb} {self.name}: {error.strerror}.") from None
            except sqlite3.Error as error:
                self.close()
                cause = error
            except BaseException:
                self.close()
                raise
            code = getattr(cause, "sqlite_errorcode", 0)
            if code == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY:
                raise conflict(self.name)
            if code & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                remedy = _REMEDIES.get(code & 0xFF, _DAMAGED)
                raise StoreError(f"Cannot {verb} {self.name}: {cause}. {remedy}")


def uri_of(path: PurePath, query: str) -> str:
    """Even separators are escaped, or SQLite would take a network path's server for a host."""
    return f"file:{quote(os.fsencode(path), safe='')}?{query}"


def _fetch(
    recorder: SQLiteAggregateRecorder, query: str, parameters: tuple[int, ...] = ()
) -> list[Any]:
    with recorder.datastore.get_connection(commit=False) as connection, connection.cursor() as rows:
        return rows.execute(query, parameters).fetchall()
