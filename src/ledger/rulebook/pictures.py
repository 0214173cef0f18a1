"""An event may name a picture, which lies beside the chain."""

import re
from collections.abc import Iterable
from hashlib import sha256
from typing import Annotated

from msgspec.structs import replace

from ledger.rulebook.events import Event, EventAmended
from ledger.rulebook.fields import Name, labelled
from ledger.rulebook.names import Named, name_key


class Illustrated(Event, frozen=True, kw_only=True):
    """The base of an event with a picture. A journal names its file, and a ledger its hash."""

    picture: Annotated[
        Name | None, labelled("Picture", "A JPEG, PNG or WebP file that lies beside the journal.")
    ] = None


def hash_of_picture(content: bytes) -> str:
    return sha256(content).hexdigest()


def is_hash(name: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{64}", name))


def picture_in(event: Event) -> str | None:
    """The picture that this event names, or that it gives to the event that it amends."""
    if isinstance(event, EventAmended):
        name = Named(event.set.items()).get("picture")
        return name if isinstance(name, str) else None
    return event.picture if isinstance(event, Illustrated) else None


def with_picture(event: Event, name: str) -> Event:
    if isinstance(event, EventAmended):
        fields = event.set.items()
        return replace(event, set={f: name if name_key(f) == "picture" else v for f, v in fields})
    return replace(event, picture=name)


def pictures_in(events: Iterable[Event], kinds: Iterable[type[Event]]) -> dict[int, str]:
    """By the events' indexes. In a game with no such `kinds`, a `picture` is only a word."""
    naming: set[type[Event]] = {kind for kind in kinds if issubclass(kind, Illustrated)}
    naming |= {EventAmended} if naming else set()
    named = ((at, picture_in(event)) for at, event in enumerate(events) if type(event) in naming)
    return {at: name for at, name in named if name}
