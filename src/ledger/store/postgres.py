"""A ledger among others in a PostgreSQL database, through eventsourcing's recorder."""

import os
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

import psycopg
from eventsourcing.persistence import OperationalError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from eventsourcing.utils import retry
from psycopg import Connection, Cursor, errors
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg.rows import DictRow, dict_row
from psycopg.sql import SQL, Identifier

from ledger.errors import ConflictError, StoreError
from ledger.store import base
from ledger.store.addresses import Address, bad_address
from ledger.store.base import Last, Notes, Row, conflict

TABLE = "campaign_ledger_records"
_CREATION_LOCK = int.from_bytes(b"CLdg")

# Without these, a server that falls silent is waited for from minutes to hours.
_PATIENCE = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}
_CONNECT_SECONDS = 5
# A pooler may give each transaction another session, so nothing is set for longer than one.
# Sorting is off since, until a large import is analysed, each page would sort all the rest.
_BEGIN = """
    BEGIN;
    SET LOCAL enable_sort = off;
    SELECT set_config('lock_timeout', {}, true) WHERE current_setting('lock_timeout') = '0'
"""

_HAS_TABLE = "SELECT 1 WHERE to_regclass(%s) IS NOT NULL"

_CONFLICTS = (errors.UniqueViolation, errors.SerializationFailure, errors.DeadlockDetected)
_REMEDIES: dict[type[psycopg.Error], str] = {
    errors.DiskFull: "Make room on the server's disk, and try again.",
    errors.LockNotAvailable: "Another program is using it. Let that finish, and try again.",
    errors.ReadOnlySqlTransaction: "Connect to a server that takes writes.",
    errors.InsufficientPrivilege: f"Reading needs SELECT on {TABLE}, writing needs INSERT, and "
    "the first ledger of a database needs CREATE on the schema.",
}
_CHECK_THE_SERVER = "Check the server, and try again."
_inherited: list[Connection[DictRow]] = []


class _Datastore(PostgresDatastore):
    """One connection. The stock pool takes no URL, and hides why it cannot connect."""

    def __init__(self, address: Address) -> None:
        super().__init__("", "", "", "", "", originator_id_type="text")
        self._name = address.name
        self._connection: Connection[DictRow] | None = None
        self._process = os.getpid()
        try:
            given = conninfo_to_dict(address.url)
        except (psycopg.Error, UnicodeError):
            raise bad_address("has a parameter or a % that libpq does not take") from None
        timeout = os.environ.get("PGCONNECT_TIMEOUT") or _CONNECT_SECONDS
        defaults = {**_PATIENCE, "connect_timeout": timeout}
        self._settings: dict[str, Any] = {**defaults, **given, "client_encoding": "utf8"}

    @contextmanager
    def get_connection(self) -> Iterator[Connection[DictRow]]:
        """The connection, in a transaction that is committed at the end of the block.

        Raises the error on which the recorder tries again only if the connection was lost.
        """
        if self._process != os.getpid():
            self.close()
        connection = self._connection or self._connect()
        try:
            connection.execute(SQL(_BEGIN).format(f"{base.LOCK_SECONDS}s"))
            yield connection
            if connection.info.transaction_status != TransactionStatus.IDLE:
                connection.execute("END")
        except BaseException as error:
            lost = connection.broken
            # Hanging up ends whatever was under way.
            self.close()
            if isinstance(error, _CONFLICTS):
                raise conflict(self._name) from None
            if not isinstance(error, psycopg.Error):
                raise
            remedy = _REMEDIES.get(type(error), _CHECK_THE_SERVER)
            message = f"Cannot use {self._name}: {_cause(error)}. {remedy}"
            raise (OperationalError if lost else StoreError)(message) from None

    def register_type_adapters(self) -> None:
        """The recorder's composite type is not needed, since rows are sent with COPY."""

    def close(self) -> None:
        if connection := getattr(self, "_connection", None):
            self._connection = None
            if self._process == os.getpid():
                connection.close()
            else:
                # After a fork it is the parent's, and even a goodbye would end it for them.
                _inherited.append(connection)

    def _connect(self) -> Connection[DictRow]:
        self._process = os.getpid()
        try:
            # No prepared statements: they too belong to a session.
            self._connection = psycopg.connect(
                autocommit=True, prepare_threshold=None, row_factory=dict_row, **self._settings
            )
        except (psycopg.Error, UnicodeError) as error:
            raise StoreError(
                f"Cannot connect to {self._name}: {_cause(error)}. "
                "Check the address, the login, and that the server is running."
            ) from None
        return self._connection


