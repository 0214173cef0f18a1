"""Digests by which an entry is known again, in whatever format or spelling it comes."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import Any

import msgspec

from ledger.rulebook import Event, GameOpening
from ledger.rulebook.events import DisputeRaised, EventAmended, Joining, PlayerRenamed
from ledger.rulebook.names import name_key
from ledger.values.event_fields import given_fields

_encode = msgspec.json.Encoder(order="sorted").encode


def digest(event: Event) -> str:
    """Defaults are left out, so that a field added to an event later changes no digest."""
    fields = given_fields(event)
    if isinstance(event, EventAmended | DisputeRaised) and "set" in fields:
        fields["set"] = _as_text(fields["set"])
    return _short(_encode((type(event).__name__, fields)))


def likeness(event: Event, aliases: Mapping[str, str], *, figures: bool) -> str:
    """Equal for entries that differ only in letter case, spacing, an alias, a note or a recorder.

    Without `figures`, two entries with a date may differ in those instead of their notes.
    """
    fields = given_fields(event)
    if isinstance(event, GameOpening):
        # Its id may be the ledger's choice, and its result is a figure.
        fields = {n: it for n, it in fields.items() if n != "id" and (figures or n != "result")}
    if figures or not event.date:
        fields = {name: it for name, it in fields.items() if name not in ("note", "by")} or fields
    else:
        fields = {name: it for name, it in fields.items() if name != "by" and type(it) is not int}
    plain = {name: keyed(it) for name, it in fields.items()}
    plain |= {name: aliases[it] for name, it in plain.items() if type(it) is str and it in aliases}
    return _short(_encode((type(event).__name__, plain)))


def aliases_in(events: Iterable[Event]) -> dict[str, str]:
    """The keys of the players' other names and later names, each with that of their first."""
    first: dict[str, str] = {}
    for event in events:
        if isinstance(event, Joining | PlayerRenamed):
            own = first.get(name_key(event.player), name_key(event.player))
            names = (*event.aliases, event.name if isinstance(event, PlayerRenamed) else None)
            first |= {name_key(name): own for name in names if name}
    return first


def keyed(value: object) -> object:
    """With each text in it as names are compared."""
    if isinstance(value, dict):
        return {key: keyed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [keyed(item) for item in value]
    return name_key(value) if isinstance(value, str) else value


def digest_of_all(digests: Iterable[str]) -> str:
    return _short("".join(digests).encode())


def _short(content: bytes) -> str:
    return blake2b(content, digest_size=12).hexdigest()


def _as_text(value: Any) -> Any:
    """An amendment's values have no types until its target is known, and YAML gives them none."""
    if isinstance(value, dict):
        return {key: _as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_text(item) for item in value]
    return value if value is None or isinstance(value, str) else _encode(value).decode()
