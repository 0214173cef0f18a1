"""The entries that wait beside the chain: for another player's tap, or to be unsealed."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from ledger.engine.history import Request
from ledger.store.base import note_of
from ledger.store.chain import Chain

HELD = "held"


class HeldWrite(Struct, frozen=True):
    """A player's write that was judged and not stored. Players are the positions of joinings."""

    author: int
    events: tuple[dict[str, Any], ...]
    waits_for: tuple[int, ...]
    why: str
    is_sealed: bool
    request: Request
    """It is stored with the events, so a note that outlives their storing is seen to be spent."""
    known: int
    """How long the ledger was."""

    @property
    def slot(self) -> str:
        """A player has one seal, which their next replaces."""
        return f"seal {self.author}" if self.is_sealed else self.request.key


def held_in(chain: Chain) -> list[HeldWrite]:
    """The oldest first."""
    notes = chain.notes(HELD).values()
    writes = (msgspec.json.decode(note, type=HeldWrite) for note in notes)
    unspent = (write for write in writes if write.request.key not in chain.keys)
    return sorted(unspent, key=lambda write: write.known)


def keep(chain: Chain, write: HeldWrite) -> None:
    with chain.lock:
        chain.store.change_notes(HELD, {write.slot: note_of(write)})


def drop(chain: Chain, writes: Iterable[HeldWrite]) -> None:
    if slots := [write.slot for write in writes]:
        with chain.lock:
            chain.store.change_notes(HELD, {}, slots)
