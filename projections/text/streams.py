"""Standard output, standard error, and the person at the keyboard."""

import io
import os
import sys
from collections.abc import Iterable
from typing import Any, TextIO

from ledger.store.addresses import without_passwords
from projections.wording import printable

_closed: set[TextIO] = set()


def print_data(text: str) -> bool:
    """Data goes to standard output. False means that nobody reads it any more."""
    return _write(printable(text), sys.stdout)


def print_note(text: str) -> None:
    """All else goes to standard error. A message may repeat an address that was mistyped."""
    _write(printable(without_passwords(text)), sys.stderr)


def _write(text: str, stream: TextIO) -> bool:
    """A closed pipe must not stop a command half way, or its exit status would mislead."""
    try:
        print(text, file=stream, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        _closed.add(stream)
    return stream not in _closed


def confirmed(question: str) -> bool:
    """Asks, if there is a terminal to ask at."""
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def use_utf8() -> None:
    """Files and pipes get UTF-8 whatever the locale, and no name is lost to a narrow terminal."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def progress_bar(items: Iterable[Any], total: int, label: str) -> Iterable[Any]:
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, label, total, console=Console(stderr=True), transient=True)
