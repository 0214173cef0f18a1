"""Points in a history, as `--known-at` and `--until` give them."""

import datetime as dt
import re
from collections.abc import Callable

from ledger.errors import UsageError
from ledger.reading.dates import read_time
from ledger.reading.faults import UnreadableError

Point = int | str | dt.date
"""A position, an id, a date or time, or the end of a period such as `week:3`."""

PERIOD = re.compile(r"([a-z]+)\s*:\s*(\d{1,9})", re.IGNORECASE | re.ASCII)
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}")


def parse_point(point: Point, is_id: Callable[[str], bool]) -> Point:
    """Turns text that is a date or time into one, unless some event has it as its id."""
    if not isinstance(point, str) or not _DATE.match(point) or is_id(point):
        return point
    try:
        moment = read_time(point)
    except UnreadableError as error:
        raise UsageError(f"{point}: {error}") from None
    return moment.date() if _DATE.fullmatch(point) else moment
