"""The two threads in which the chores are done, so that no request waits for one."""

import logging
import os
import threading
import time
from collections.abc import Callable

from campaign_web.chores import chats
from campaign_web.chores.notices import Notices
from campaign_web.club import Club
from ledger.hosting import Backups

EVERY_SECONDS = 1.0
_GIVES_WAY_FOR = 0.2
_log = logging.getLogger(__name__)


class Chores:
    def __init__(self, club: Club) -> None:
        self._club, self._notices = club, Notices(club)
        self._open_backups()
        self._is_starting = True
        self._threads: dict[int, list[threading.Thread]] = {}
        """The threads of each process, since a fork takes no thread along."""
        self._stopping = threading.Event()
        self._serving: set[int] = set()

    def _open_backups(self) -> None:
        self._backed_up = self._club.book
        self._backups = Backups(self._backed_up, self._club.backups, self.give_way)

    def begin_request(self) -> None:
        self._serving.add(threading.get_ident())

    def end_request(self, _: object) -> None:
        self._serving.discard(threading.get_ident())

    def give_way(self) -> None:
        """Python runs one thread at a time, so a chore waits a little for the requests to end."""
        deadline = time.monotonic() + _GIVES_WAY_FOR
        while self._serving and time.monotonic() < deadline:
            time.sleep(0.01)

    def start(self) -> None:
        if os.getpid() in self._threads:
            return
        # A chat that is slow must not hold up a backup.
        threads = [
            threading.Thread(target=self._repeat, args=[work], daemon=True)
            for work in (self.keep_house, self.tell_the_club)
        ]
        if self._threads.setdefault(os.getpid(), threads) is threads:
            with self._club.chore("Notices cannot be sent"):
                self._notices.open_given()
            for thread in threads:
                thread.start()

    def stop(self) -> None:
        """Stops the threads, but waits for a notice on its way, which would else be sent again."""
        self._stopping.set()
        for thread in self._threads.get(os.getpid(), ()):
            if thread.is_alive():
                thread.join(chats.PATIENCE + 5)

    def keep_house(self) -> None:
        club = self._club
        with club.chore("No backup could be made"):
            club.catch_up()
            club.keep_time()
            if self._backed_up is not club.book:
                self._open_backups()
            self._backups.make_if_due(starting=self._is_starting)
            self._is_starting = False

    def tell_the_club(self) -> None:
        with self._club.chore("Notices cannot be sent"):
            while self._notices.send_next() and not self._stopping.is_set():
                self.give_way()

    def _repeat(self, work: Callable[[], None]) -> None:
        while not self._stopping.is_set():
            pause = EVERY_SECONDS
            self.give_way()
            try:
                work()
            except Exception:
                _log.exception("A chore failed, and will be tried again.")
                pause = 60
            self._stopping.wait(pause)
