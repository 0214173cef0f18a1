"""What a ledger needs if it stays open for months, while other programs use its file."""

from ledger.ledger import Ledger, Location
from ledger.store.chain import Chain
from ledger.store.locations import store_at


def unread(location: Location) -> Ledger:
    """As `Ledger.open` with `create`, but it is read, and may fail, only when it is used."""
    return Ledger(Chain(store_at(location)))


def reopened(book: Ledger) -> Ledger:
    """The ledger that is in its place now, as is needed after a ReplacedError."""
    return Ledger(Chain(book._chain.store.again()))


def wait_until_free(book: Ledger) -> None:
    """Waits until no other program holds up a write, while this one's threads go on reading."""
    book._chain.store.wait_until_free()
