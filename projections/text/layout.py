"""Text that is safe to print, and fits the window."""

import re
import shutil
import sys
import textwrap

_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Control characters become visible. The escapes are JSON's, so JSON stays valid."""
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def one_line(text: str) -> str:
    """A line break in a name must not pass for a line of ours."""
    return printable(text).replace("\n", "\\n").replace("\t", " ")


def window() -> int | None:
    """The terminal's width. In a pipe or a file there is none, and no line is folded."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def paragraph(text: str, indent: int = 0, hang: int = 0) -> str:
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
    from rich.cells import cell_len

    return cell_len(text)
