import os
from importlib.util import find_spec
from uuid import uuid4

import pytest

pytest.register_assert_rewrite("tests.ledger.store.processes")

from tests.ledger.store.places import File, Schema  # noqa: E402
from tests.ledger.store.server import PASSWORD, Server, programs  # noqa: E402
from tests.support import BOARD  # noqa: E402


@pytest.fixture(scope="session")
def server():
    """Each pytest-xdist worker has its own, so a test may stop it."""
    if programs() is None:
        pytest.skip("PostgreSQL is not installed: apt-get install postgresql")
    if find_spec("psycopg") is None:
        pytest.skip('The postgres extra is not installed: pip install ".[postgres]"')
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PG")]:
            patch.delenv(name)
        running = Server()
        try:
            running.start()
            with running.connect() as database:
                database.execute(f"CREATE ROLE guarded LOGIN SUPERUSER PASSWORD '{PASSWORD}'")
            yield running
        finally:
            running.remove()


@pytest.fixture
def file(tmp_path):
    (tmp_path / "kept").mkdir()
    return File(tmp_path / "kept/club.db")


@pytest.fixture
def schema(server):
    place = Schema(server, f"test_{uuid4().hex}")
    place.sql(f"CREATE SCHEMA {place.schema}")
    return place


@pytest.fixture(params=["file", "schema"], ids=["sqlite", "postgres"])
def place(request):
    """Where there is no ledger yet, in each store in turn."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def fill(campaign, write):
    """Imports the six events of `BOARD`, and any others, and gives the place back."""

    def fill(place, *parts):
        run = campaign("import", place, write("opening.yaml", BOARD, *parts))
        assert run.status == 0, run.err
        return place

    return fill


@pytest.fixture
def held(place, fill):
    return fill(place)
