"""The part of `make simulation` that kills a backup, a restore and the sending of notices."""

import random
import signal
import time
from collections import Counter
from contextlib import ExitStack
from functools import partial
from itertools import cycle, groupby

import ledger
from campaign_web.chores import notices
from campaign_web.club import Club
from ledger import Ledger, Person
from ledger.hosting import Backups, restore
from tests.campaign_web.chats import Chat
from tests.ledger.store.places import gift
from tests.ledger.store.processes import FORK, PATIENCE, Process
from tests.support import BOARD


def kill_during(work, dice):
    """Has a process do the work again and again, and kills it part of the way through a round."""
    took, is_under_way = FORK.RawValue("d", 0), FORK.Event()

    def run():
        began = time.monotonic()
        work()
        took.value = time.monotonic() - began
        is_under_way.set()
        while True:
            work()

    process = Process(run)
    assert is_under_way.wait(PATIENCE), process.wait()
    time.sleep(dice.uniform(0, took.value))
    process.send(signal.SIGKILL)
    assert process.wait().status == -signal.SIGKILL


def simulate(place, folder, kills, seed):
    """So many kills of each kind. Gives the counts of what happened."""
    dice, counts = random.Random(seed), Counter()
    (folder / "opening.yaml").write_text(BOARD)
    with Ledger.open(place.location, create=True) as book:
        book.import_files(folder / "opening.yaml")
        book.append(*[gift()] * 600)
    for part in (_backups, _restores, _notices):
        counts += part(place, folder / "backups", kills, dice)
    return counts


def _backups(place, shelf, kills, dice):
    def back_up():
        with Ledger.open(place.location) as book:
            Backups(book, shelf).make()

    receipt = ledger.verify(place.location).receipt
    for _ in range(kills):
        kill_during(back_up, dice)
    assert all(ledger.verify(each).receipt == receipt for each in shelf.glob("*.db"))
    drafts = len(list(shelf.glob(".*.draft")))
    return Counter({"kills of a backup": kills, "of which left only a draft": drafts})


def _restores(place, shelf, kills, dice):
    with Ledger.open(place.location) as book:
        ended, kept = (book.invitations.invite(Person.organiser(name)) for name in "AB")
        older = Backups(book, shelf).make("close")
        book.invitations.revoke(Person.organiser("A"))
        book.append(gift())
        newer = Backups(book, shelf).make("close")
    receipts, turns = (
        {ledger.verify(each).receipt for each in (older, newer)},
        cycle([older, newer]),
    )
    for _ in range(kills):
        kill_during(lambda: restore(next(turns), place.location, backups=shelf), dice)
        assert ledger.verify(place.location).receipt in receipts
        with Ledger.open(place.location) as book:
            assert [bool(book.invitations.holder(each)) for each in (ended, kept)] == [False, True]
    assert {ledger.verify(each).receipt for each in shelf.glob("*-replaced.db")} <= receipts
    return Counter({"kills of a restore": kills})


def _notices(place, _, kills, dice):
    chat = Chat()

    def report_and_tell(sender):
        # The next server need not wait for the killed one's turn to run out.
        notices._LEASE = 0
        club.book.append(ledger.DisputeRaised(player="Red", reason="A doubt"))
        sender.send_next()

    with Ledger.open(place.location) as book, ExitStack() as stack:
        stack.callback(chat.stop)
        club, first = Club(book, None, True, notify=(chat.address,)), len(book) + 1
        sender = notices.Notices(club)
        sender.open_given()
        for _ in range(kills):
            kill_during(partial(report_and_tell, sender), dice)
        while sender.send_next():
            pass
        heard = [each["position"] for each in chat.heard if "A doubt" in each["text"]]
        assert [position for position, _ in groupby(heard)] == list(range(first, len(book) + 1))
    repeats = len(heard) - len(set(heard))
    assert repeats <= kills
    return Counter({"kills of a notice": kills, "notices": len(set(heard)), "sent twice": repeats})
