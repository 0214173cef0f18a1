"""Behind PgBouncer in transaction mode. `--pgbouncer` sends the other tests through it too."""

import pytest

import ledger
from ledger import Ledger, StoreError
from ledger.store import base
from tests.ledger.store.places import gift


def test_a_ledger_that_is_held_open_needs_no_session(pooled, fill):
    with Ledger.open(fill(pooled).location) as book:
        receipts = [book.append(gift()) for _ in range(10)]
    assert ledger.verify(pooled.location, *receipts).receipt.position == 16


def test_a_lock_is_not_waited_for_without_end(pooled, fill, monkeypatch):
    monkeypatch.setattr(base, "LOCK_SECONDS", 0.1)
    with Ledger.open(fill(pooled).location) as book, pooled.connect() as other:
        # Were the limit lost, the lock would end first and the write would be stored.
        other.execute("SET idle_in_transaction_session_timeout = '5s'")
        other.execute(pooled.lock.format(table=pooled.table))
        with pytest.raises(StoreError, match="Another program is using it"):
            book.append(gift())
