"""What a ledger needs if it stays open for months, while other programs use its file."""

from urllib.parse import quote

from ledger.ledger import Ledger, Location
from ledger.store.chain import Chain
from ledger.store.locations import store_at

HOSTS_LEDGER = ".host.db"
"""In a folder that is served, the file that keeps its host's links."""


def unread(location: Location) -> Ledger:
    """As `Ledger.open` with `create`, but it is read, and may fail, only when it is used."""
    return Ledger(Chain(store_at(location)))


def reopened(book: Ledger) -> Ledger:
    """The ledger that is in its place now, as is needed after a ReplacedError."""
    return Ledger(Chain(book._chain.store.again()))


def wait_until_free(book: Ledger) -> None:
    """Waits until no other program holds up a write, while this one's threads go on reading."""
    book._chain.store.wait_until_free()


def address_of(book: Ledger, url: str) -> str:
    """A ledger in a folder that is served has its own name after the site's address."""
    path, url = book._chain.store.path, url.rstrip("/")
    is_in_a_folder = path.name != HOSTS_LEDGER and path.with_name(HOSTS_LEDGER).exists()
    own = f"/{quote(path.stem)}"
    return url + own if is_in_a_folder and not url.endswith(own) else url
