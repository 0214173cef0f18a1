"""Points in a history, as `--known-at`, `--until` and `diff` give them."""

import datetime as dt
import re
from typing import NamedTuple

from ledger.errors import UsageError
from ledger.values.dates import read_time
from ledger.values.faults import UnreadableError

Point = int | str | dt.date
"""A position, an id, a date or time, or the end of a period such as `week:3`."""

_PERIOD = re.compile(r"([a-z]+)\s*:\s*(\d{1,9})", re.IGNORECASE | re.ASCII)
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}")


class PeriodEnd(NamedTuple):
    name: str
    number: int


def time_in(text: str) -> dt.date | PeriodEnd | None:
    """The date, time or end of a period that the text gives, if it looks like one."""
    if match := _PERIOD.fullmatch(text):
        return PeriodEnd(match[1].lower(), int(match[2]))
    if not _DATE.match(text):
        return None
    try:
        moment = read_time(text)
    except UnreadableError as error:
        raise UsageError(f"{text}: {error}") from None
    return moment.date() if _DATE.fullmatch(text) else moment
