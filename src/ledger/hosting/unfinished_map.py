"""A map that the organiser has begun on a picture. It waits beside the chain, in no backup."""

import base64

from ledger.files.pictures import is_picture, read_picture, size_of_picture
from ledger.ledger import Ledger
from ledger.rulebook.documents import Document
from ledger.rulebook.pictures import hash_of_picture
from ledger.store.picture_notes import PICTURES

# The picture and the work are two kinds of note: a kind is read whole, and each tap reads the work.
_PICTURE, _WORK, _KEY = "unfinished_picture", "unfinished_map", "map"


class UnfinishedMap:
    """The picture on which a map is being drawn, and the work on it so far."""

    def __init__(self, book: Ledger) -> None:
        self._chain = book._chain

    @staticmethod
    def is_picture(document: Document) -> bool:
        return is_picture(document)

    def picture(self, name: str) -> bytes:
        """The JPEG with this hash, or nothing."""
        return base64.b64decode(self._chain.notes(_PICTURE).get(name, ""))

    @property
    def work(self) -> str:
        """As the site packed it."""
        return self._chain.notes(_WORK).get(_KEY, "")

    def choose(self, document: Document) -> tuple[str, float]:
        """Gives the picture's hash, and its height for a width of 1. Raises MalformedError."""
        content = read_picture(document)
        name, earlier = hash_of_picture(content), self._chain.notes(_PICTURE)
        self._chain.change_notes(_PICTURE, {name: base64.b64encode(content).decode()}, earlier)
        width, height = size_of_picture(content)
        return name, height / width

    def keep(self, work: str) -> None:
        self._chain.change_notes(_WORK, {_KEY: work})

    def hand_in(self) -> None:
        """The picture becomes the ledger's own, so that an event can name its hash."""
        self._chain.change_notes(PICTURES, self._chain.notes(_PICTURE))
