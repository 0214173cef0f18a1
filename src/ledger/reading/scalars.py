"""Text, numbers and yes or no, as people and spreadsheets write them."""

import datetime as dt
import math
import re
from typing import Any

from ledger import limits
from ledger.reading.faults import UnreadableError, shown

_WHOLE = re.compile(r"[+-]?(\d{1,18}|\d{1,3}(,\d{3}){1,5})(\.0{1,2})?", re.ASCII)
_TRUTHS = dict.fromkeys(["yes", "y", "true", "on", "1"], True) | dict.fromkeys(
    ["no", "n", "false", "off", "0"], False
)


def read_text(value: Any) -> str:
    if isinstance(value, str):
        if len(value) > limits.FIELD_CHARACTERS:
            raise UnreadableError(
                f"the limit for a field is {limits.FIELD_CHARACTERS:,} characters."
            )
        if not value.isascii() and re.search("[\ud800-\udfff]", value):
            raise UnreadableError("this has bytes that are not text. Type it again as UTF-8.")
        return str(value).strip()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, int | float | dt.date | dt.time):
        return str(value)
    raise UnreadableError(f"expected text, not {shown(value)}.")


def read_whole(value: Any) -> int:
    if type(value) is int:
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and _WHOLE.fullmatch(text := value.strip()):
        return int(text.replace(",", "").partition(".")[0])
    raise UnreadableError(f"expected a whole number, not {shown(value)}.")


def read_number(value: Any) -> float:
    try:
        if not isinstance(value, bool) and math.isfinite(number := float(value)):
            return number
    except (TypeError, ValueError, OverflowError):
        pass
    raise UnreadableError(f"expected a number such as 4.5, not {shown(value)}.")


def read_truth(value: Any) -> bool:
    truth = _TRUTHS.get(str(value).strip().lower())
    if truth is None:
        raise UnreadableError(f"expected yes or no, not {shown(value)}.")
    return truth