class _Recorder(PostgresAggregateRecorder):
    """Streams a batch. The stock insert is one message, which a million events would overflow."""

    def __init__(self, datastore: _Datastore) -> None:
        super().__init__(datastore, events_table_name=TABLE)
        self.table = table = Identifier(datastore.schema, TABLE)
        self.commit_was_sent = False
        self.select_events_statement = SQL(
            "SELECT originator_id, originator_version, topic, coalesce(state, '') AS state "
            "FROM {} WHERE originator_id = %s"
        ).format(table)
        self._copy = SQL(
            "COPY {} (originator_id, originator_version, topic, state) FROM STDIN (FORMAT BINARY)"
        ).format(table)

    def create_table(self) -> None:
        with self.datastore.cursor() as cursor:
            # Two of CREATE TABLE IF NOT EXISTS at once collide in the catalogue.
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_CREATION_LOCK])
            cursor.execute(self.sql_create_statements[self.create_table_statement_index])

    @retry(OperationalError, max_attempts=10, wait=0.2)
    def insert_events(
        self,
        stored_events: Sequence[StoredEvent],
        *,
        then: Callable[[Cursor[DictRow]], None] = lambda cursor: None,
        **_: Any,
    ) -> None:
        with self.datastore.cursor() as cursor:
            self.copy(cursor, stored_events)
            then(cursor)
            self.commit_was_sent = True
            cursor.execute("COMMIT")

    def copy(self, cursor: Cursor[DictRow], stored_events: Iterable[StoredEvent]) -> None:
        with cursor.copy(self._copy) as copy:
            copy.set_types(["text", "bigint", "text", "bytea"])
            for row in stored_events:
                copy.write_row((row.originator_id, row.originator_version, row.topic, row.state))


