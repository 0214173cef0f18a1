"""Fitting text to a width."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from projections.kit.phrases import one_line

_width: ContextVar[int | None] = ContextVar("width", default=None)
window = _width.get


@contextmanager
def fitted_to(width: int | None) -> Iterator[None]:
    """Within this block, text is folded to so many columns. Otherwise no line is folded."""
    token = _width.set(width)
    try:
        yield
    finally:
        _width.reset(token)


def paragraph(text: str, indent: int = 0, hang: int = 0) -> str:
    """Text that is folded to the width of the window."""
    margin, width = " " * indent, window()
    if width is None:
        return margin + one_line(text)
    return textwrap.fill(
        one_line(text),
        max(width, 40),
        initial_indent=margin,
        subsequent_indent=margin + " " * hang,
        break_on_hyphens=False,
        break_long_words=False,
    )


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)
