"""Closing the weeks that are over. It is a writer like any other, so a replay reads no clock."""

from ledger.hosting.served import wait_until_free
from ledger.ledger import Ledger
from ledger.write.outcomes import receipt_of
from ledger.write.today import overdue

SIGNATURE = "The clock"


def close_what_is_over(book: Ledger) -> None:
    """Closes each week that is over, if the campaign's options ask for it. Raises as `append`."""
    while len(book):
        replay = book.replay()
        close = overdue(replay)
        if close is None:
            return
        wait_until_free(book)
        outcome = book.submit(close.event, by=SIGNATURE)
        # If the ledger has grown, this thread or another has closed it.
        if len(book) == len(replay.history):
            receipt_of(outcome)