class PostgresStore:
    def __init__(self, address: Address) -> None:
        self.name = address.name
        self.path = Path(f"{quote(address.campaign, safe='')}.db").absolute()
        self._address, self._campaign = address, address.campaign
        self._datastore = _Datastore(address)
        self._recorder: _Recorder | None = None
        weakref.finalize(self, self._datastore.close)

    def again(self) -> "PostgresStore":
        return PostgresStore(self._address)

    def wait_until_free(self) -> None:
        """No reader holds up a write here."""

    def is_database(self) -> bool:
        return True

    def select(self, after: int, limit: int) -> Sequence[Row]:
        stored = self._stored(gt=after, limit=limit)
        return [(row.originator_version, row.topic, row.state) for row in stored]

    def last_position(self) -> int:
        return sum(row.originator_version for row in self._stored(desc=True, limit=1))

    def insert(self, rows: Callable[[], Iterable[Row]], follows: Last | None = None) -> None:
        new = list(rows())
        with _giving_up():
            recorder = self._opened() or self._created()
        recorder.commit_was_sent = False
        try:
            with _giving_up():
                self._insert_once(recorder, new, follows)
        except ConflictError:
            raise
        except StoreError as error:
            if not recorder.commit_was_sent:
                raise
            raise StoreError(
                f"{error} The write may have been stored, whole: look for position {new[0][0]} "
                "in `campaign log` before you record it again. Importing again is always safe."
            ) from None

    def replace(self, rows: Callable[[], Iterable[Row]], notes: Notes, last: Last | None) -> None:
        with _giving_up():
            recorder = self._opened() or self._created()
        ours = SQL("FROM {} WHERE originator_id = %s").format(recorder.table)
        latest = SQL("SELECT originator_version, state {} ORDER BY 1 DESC LIMIT 1").format(ours)
        with _giving_up(), self._datastore.cursor() as cursor:
            cursor.execute(SQL("LOCK TABLE {} IN EXCLUSIVE MODE").format(recorder.table))
            found = cursor.execute(latest, [self._campaign]).fetchone()
            if (found and tuple(found.values())) != last:
                raise conflict(self.name)
            cursor.execute(SQL("DELETE {}").format(ours), [self._campaign])
            recorder.copy(cursor, (StoredEvent(self._campaign, *row) for row in rows()))
            for kind, put in notes.items():
                table = _table_of_notes(cursor, kind)
                cursor.execute(f"DELETE FROM {table} WHERE campaign = %s", [self._campaign])
                self._add_notes(cursor, table, put)

    def notes(self, kind: str) -> dict[str, str]:
        table, (key, value) = f"campaign_ledger_{kind}", base.note_columns(kind)
        with _giving_up(), self._datastore.cursor() as cursor:
            if not cursor.execute(_HAS_TABLE, [table]).fetchall():
                return {}
            cursor.execute(f"SELECT * FROM {table} WHERE campaign = %s", [self._campaign])
            return {row[key]: row[value] for row in cursor}

    def change_notes(
        self,
        kind: str,
        put: Mapping[str, str],
        drop: Iterable[str] = (),
        expect: tuple[str, str] | None = None,
    ) -> bool:
        key, value = base.note_columns(kind)
        with _giving_up(), self._datastore.cursor() as cursor:
            table = _table_of_notes(cursor, kind)
            ours = f"FROM {table} WHERE campaign = %s AND {key} ="
            held = f"SELECT 1 {ours} %s AND {value} = %s"
            if expect and not cursor.execute(held, [self._campaign, *expect]).fetchall():
                return False
            cursor.execute(f"DELETE {ours} ANY(%s)", [self._campaign, [*drop, *put]])
            self._add_notes(cursor, table, put)
            return True

    def close(self) -> None:
        self._datastore.close()

    def _add_notes(self, cursor: Cursor[DictRow], table: str, notes: Mapping[str, str]) -> None:
        rows = [(self._campaign, *note) for note in notes.items()]
        cursor.executemany(f"INSERT INTO {table} VALUES (%s, %s, %s)", rows)

    def _insert_once(self, recorder: _Recorder, rows: Sequence[Row], follows: Last | None) -> None:
        def require_follows(cursor: Cursor[DictRow]) -> None:
            query = SQL(
                "SELECT 1 FROM {} WHERE originator_id = %s AND originator_version = %s "
                "AND state = %s"
            ).format(recorder.table)
            if follows and not cursor.execute(query, [self._campaign, *follows]).fetchall():
                raise conflict(self.name)

        try:
            stored = [StoredEvent(self._campaign, *row) for row in rows]
            recorder.insert_events(stored, then=require_follows)
        except ConflictError:
            # If the answer to a commit is lost, the recorder tries again and meets its own rows.
            # The last one's hash vouches for all before it.
            if not (recorder.commit_was_sent and self.select(rows[-1][0] - 1, 1) == [rows[-1]]):
                raise

    def _stored(self, **which: Any) -> Sequence[StoredEvent]:
        with _giving_up():
            recorder = self._opened()
            return recorder.select_events(self._campaign, **which) if recorder else []

    def _opened(self) -> _Recorder | None:
        self._recorder = self._recorder or self._recorder_in(
            "SELECT nspname AS name FROM pg_class JOIN pg_namespace ON relnamespace = "
            f"pg_namespace.oid WHERE pg_class.oid = to_regclass('{TABLE}')"
        )
        return self._recorder

    def _created(self) -> _Recorder:
        recorder = self._recorder_in("SELECT current_schema() AS name")
        if recorder is None:
            raise StoreError(f"Cannot create {self.name}: no schema of the search_path exists.")
        recorder.create_table()
        return recorder

    def _recorder_in(self, schema_query: str) -> _Recorder | None:
        with self._datastore.cursor() as cursor:
            schema = cursor.execute(schema_query).fetchone()
        if not (schema and schema["name"]):
            return None
        self._datastore.schema = schema["name"]
        return _Recorder(self._datastore)


def _table_of_notes(cursor: Cursor[DictRow], kind: str) -> str:
    """Makes it if need be, and keeps other writers of notes out until the transaction ends."""
    table, (key, value) = f"campaign_ledger_{kind}", base.note_columns(kind)
    cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_CREATION_LOCK])
    if not cursor.execute(_HAS_TABLE, [table]).fetchall():
        cursor.execute(f"CREATE TABLE {table} (campaign text, {key} text, {value} text)")
    return table


@contextmanager
def _giving_up() -> Iterator[None]:
    """A lost connection that the recorder has not mended becomes an error for the user."""
    try:
        yield
    except OperationalError as error:
        raise StoreError(str(error)) from None


def _cause(error: Exception) -> str:
    primary = error.diag.message_primary if isinstance(error, psycopg.Error) else None
    first_line = (primary or str(error)).partition("\n")[0]
    return " ".join(first_line.removeprefix("connection failed:").split()).rstrip(".")
