import pytest

from ledger import UsageError
from projections.report.folder import MANIFEST, replace_report

FIRST = {"index.html": b"1", "pages/game-7.html": b"1"}
SECOND = {"index.html": b"2", "pages/game-9.html": b"2"}


def contents(folder):
    files = (each for each in folder.rglob("*") if each.is_file() and each.name != MANIFEST)
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in files}


def test_writing_again_drops_stale_pages_and_touches_nothing_else(tmp_path):
    replace_report(tmp_path, FIRST)
    theirs = {"notes.txt": b"mine", "pages/game-8.html": b"mine"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    replace_report(tmp_path, SECOND)
    assert contents(tmp_path) == {**SECOND, **theirs}


@pytest.mark.parametrize("name", ["index.html", "pages", MANIFEST])
def test_a_file_that_is_not_ours_stops_the_report(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(UsageError, match=f"holds {name}, which no earlier report wrote"):
        replace_report(tmp_path, FIRST)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mine"]


def test_an_edited_manifest_removes_no_other_kind_of_file(tmp_path):
    folder = tmp_path / "report"
    replace_report(folder, FIRST)
    kept = [tmp_path / "index.html", folder / "club.db"]
    for each in kept:
        each.write_text("mine")
    with (folder / MANIFEST).open("a") as manifest:
        manifest.write(f"../index.html\nclub.db\n{kept[0]}\n")
    replace_report(folder, SECOND)
    assert [each.read_text() for each in kept] == ["mine", "mine"]


def test_a_link_in_a_pages_place_is_not_followed(tmp_path):
    folder, notes = tmp_path / "report", tmp_path / "notes.txt"
    replace_report(folder, FIRST)
    notes.write_text("mine")
    (folder / "index.html").unlink()
    (folder / "index.html").symlink_to(notes)
    replace_report(folder, SECOND)
    assert notes.read_text() == "mine"
    assert contents(folder) == SECOND


def test_a_file_given_as_the_folder_is_bad_input(campaign, club):
    run = campaign("report", club, club)
    assert run.status == 2
    assert "Cannot write the report in club.db" in run.err
    assert campaign("verify", club).status == 0
