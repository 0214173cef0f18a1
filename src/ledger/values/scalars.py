"""Text, numbers and yes or no, as people and spreadsheets write them."""

import datetime as dt
import math
import re
from numbers import Integral
from typing import Any

from ledger.rulebook import Result, limits
from ledger.values.faults import UnreadableError, shown

# Thousands are grouped by one mark throughout, and the decimal mark is the other.
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?"
    r"(?P<whole>\d{0,18}|[1-9]\d{0,2}(?P<group>[,.' \u00a0\u202f\u2019])\d{3}"
    r"(?:(?P=group)\d{3}){0,4})"
    r"(?:(?!(?P=group))[.,](?P<fraction>\d{1,30}))?",
    re.ASCII,
)
# The minus sign, the en dash, and the wide figures of an East Asian keyboard.
_PLAIN = {0x2212: "-", 0x2013: "-"} | {ord(plain) + 0xFEE0: plain for plain in "0123456789+-.,"}
_SHORTENED = re.compile(r"[-+]?\d(?:[.,]\d+)?E[-+]\d\d")
_THOUSANDS_OR_FRACTION = re.compile(r"([-+]?[1-9]\d{0,2})([.,])(\d{3})", re.ASCII)
_TRUTHS = dict.fromkeys(["yes", "y", "true", "on", "1"], True) | dict.fromkeys(
    ["no", "n", "false", "off", "0"], False
)
_RESULTS = {
    word: result
    for result, words in {
        Result.WIN: ("w", "win", "won", "victory"),
        Result.DRAW: ("d", "t", "draw", "drew", "drawn", "tie", "tied"),
        Result.LOSS: ("l", "loss", "lose", "lost", "defeat"),
    }.items()
    for word in words
}


def result_called(text: str) -> Result | None:
    return _RESULTS.get(text.lower())


def read_text(value: Any) -> str:
    if isinstance(value, str):
        if len(value) > limits.FIELD_CHARACTERS:
            raise UnreadableError(
                f"the limit for a field is {limits.FIELD_CHARACTERS:,} characters."
            )
        if not value.isascii() and re.search("[\ud800-\udfff]", value):
            raise UnreadableError("this has bytes that are not text. Type it again as UTF-8.")
        return str.strip(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, Integral | float | dt.date | dt.time):
        return str(value)
    raise UnreadableError(f"expected text, not {shown(value)}.")


def read_whole(value: Any) -> int:
    if type(value) is int:
        return value
    if type(value) is str and len(value) < 19 and value.isascii() and value.isdigit():
        return int(value)
    # A number from a data frame is integral, and no int.
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and (exact := _exact(value, whole=True)) is not None:
        number, fraction = exact.split(".")
        if not fraction.strip("0"):
            return int(number)
    problem = f"expected a whole number, not {shown(value)}."
    if isinstance(value, str) and _SHORTENED.fullmatch(value):
        problem += " A spreadsheet may have rounded it: format the cell as a plain number."
    raise UnreadableError(problem)


def read_number(value: Any) -> float:
    try:
        exact = _exact(value, whole=False) if isinstance(value, str) else None
        if not isinstance(value, bool) and math.isfinite(number := float(exact or value)):
            return number
    except (TypeError, ValueError, OverflowError):
        pass
    raise UnreadableError(f"expected a number such as 4.5, not {shown(value)}.")


def _exact(text: str, *, whole: bool) -> str | None:
    """The number as `-1100.5`, however it is punctuated. Raises UnreadableError if in doubt.

    1,100 can only be eleven hundred where a whole number is due, and 1.100 is a fraction where one
    may be. The other two cases are doubtful.
    """
    text = text.strip().translate(_PLAIN)
    if doubtful := _THOUSANDS_OR_FRACTION.fullmatch(text):
        head, mark, tail = doubtful.groups()
        if (mark == ".") == whole:
            raise UnreadableError(
                f"the mark in {shown(text)} could be for thousands or for decimals. "
                f"Write {head}{tail}, or {head}.{tail.rstrip('0') or 0}."
            )
        return f"{head}{tail}.0" if whole else text
    match = _NUMBER.fullmatch(text)
    if match is None or not (match["whole"] or match["fraction"]):
        return None
    digits = re.sub(r"\D", "", match["whole"])
    return f"{match['sign']}{digits or 0}.{match['fraction'] or 0}"


def read_truth(value: Any) -> bool:
    truth = _TRUTHS.get(str(value).strip().lower().removesuffix(".0"))
    if truth is None:
        raise UnreadableError(f"expected yes or no, not {shown(value)}.")
    return truth
