import os
from importlib.util import find_spec

import pytest

pytest.register_assert_rewrite("tests.ledger.store.processes")

from tests.ledger.store.places import File, Pooled, Schema  # noqa: E402
from tests.ledger.store.server import PASSWORD, PGBOUNCER, Pooler, Server, programs  # noqa: E402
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


@pytest.fixture(scope="session")
def pooler(server, pytestconfig):
    if PGBOUNCER is None:
        stop = pytest.fail if pytestconfig.getoption("pgbouncer") else pytest.skip
        stop("PgBouncer is not installed: apt-get install pgbouncer")
    running = Pooler(server)
    yield running
    running.stop()


@pytest.fixture
def direct(server):
    """A place on the server itself, for a test of its logins, settings or absence."""
    return Schema.new(server)


@pytest.fixture
def pooled(server, pooler):
    place = Pooled.new(server, pooler)
    yield place
    place.remove()


@pytest.fixture
def schema(request):
    return request.getfixturevalue("pooled" if request.config.getoption("pgbouncer") else "direct")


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
