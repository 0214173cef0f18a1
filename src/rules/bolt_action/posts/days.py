"""Which day a post means, and when it was sent."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable

from ledger.values.dates import DATE, DateOrder, Readings, abbreviations_of, order_shown, readings
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.posts.post import UnclearError, read_as
from rules.bolt_action.posts.vocabulary import pattern

DAY = rf"(?:\d{{1,4}}(?:[-/.\u5e74] ?\d\d?[-/.\u6708] ?\d{{1,4}}\u65e5?)|{DATE})"
CLOCK = r"\d\d?(?:[:.]| ?h ?)\d\d(?:[:.]\d\d(?:\.\d+)?)?"
"""The two halves of a stamp, in any language."""

_STAMP = pattern(rf"(?P<day>{DAY})(?:(?P<between>\D*)(?P<clock>{CLOCK}))?(?P<after>.*)")
_CLOCK_FIRST = pattern(rf"(?!\d+\.\d+\.)({CLOCK}[^\d,]*?),? ({DAY})")
_MORNING = pattern(r"\b(?:a\.? ?m|vorm|ap|fm|sa|pg|öö|ص|π\.?μ|morning)\b|上午|凌晨|午前|오전")
_AFTERNOON = pattern(
    r"\b(?:p\.? ?m|nachm|ip|em|ch|ptg|ös|م|μ\.?μ|afternoon|evening|tarde|noite|abends)\b"
    r"|下午|晚上|午後|오후"
)
_ZONE = re.compile(
    r"(?:\b(?:[A-Z]{1,5}|[a-z]{1,3}[sd]t|utc|gmt|(?i:eastern|central|mountain|pacific|atlantic))\b"
    r"|\w+/\w+|\b(?:\w+ ){1,4}[Tt]ime)?(?:[-+]\d[\d:]*)?$"
)
_AFTER_ZONE = re.compile(r" \d{4}$|(?<=\d) \(.*\)$")
_A_YEAR = dt.timedelta(days=366)


class Calendar:
    def __init__(self, campaign: BoltAction, dates: Iterable[str], order: DateOrder) -> None:
        """`dates` are those of all the posts, whose order settles the doubtful ones."""
        self._first = campaign.start
        self._weeks = campaign.weeks
        self._last = campaign.weeks.last_day(campaign.options.weeks)
        self._today = campaign.week.sunday
        self._zone = campaign.options.zone
        self._years = range(max(self._first.year, self._today.year - 1), self._today.year + 2)
        self._order = order or order_shown(map(self._inside, dates))

    def days(self, text: str) -> list[dt.date]:
        """The day that it means, or the two that it could. Raises UnclearError."""
        if not (inside := self._inside(text)):
            if not readings(_day_in(text), self._years):
                raise UnclearError(
                    "date", f'"{text}" is not a date.' if text else "It has no date."
                )
            problem = f"{text} is not in the campaign, {self._first} to {self._last}."
            raise UnclearError("date", problem)
        days = [candidate.date() for candidate, its in inside.items() if its == self._order]
        return days or sorted(moment.date() for moment in inside)

    def week(self, number: int) -> tuple[dt.date, dt.date]:
        return self._weeks.first_day(number), self._weeks.last_day(number)

    def posted(self, stamp: str, played: dt.date) -> dt.datetime | None:
        """The first time that a stamp can mean, from its game on. Raises UnclearError."""
        stamp = _CLOCK_FIRST.sub(r"\2 \1", stamp) if _CLOCK_FIRST.fullmatch(stamp) else stamp
        in_time = {"If it was posted in time": read_as(sent=str(played))}
        unknown = UnclearError("stamp", f"Its stamp, {stamp}, is no time in the campaign.", in_time)
        if not (parts := _STAMP.search(stamp)):
            if re.search(CLOCK, stamp) or not re.search(r"\d", stamp):
                return None
            raise unknown
        local, zone = _local_time(parts)
        own = abbreviations_of(self._zone, played.year)
        is_own = zone.upper() in own or zone in {re.sub("[SD]T$", "T", name) for name in own}
        found = readings(local if is_own else f"{local} {zone}", self._years)
        if zone and not found:
            problem = f"Its time is in {zone}, a zone that is not known, so it may be late."
            raise UnclearError("zone", problem, {"If that is the club's time": read_as(sent=local)})
        near = [moment for moment in found if abs(moment.date() - played) < _A_YEAR]
        if not near:
            raise unknown
        return min((moment for moment in near if moment.date() >= played), default=None)

    def _inside(self, text: str) -> Readings:
        """The readings in the campaign; if it runs for years, those nearest to the open week."""
        found = readings(_day_in(text), self._years).items()
        inside = [(at, order) for at, order in found if self._first <= at.date() <= self._last]
        inside.sort(key=lambda pair: abs(pair[0].date() - self._today), reverse=True)
        nearest = {order: at for at, order in inside}
        return {at: order for order, at in nearest.items()}


def _day_in(text: str) -> str:
    """The date of a stamp or a date, in the digits and marks that `readings` knows."""
    parts = _STAMP.fullmatch(text) or _STAMP.search(text) if re.search(CLOCK, text) else None
    day = parts["day"] if parts and parts["clock"] else text
    day = re.sub(r"\d", lambda digit: str(unicodedata.digit(digit[0])), day).rstrip("\u65e5")
    return re.sub(r"(?<=\d)(?:[\u5e74\u6708] ?|\. )(?=\d)", ".", day)


def _local_time(stamp: re.Match[str]) -> tuple[str, str]:
    """The stamp as `readings` knows it, and its zone apart."""
    day, around = _day_in(stamp["day"]), f"{stamp['between']} {stamp['after']}"
    if not stamp["clock"]:
        return day, ""
    hour, minute, second = (*map(int, re.findall(r"\d+", stamp["clock"])), 0)[:3]
    if hour <= 12 and (_MORNING.search(around) or _AFTERNOON.search(around)):
        hour = hour % 12 + 12 * bool(_AFTERNOON.search(around))
    after = _AFTER_ZONE.sub("", _MORNING.sub("", _AFTERNOON.sub("", stamp["after"])))
    zone = _ZONE.search(after.strip(" ()"))
    return f"{day} {hour}:{minute:02}:{second:02}", zone[0] if zone else ""
