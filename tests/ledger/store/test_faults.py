"""A write that is killed, interrupted or refused by the system leaves a ledger that verifies."""

import os
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest

from ledger import Ledger
from ledger.outputs import write_journal
from ledger.store import base
from ledger.store.locations import store_at
from tests.ledger.store.places import GIFT, gift, gifts
from tests.ledger.store.processes import (
    FORK,
    PATIENCE,
    command,
    limit_files_to,
    obey_file_permissions,
)
from tests.support import BOARD, COMMAND


class Watched:
    """A command that says when its store begins to write, and whether it got to the end."""

    def __init__(self, verb, place, *rest):
        self._news, sender = FORK.Pipe(duplex=False)
        kind = type(store_at(place.location))
        insert = kind.insert

        def watched(store, rows, *follows):
            sender.send("began")
            insert(store, rows, *follows)
            sender.send("ended")

        self.process = command(verb, place, *rest, first=lambda: setattr(kind, "insert", watched))
        self._sender = sender
        assert self._news.poll(PATIENCE)
        assert self._news.recv() == "began"

    def stop(self, number):
        """Sends the signal, and gives how the process ended and whether it was in the write."""
        self.process.send(number)
        ended = self.process.wait()
        return ended, not self._news.poll()


def size_of(place):
    with Ledger.open(place.location, create=True) as book:
        return len(book)


@pytest.mark.slow
def test_an_import_killed_fifty_times_is_all_or_nothing_and_completes_once(place, fill):
    with Ledger.open(fill(place.another("whole"), gifts(150)).location) as book:
        write_journal(book.history, Path("whole.jsonl"), "jsonl")
        whole = book.history.events
    dice, window, in_the_write = random.Random(9), 0.004, 0
    for attempt in range(50):
        # Every other import has to create its ledger.
        target = fill(place.another(attempt)) if attempt % 2 else place.another(attempt)
        before = size_of(target)
        running = Watched("import", target, "whole.jsonl")
        time.sleep(dice.uniform(0, window))
        _, unfinished = running.stop(signal.SIGKILL)
        # The window follows the length of a write on this machine, so kills land all through it.
        window *= 1.2 if unfinished else 0.5
        in_the_write += unfinished
        assert size_of(target) in ((before, len(whole)) if unfinished else (len(whole),))
        with Ledger.open(target.location, create=True) as book:
            book.import_files("whole.jsonl")
        assert target.events() == whole
    assert in_the_write >= 15


def test_ctrl_c_during_a_write_says_so_and_stores_nothing(held, write):
    more = write("more.yaml", gifts(20))
    go = FORK.Event()
    kind = type(store_at(held.location))
    insert = kind.insert

    def after_the_lock_is_taken(store, rows, *follows):
        go.wait(PATIENCE)
        insert(store, rows, *follows)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(kind, "insert", after_the_lock_is_taken)
        running = Watched("import", held, more)
    with held.locked():
        go.set()
        time.sleep(0.1)
        ended, _ = running.stop(signal.SIGINT)
    assert ended.status == 130
    assert "Interrupted" in ended.err
    assert len(held.events()) == 6


def test_a_locked_ledger_is_reported(held, campaign, monkeypatch):
    monkeypatch.setattr(base, "LOCK_SECONDS", 0.1)
    with held.locked():
        run = campaign("record", held, *GIFT)
    assert run.status == 2
    assert "Another program is using it" in run.err
    assert len(held.events()) == 6


def test_a_write_waits_for_a_lock_that_is_let_go(held):
    go = FORK.Event()
    running = command("record", held, *GIFT, first=lambda: go.wait(PATIENCE))
    with held.locked():
        go.set()
        time.sleep(0.4)
    assert running.wait().status == 0
    assert held.events()[6:] == [gift()]


@pytest.mark.parametrize("room", [1000, 40_000], ids=["for the undo journal", "for the records"])
def test_a_disk_without_room(file, fill, write, room):
    more = write("more.yaml", gifts(300))
    before = fill(file).path.read_bytes()
    ended = command("import", file, more, first=lambda: limit_files_to(room)).wait()
    assert ended.status == 2
    assert "Make room on its disk" in ended.err
    assert command("verify", file, first=lambda: limit_files_to(room)).wait().status == 0
    assert [each.read_bytes() for each in file.path.parent.iterdir()] == [before]
    assert command("import", file, more).wait().status == 0
    assert len(file.events()) == 306


def test_a_server_that_reports_a_full_disk_half_way(schema, fill, campaign, write):
    fill(schema).sql(
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        "RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;"
        "CREATE TRIGGER no_room BEFORE INSERT ON {table} FOR EACH ROW "
        "WHEN (NEW.originator_version > 10) EXECUTE FUNCTION no_room()"
    )
    run = campaign("import", schema, write("more.yaml", gifts(20)))
    assert run.status == 2
    assert "No space left on device. Make room" in run.err
    assert len(schema.events()) == 6


def test_a_read_only_server(direct, fill, campaign):
    url = fill(direct).location.replace("=-c", "=-cdefault_transaction_read_only%3Don%20-c")
    assert campaign("verify", url).status == 0
    run = campaign("record", url, *GIFT)
    assert run.status == 2
    assert "a server that takes writes" in run.err


@pytest.mark.parametrize("shut", ["file", "folder", "folder of a new ledger"])
def test_a_file_or_folder_that_may_not_be_written(file, fill, write, shut):
    target = file.another("new") if "new" in shut else file
    fill(file)
    journal = write("opening.yaml", BOARD, gifts(1))
    (file.path if shut == "file" else file.path.parent).chmod(0o555)
    ended = command("import", target, journal, first=obey_file_permissions).wait()
    file.path.parent.chmod(0o755)
    assert ended.status == 2
    assert "Check that you may read and write the file and its folder" in ended.err
    assert list(file.path.parent.iterdir()) == [file.path]
    assert len(file.events()) == 6


@pytest.mark.parametrize("arguments", [["log"], ["record", *GIFT]], ids=["read", "write"])
def test_a_closed_pipe_shows_no_traceback_and_the_status_says_what_was_stored(
    file, fill, arguments
):
    held = fill(file)
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    verb, *rest = arguments
    ended = subprocess.run(
        [*COMMAND, verb, held.location, *rest], stdout=writing_end, stderr=subprocess.PIPE
    )
    os.close(writing_end)
    assert b"Error" not in ended.stderr
    assert b"Traceback" not in ended.stderr
    stored = verb == "record" and ended.returncode == 0
    assert held.events()[6:] == [gift()] * stored
