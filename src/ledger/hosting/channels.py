"""The chats that hear of a campaign, and how far each has been told."""

import msgspec
from msgspec import Struct

from ledger.ledger import Ledger
from ledger.store.base import Store, note_of
from ledger.store.tokens import hash_of

CHANNELS = "channels"


class Channel(Struct, frozen=True, omit_defaults=True):
    """One chat, with the position up to which it has been told."""

    position: int
    address: str = ""
    """Empty if the server is given it at each start."""
    reminded: str = ""
    """The last day for which it has had its reminder."""
    turns: tuple[str, ...] = ()
    """Digests of the turns that it has been told are someone's."""
    not_before: float = 0
    """Until this Unix time a server is sending to it, or its service has asked for a pause."""
    failures: int = 0
    trouble: str = ""
    is_gone: bool = False


class Channels:
    """The channels of one ledger, by key. They are in no backup, as an address is a secret."""

    def __init__(self, book: Ledger) -> None:
        self._book, self._chain = book, book._chain

    @staticmethod
    def key_of(address: str) -> str:
        return hash_of(address)[:32]

    def all(self) -> dict[str, Channel]:
        with self._chain.lock:
            return channels_in(self._chain.store)

    def add(self, address: str, *, remember: bool = True) -> None:
        """It hears what is stored from now on. One that is there already keeps its place."""
        key = self.key_of(address)
        old, kept = self.all().get(key), address if remember else ""
        if old is None or old.is_gone:
            new = Channel(len(self._book), kept)
            self._chain.change_notes(CHANNELS, {key: note_of(new)})
        elif remember:
            self.swap(key, old, msgspec.structs.replace(old, address=address))

    def remove(self, key: str) -> None:
        self._chain.change_notes(CHANNELS, {}, [key])

    def swap(self, key: str, old: Channel, new: Channel) -> bool:
        """False if it is no longer as `old` has it. So of two servers, only one goes on to send."""
        return self._chain.change_notes(CHANNELS, {key: note_of(new)}, expect=(key, note_of(old)))


def channels_in(store: Store) -> dict[str, Channel]:
    notes = store.notes(CHANNELS).items()
    return {key: msgspec.json.decode(note, type=Channel) for key, note in notes}
