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
from ledger.store.base import Last, Notes, Row, conflict

T = TypeVar("T")

APPLICATION_ID = int.from_bytes(b"CLdg")
_ORIGINATOR = "campaign"
_AT_ONCE = 500
_A_MOMENT = 0.5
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


class DamagedError(StoreError):
    """SQLite cannot read the file."""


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
        self.path = path.absolute()
        self._recorder: SQLiteAggregateRecorder | None = None
        self._stamp: object = None
        self._busy_since: float | None = None

    def again(self) -> "SQLiteStore":
        twin = SQLiteStore(self.path)
        twin.name = self.name
        return twin

    def is_database(self) -> bool:
        try:
            # SQLite takes any one byte for an empty database.
            return self.path.is_file() and self._size() > 1 and self._application_id() is not None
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

    def insert(self, rows: Callable[[], Iterable[Row]], follows: Last | None = None) -> None:
        def write(recorder: SQLiteAggregateRecorder, _: SQLiteCursor) -> None:
            _insert(recorder, rows())
            at = f"SELECT CAST(state AS BLOB) {_OURS} AND originator_version = ?"
            if follows and _fetch(recorder, at, follows[:1]) != [follows[1:]]:
                raise conflict(self.name)

        self._write(write)

    def replace(self, rows: Callable[[], Iterable[Row]], notes: Notes, last: Last | None) -> None:
        def write(recorder: SQLiteAggregateRecorder, cursor: SQLiteCursor) -> None:
            latest = f"SELECT originator_version, CAST(state AS BLOB) {_OURS} ORDER BY 1 DESC"
            if _fetch(recorder, f"{latest} LIMIT 1") != ([last] if last else []):
                raise conflict(self.name)
            cursor.execute(f"DELETE {_OURS}")
            _insert(recorder, rows())
            for kind, put in notes.items():
                cursor.execute(f"DROP TABLE IF EXISTS {kind}")
                _put_notes(cursor, kind, put)

        self._write(write)

    def notes(self, kind: str) -> dict[str, str]:
        exists = self._rows(f"SELECT 1 FROM sqlite_master WHERE name = '{kind}'")
        return dict(self._rows(f"SELECT * FROM {kind}")) if exists else {}

    def change_notes(
        self,
        kind: str,
        put: Mapping[str, str],
        drop: Iterable[str] = (),
        expect: tuple[str, str] | None = None,
    ) -> bool:
        (key, value), dropped = base.note_columns(kind), [(each,) for each in drop]

        def change(recorder: SQLiteAggregateRecorder, cursor: SQLiteCursor) -> bool:
            _put_notes(cursor, kind, {})
            held = f"SELECT 1 FROM {kind} WHERE {key} = ? AND {value} = ?"
            if expect and not _fetch(recorder, held, expect):
                return False
            cursor.executemany(f"DELETE FROM {kind} WHERE {key} = ?", dropped)
            _put_notes(cursor, kind, put)
            return True

        return self._write(change)

    def wait_until_free(self) -> None:
        """Once the file has been held too long, later callers give up soon, so none pile up."""
        began = time.monotonic()
        while self._is_held():
            now = time.monotonic()
            since = self._busy_since = self._busy_since or began
            if now > max(since + base.LOCK_SECONDS, began + _A_MOMENT):
                raise StoreError(f"Cannot write to {self.name}. {_REMEDIES[sqlite3.SQLITE_BUSY]}")
            time.sleep(0.02)
        self._busy_since = None

    def close(self) -> None:
        if self._recorder:
            self._recorder.datastore.close()
            self._recorder = None

    def _is_held(self) -> bool:
        """Any other trouble is for the write itself to tell."""
        try:
            uri = uri_of(self.path, "mode=rw")
            with closing(sqlite3.connect(uri, uri=True, timeout=0)) as database:
                database.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
        return False

    def _write(self, work: Callable[[SQLiteAggregateRecorder, SQLiteCursor], T]) -> T:
        def write() -> T:
            recorder = self._opened() or self._created()
            with recorder.datastore.transaction(commit=True) as cursor:
                done = work(recorder, cursor)
            # The write is stored, so it must not fail now.
            with suppress(OSError):
                self._stamp = self._stamp_now()
            return done

        return self._attempt(write, "write to")

    def _stamp_now(self) -> object:
        """What changes when the file is moved over or written to, or this process forks.

        SQLite goes on with a file that was moved away, and trusts its cache of one copied over.
        """
        try:
            found = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return os.getpid(), found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns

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
        with closing(sqlite3.connect(uri_of(self.path, "immutable=1"), uri=True)) as database:
            # The rest of the file may be in mid-write, so SQLite must not hold it to the header.
            database.execute("PRAGMA writable_schema = ON")
            found: int = database.execute("PRAGMA application_id").fetchone()[0]
        return found if self._size() else None

    def _size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def _opened(self) -> SQLiteAggregateRecorder | None:
        # SQLite would go on with a file that was moved away, or with the pages of one copied over.
        if (stamp := self._stamp_now()) != self._stamp:
            self.close()
            self._stamp = stamp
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
        if self.path.exists() and not self.path.is_file():
            kind = "a folder" if self.path.is_dir() else "a device or a pipe"
            raise StoreError(f"{self.name} is {kind}. Name a ledger's file, such as club.db.")
        if not self.path.parent.is_dir():
            raise StoreError(
                f"There is no folder {Path(self.name).parent} to hold {self.path.name}. "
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
            unfinished = any(Path(f"{self.path}-{end}").exists() for end in ("wal", "journal"))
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
        return SQLiteAggregateRecorder(_Datastore(uri_of(self.path, query)))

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
                is_damaged = code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
                kind = DamagedError if is_damaged else StoreError
                raise kind(f"Cannot {verb} {self.name}: {cause}. {remedy}")


def uri_of(path: PurePath, query: str) -> str:
    """Even separators are escaped, or SQLite would take a network path's server for a host."""
    return f"file:{quote(os.fsencode(path), safe='')}?{query}"


def _insert(recorder: SQLiteAggregateRecorder, rows: Iterable[Row]) -> None:
    left = iter(rows)
    while some := [StoredEvent(_ORIGINATOR, *row) for row in islice(left, _AT_ONCE)]:
        recorder.insert_events(some)


def _put_notes(cursor: SQLiteCursor, kind: str, put: Mapping[str, str]) -> None:
    key, value = base.note_columns(kind)
    cursor.execute(f"CREATE TABLE IF NOT EXISTS {kind} ({key} PRIMARY KEY, {value})")
    cursor.executemany(f"REPLACE INTO {kind} VALUES (?, ?)", list(put.items()))


def _fetch(
    recorder: SQLiteAggregateRecorder, query: str, parameters: tuple[object, ...] = ()
) -> list[Any]:
    with recorder.datastore.get_connection(commit=False) as connection, connection.cursor() as rows:
        return rows.execute(query, parameters).fetchall()
