"""An export replaces an earlier export, whole, and nothing else."""

import gc
import sqlite3
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

import cli
from tests.ledger.store.processes import Process, command, limit_files_to, obey_file_permissions

TARGETS = ["out.yaml", "out.jsonl", "out.sqlite", "out.xlsx"]


def a_workbook(path):
    openpyxl.Workbook().save(path)


def a_database(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE log (entry)")


def a_damaged_ledger(path):
    path.write_bytes(b"\0" * 100 + Path("club.db").read_bytes()[100:])


def a_note(path):
    path.write_text("Buy dice")


@pytest.mark.parametrize("name", [*TARGETS, "out.db"])
@pytest.mark.parametrize("make", [a_workbook, a_database, a_damaged_ledger, a_note])
def test_a_file_that_is_no_export_is_left_alone(campaign, club, name, make):
    make(Path(name))
    before = Path(name).read_bytes()
    assert campaign("export", club, name).status == 2
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize("name", TARGETS)
def test_an_empty_file_or_an_earlier_export_is_replaced(campaign, club, name):
    Path(name).touch()
    assert campaign("export", club, name, "--known-at", 3).status == 0
    before = Path(name).read_bytes()
    assert campaign("export", club, name).status == 0
    assert Path(name).read_bytes() != before


@pytest.mark.parametrize("name", TARGETS)
def test_a_ledger_that_cannot_be_looked_into_is_left_alone(club, name):
    kept = Path(club).read_bytes()
    Path(name).write_bytes(kept)
    Path(name).chmod(0)
    assert command("export", club, name, first=obey_file_permissions).wait().status == 2
    Path(name).chmod(0o600)
    assert Path(name).read_bytes() == kept


def test_a_workbook_that_is_denied_may_be_open_in_excel(campaign, club):
    """Windows gives the same error for both. `make wine` really holds one open."""
    campaign("export", club, "out.xlsx")
    Path("out.xlsx").chmod(0)
    for verb in ("export", "import"):
        ended = command(verb, club, "out.xlsx", first=obey_file_permissions).wait()
        assert "If it is open in Excel or another program, close it." in ended.err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "room"),
    [*((name, 300) for name in TARGETS), ("out.xlsx", 9000), ("out.xlsx", None)],
)
def test_a_full_disk_gets_one_line_and_leaves_the_earlier_export(campaign, club, name, room):
    def export():
        limit_files_to(room or len(before) - 100)
        status = cli.run(["export", club, name])
        # What was abandoned is finalised now, and not at exit.
        gc.collect()
        raise SystemExit(status)

    campaign("export", club, name)
    before, files = Path(name).read_bytes(), set(Path().iterdir())
    ended = Process(export).wait()
    assert (ended.status, ended.err.count("\n")) == (2, 1)
    assert "room on its disk" in ended.err
    assert (Path(name).read_bytes(), set(Path().iterdir())) == (before, files)


@pytest.mark.parametrize("make", [a_workbook, a_database, a_damaged_ledger])
def test_what_a_command_prints_replaces_only_a_printout(campaign, club, make):
    make(Path("out.xlsx"))
    assert campaign("show", club, "--output", "out.xlsx").status == 2
    as_powershell_saves = "\ufeff" + campaign("log", club).out.replace("\n", "\r\n")
    Path("out.xlsx").write_text(as_powershell_saves, "utf-16-le")
    assert campaign("show", club, "--output", "out.xlsx").status == 0
