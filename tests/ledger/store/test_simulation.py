"""The short form of `make simulation`."""

import pytest

from ledger import BrokenChainError
from tests.ledger.store.simulation import check, simulate


@pytest.mark.slow
@pytest.mark.parametrize("store", ["file", "direct"], ids=["sqlite", "postgres"])
def test_every_receipt_outlives_kills_and_restarts(request, tmp_path, store):
    place = request.getfixturevalue(store)
    counts = simulate(place, tmp_path, kills=8, seed=1)
    assert counts["kills"] == 8
    assert counts["receipts, all of which hold"]

    place.sql("DELETE FROM {table} WHERE originator_version > 6")
    with pytest.raises(BrokenChainError):
        check(place, tmp_path)
