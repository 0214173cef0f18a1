"""The pictures that events name. Each lies beside the chain, under its hash."""

import base64
from collections.abc import Iterable
from contextlib import suppress

from ledger.rulebook.pictures import hash_of_picture
from ledger.store.base import Store

PICTURES = "pictures"


def keep_pictures(store: Store, pictures: Iterable[bytes]) -> None:
    if notes := {hash_of_picture(each): base64.b64encode(each).decode() for each in pictures}:
        store.change_notes(PICTURES, notes)


def picture_at(store: Store, name: str) -> bytes | None:
    """None if it is gone, or is not the picture that has this hash."""
    with suppress(ValueError, TypeError):
        content = base64.b64decode(store.notes(PICTURES).get(name, ""))
        return content if hash_of_picture(content) == name else None
    return None
