"""A folder of checked copies of a ledger: when one is due, and which are kept."""

import datetime as dt
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from ledger.errors import BrokenChainError, StoreError
from ledger.ledger import Ledger
from ledger.rulebook.events import PlayerLeft
from ledger.store import records
from ledger.store.addresses import local_path
from ledger.store.base import Last, Notes, Row, Store, rows_of
from ledger.store.copied_notes import OF_LINKS, notes_to_copy
from ledger.store.invitations import ENDED
from ledger.store.people import Person
from ledger.store.sqlite import SQLiteStore

KEPT = 30
"""Of the daily ones. The others are kept for good."""
Occasion = Literal["daily", "close", "season", "replaced"]

_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"(.*)-(\d{4}-\d\d-\d\d-\d{6})-(daily|close|season|replaced)\.db")
_ABANDONED_AFTER, _ROWS_BETWEEN_PAUSES = 3600, 100
_SOON = dt.timedelta(minutes=5)


class Backup(NamedTuple):
    """A backup's file, when it was made on the server's clock, and why."""

    path: Path
    made: dt.datetime
    occasion: str


class Shelf:
    """The files of one ledger's backups. Other ledgers may share the folder."""

    def __init__(
        self, store: Store, folder: str | Path | None, pause: Callable[[], object] = lambda: None
    ) -> None:
        self._pause = pause
        self.folder = local_path(folder) if folder else store.path.parent / "backups"
        self._stem = store.path.stem

    def all(self) -> list[Backup]:
        """Oldest first."""
        return sorted(
            (backup for stem, backup in backups_in(self.folder) if stem == self._stem),
            key=lambda backup: backup.made,
        )

    def free_name(self, occasion: Occasion) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        # Several within one second must still sort in the order in which they were made.
        now = dt.datetime.now().replace(microsecond=0)
        after = (each.made + dt.timedelta(seconds=1) for each in self.all())
        moment = max([now, *(each for each in after if each < now + _SOON)])
        return self.folder / f"{self._stem}-{moment:{_TIME}}-{occasion}.db"

    def put(self, store: Store, length: int, occasion: Occasion, *, check: bool = True) -> Path:
        """Copies the first `length` records. The file has its name only once it is whole."""
        with self.writing():
            path = self.free_name(occasion)
            draft = path.with_name(f".{self._stem}.{secrets.token_hex(4)}.draft")
            try:
                with closing(store.again()) as source, closing(SQLiteStore(draft)) as copy:
                    notes = notes_to_copy(source, length)
                    copy.replace(lambda: self._rows(source, length), notes, None)
                    if check:
                        self._check(copy, length, source)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        return path

    def _check(self, copy: Store, length: int, source: Store) -> None:
        """Reads the copy back: each hash must hold, up to the source's own."""
        copy.close()
        head, last = records.GENESIS, None
        for position, last in enumerate(self._rows(copy, length), 1):
            if last[0] != position or not records.count_intact(head, last[2:]):
                raise BrokenChainError(
                    position, f"The chain of {source.name} is broken at position {position}."
                )
            head = records.hash_of(last[2])
        if [last] != source.select(length - 1, 1):
            raise BrokenChainError(length, f"{source.name} was replaced while it was copied.")

    def _rows(self, store: Store, length: int) -> Iterator[Row]:
        for number, row in enumerate(rows_of(store, length)):
            if number % _ROWS_BETWEEN_PAUSES == 0:
                self._pause()
            yield row

    def tidy(self, sparing: Path) -> None:
        daily = [each for each in self.all() if each.occasion == "daily"]
        # One busy day must not crowd out the others.
        last_of_days = list({each.made.date(): each for each in daily}.values())
        old = set(daily[:-KEPT]) - set(last_of_days[-KEPT:])
        with self.writing():
            for path in {each.path for each in old} - {sparing}:
                path.unlink(missing_ok=True)
            for draft in self.folder.glob(".*.draft*"):
                with suppress(FileNotFoundError):
                    if draft.stat().st_mtime < time.time() - _ABANDONED_AFTER:
                        draft.unlink()

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(
                f"Cannot keep a backup in {self.folder}: {error.strerror}. "
                "Check that folder and the room on its disk, or name another."
            ) from None


class Backups:
    """The backups of one ledger, in `folder` or else in `backups` beside it.

    `pause` is called often while one is made, so that a server can let its requests go first.
    """

    def __init__(
        self,
        book: Ledger,
        folder: str | Path | None = None,
        pause: Callable[[], object] = lambda: None,
    ) -> None:
        self._book, self._chain = book, book._chain
        self._shelf = Shelf(self._chain.store, folder, pause)
        self._read: tuple[Backup, Last | None, Notes] | None = None

    def all(self) -> list[Backup]:
        """Oldest first."""
        return self._shelf.all()

    def make(self, occasion: Occasion = "daily") -> Path:
        """Makes and checks one, on a connection of its own, and removes those that are too old."""
        path = self._shelf.put(self._chain.store, len(self._book), occasion)
        self._shelf.tidy(sparing=path)
        return path

    def make_if_due(self, *, starting: bool = False) -> Path | None:
        """None is due unless something has changed, so restarts cannot crowd out older days."""
        if not len(self._book):
            return None
        # One that is dated ahead was made under a wrong clock, and says nothing of today.
        soon = dt.datetime.now() + _SOON
        past = [each for each in self.all() if each.occasion != "replaced" and each.made < soon]
        last, notes = self._contents(past[-1]) if past else (None, {})
        with self._chain.lock:
            head = self._chain.last
            stored = self._chain.store.select(last[0] - 1, 1) if last else []
            # After a restore, the last backup is of another chain.
            is_ours = last and [row[::2] for row in stored] == [last]
            since = self._chain.events[last[0] if last and is_ours else -1 :]
        if PlayerLeft in map(type, since):
            self._end_links_of_those_who_left()
        with self._chain.lock:
            ours = notes_to_copy(self._chain.store, len(self._chain.events), OF_LINKS)
        period = self._book.ruleset.period
        if period and any(isinstance(event, period.marker) for event in since):
            return self.make("close")
        if last is None:
            return self.make()
        has_changed = (head, ours) != (last, notes)
        is_time = starting or past[-1].made.date() != dt.date.today()
        # Should the ledger be lost, only a backup can tell a restore that a link has ended.
        is_urgent = ours[ENDED] != notes[ENDED]
        return self.make() if has_changed and (is_time or is_urgent) else None

    def _end_links_of_those_who_left(self) -> None:
        """They work no longer, but would again in a backup from before."""
        with (replay := self._book.replay()).reading():
            gone = [Person(p.name, p.joined_at) for p in replay.campaign.players if p.left]
        for person in gone:
            self._book.invitations.revoke(person)

    def _contents(self, backup: Backup) -> tuple[Last | None, Notes]:
        if self._read is None or self._read[0] != backup:
            try:
                with closing(SQLiteStore(backup.path)) as store:
                    length = store.last_position()
                    self._read = backup, last_of(store), notes_to_copy(store, length, OF_LINKS)
            except StoreError:
                return None, {}
        return self._read[1:]


def backups_in(folder: Path) -> Iterator[tuple[str, Backup]]:
    """Each with the name of its ledger."""
    for path in folder.glob("*.db"):
        with suppress(ValueError):
            if match := _NAME.fullmatch(path.name):
                made = dt.datetime.strptime(match[2], _TIME)
                yield match[1], Backup(path, made, match[3])


def last_of(store: Store) -> Last | None:
    rows = store.select(store.last_position() - 1, 1)
    return rows[0][::2] if rows else None
