"""When a backup is made, what it holds, and what putting one back does."""

import datetime as dt
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import time_machine

import ledger
from ledger import Ledger, Person
from ledger.hosting import Backups, Channels, Pass, restore
from ledger.store.locations import store_at
from rules.bolt_action import PlayerJoined, WeekClosed
from tests.ledger.store.places import gift

DAY, SECRET = dt.timedelta(days=1), "only-for-this-ledger"


@pytest.fixture
def book(held):
    with Ledger.open(held.location) as opened:
        yield opened


def invite(book, name):
    return book.invitations.invite(Person.player(book.replay(), name))


def holders(location, *tokens):
    with Ledger.open(location) as book:
        return [(who := book.invitations.holder(token)) and who.name for token in tokens]


def test_one_is_made_at_the_start_on_a_day_of_changes_and_at_each_close(book):
    backups = Backups(book)
    with time_machine.travel(dt.datetime(2031, 5, 5, 12), tick=False) as clock:
        assert backups.make_if_due(starting=True)
        assert not backups.make_if_due(starting=True)
        book.append(gift())
        assert not backups.make_if_due()
        clock.shift(DAY)
        assert len(ledger.verify(backups.make_if_due()).replay.history) == 7
        clock.shift(DAY)
        assert not backups.make_if_due()
        book.append(WeekClosed(week=1))
        assert backups.make_if_due().name == "club-2031-05-07-120000-close.db"
        assert not backups.make_if_due()


def test_the_last_thirty_are_kept_and_every_close(file, fill):
    with Ledger.open(fill(file).location) as book:
        backups = Backups(book)
        close, *daily = [backups.make("close"), *(backups.make() for _ in range(32))]
        assert sorted(close.parent.iterdir()) == [close, *daily[2:]]


def test_a_busy_day_does_not_crowd_out_the_days_before(file, fill, monkeypatch):
    monkeypatch.setattr("ledger.hosting.backups.KEPT", 3)
    with Ledger.open(fill(file).location) as book:
        for day in (1, 2, 3, 4, 4, 4, 4):
            with time_machine.travel(dt.datetime(2031, 5, day, 12)):
                Backups(book).make()
        assert [each.made.day for each in Backups(book).all()] == [2, 3, 4, 4, 4]


def test_a_ledger_that_was_edited_gives_no_backup(held, book):
    held.put(3, held.states()[2].replace(b"Red", b"Rod"))
    with pytest.raises(ledger.BrokenChainError):
        Backups(book, "copies").make()
    assert list(Path("copies").iterdir()) == []


@pytest.mark.parametrize("how", ["backup", "export"])
def test_a_copy_has_the_links_and_nothing_sealed_and_no_chat(held, book, campaign, how):
    red, spectator = invite(book, "Red"), book.invitations.issue(Pass("spectator"))
    Channels(book).add(SECRET)
    with closing(store_at(held.location)) as store:
        store.change_notes("held", {"entry": SECRET})
    assert campaign("export", held, "copy.db").status == 0
    copy = Backups(book).make() if how == "backup" else Path("copy.db")
    assert SECRET.encode() not in copy.read_bytes()
    with Ledger.open(copy) as opened:
        assert opened.invitations.holder(red).name == "Red"
        assert opened.invitations.pass_of(spectator) == Pass("spectator")


def test_exporting_again_ends_the_links_that_were_ended(held, book, campaign):
    red = invite(book, "Red")
    campaign("export", held, "copy.db")
    book.invitations.revoke(book.invitations.holder(red))
    campaign("export", held, "copy.db")
    assert holders("copy.db", red) == [None]


def test_a_restore_says_what_is_lost_asks_and_keeps_what_it_replaces(held, book, campaign):
    backup, receipt = Backups(book).make(), book.append(gift("For painting"))
    asked = campaign("restore", backup, held)
    assert (asked.status, len(held.events())) == (1, 7)
    assert "will lose 1 event:\n  7  Red" in asked.out
    done = campaign("restore", backup, held, "--yes")
    assert (done.status, len(held.events())) == (0, 6)
    kept = done.err.split()[-1].rstrip(".")
    assert "Nothing will be lost" in campaign("restore", kept, held).out
    assert ledger.verify(held.location, receipt).receipt == receipt


