import io
import zipfile

import pytest

import ledger
from ledger import Document
from ledger.files.contents import (
    encoding_remarks,
    members,
    read_document,
    require_within,
    text_of,
    unzipped,
)
from ledger.rulebook import limits
from tests.ledger.files.saving import TEXT_SAVINGS, each_of
from tests.support import BOARD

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


@pytest.mark.parametrize("encoding", ["mac-roman", "CP1250", "utf-16-le", "UTF_16_BE", "utf8"])
def test_any_other_encoding_can_be_named(encoding):
    document = Document("a", TEXT.encode(encoding), encoding)
    assert (text_of(document), encoding_remarks(document)) == (TEXT, [])


def test_a_mark_outranks_the_named_encoding():
    assert text_of(Document("a", TEXT.encode("utf-16"), "cp1250")) == TEXT


def test_a_named_encoding_that_does_not_fit_is_not_replaced_by_another():
    with pytest.raises(ledger.MalformedError, match="is not utf-8"):
        text_of(Document("a", TEXT.encode("cp1252"), "utf-8"))
    for name in ("klingon", "zip"):
        with pytest.raises(ledger.UsageError, match="is no encoding"):
            text_of(Document("a", b"text", name))


def test_a_text_that_is_not_unicode_is_remarked_on_with_words_to_check():
    assert encoding_remarks(Document("a", TEXT.encode())) == []
    (remark,) = encoding_remarks(Document("a", "Zoë\n".encode() + "café\n".encode("cp1252")))
    assert 'read as windows-1252: "ZoÃ«" and "café"' in remark


def test_an_empty_file_is_empty_text(caplog):
    assert text_of(Document("a", b"")) == text_of(Document("a", "".encode("utf-8-sig"))) == ""
    assert not caplog.records


def test_each_command_that_reads_a_file_takes_the_encoding(campaign, club, tmp_path):
    def run(*arguments, text):
        (tmp_path / "file").write_bytes(text.encode("cp1250"))
        done = campaign(*arguments, "--encoding", "cp1250")
        return done.out + done.err

    joined = "- PlayerJoined: {player: Paweł, capital: 5}"
    assert "Paweł" in run("convert", "file", text=joined)
    assert "--encoding" in campaign("convert", "file").err
    assert "Paweł" in run("diff", club, "--with", "file", text=joined)
    assert "Paweł" in run("show", "file", text=BOARD + joined)
    assert "Paweł" in run("import", club, "file", text=joined)
    assert "Paweł beats" in run("posts", club, "file", "-y", text="Paweł: 5/14/19, Red, Win, 2")
    assert "Łup" in run("audit", club, "Red", "--against", "file", text="What,Amount\nŁup,5")
    assert "Łoś" in run("amend", club, "7", "aliases=@file", "--reason", "r", "-y", text="[Łoś]")


def test_joined_files_lose_their_marks():
    assert text_of(Document("a", TEXT.encode("utf-8-sig") * 2)) == TEXT * 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("café\n".encode("utf-8-sig") + "café\n".encode("cp1252"), "is not utf-8"),
        ("Łódź Ź Ť".encode("cp1250"), "is not utf-8 or windows-1252.*--encoding"),
        (TEXT.encode("utf-16-le"), "--encoding"),
        (TEXT.encode("utf-16")[:-1], "not text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls"),
    ],
)
def test_what_is_not_text_names_the_cause(content, cause):
    with pytest.raises(ledger.MalformedError, match=cause):
        text_of(Document("a", content))


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "sparse").open("wb") as file:
        file.truncate(limits.JOURNAL.size + 1)
    with pytest.raises(ledger.MalformedError, match="500 MB"):
        read_document(tmp_path / "sparse")


def test_a_zip_is_measured_unpacked():
    limit = limits.THREAD._replace(size=2000)
    assert unzipped(zipped(a="x" * 9000, b="y" * 2000), "b", limit).content == b"y" * 2000
    require_within(zipped(a="x" * 1000, b="y" * 1000), limit)
    with pytest.raises(ledger.MalformedError, match="limit for a thread"):
        unzipped(zipped(a="x" * 2001), "a", limit)
    with pytest.raises(ledger.MalformedError, match="limit for a thread"):
        require_within(zipped(a="x" * 1000, b="y" * 1001), limit)


def test_a_zip_that_is_cut_short_says_so():
    with pytest.raises(ledger.MalformedError, match="damaged"):
        members(Document("a", zipped(a="x").content[:-9]))


def test_a_journal_is_converted_by_its_own_rules(campaign):
    campaign("new", "ours.yaml", "--rules", "custom")
    done = campaign("convert", "ours.yaml")
    assert "rules: custom" in done.out
    assert "team: North" in done.out


def test_another_games_journal_is_refused_for_that_alone(campaign, club):
    campaign("new", "ours.yaml", "--rules", "custom")
    for words in (("import", club, "ours.yaml"), ("convert", "ours.yaml", "--rules", "malifaux")):
        problem, count = campaign(*words).err.splitlines()
        assert problem.endswith(', not "custom".')
        assert count.startswith("1 problem.")
