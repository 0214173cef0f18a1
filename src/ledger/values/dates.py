"""Dates and times, as people and spreadsheets write them."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, Literal

from ledger.rulebook.messages import at_terminal
from ledger.values.faults import UnreadableError, shown

DateOrder = Literal["mdy", "dmy"] | None
Readings = dict[dt.datetime, DateOrder]
"""What a text could mean, each with the order of day and month that it takes for granted."""

ORDER_WORDS = {"mdy": "month first", "dmy": "day first"}
ASK_FOR_ORDER = "--dates mdy or --dates dmy"

_YEARS = range(1900, 3000)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_HOURS_AHEAD = {
    "z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "est": -5, "edt": -4, "cst": -6,
    "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
}  # fmt: skip
_ABBREVIATED = "given as "
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR = r"(?:,? ?\d{4}|[-/]\d{4}|[-/]\d\d| '\d\d)"
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? "

DATE = (
    rf"(?:{_WEEKDAY})?(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?(?:[-/.](?:\d{{4}}|\d\d))?"
    rf"|{_MONTH}[-/ ]?{_DAY}{_YEAR}?|{_DAY}(?:[-/. ]|\. | of )?{_MONTH}{_YEAR}?)(?!\d)"
)
TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?(?: ?[ap]\.? ?m\b\.?)?"
"""These two are patterns with no groups, to be used without regard to letter case."""


def read_time(value: Any, order: DateOrder = None) -> dt.datetime:
    if isinstance(value, dt.datetime) and is_abbreviated(value) and value.year in _YEARS:
        return value
    found = readings(text) if len(text := str(value)) < 100 else {}
    if not found:
        raise UnreadableError(
            f"expected a date such as 2019-05-13, not {shown(value)}.{_why(text)}"
        )
    fitting = [moment for moment, its in found.items() if not (order and its and its != order)]
    if not fitting:
        raise UnreadableError(f"{shown(value)} is no date when read {ORDER_WORDS[str(order)]}.")
    if len(fitting) > 1:
        one, other = (moment.date() for moment in fitting)
        raise UnreadableError(
            f"{shown(value)} could be {one} or {other}. Write it in that form"
            + at_terminal(f", or give {ASK_FOR_ORDER}.", ".")
        )
    if fitting[0].year not in _YEARS:
        raise UnreadableError(f"the year of {shown(value)} must be from 1900 to 2999.")
    return fitting[0]


def read_date(value: Any, order: DateOrder = None) -> dt.date:
    return read_time(value, order).date()


def is_abbreviated(moment: dt.datetime) -> bool:
    """Whether it was read from a text that gave its zone in letters, such as CST."""
    return (moment.tzname() or "").startswith(_ABBREVIATED)


def plain_time(moment: dt.datetime) -> str:
    """A text that reads back as the same, with no doubt about its day and month."""
    if is_abbreviated(moment):
        return f"{moment:%Y-%m-%d %H:%M:%S %Z}".replace(_ABBREVIATED, "")
    return str(moment).removesuffix(" 00:00:00")


def abbreviations_of(zone: str, year: int) -> set[str]:
    """For winter and for summer. People write either all year, and mean the wall clock."""
    from zoneinfo import ZoneInfo

    return {dt.datetime(year, month, 1, tzinfo=ZoneInfo(zone)).tzname() or "" for month in (1, 7)}


def on_wall_clock(moment: dt.datetime, zone: str) -> dt.datetime:
    """Without its offset, if it was given in one of this zone's own abbreviations."""
    given = (moment.tzname() or "").removeprefix(_ABBREVIATED)
    return moment.replace(tzinfo=None) if given in abbreviations_of(zone, moment.year) else moment


def _why(text: str) -> str:
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        return " This may be a spreadsheet's day number: format the cell as a date."
    if (zoned := re.fullmatch(r"(.{,90}:.{,9}) ([A-Za-z/_]{2,40})", text)) and readings(zoned[1]):
        return f" The zone {zoned[2]} is not known: give its offset, such as -04:00."
    return " It needs its year." if len(text) < 100 and readings(text, [2000]) else ""


def readings(text: str, years: Iterable[int] = ()) -> Readings:
    """Every moment that the text could mean. One with no year is tried in each of `years`."""
    with suppress(ValueError):
        return {dt.datetime.fromisoformat(text.strip()): None}
    match = _date_and_time().fullmatch(" ".join(text.lower().split()))
    found: Readings = {}
    if match:
        for year, month, day, order in _days(match["date"], years):
            with suppress(ValueError):
                moment = dt.datetime.combine(dt.date(year, month, day), _time(match))
                found[moment] = None if day == month else order
    return found


def order_shown(dates: Iterable[Readings]) -> DateOrder:
    """The order of those that read one way only, if they all have the same."""
    orders = {order for date in dates if len(date) == 1 for order in date.values() if order}
    return orders.pop() if len(orders) == 1 else None


@cache
def _date_and_time() -> re.Pattern[str]:
    zone = rf"(?P<zone>{'|'.join(_HOURS_AHEAD)})?(?P<offset>[-+]\d\d?(?::?\d\d)?)?"
    return re.compile(rf"(?P<date>{DATE})(?:(?:,? |t|,? at )(?P<time>{TIME}) ?{zone})?", re.ASCII)


def _days(date: str, years: Iterable[int]) -> Iterator[tuple[int, int, int, DateOrder]]:
    digits = re.findall(r"\d+", date)
    numbers = [int(digit) for digit in digits]
    if len(digits[0]) == 4:
        yield numbers[0], numbers[1], numbers[2], None
        return
    named = re.search(rf"(?<![a-z]){_MONTH}|(?<=st|nd|rd|th){_MONTH}", date)
    if len(numbers) == (2 if named else 3):
        years = [numbers[-1] + (2000 if len(digits[-1]) == 2 else 0)]
    for year in years:
        if named:
            yield year, _MONTHS.index(named[0][:3]) + 1, numbers[0], None
        else:
            yield year, numbers[0], numbers[1], "mdy"
            yield year, numbers[1], numbers[0], "dmy"


def _time(match: re.Match[str]) -> dt.time:
    text = match["time"] or "0:00"
    hour, minute, second = (*map(int, re.findall(r"\d+", text)), 0)[:3]
    if "m" in text and hour <= 12:
        hour = hour % 12 + (12 if "p" in text else 0)
    if not (match["zone"] or match["offset"]):
        return dt.time(hour, minute, second)
    ahead = dt.timedelta(hours=_HOURS_AHEAD.get(match["zone"], 0))
    if offset := re.fullmatch(r"([-+])(\d\d??):?(\d\d)?", match["offset"] or ""):
        shift = dt.timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        ahead += -shift if offset[1] == "-" else shift
    zone = (
        dt.timezone(ahead) if offset else dt.timezone(ahead, _ABBREVIATED + match["zone"].upper())
    )
    return dt.time(hour, minute, second, tzinfo=zone)
