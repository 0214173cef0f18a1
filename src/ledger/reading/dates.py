"""Dates and times, as people and spreadsheets write them."""

import datetime as dt
from typing import Any, Literal

from ledger.reading.faults import UnreadableError, shown

DateOrder = Literal["mdy", "dmy"] | None

_YEARS = range(1900, 3000)


def read_time(value: Any, order: DateOrder = None) -> dt.datetime:
    try:
        moment = dt.datetime.fromisoformat(str(value).strip())
    except ValueError:
        raise UnreadableError(f"expected a date such as 2019-05-13, not {shown(value)}.") from None
    if moment.year not in _YEARS:
        raise UnreadableError(f"the year of {shown(value)} must be from 1900 to 2999.")
    return moment


def read_date(value: Any, order: DateOrder = None) -> dt.date:
    return read_time(value, order).date()
