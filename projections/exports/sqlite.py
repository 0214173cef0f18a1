"""The tables as a SQLite database, with declared types, keys, indexes and search over the log."""

import errno
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import astuple
from sqlite_utils import Database

from ledger import Replay
from ledger.schema.shapes import declared_fields
from projections.common_tables import tables
from projections.projection import Table

# What a column refers to, in whichever table it stands.
_REFERENCES = {
    "position": ("log", "position"),
    "player": ("standings", "player"),
    "opponent": ("standings", "player"),
    "owner": ("standings", "player"),
    "territory": ("map", "territory"),
}
_REFERRED_TO = {table for table, _ in _REFERENCES.values()}
_INDEXED = (*_REFERENCES, "game", "account", "rule", "event")
_SEARCHED = ("summary", "caused", "fate", "note")


def write_sqlite(replay: Replay[Any], path: Path) -> None:
    """Writes a new database. Lists and mappings are JSON, and dates are ISO 8601."""
    every = tables(replay)
    path.write_bytes(b"")
    try:
        with closing(sqlite3.connect(path)) as connection:
            database = Database(connection, execute_plugins=False)
            for table in sorted(every.values(), key=lambda each: each.name not in _REFERRED_TO):
                _create(database, table, every)
                _fill(database, table, replay)
                _index(database, table)
            database.table("log").enable_fts(_SEARCHED, fts_version="FTS5", tokenize="porter")
    except sqlite3.OperationalError as error:
        raise OSError(errno.EIO, str(error)) from error


def _create(database: Database, table: Table[Any], every: Mapping[str, Table[Any]]) -> None:
    references = [
        (column, other, key)
        for column, (other, key) in _REFERENCES.items()
        if column in table.columns and other != table.name
        if other in every and every[other].key == (key,) and database.table(other).exists()
    ]
    database.table(table.name).create(
        {field.name: _declared(field.type) for field in declared_fields(table.row)},
        pk=table.key[0] if len(table.key) == 1 else table.key or None,
        foreign_keys=references,
    )


def _declared(info: inspect.Type) -> type:
    match info:
        case inspect.Metadata():
            return _declared(info.type)
        case inspect.UnionType():
            kinds = {_declared(t) for t in info.types if not isinstance(t, inspect.NoneType)}
            return str if str in kinds else float if float in kinds else int
        case inspect.EnumType():
            return int if issubclass(info.cls, int) else str
        case inspect.IntType() | inspect.BoolType():
            return int
        case inspect.FloatType():
            return float
    return str


def _fill(database: Database, table: Table[Any], replay: Replay[Any]) -> None:
    """`executemany` is five times as fast as `insert_all`."""
    values = ", ".join("?" * len(table.columns))
    with database.atomic():
        database.conn.executemany(
            f'INSERT INTO "{table.name}" VALUES ({values})',
            (tuple(map(_stored, astuple(row))) for row in table.build(replay)),
        )


def _stored(value: Any) -> Any:
    plain = value if type(value) in (int, str) else msgspec.to_builtins(value)
    return msgspec.json.encode(plain).decode() if isinstance(plain, list | tuple | dict) else plain


def _index(database: Database, table: Table[Any]) -> None:
    for column in table.columns:
        if column in _INDEXED and (column,) != table.key[:1]:
            database.table(table.name).create_index([column])
