"""Text that is safe to print, and fits the window."""

import shutil
import sys
import textwrap

from projections.wording import one_line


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
