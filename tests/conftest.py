import gc
import json
import shutil
import subprocess
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support", "tests.examples", "tests.ledger.write.links")

import cli  # noqa: E402
from ledger.rulebook.entry_points import all_entry_points  # noqa: E402
from tests.support import BOARD, ROOT, journal  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# As the command has it. With Python's own setting, a tenth of the time goes to looking for garbage.
gc.set_threshold(cli.SERVER_COLLECTS_AFTER)


def pytest_addoption(parser):
    parser.addoption("--pgbouncer", action="store_true", help="Reach PostgreSQL through PgBouncer.")


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def campaign(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        status = cli.run([str(each) for each in arguments])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    """Writes pieces of a journal to a file in that folder, and gives its name."""

    def write(name, *parts):
        (tmp_path / name).write_text(journal(*parts), "utf-8")
        return name

    return write


@pytest.fixture
def club(campaign, write):
    """`club.db` in that folder, holding `BOARD`."""
    assert campaign("import", "club.db", write("opening.yaml", BOARD)).status == 0
    return "club.db"


@pytest.fixture(scope="session")
def league_folder(tmp_path_factory):
    """The example package, really installed, apart from the project's own environment."""
    folder = tmp_path_factory.mktemp("league")
    install = [
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
        "--target",
    ]
    subprocess.run([sys.executable, *install, folder, ROOT / "examples/league"], check=True)
    return folder


@pytest.fixture
def league(league_folder, monkeypatch):
    """Lets this process find the league, for one test."""
    monkeypatch.syspath_prepend(league_folder)
    all_entry_points.cache_clear()
    yield
    all_entry_points.cache_clear()


@pytest.fixture
def frequent_switches():
    """Makes threads take turns often, so that a race has a chance to show."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    # The headless shell is the same engine, and takes half the time.
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    chromium = next(filter(None, map(shutil.which, names)), None)
    if not chromium:
        pytest.skip("these tests need chromium on the PATH")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium) as it,
    ):
        yield it
