"""From a path to bytes, and from bytes to text: the one way in for every format."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from ledger.errors import UsageError
from ledger.rulebook import limits
from ledger.rulebook.documents import Document
from ledger.rulebook.english import listing
from ledger.rulebook.limits import FileLimit
from ledger.rulebook.messages import at_terminal
from ledger.values.faults import malformed, shown, trouble_with_file

if TYPE_CHECKING:
    from zipfile import ZipFile

STANDARD_INPUT = "standard input"

_CODE_FENCE = re.compile(r"(?s)```\w*(\n.*\n)```\s*")
HIDING = rb"""(?:hidden=["'](?:1|true)|(?:ht|width)=["']0[.\d]*)["']"""
"""The attribute by which a worksheet hides a row or a column, or leaves it no room."""
BLANK_FORMAT = ";;;"
"""The number format by which it hides a cell."""
_HIDDEN = re.compile(
    rb"<(?:\w+:)?(?:sheet|row|col)(?=\s)[^<>]{0,400}?\s(?:%b|state=.(?:h|veryH)idden)"
    rb"|formatCode=.%b" % (HIDING, BLANK_FORMAT.encode())
)
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"
_ACCENTED_WORD = re.compile(r"[A-Za-z]{0,20}[^\0-\x7f][^\0-@]{0,20}")
_NAME_IT = "give --encoding NAME, such as cp1250, mac-roman or utf-16-le"
_OR_NAME_IT = at_terminal(f", or {_NAME_IT}.", ".")


def read_document(
    path: str | Path, encoding: str | None = None, limit: FileLimit = limits.JOURNAL
) -> Document:
    """The file's bytes. `-` is standard input. A file past the `limit` is refused unread."""
    name = str(path)
    try:
        if name == "-":
            name, content = STANDARD_INPUT, sys.stdin.buffer.read(limit.size + 1)
        else:
            require_bytes(name, size := Path(path).stat().st_size, limit)
            with Path(path).open("rb") as file:
                content = file.read(size or limit.size + 1)  # A pipe has no size.
    except OSError as error:
        raise UsageError(f"Cannot read {name}: {trouble_with_file(error)}") from None
    require_bytes(name, len(content), limit)
    return Document(name, content, encoding)


def require_within(document: Document, limit: FileLimit) -> None:
    """Refuses a file that is too large for its kind, as it is or unpacked. Nothing is unpacked."""
    require_bytes(document.name, len(document.content), limit)
    if is_zip(document):
        with _archive(document) as archive:
            require_bytes(
                document.name, sum(entry.file_size for entry in archive.infolist()), limit
            )


def require_bytes(name: str, size: int, limit: FileLimit) -> None:
    if size > limit.size:
        most = f"{limit.size // 10**6} MB, unpacked"
        raise malformed(f"The limit for {limit.kind} is {most}. {limit.remedy}", name)


def is_zip(document: Document) -> bool:
    return document.content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_workbook(document: Document) -> bool:
    return any(name.endswith("workbook.xml") for name in members(document))


def hides_something(document: Document) -> bool:
    """Whether it is a workbook with a hidden worksheet, row, column or cell."""
    if not is_workbook(document):
        return False
    parts = "workbook.xml$|styles.xml$|worksheets/"
    names = [name for name in members(document) if re.search(parts, name)]
    return any(map(_HIDDEN.search, unpacked(document, names, limits.WORKBOOK).values()))


def members(document: Document) -> list[str]:
    """The names of the files in a zip; none if the document is not one."""
    if not is_zip(document):
        return []
    with _archive(document) as archive:
        return [member.filename for member in archive.infolist() if not member.is_dir()]


def unzipped(document: Document, member: str, limit: FileLimit = limits.JOURNAL) -> Document:
    """One of the `members`, under the zip's own name. The `limit` is for that one alone."""
    return Document(document.name, unpacked(document, [member], limit)[member], document.encoding)


def unpacked(document: Document, names: list[str], limit: FileLimit) -> dict[str, bytes]:
    """These `members`, by name. The `limit` is for them together."""
    with _archive(document) as archive:
        sizes = {name: archive.getinfo(name).file_size for name in names}
        require_bytes(document.name, sum(sizes.values()), limit)
        # An unbounded read would unpack all of a member that understates its size.
        return {name: archive.open(name).read(size + 1) for name, size in sizes.items()}


@contextmanager
def _archive(document: Document) -> Iterator["ZipFile"]:
    import zipfile
    import zlib

    faults = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
    try:
        with zipfile.ZipFile(io.BytesIO(document.content)) as archive:
            if any(entry.compress_type > zipfile.ZIP_DEFLATED for entry in archive.infolist()):
                raise zipfile.BadZipFile
            yield archive
    except faults:
        raise malformed(
            "This zipped file is damaged, locked with a password or packed in an unusual way. "
            "Save it again.",
            document.name,
        ) from None


def text_of(document: Document) -> str:
    """The document as text with `\\n` line ends. Raises MalformedError."""
    text, _ = _decoded(document)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Files that were joined together have a mark where each began, and DOS marks the end.
    text = text.lstrip("\ufeff").replace("\n\ufeff", "\n").removesuffix("\x1a")
    fenced = _CODE_FENCE.fullmatch(text)
    return fenced[1] if fenced else text


def encoding_remarks(document: Document) -> list[str]:
    """For a text that is not Unicode: what it was taken for, with words to check that by."""
    if document.encoding or is_zip(document) or document.content.isascii():
        return []
    text, encoding = _decoded(document)
    if encoding.startswith("utf"):
        return []
    words = dict.fromkeys(shown(word[0]) for word in islice(_ACCENTED_WORD.finditer(text), 3))
    return [
        f"{document.name} is not Unicode, and was read as {encoding}: {listing(words)}. "
        "If that is misspelt, " + at_terminal(f"{_NAME_IT}.", "save it as UTF-8.")
    ]


def _decoded(document: Document) -> tuple[str, str]:
    """The text, and its encoding."""
    import logging

    from bs4.dammit import EncodingDetector, UnicodeDammit

    if document.content.startswith(_OLD_OFFICE_FILE):
        raise malformed(
            "This is an old .xls file, or one locked with a password. Save it as xlsx or CSV.",
            document.name,
        )
    # An editor that saves XML as Unicode leaves its declaration as it was, so UTF-8 comes first.
    declared = EncodingDetector.find_declared_encoding(document.content) or "utf-8"
    usual = ["utf-8", "windows-1252" if declared.startswith("utf") else declared]
    encodings = [_codec(document.encoding)] if document.encoding else usual
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
    found = UnicodeDammit(document.content, user_encodings=encodings)
    text, encoding = found.unicode_markup or "", found.original_encoding or ""
    is_expected = encoding in ([mark] if (mark := found.detector.sniffed_encoding) else encodings)
    if "\0" in text or is_zip(document):
        message = "This is not text. Save it as UTF-8 text, CSV or xlsx" + _OR_NAME_IT
        raise malformed(message, document.name)
    if text and (found.contains_replacement_characters or not is_expected):
        raise malformed(
            f"This text is cut short, or is not {mark or listing(encodings, 'or')}. "
            "Save it as UTF-8" + _OR_NAME_IT,
            document.name,
        )
    return text, encoding


def _codec(name: str) -> str:
    try:
        b"    ".decode(name, "ignore")
    except (LookupError, ValueError):
        raise UsageError(f"{shown(name)} is no encoding. Please {_NAME_IT}.") from None
    return name.lower()
