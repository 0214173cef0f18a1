"""The tables as a SQLite database, with declared types, keys, indexes and search over the log."""

import errno
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import astuple
from sqlite_utils import Database

from ledger import Replay
from ledger.store.sqlite import uri_of
from ledger.values.descriptions import fields_of, types_within
from projections.kit.columns import kinds_of
from projections.kit.rows import without_references
from projections.kit.table import Table
from projections.tables.common import tables

# The table and column that each kind of column refers to.
_REFERENCES = {
    "event": ("log", "position"),
    "player": ("standings", "player"),
    "territory": ("map", "territory"),
}
_REFERRED_TO = {table for table, _ in _REFERENCES.values()}
_INDEXED = ("account", "rule", "event")
_SEARCHED = ("summary", "caused", "fate", "note")


def write_sqlite(replay: Replay[Any], path: Path) -> None:
    """Writes a new database. Lists and mappings are JSON, and dates are ISO 8601."""
    every = tables(replay)
    path.write_bytes(b"")
    try:
        with closing(sqlite3.connect(path)) as connection:
            database = Database(connection, execute_plugins=False)
            for table in sorted(every.values(), key=lambda table: table.name not in _REFERRED_TO):
                _create(database, table, every)
                _fill(database, table, replay)
                _index(database, table)
            database.table("log").enable_fts(_SEARCHED, fts_version="FTS5", tokenize="porter")
    except sqlite3.OperationalError as error:
        raise OSError(errno.EIO, str(error)) from error


def is_export(path: Path) -> bool:
    """Whether it has the tables that every game's export has."""
    try:
        with closing(sqlite3.connect(uri_of(path, "immutable=1"), uri=True)) as connection:
            names = Database(connection, execute_plugins=False).table_names()
    except sqlite3.Error:
        return False
    return {"log", "log_fts", "postings"}.issubset(names)


def _create(database: Database, table: Table[Struct], every: Mapping[str, Table[Any]]) -> None:
    references = [
        (column, other, key)
        for column, kind in kinds_of(table.row).items()
        for other, key in filter(None, [_REFERENCES.get(kind)])
        if other != table.name
        if other in every and every[other].key == (key,) and database.table(other).exists()
    ]
    database.table(table.name).create(
        {field.name: _declared(field.type) for field in fields_of(table.row)},
        pk=table.key[0] if len(table.key) == 1 else table.key or None,
        foreign_keys=references,
    )


def _declared(info: inspect.Type) -> type:
    types = {type(inner) for inner in types_within(info, items=False)}
    types -= {inspect.Metadata, inspect.UnionType, inspect.NoneType}
    if types <= {inspect.IntType, inspect.BoolType, inspect.FloatType}:
        return float if inspect.FloatType in types else int
    return int if isinstance(info, inspect.EnumType) and issubclass(info.cls, int) else str


def _fill(database: Database, table: Table[Any], replay: Replay[Any]) -> None:
    """`executemany` is five times as fast as `insert_all`."""
    values = ", ".join("?" * len(table.columns))
    with database.atomic():
        database.conn.executemany(
            f'INSERT INTO "{table.name}" VALUES ({values})',
            (tuple(map(_stored, astuple(without_references(row)))) for row in table.build(replay)),
        )


def _stored(value: Any) -> Any:
    plain = value if type(value) in (int, str) else msgspec.to_builtins(value)
    return msgspec.json.encode(plain).decode() if isinstance(plain, list | tuple | dict) else plain


def _index(database: Database, table: Table[Struct]) -> None:
    for column in table.columns:
        if column in (*_INDEXED, *kinds_of(table.row)) and (column,) != table.key[:1]:
            database.table(table.name).create_index([column])
