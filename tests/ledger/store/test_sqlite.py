"""A ledger's file: what reading leaves alone, and what is not a ledger."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

import ledger
from ledger import Ledger
from ledger.store.locations import store_at
from ledger.store.sqlite import uri_of
from tests.ledger.store.places import GIFT, File, gift, gifts
from tests.ledger.store.processes import command, obey_file_permissions
from tests.support import BOARD, COMMAND

READS = [["verify"], ["show"], ["log", "--records"], ["record", *GIFT, "--dry-run"]]


def contents(folder):
    return {each.name: (each.read_bytes(), each.stat().st_mtime_ns) for each in folder.iterdir()}


@pytest.fixture(params=["as written", "VACUUM INTO", "WAL"])
def any_ledger(request, file, fill):
    """A ledger as we write it, and as other tools leave it."""
    fill(file)
    if request.param == "WAL":
        file.sql("PRAGMA journal_mode = WAL")
    elif request.param == "VACUUM INTO":
        file.sql("VACUUM INTO 'vacuumed.db'")
        Path("vacuumed.db").replace(file.path)
    return file


def test_reading_changes_nothing_in_the_folder(any_ledger, campaign):
    before = contents(any_ledger.path.parent)
    for verb, *rest in READS:
        assert campaign(verb, any_ledger, *rest).status == 0
        assert contents(any_ledger.path.parent) == before
    assert list(before) == ["club.db"]


def test_a_read_only_ledger_reads_and_refuses_to_be_written(any_ledger):
    any_ledger.path.chmod(0o444)
    any_ledger.path.parent.chmod(0o555)
    before = contents(any_ledger.path.parent)
    for verb, *rest in READS:
        assert command(verb, any_ledger, *rest, first=obey_file_permissions).wait().status == 0
    ended = command("record", any_ledger, *GIFT, first=obey_file_permissions).wait()
    assert ended.status == 2
    assert "readonly database. Check that you may read and write" in ended.err
    assert contents(any_ledger.path.parent) == before
    any_ledger.path.parent.chmod(0o755)


def test_one_file_is_left_by_a_program_that_reads_origins_late_and_closes_nothing(file, fill):
    fill(file).sql("PRAGMA journal_mode = WAL")
    program = (
        "import ledger, sys; sys.kept = ledger.replay(sys.argv[1]).history; sys.kept.origin(2)"
    )
    subprocess.run([sys.executable, "-c", program, file.path], check=True)
    assert list(contents(file.path.parent)) == ["club.db"]


def test_a_plain_copy_of_a_ledger_that_is_held_open_has_every_event(file, fill):
    with Ledger.open(fill(file).location) as book:
        receipt = book.append(gift())
        subprocess.run(["cp", file.path, "copy.db"], check=True)
    assert ledger.verify("copy.db").receipt == receipt


def test_the_header_is_read_while_the_rest_of_the_file_is_still_to_come(file, fill):
    first_page = fill(file, gifts(50)).path.read_bytes()[:4096]
    file.path.write_bytes(first_page)
    assert store_at(file.path).is_ledger()


def test_looking_at_the_header_keeps_this_process_s_locks(file, fill):
    probe = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0).execute('BEGIN IMMEDIATE')"
    with fill(file).locked():
        assert store_at(file.path).is_ledger()
        other = subprocess.run([sys.executable, "-c", probe, file.path], capture_output=True)
    assert b"database is locked" in other.stderr


@pytest.mark.parametrize(
    "making",
    [
        "CREATE TABLE recipes (name)",
        "PRAGMA journal_mode = WAL; CREATE TABLE stored_events (a, b, c, d)",
        "PRAGMA user_version = 4",
        "PRAGMA application_id = 7",
    ],
)
def test_a_database_that_is_not_a_ledger_is_never_touched(file, club, campaign, making):
    with closing(sqlite3.connect(file.path)) as database:
        database.executescript(making)
    before = contents(file.path.parent)
    commands = [[verb, file, *rest] for verb, *rest in READS]
    for arguments in [*commands, ["import", file, "opening.yaml"], ["export", club, file]]:
        run = campaign(*arguments)
        assert run.status == 2
        assert "not a campaign ledger" in run.err
    assert contents(file.path.parent) == before


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("opening.yaml", "A ledger is needed here"),
        (".", "is a folder"),
        ("", "is a folder"),
        ("nowhere/club.db", "There is no folder nowhere"),
        ("opening.yaml/club.db", "There is no folder opening.yaml"),
        (":memory:", "would be lost"),
        ("x" * 300, "too long"),
    ],
    ids=lambda each: each[:20],
)
def test_what_cannot_be_a_ledger_is_explained(campaign, write, tmp_path, location, message):
    journal = write("opening.yaml", BOARD)
    before = contents(tmp_path)
    for verb, *rest in (["import", journal], ["record", *GIFT], ["verify"]):
        run = campaign(verb, location, *rest)
        assert (run.status, run.out) == (2, "")
        assert message in run.err
    assert contents(tmp_path) == before


def test_a_missing_ledger_is_not_created_by_reading_or_by_a_dry_run(file, campaign, write):
    for verb, *rest in READS:
        assert campaign(verb, file, *rest).status == 2
    assert campaign("import", file, write("opening.yaml", BOARD), "--dry-run").status == 0
    assert contents(file.path.parent) == {}


@pytest.mark.parametrize(
    "name",
    ["a?mode=memory", "a#1.db", "100%25.db", "file:a.db", "./:memory:", "./a:b@c.db", "é 'x'.db"],
)
def test_odd_characters_in_a_path_are_only_its_name(fill, tmp_path, name):
    fill(name)
    assert set(contents(tmp_path)) == {"opening.yaml", Path(name).name}
    assert len(File(tmp_path / name).events()) == 6


def test_sqlite_is_given_a_network_path_whole(file, fill):
    """Here that is only an odd name for a file. `make wine` opens a real one."""
    path = PureWindowsPath(r"\\nas\club\club é.db")
    fill(file).path.rename(str(path))
    with closing(sqlite3.connect(uri_of(path, "mode=ro"), uri=True)) as database:
        assert database.execute("SELECT count(*) FROM stored_events").fetchone() == (6,)


def test_a_commit_asks_for_the_drive_s_cache_to_be_flushed(file, fill, monkeypatch):
    opened, connect = [], sqlite3.connect

    def remembered(*arguments, **options):
        opened.append(connect(*arguments, **options))
        return opened[-1]

    monkeypatch.setattr(sqlite3, "connect", remembered)
    with Ledger.open(fill(file).location) as book:
        book.append(gift())
        asked = [opened[-1].execute(f"PRAGMA {p}").fetchone() for p in ("fullfsync", "synchronous")]
    assert asked == [(1,), (3,)]


def test_an_empty_file_may_become_a_ledger(file, fill):
    file.path.touch()
    assert len(fill(file).events()) == 6


def test_a_newer_file_is_refused_whatever_its_tables(file, fill, campaign):
    fill(file).sql("PRAGMA user_version = 4")
    file.sql("ALTER TABLE {table} RENAME TO records")
    run = campaign("show", file)
    assert run.status == 2
    assert "format 4, which is newer" in run.err


def test_a_file_that_is_cut_short_anywhere_is_reported_and_left_alone(file, fill, campaign):
    whole = fill(file, gifts(60)).path.read_bytes()
    for size in [100, *range(2048, len(whole), 2048), len(whole) - 1]:
        file.path.write_bytes(whole[:size])
        for verb, *rest in (["verify"], ["record", *GIFT]):
            run = campaign(verb, file, *rest)
            assert (size, run.out) == (size, "")
            assert run.status in (1, 2)
            assert "from a copy" in run.err
        assert file.path.read_bytes() == whole[:size]


def test_no_environment_variable_redirects_the_store(file, write, tmp_path):
    settings = {
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "SQLITE_DBNAME": str(tmp_path / "elsewhere.db"),
        "COMPRESSOR_TOPIC": "zlib",
        "CIPHER_KEY": "0" * 44,
        "CREATE_TABLE": "n",
        "ORIGINATOR_ID_TYPE": "uuid",
    }
    arguments = [*COMMAND, "import", file.path, write("opening.yaml", BOARD)]
    subprocess.run(arguments, env=settings, cwd=tmp_path, check=True, capture_output=True)
    assert len(file.events()) == 6
    assert not (tmp_path / "elsewhere.db").exists()


def test_an_export_never_replaces_a_ledger(file, fill, club, campaign):
    fill(file).path.rename("kept.yaml")
    assert "would be lost" in campaign("export", club, "kept.yaml").err
    assert ledger.verify("kept.yaml").receipt.position == 6
