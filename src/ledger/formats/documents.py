"""From a path to bytes, and from bytes to text: the one way in for every format."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ledger.errors import UsageError
from ledger.faults import malformed
from ledger.rulebook import Document
from ledger.util import limits

if TYPE_CHECKING:
    from zipfile import ZipFile

STANDARD_INPUT = "standard input"

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_UNMARKED = {"x0x0": "utf-16-le", "0x0x": "utf-16-be", "x000": "utf-32-le", "000x": "utf-32-be"}
_UTF_8_LETTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_WESTERN = frozenset("àáâäåæçèéêëíîïñóôöøùúüßÄÅÉÖØÜ£€…\u2013\u2014\u2018\u2019\u201c\u201d")
_CODE_FENCE = re.compile(r"(?s)```\w*(\n.*\n)```\s*")
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"
_SAMPLE = 1 << 16


def read_document(path: str | Path) -> Document:
    """The file's bytes. `-` is standard input."""
    name = str(path)
    try:
        if name == "-":
            name, content = STANDARD_INPUT, sys.stdin.buffer.read(limits.FILE_BYTES + 1)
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
        most = limits.FILE_BYTES // 10**6
        raise malformed(f"The limit for a file is {most} MB, unpacked. Split it.", name)


def is_zip(document: Document) -> bool:
    return document.content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def members(document: Document) -> list[str]:
    """The names of the files in a zip; none if the document is not one."""
    if not is_zip(document):
        return []
    with _archive(document) as archive:
        return [member.filename for member in archive.infolist() if not member.is_dir()]


def unzipped(document: Document, member: str) -> Document:
    """One of the `members`, under the zip's own name."""
    with _archive(document) as archive, archive.open(member) as file:
        # An unbounded read would unpack all of a member that understates its size.
        return Document(document.name, file.read(archive.getinfo(member).file_size + 1))


@contextmanager
def _archive(document: Document) -> Iterator["ZipFile"]:
    import zipfile
    import zlib

    faults = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
    try:
        with zipfile.ZipFile(io.BytesIO(document.content)) as archive:
            entries = archive.infolist()
            _require_small(document.name, sum(entry.file_size for entry in entries))
            if any(entry.compress_type > zipfile.ZIP_DEFLATED for entry in entries):
                raise zipfile.BadZipFile
            yield archive
    except faults:
        raise malformed(
            "This zipped file is damaged, locked with a password or packed in an unusual way. "
            "Save it again.",
            document.name,
        ) from None


def text_of(document: Document) -> str:
    """The document as text with `\\n` line ends, whichever encoding it was saved in."""
    if document.content.startswith(_OLD_OFFICE_FILE):
        raise malformed(
            "This is an old .xls file, or one locked with a password. Save it as xlsx or CSV.",
            document.name,
        )
    encoding = _encoding_of(document.content)
    try:
        text = document.content.decode(encoding)
    except UnicodeDecodeError as error:
        text = _legacy_text(document, error)
    if "\0" in text or is_zip(document):
        raise malformed("This is not text. Save it as UTF-8 text, CSV or xlsx.", document.name)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Files that were joined together have a mark where each began, and DOS marks the end.
    text = text.lstrip("\ufeff").replace("\n\ufeff", "\n").removesuffix("\x1a")
    fenced = _CODE_FENCE.fullmatch(text)
    return fenced[1] if fenced else text


def _encoding_of(content: bytes) -> str:
    """By its mark, or else by where its zero bytes fall."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return encoding
    sample = content[:_SAMPLE]
    zeros = "".join("0" if sample[at::4].count(0) > len(sample) / 8 else "x" for at in range(4))
    return _UNMARKED.get(zeros, "utf-8")


def _legacy_text(document: Document, error: UnicodeDecodeError) -> str:
    """Windows-1252, or Mac Roman as Excel's "CSV (Macintosh)" writes it."""
    content = document.content
    is_unicode = error.encoding != "utf-8" or content.startswith(codecs.BOM_UTF8)
    if b"\0" in content and not is_unicode:
        return content.decode("latin-1")
    if not is_unicode and not _UTF_8_LETTER.search(content):
        encodings = ["cp1252"] if b"\n" in content else ["cp1252", "mac-roman"]
        readings = (content.decode(encoding, "replace") for encoding in encodings)
        text = max(readings, key=lambda text: sum(map(_WESTERN.__contains__, text[:_SAMPLE])))
        if "\ufffd" not in text:
            return text
    raise malformed(
        "This text is cut short, or mixes encodings, or is in one that we do not know. "
        "Save it as UTF-8.",
        document.name,
        content.count(b"\n", 0, error.start) + 1,
    )
