"""Telling a text that we wrote, which new output may replace, from anybody else's.

Nothing in prose shows who wrote it, and what is printed has no room for a mark. So the fraction of
a second in the file's time is set to a digest of its content. An edit undoes that.
"""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

import msgspec

from ledger.errors import MalformedError
from ledger.files.contents import read_document, text_of

_MILLION = 1_000_000
_HEADINGS = re.compile(r"[| ]*[a-z_]+(?:(,|  | \| ) *[a-z_]+)+[| ]*")


def stamp(path: Path, kind: str) -> None:
    with suppress(OSError):
        found = path.stat()
        fraction = (found.st_mtime_ns // 1000 - _digest(path, kind)) % _MILLION
        # Back in time, since `make` and its like distrust the future.
        os.utime(path, ns=(found.st_atime_ns, (found.st_mtime_ns // 1000 - fraction) * 1000))


def is_output(path: Path, replacement: str, kind: str) -> bool:
    """A copy has no stamp, nor has a file on a disk with a coarse clock. Its table may tell."""
    if path.stat().st_mtime_ns // 1000 % _MILLION == _digest(path, kind):
        return True
    try:
        old, new = text_of(read_document(path)).strip(), replacement.strip()
    except MalformedError:
        return False
    return old in ("", new) or (not kind and [] != _columns(old) == _columns(new))


def _digest(path: Path, kind: str) -> int:
    """Never a whole millisecond, which is all that some disks and programs keep."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, lambda: hashlib.blake2b(kind.encode())).digest()
    return int.from_bytes(digest) % _MILLION | 1


def _columns(text: str) -> list[str]:
    """Those of a table in any format. None if the text holds anything more."""
    with suppress(msgspec.DecodeError, RecursionError):
        tree = msgspec.json.decode(text)
        first = tree[0] if tree and isinstance(tree, list) else tree
        return list(first) if isinstance(first, dict) else []
    head, *rows = text.split("\n")
    headings = _HEADINGS.fullmatch(head)
    if headings and all(headings[1] in row for row in rows):
        return re.findall(r"\w+", head)
    return []
