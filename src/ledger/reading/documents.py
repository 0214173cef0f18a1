"""From a path to bytes, and from bytes to text: the one way in for every format."""

import codecs
import sys
from pathlib import Path

from ledger import limits
from ledger.errors import UsageError
from ledger.reading.faults import malformed
from ledger.rulebook import Document

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_document(path: str | Path) -> Document:
    """The file's bytes. `-` is standard input."""
    name = str(path)
    try:
        if name == "-":
            name, content = "standard input", sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        else:
            _require_small(name, Path(path).stat().st_size)
            with Path(path).open("rb") as file:
                content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise UsageError(f"Cannot read {name}: {error.strerror}.") from None
    _require_small(name, len(content))
    return Document(name, content)


def _require_small(name: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise malformed(f"The limit for a file is {limits.FILE_BYTES // 10**6} MB. Split it.", name)


def text_of(document: Document) -> str:
    """The document as text with `\\n` line ends, whichever encoding it was saved in."""
    content = document.content
    marked = (name for mark, name in _BYTE_ORDER_MARKS if content.startswith(mark))
    for encoding in [*marked][:1] or ["utf-8-sig", "cp1252"]:
        try:
            return content.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
    raise malformed(
        "This is not text in an encoding that we know. Save it as UTF-8.", document.name
    )
