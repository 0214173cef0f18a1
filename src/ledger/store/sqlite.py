"""A ledger in one SQLite file, through eventsourcing's recorder."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore

from ledger.errors import ConflictError, StoreError

APPLICATION_ID = int.from_bytes(b"CLdg")
_LOCK_SECONDS = 10


class SQLiteStore:
    originator = "campaign"

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._path = path.absolute()
        self._recorder: SQLiteAggregateRecorder | None = None

    def is_database(self) -> bool:
        if not self._path.is_file() or not self._path.stat().st_size:
            return False
        try:
            self._identity()
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode != sqlite3.SQLITE_NOTADB
        return True

    def is_ledger(self) -> bool:
        with self._explaining():
            return self.is_database() and self._identity()[0] == APPLICATION_ID

    def select(self, after: int, limit: int) -> Sequence[StoredEvent]:
        with self._explaining():
            recorder = self._opened()
            return (
                recorder.select_events(self.originator, gt=after, limit=limit) if recorder else []
            )

    def last_position(self) -> int:
        with self._explaining():
            recorder = self._opened()
            rows = recorder.select_events(self.originator, desc=True, limit=1) if recorder else []
        return rows[0].originator_version if rows else 0

    def insert(self, rows: Sequence[StoredEvent]) -> None:
        with self._explaining():
            (self._opened() or self._created()).insert_events(rows)

    def close(self) -> None:
        if self._recorder:
            self._recorder.datastore.close()
            self._recorder = None

    def _identity(self) -> tuple[int, bool]:
        """The file's application id and whether it has tables, read without touching it."""
        with closing(sqlite3.connect(self._uri("immutable=1"), uri=True)) as database:
            application_id = database.execute("PRAGMA application_id").fetchone()[0]
            return application_id, bool(database.execute("SELECT 1 FROM sqlite_master").fetchone())

    def _opened(self) -> SQLiteAggregateRecorder | None:
        if self._recorder is None and self._path.exists():
            application_id, has_tables = self._identity()
            if application_id == APPLICATION_ID:
                self._recorder = self._new_recorder()
            elif application_id or has_tables:
                raise StoreError(f"{self.name} is a database, but not a campaign ledger.")
        return self._recorder

    def _created(self) -> SQLiteAggregateRecorder:
        recorder = self._new_recorder()
        uri = self._uri("mode=rwc")
        with closing(sqlite3.connect(uri, uri=True, timeout=_LOCK_SECONDS)) as database:
            # One transaction, before WAL mode, so that the id is in the file's own header.
            database.execute("BEGIN IMMEDIATE")
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            for statement in recorder.create_table_statements:
                database.execute(statement)
            database.commit()
        self._recorder = recorder
        return recorder

    def _new_recorder(self) -> SQLiteAggregateRecorder:
        uri = self._uri("mode=rw")
        datastore = SQLiteDatastore(uri, lock_timeout=_LOCK_SECONDS, originator_id_type="text")
        return SQLiteAggregateRecorder(datastore)

    def _uri(self, query: str) -> str:
        return f"{self._path.as_uri()}?{query}"

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise ConflictError(f"Someone else has written to {self.name}.") from None
        except (PersistenceError, sqlite3.Error) as error:
            raise StoreError(f"Cannot use {self.name} as a ledger: {error}.") from None
