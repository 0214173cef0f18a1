"""Other programs use the ledger's file while it is served."""

import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

import ledger
from ledger.hosting import restore
from ledger.store import base
from tests.campaign_web.visiting import Club

SPEND = {"event": "LogisticsSpent", "player": "Baker", "amount": 1}


def spend(book, note):
    book.submit(ledger.Draft("LogisticsSpent", {"player": "Baker", "amount": 2, "note": note}))


@pytest.mark.parametrize("put_back", [shutil.move, shutil.copyfile, restore])
def test_a_replaced_file_is_opened_afresh_and_nothing_of_it_is_lost(bolt, tmp_path, put_back):
    baker, volga = bolt.visitor("Baker"), bolt.visitor("Volga")
    other = Club(shutil.copy(bolt.location, tmp_path / "other.db"))
    # As many writes to each, so that the files' own counters of changes agree.
    with other.book:
        other.book.invitations.revoke(ledger.Person.player(other.book.replay(), "Volga"))
        spend(other.book, "Of the copy")
    bolt.token("Maple"), bolt.token("Maple")
    spend(bolt.book, "Of the original")
    assert volga.open("/mine").status == 200
    put_back(other.location, bolt.location)
    assert volga.open("/mine").status == 401
    assert baker.open("/record/LogisticsSpent").send(amount="1").is_saved
    events = ledger.verify(bolt.location).replay.history.events
    assert [(event.amount, event.note) for event in events[50:]] == [(2, "Of the copy"), (1, None)]


def test_pages_are_served_while_a_write_waits_for_an_outside_reader(bolt):
    volga, headers = bolt.visitor("Volga"), {"Authorization": f"Bearer {bolt.token('Baker')}"}
    answers = []
    writer = threading.Thread(target=lambda: answers.append(bolt.bot(None, [SPEND], **headers)))
    with closing(sqlite3.connect(bolt.location, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM stored_events").fetchone()
        writer.start()
        writer.join(0.3)
        assert (volga.open("/mine").status, answers) == (200, [])
    writer.join()
    assert answers[0].status_code == 201


def test_a_form_is_kept_if_the_reader_never_lets_go(bolt, monkeypatch):
    monkeypatch.setattr(base, "LOCK_SECONDS", 0)
    form = bolt.visitor("Baker").open("/record/LogisticsSpent")
    with closing(sqlite3.connect(bolt.location, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM stored_events").fetchone()
        kept = form.send(amount="7")
    assert (kept.status, kept.send("Send it again").is_saved, bolt.last.amount) == (503, True, 7)
