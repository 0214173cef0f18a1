import io
import zipfile

import pytest

import ledger
from ledger.formats.documents import members, read_document, text_of, unzipped
from ledger.rulebook import Document
from ledger.util import limits
from tests.ledger.formats.saving import TEXT_SAVINGS, each_of

TEXT = "Zoë\u2019s café\nMüller\n"


def zipped(**files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return Document("a.zip", content.getvalue())


@each_of(TEXT_SAVINGS)
def test_accents_survive_any_saving(save):
    assert text_of(Document("a", save(TEXT))).split() == TEXT.split()


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1252"])
def test_an_old_mac_file_is_told_from_a_windows_one(encoding):
    assert text_of(Document("a", TEXT.replace("\n", "\r").encode(encoding))) == TEXT


def test_joined_files_lose_their_marks():
    assert text_of(Document("a", TEXT.encode("utf-8-sig") * 2)) == TEXT * 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("café\n".encode() + "café\n".encode("cp1252"), "a:2: .* mixes encodings"),
        (TEXT.encode("utf-16")[:-1], "cut short"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls"),
    ],
)
def test_what_is_not_text_names_the_cause(content, cause):
    with pytest.raises(ledger.MalformedError, match=cause):
        text_of(Document("a", content))


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "sparse").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(ledger.MalformedError, match="500 MB"):
        read_document(tmp_path / "sparse")


def test_a_zip_is_measured_whole_and_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2000)
    assert unzipped(zipped(a="x" * 1000, b="y" * 1000), "b").content == b"y" * 1000
    with pytest.raises(ledger.MalformedError, match="unpacked"):
        members(zipped(a="x" * 1000, b="y" * 1001))


def test_a_zip_that_is_cut_short_says_so():
    with pytest.raises(ledger.MalformedError, match="damaged"):
        members(Document("a", zipped(a="x").content[:-9]))
