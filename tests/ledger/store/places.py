"""A ledger's place in each store, with a way round the library: plain SQL."""

import sqlite3
from contextlib import closing, contextmanager
from uuid import uuid4

import ledger
from ledger import BalanceAdjusted


class Place:
    def __str__(self):
        return self.location

    def sql(self, statement):
        """Runs a statement in which `{table}` is the records' table."""
        with closing(self.connect()) as database:
            cursor = database.execute(statement.format(table=self.table))
            return cursor.fetchall() if cursor.description else None

    def states(self):
        return [
            state for (state,) in self.sql("SELECT state FROM {table} ORDER BY originator_version")
        ]

    def put(self, position, state):
        self.sql(
            f"UPDATE {{table}} SET state = {self.blob.format(state.hex())} "
            f"WHERE originator_version = {position}"
        )

    @contextmanager
    def locked(self):
        with closing(self.connect()) as database:
            database.execute(self.lock.format(table=self.table))
            yield

    def events(self):
        """The events, once the chain is seen to hold."""
        return ledger.verify(self.location).replay.history.events


class File(Place):
    table, blob, lock = "stored_events", "x'{}'", "BEGIN EXCLUSIVE"

    def __init__(self, path):
        self.path, self.location = path, str(path)

    def connect(self):
        return sqlite3.connect(self.path, isolation_level=None)

    def another(self, name):
        return File(self.path.with_name(f"{name}.db"))


class Schema(Place):
    """A schema is as empty as a new database, and is made a hundred times faster."""

    table, blob = "campaign_ledger_records", "decode('{}', 'hex')"
    lock = "BEGIN; LOCK TABLE {table}"

    def __init__(self, server, schema, campaign="club", port=None):
        self.server, self.schema, self.campaign = server, schema, campaign
        self.port = port or server.port
        self.location = self.url()

    @classmethod
    def new(cls, server):
        place = cls(server, f"test_{uuid4().hex}")
        place.sql(f"CREATE SCHEMA {place.schema}")
        return place

    def url(self, login="postgres", port=None):
        return (
            f"postgresql://{login}@127.0.0.1:{port or self.port}/postgres"
            f"?options=-csearch_path%3D{self.schema}&campaign={self.campaign}"
        )

    def connect(self):
        database = self.server.connect()
        database.execute(f"SET search_path = {self.schema}")
        return database

    def another(self, name):
        return type(self)(self.server, self.schema, name, self.port)


class Pooled(Schema):
    """A database behind PgBouncer, which does not pass a search_path on."""

    @classmethod
    def new(cls, server, pooler):
        place = cls(server, f"test_{uuid4().hex}", port=pooler.port)
        with server.connect() as database:
            database.execute(f"CREATE DATABASE {place.schema}")
        place.sql(f"CREATE SCHEMA {place.schema}")
        place.sql(f"ALTER DATABASE {place.schema} SET search_path = {place.schema}")
        return place

    def url(self, login="postgres", port=None):
        at = f"127.0.0.1:{port or self.port}"
        return f"postgresql://{login}@{at}/{self.schema}?campaign={self.campaign}"

    def connect(self):
        return self.server.connect(self.schema)

    def remove(self):
        """Frees the pooler's connections to the server."""
        with self.server.connect() as database:
            database.execute(f"DROP DATABASE {self.schema} WITH (FORCE)")


def gift(reason="A gift"):
    return BalanceAdjusted(player="Red", account="lp", amount=1, reason=reason)


def gifts(count):
    """That many entries of a journal, each of its own."""
    entry = "- BalanceAdjusted: {{player: Red, amount: 1, reason: Gift {}}}\n"
    return "".join(map(entry.format, range(count)))


GIFT = ("BalanceAdjusted", "player=Red", "amount=1", "reason=A gift")