def test_a_restore_keeps_the_links_that_work_and_revives_none(held, book):
    ended, left, kept = (invite(book, name) for name in ("Red", "Blue", "Green"))
    backup = Backups(book).make()
    book.invitations.revoke(book.invitations.holder(ended))
    book.append(PlayerJoined(player="Pink", capital="25"), ledger.PlayerLeft(player="Blue"))
    newer, lost = invite(book, "Red"), invite(book, "Pink")
    restore(backup, held.location)
    with Ledger.open(held.location) as restored:
        restored.append(PlayerJoined(player="Grey", capital="25"))
    assert holders(held.location, ended, left, lost, kept, newer) == [*[None] * 3, "Green", "Red"]


@pytest.mark.parametrize("harm", ["deleted", "overwritten", "cut short", "edited"])
def test_a_ruined_ledger_is_restored_without_the_links_that_were_ended(file, fill, harm):
    with Ledger.open(fill(file).location) as book:
        backups, (ended, kept) = Backups(book), (invite(book, name) for name in ("Red", "Blue"))
        oldest = backups.make()
        book.invitations.revoke(book.invitations.holder(ended))
        assert backups.make_if_due()
    {
        "deleted": file.path.unlink,
        "overwritten": lambda: file.path.write_bytes(b"rubbish " * 999),
        "cut short": lambda: file.path.write_bytes(file.path.read_bytes()[:5000]),
        "edited": lambda: file.put(3, b"{}"),
    }[harm]()
    done = restore(oldest, file.location)
    assert (len(file.events()), holders(file.location, ended, kept)) == (6, [None, "Blue"])
    assert (done.is_damaged, bool(done.kept_as and done.kept_as.exists())) == (
        harm != "deleted",
    ) * 2


def test_another_campaign_s_links_do_not_open_the_restored_one(held, book, file, fill):
    token = book.invitations.invite(Person.organiser("Umpire"))
    done = restore(fill(file.another("other")).location, held.location)
    assert (done.lost, holders(held.location, token)) == (range(1, 7), [None])


def test_what_is_stored_while_the_organiser_thinks_is_not_lost(held, book):
    with pytest.raises(ledger.UsageError, match="nothing was restored"):
        restore(Backups(book).make(), held.location, agree=lambda _: book.append(gift()))
    assert len(held.events()) == 7


def test_a_write_that_was_judged_before_a_restore_does_not_land_after_it(held, book):
    backup = Backups(book).make()
    book.append(gift())
    last = 7, held.states()[-1]
    restore(backup, held.location)
    with closing(store_at(held.location)) as store, pytest.raises(ledger.ConflictError):
        store.insert(lambda: [(8, "BalanceAdjusted", b"{}")], last)
    assert len(held.events()) == 6


def test_nothing_but_a_ledger_is_restored_or_replaced(club, campaign):
    with closing(sqlite3.connect("other.db")) as database:
        database.execute("CREATE TABLE theirs (thing)")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for pair in [
        ("none.db", club),
        ("opening.yaml", club),
        (club, "opening.yaml"),
        (club, "other.db"),
    ]:
        assert campaign("restore", *pair, "--yes").status == 2
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_link_of_a_player_who_left_outlives_no_loss_of_the_ledger(tmp_path, book):
    backups, token = Backups(book, tmp_path / "kept"), invite(book, "Blue")
    first = backups.make_if_due(starting=True)
    book.append(ledger.PlayerLeft(player="Blue"))
    assert backups.make_if_due()
    restore(first, tmp_path / "anew.db")
    assert holders(tmp_path / "anew.db", token) == [None]


def test_a_close_that_follows_a_restore_has_its_backup(held, tmp_path):
    def closed():
        with Ledger.open(held.location) as book:
            book.append(gift(), WeekClosed(week=1))
            return Backups(book, tmp_path / "kept").make_if_due().name

    with Ledger.open(held.location) as book:
        first = Backups(book, tmp_path / "kept").make()
    assert closed().endswith("-close.db")
    restore(first, held.location, backups=tmp_path / "kept")
    assert closed().endswith("-close.db")


def test_a_restore_says_that_it_makes_a_ledger_and_that_its_week_will_close(club, campaign):
    campaign("record", "club.db", "OptionChanged", "option=auto_close", "value=yes")
    run = campaign("restore", "club.db", "clbu.db")
    assert (run.status, Path("clbu.db").exists()) == (1, False)
    assert "will close it at once" in run.out
    assert "makes a new one" in run.out


@pytest.mark.parametrize("url", ["https://club.test", "https://club.test/club/"])
def test_a_link_to_a_ledger_of_a_served_folder_has_its_name(club, campaign, url):
    campaign("invite", ".host.db", "--organiser", "Host")
    link = campaign("invite", "club.db", "Red", "--url", url).out
    assert link.startswith("https://club.test/club/join/")
