"""Closing the weeks that are over. It is a writer like any other, so a replay reads no clock."""

import datetime as dt
from typing import Any, Protocol, runtime_checkable

from msgspec.structs import replace

from ledger.engine.replay import Replay
from ledger.hosting.served import wait_until_free
from ledger.ledger import Ledger
from ledger.rulebook import Event
from ledger.write.outcomes import receipt_of
from ledger.write.today import local_time

SIGNATURE = "The clock"


@runtime_checkable
class KeepsTime(Protocol):
    """A campaign whose periods can close by themselves."""

    def automatic_close(self) -> tuple[dt.date, Event] | None:
        """The open period's last day and its close. None if that is the organiser's to do."""


def close_what_is_over(book: Ledger) -> None:
    """Closes each week that is over, if the campaign's options ask for it. Raises as `append`."""
    while len(book):
        replay = book.replay()
        close = overdue(replay)
        if close is None:
            return
        wait_until_free(book)
        outcome = book.submit(close, by=SIGNATURE)
        # If the ledger has grown, this thread or another has closed it.
        if len(book) == len(replay.history):
            receipt_of(outcome)


def overdue(replay: Replay[Any]) -> Event | None:
    found = replay.cached(_automatic_close)
    return found[1] if found and found[0] < local_time(replay).date() else None


def _automatic_close(replay: Replay[Any]) -> tuple[dt.date, Event] | None:
    campaign = replay.campaign
    found = campaign.automatic_close() if isinstance(campaign, KeepsTime) else None
    # A close that was struck out is the organiser's to make again.
    struck_out = (replace(replay.event(at), by=None, date=None) for at in replay.void)
    return found if found and found[1] not in struck_out else None
