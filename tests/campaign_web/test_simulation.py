"""The short form of the site's part in `make simulation`."""

import pytest

from tests.campaign_web.simulation import simulate
from tests.ledger.store.places import File


@pytest.mark.slow
@pytest.mark.parametrize("store", ["sqlite", "postgres"])
def test_backups_restores_and_notices_outlive_kills(request, tmp_path, store):
    place = File(tmp_path / "club.db") if store == "sqlite" else request.getfixturevalue("direct")
    assert simulate(place, tmp_path, kills=5, seed=1)["notices"] >= 5
