"""One stored event, `{"hash":"...","record":{...}}`, as `docs/reference/storage.md` has it."""

import operator
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, reduce
from hashlib import sha256
from sys import intern
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr

from ledger.engine.history import Origin
from ledger.errors import StoreError
from ledger.installed import rule_set
from ledger.rulebook import Event, RuleSet
from ledger.values.event_fields import naming_fields

FORMAT = 3
"""Each format has only added events and optional fields, so an older record reads as it is."""
GENESIS = sha256(b"campaign-ledger").hexdigest().encode()

_HEAD, _MIDDLE, _TAIL = b'{"hash":"', b'","record":', b"}"
_HASH = slice(len(_HEAD), len(_HEAD) + len(GENESIS))
_BODY = slice(_HASH.stop + len(_MIDDLE), -len(_TAIL))
_encode = msgspec.json.Encoder().encode


class Record(Struct, gc=False):
    format: int
    rules: str
    version: int
    origin: Origin
    event: Any


class TooNewError(StoreError):
    """A record matches its hash, but this installation cannot read it."""


class _Format(Struct):
    format: int


def seal(previous: bytes, ruleset: RuleSet, origin: Origin, event: Event) -> bytes:
    """The bytes to store after the record whose hash is `previous`."""
    return _sealed(previous, _encode(Record(FORMAT, ruleset.name, ruleset.version, origin, event)))


def _sealed(previous: bytes, body: bytes) -> bytes:
    return b"".join((_HEAD, sha256(previous + body).hexdigest().encode(), _MIDDLE, body, _TAIL))


def count_intact(previous: bytes, states: Sequence[bytes]) -> int:
    """How many of these, from the first, are the very bytes that were sealed after `previous`."""
    for index, state in enumerate(states):
        if not state or state != _sealed(previous, state[_BODY]):
            return index
        previous = state[_HASH]
    return len(states)


def hash_of(state: bytes) -> bytes:
    return state[_HASH]


def record_of(state: bytes) -> Record:
    """The record, with its event as a plain dict. Raises msgspec's errors."""
    with suppress(msgspec.MsgspecError):
        # First, since a newer format may have other fields.
        require_format(msgspec.json.decode(state[_BODY], type=_Format).format)
    return msgspec.json.decode(state[_BODY], type=Record)


def name_of(state: bytes) -> str:
    """The event's name as it was stored."""
    return str(record_of(state).event["event"])


def require_format(written: int) -> None:
    if written > FORMAT:
        raise _too_new(f"format {written}", f"format {FORMAT}")


def rule_set_of(state: bytes) -> RuleSet:
    return rule_set(record_of(state).rules)


@cache
def event_decoder(ruleset: RuleSet) -> Callable[[bytes], Event]:
    """Reads a record's event. The only classes that it can make are the rule set's events."""
    events = reduce(operator.or_, ruleset.event_types)
    current = msgspec.defstruct(
        "Current",
        [
            ("format", Literal[1, 2, FORMAT]),
            ("version", Literal[ruleset.version]),
            ("event", events),
        ],
        gc=False,
    )
    decode = msgspec.json.Decoder(current).decode

    def event_of(state: bytes) -> Event:
        event: Event
        try:
            event = decode(state[_BODY]).event  # type: ignore[attr-defined]
        except msgspec.ValidationError:
            event = msgspec.convert(_upgraded(record_of(state), ruleset), events)
        return event

    return event_of


def _upgraded(record: Record, ruleset: RuleSet) -> Any:
    """An old event in today's shape. The stored bytes, and so the hash, stay as they are."""
    if record.version > ruleset.version:
        raise _too_new(f"version {record.version} of {ruleset.name}", f"version {ruleset.version}")
    event = record.event
    for version in range(record.version, ruleset.version):
        if version in ruleset.upgrades:
            event = ruleset.upgrades[version](event)
    return event


def _too_new(written: str, known: str) -> TooNewError:
    return TooNewError(
        f"This ledger was written in {written}, which is newer than the {known} that this "
        "installation reads. Upgrade to open it."
    )


def share_names(events: Iterable[Event]) -> None:
    """Keeps one copy of each name. The copies would be a quarter of all that a replay holds."""
    for event in events:
        for field in naming_fields(type(event)):
            value = getattr(event, field)
            if type(value) is str:
                force_setattr(event, field, intern(value))
            elif type(value) is tuple:
                names = [intern(item) if type(item) is str else item for item in value]
                force_setattr(event, field, tuple(names))
