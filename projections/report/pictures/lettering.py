"""Fitting text into a picture, where nothing wraps by itself."""

import textwrap
import unicodedata

from projections.kit.phrases import one_line

WIDTH = 720
"""Of every picture. A phone shows it at half that, so letters of size 22 are 11 pixels."""
_LONGEST = 200


def width_of(text: str, size: float) -> float:
    """An estimate that errs on the wide side, since the reader's font is not known."""
    return size * sum(map(_ems, one_line(text)))


def _ems(letter: str) -> float:
    if letter in "iljtfr.,:;'!I -":
        return 0.33
    if letter in "mwMW@" or unicodedata.east_asian_width(letter) in "WF":
        return 0.95
    return 0.7 if letter.isupper() else 0.57


def shortened(text: str, size: float, room: float) -> str:
    text = one_line(text)
    if width_of(text, size) <= room:
        return text
    text = text[: int(room / size * 4)]
    while text and width_of(f"{text}…", size) > room:
        text = text[:-1]
    return f"{text}…"


def wrapped(text: str, size: float, room: float) -> list[str]:
    """The text on as many lines as it takes. One far longer than any name is cut short."""
    text = one_line(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…")
    letters = int(len(text) * room / max(width_of(text, size), 1))
    return [text] if letters >= len(text) else textwrap.wrap(text, max(int(letters * 0.92), 1))
