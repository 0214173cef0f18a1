"""How much a player may store. A ledger only grows, so one link must not be able to flood it."""

import datetime as dt
from collections.abc import Sequence, Sized
from contextlib import AbstractContextManager

import msgspec

from ledger.engine.history import History
from ledger.errors import TooLargeError, TooOftenError
from ledger.rulebook import Event
from ledger.store.people import Person
from ledger.values.expansion import expanding_at_most

EVENTS_AT_ONCE, BYTES_AT_ONCE, EVENTS_A_MINUTE = 200, 100_000, 300
_LOOKED_BACK = 10_000
_TOO_LARGE = f"Written out in full, that is over {BYTES_AT_ONCE // 1000} kB. Send it in parts."


def require_few(entries: Sized) -> None:
    """Call it before the entries are read, which is the costly part."""
    if len(entries) > EVENTS_AT_ONCE:
        raise TooLargeError(f"That is over {EVENTS_AT_ONCE} entries at once. Send it in parts.")


def require_small(events: Sequence[Event]) -> None:
    """It is the events that are measured, since a range of a few bytes stands for many names."""
    if len(msgspec.json.encode(events)) > BYTES_AT_ONCE:
        raise TooLargeError(_TOO_LARGE)


def reading_little() -> AbstractContextManager[None]:
    """A block in which reading stops as soon as it is plain that the events cannot be small."""
    return expanding_at_most(BYTES_AT_ONCE // len('"1",'), TooLargeError(_TOO_LARGE))


def require_within_quota(history: History, person: Person, events: Sequence[Event]) -> None:
    """The ledger itself is the tally, so the limit holds across restarts and servers."""
    require_small(events)
    first = max(len(history) - _LOOKED_BACK, 0)
    latest = enumerate(history.events[first:], first + 1)
    theirs = [position for position, event in latest if event.by == person.name]
    room = EVENTS_A_MINUTE - len(events)
    if len(theirs) > room and history.origin(theirs[-room - 1]).is_within(dt.timedelta(minutes=1)):
        raise TooOftenError(
            "That is too many entries for one minute. Wait a little, and send it again."
        )
