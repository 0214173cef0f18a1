"""Putting a backup in a ledger's place, also while that is served."""

import shutil
from bisect import bisect_left
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ledger.engine.replay import Replay
from ledger.errors import BrokenChainError, ConflictError, StoreError, UsageError
from ledger.hosting.backups import Shelf, backups_in, last_of
from ledger.hosting.bookmarks import BOOKMARKS
from ledger.hosting.channels import CHANNELS, channels_in
from ledger.ledger import Location
from ledger.store.base import Notes, Store, note_of, rows_of
from ledger.store.chain import Chain, no_ledger_at
from ledger.store.copied_notes import merged, notes_to_copy
from ledger.store.held import HELD
from ledger.store.invitations import ENDED, LINKS, person_in, present_players
from ledger.store.locations import store_at
from ledger.store.sqlite import DamagedError, SQLiteStore
from ledger.write.today import overdue


@dataclass
class Restoration:
    """What putting a backup back does to the ledger that is there."""

    events: int
    """How many the backup holds."""
    replaced: Replay[Any] | None = None
    """The ledger as it is, as far as it can be read."""
    lost: range = range(0)
    """The positions of its events that the backup does not have."""
    held: int = 0
    """How many sealed or waiting entries go with them."""
    is_damaged: bool = False
    is_overdue: bool = False
    """Whether the backup's open week is over, so that a server will close it at once."""
    kept_as: Path | None = None
    """Where the replaced ledger is, once it is done."""

    @property
    def is_harmless(self) -> bool:
        return not (self.lost or self.held or self.is_damaged or self.is_overdue)


def restore(
    backup: Location,
    location: Location,
    *,
    backups: str | Path | None = None,
    agree: Callable[[Restoration], bool] = lambda restoration: True,
) -> Restoration | None:
    """Puts a backup back, all at once, and keeps what it replaces among the `backups`.

    No link that was ended works again. None if `agree`, which is shown what will be lost, says no.
    """
    with closing(Chain(store_at(backup))) as source, closing(Chain(store_at(location))) as live:
        source.catch_up()
        if not source.events:
            raise no_ledger_at(source.store.name)
        rows = list(rows_of(source.store, len(source.events)))
        shelf, store = Shelf(live.store, backups), live.store
        store.wait_until_free()
        plan, is_unreadable = Restoration(len(source.events)), False
        try:
            _compare(source, live, plan)
            last = last_of(store) if plan.is_damaged else live.last
        except DamagedError:
            if store.path.suffix.lower() != ".db":
                raise
            plan, is_unreadable, last = Restoration(plan.events, is_damaged=True), True, None
        assert source.ruleset
        plan.is_overdue = bool(overdue(Replay(source.history(source.ruleset, plan.events))))
        if not agree(plan):
            return None
        if is_unreadable:
            plan.kept_as = _move_aside(store, shelf)
        elif last:
            plan.kept_as = shelf.put(store, last[0], "replaced", check=not plan.is_damaged)
        notes = _notes(source, store, plan, shelf)
        try:
            store.replace(lambda: rows, notes, last)
        except ConflictError:
            raise UsageError(
                f"Something was stored in {store.name} meanwhile, so nothing was restored. "
                "Restore it again, to see what would be lost now."
            ) from None
        return plan


def _compare(source: Chain, live: Chain, plan: Restoration) -> None:
    try:
        live.catch_up()
    except BrokenChainError:
        plan.is_damaged = True
    if live.ruleset and live.events:
        length = len(live.events)
        plan.replaced = Replay(live.history(live.ruleset, length))
        shared = range(1, min(length, plan.events) + 1)
        same = bisect_left(shared, True, key=lambda at: live.receipt(at) != source.receipt(at))
        plan.lost = range(same + 1, length + 1)
    plan.held = len(live.notes(HELD))


def _move_aside(store: Store, shelf: Shelf) -> Path:
    """With its journal, which SQLite would otherwise play back into the new file."""
    store.close()
    with shelf.writing():
        aside = shelf.free_name("replaced")
        for end in ("-journal", "-wal", ""):
            with suppress(FileNotFoundError):
                shutil.move(f"{store.path}{end}", f"{aside}{end}")
    return aside


def _notes(source: Chain, store: Store, plan: Restoration, shelf: Shelf) -> Notes:
    """The links of both, less any that is known to have ended. Chats hear only what is new."""
    replaced = plan.replaced
    same = plan.lost.start - 1 if replaced else 0
    own = notes_to_copy(store, same)
    ended = _ended_in({shelf.folder, source.store.path.parent})
    if replaced:
        present = replaced.cached(present_players)
        holders = ((key, person_in(note)) for key, note in own[LINKS].items())
        ended |= {key for key, who in holders if who.joined_at and who.joined_at not in present}
    # The links of another campaign must not open this one.
    is_another = replaced is not None and not same
    both = [notes_to_copy(source.store, plan.events), {ENDED: own[ENDED]} if is_another else own]
    channels = {
        key: note_of(replace(channel, position=plan.events))
        for key, channel in ({} if is_another else channels_in(store)).items()
    }
    return {**merged(*both, ended=ended), CHANNELS: channels, HELD: {}, BOOKMARKS: {}}


def _ended_in(folders: set[Path]) -> set[str]:
    """The later backups know of links that the ledger itself may no longer be able to tell."""
    ended: set[str] = set()
    for _, backup in (found for folder in folders for found in backups_in(folder)):
        with suppress(StoreError), closing(SQLiteStore(backup.path)) as store:
            ended.update(store.notes(ENDED))
    return ended
