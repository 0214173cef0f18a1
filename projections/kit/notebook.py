"""What a notebook shows of a value, and how much of it a `repr` tells."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any, TypeVar

from ledger.rulebook.english import in_words
from projections.kit.phrases import printable

T = TypeVar("T")

_SCREEN = 1_500
_MOST_ROWS = 60


def shortened(texts: Iterable[str]) -> list[str]:
    """As many of the texts as fit on a screen. The first is cut if it alone does not."""
    shown: list[str] = []
    room = _SCREEN
    for text in texts:
        room -= len(text)
        if room < 0:
            return shown or [f"{text[:_SCREEN]}..."]
        shown.append(text)
    return shown


def html_text(text: str, tag: str = "p") -> str:
    # Without these classes, a notebook reads what is between two dollar signs as a formula.
    return f'<{tag} class="tex2jax_ignore mathjax_ignore">{escape(printable(text))}</{tag}>'


def html_table(
    columns: Sequence[str], rows: Sequence[T], cells: Callable[[T], Iterable[Any]]
) -> str:
    """A long table shows its two ends, and says how many rows are between them."""

    def lines(part: Sequence[T]) -> str:
        return "".join(f"<tr>{''.join(map(_cell, cells(row)))}</tr>" for row in part)

    if len(rows) > _MOST_ROWS:
        half = _MOST_ROWS // 2
        gap = f'<tr><td colspan="{len(columns)}">... {len(rows) - _MOST_ROWS:,} more</td></tr>'
        body = lines(rows[:half]) + gap + lines(rows[-half:])
    else:
        body = lines(rows)
    head = "".join(f"<th>{escape(printable(column))}</th>" for column in columns)
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def _cell(value: Any) -> str:
    side = "right" if type(value) in (int, float) else "left"
    return f'<td style="text-align: {side}">{escape(printable(in_words(value)))}</td>'


class Svg(str):
    """The text of a picture, which a notebook draws."""

    def __repr__(self) -> str:
        return f"<an SVG picture of {len(self):,} characters>"

    def _repr_svg_(self) -> str:
        return str(self)


class Png(bytes):
    """The bytes of a picture, which a notebook draws."""

    def __repr__(self) -> str:
        return f"<a PNG picture of {len(self):,} bytes>"

    def _repr_png_(self) -> bytes:
        return bytes(self)
