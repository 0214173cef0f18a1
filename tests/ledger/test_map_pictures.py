"""A journal's picture, on its way into a ledger, a report, an export, a copy and a backup."""

import base64
import re
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

import ledger
import projections
from ledger import hosting
from ledger.files import picture_files
from tests.ledger.store.conftest import direct, server  # noqa: F401
from tests.pictures import BLUE, GREEN, SECRETS, WHITE, colour_at, opened, photo, quarters, saved

OPENING = """
- CampaignStarted: {name: Test, rules: bolt-action, start: 2019-05-13}
- MapDrawn:
    picture: ours.jpg
    borders: {North: [East, South], East: [Moor], South: [Moor]}
    positions: {North: [25, 25], East: [75, 25], South: [25, 75], Moor: [75, 75]}
- PlayerJoined: {player: Gold, capital: North}
"""


@pytest.fixture
def club(campaign, write):
    Path("ours.jpg").write_bytes(photo(quarters()))
    assert campaign("import", "club.db", write("opening.yaml", OPENING)).status == 0
    return "club.db"


def picture_of(source):
    replay = ledger.replay(source)
    content = replay.history.picture(replay.campaign.drawing.picture)
    assert sha256(content).hexdigest() == replay.campaign.drawing.picture
    return content


def on_the_map(source, across, down):
    """The pixel of the map's PNG at these parts of its picture, which is 720 by 540."""
    poster = opened(projections.map_png(ledger.replay(source))).convert("RGB")
    zoom = poster.width / 720
    x, y = int(zoom * 720 * across), int(zoom * (92 + 540 * down))
    return poster.crop((x - 12, y - 12, x + 12, y + 12)).resize((1, 1))


def test_the_ledger_has_the_picture_and_nothing_else_of_its_file(club):
    assert opened(picture_of(club)).size == (400, 300)
    assert picture_of("opening.yaml") == picture_of(club)
    everything = Path(club).read_bytes() + picture_of(club)
    assert [secret for secret in (*SECRETS, b"ours.jpg") if secret in everything] == []


@pytest.mark.slow
def test_the_png_has_the_picture_under_the_owners_colour(club):
    bare = [colour_at(on_the_map(club, *at), 0, 0) for at in ((0.6, 0.4), (0.4, 0.6), (0.6, 0.6))]
    assert bare == [GREEN, BLUE, WHITE]
    held, beyond = (on_the_map(club, *at).getpixel((0, 0)) for at in ((0.4, 0.4), (0.02, 0.03)))
    assert held[1] > 80 > 20 > beyond[1], "gold lies over the red, as far as the land goes"


def test_the_report_holds_the_picture_itself(campaign, club):
    assert campaign("report", club, "site").status == 0
    for name in ("index.html", "map.svg"):
        (held,) = re.findall(r'href="data:image/jpeg;base64,(.*?)"', Path("site", name).read_text())
        assert base64.b64decode(held) == picture_of(club)


@pytest.mark.parametrize(
    "layout",
    [
        "grid: hex, columns: 4, rows: 3",
        "borders: {1: []}, positions: {1: [0, 100]}",
        "borders: {1: [2]}, positions: {1: [50, 50], 2: [50, 50]}",
        "borders: {1: [2]}, positions: {1: [9, 9]}, outlines: {2: [[[5, 5], [6, 6], [7, 7]]]}",
    ],
)
def test_any_layout_is_drawn(club, write, layout):
    file = write(
        "other.yaml", OPENING.split("\n")[1], f"- MapDrawn: {{picture: ours.jpg, {layout}}}"
    )
    tap = projections.map_to_tap(ledger.replay(file))
    assert tap.height == 540
    assert all(tap.outlines.values())


def test_land_that_touches_and_has_no_border_is_walled_off(club, write):
    assert "no border" not in projections.map_svg(ledger.replay(club))
    file = write("walled.yaml", OPENING.replace("[East, South]", "[East]"))
    assert "no border" in projections.map_svg(ledger.replay(file))


def test_it_goes_with_every_copy(campaign, club):
    assert campaign("export", club, "copy.db").status == 0
    assert campaign("export", "opening.yaml", "made.db").status == 0
    assert campaign("import", "imported.db", club).status == 0
    with ledger.Ledger.open(club) as book:
        backup = hosting.Backups(book).make()
    hosting.restore(backup, "restored.db")
    copies = ("copy.db", "made.db", "imported.db", backup, "restored.db")
    assert {picture_of(copy) for copy in copies} == {picture_of(club)}


@pytest.mark.parametrize("name", ["all.yaml", "all.jsonl"])
def test_an_export_writes_it_beside_the_journal_and_an_import_takes_it_back(campaign, club, name):
    Path("out").mkdir()
    said = campaign("export", club, f"out/{name}")
    (file,) = Path("out").glob("*.jpg")
    assert f"Keep {file.name} beside it" in said.out + said.err
    assert campaign("import", "again.db", f"out/{name}").status == 0
    assert picture_of("again.db") == picture_of(club)
    assert campaign("import", club, f"out/{name}").status == 0
    assert len(ledger.replay(club).history) == 3
    file.unlink()
    lost = campaign("import", "third.db", f"out/{name}")
    assert (lost.status, Path("third.db").exists()) == (2, False)
    assert f'has no picture "{file.name}"' in lost.err


def test_a_file_that_is_named_by_its_hash_still_loses_its_location(campaign, club, write):
    name = sha256(taken := photo(quarters())).hexdigest()
    Path(f"picture-{name[:12]}.jpg").write_bytes(taken)
    assert picture_of(write("sly.yaml", OPENING.replace("ours.jpg", name))) == picture_of(club)


def test_importing_again_adds_nothing_even_if_it_is_encoded_otherwise(campaign, club, monkeypatch):
    monkeypatch.setattr(picture_files, "read_picture", lambda _: saved(quarters(), "JPEG"))
    before = Path(club).read_bytes()
    assert campaign("import", club, "opening.yaml").status == 0
    assert Path(club).read_bytes() == before


def test_another_picture_is_a_correction(campaign, club, write):
    first = picture_of(club)
    Path("ours.jpg").write_bytes(saved(quarters((300, 300))))
    assert "Nothing was stored" in campaign("import", club, "opening.yaml").err
    said = campaign("amend", club, "2", "picture=ours.jpg", "--reason", "Clearer", "--yes")
    assert (said.status, picture_of(club)) == (2, first)
    assert "in a journal" in said.err
    fix = write("fix.yaml", "- EventAmended: {target: 2, set: {picture: ours.jpg}, reason: Clear}")
    assert campaign("import", club, fix, "--yes").status == 0
    assert opened(picture_of(club)).size == (300, 300)
    assert campaign("import", club, "opening.yaml").status == 0


def test_verify_finds_a_changed_picture_and_a_copy_puts_it_back(campaign, club):
    campaign("export", club, "copy.db")
    with closing(sqlite3.connect(club)) as database, database:
        database.execute("UPDATE pictures SET value = 'AAAA'")
    said = campaign("verify", club)
    assert said.status == 1
    assert "picture that position 2" in said.err + said.out
    assert campaign("report", club, "site").status == 0
    assert campaign("import", club, "copy.db").status == 0
    assert campaign("verify", club).status == 0


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("ours.jpg", "../ours.jpg", "folder has no picture"),
        ("ours.jpg", "bad.yaml", "This is no picture"),
        (", Moor: [75, 75]", "", "positions or outlines for Moor"),
        ("[75, 75]", "[750, 75]", "per cent"),
    ],
)
def test_a_faulty_journal_is_told_why(campaign, club, write, old, new, words):
    Path("in").mkdir()
    said = campaign("import", "new.db", write("in/bad.yaml", OPENING.replace(old, new)))
    assert (said.status, Path("new.db").exists()) == (2, False)
    assert words in said.err


def test_an_upload_names_no_file_of_the_server(club):
    journal = ledger.read_journal(ledger.Document("opening.yaml", OPENING.encode()))
    with ledger.Ledger.open("new.db", create=True) as book:
        with pytest.raises(ledger.MalformedError, match="no such picture"):
            book.append(*journal.events)
        assert len(book) == 0


def test_a_picture_is_not_taken_for_a_map_file(campaign, club):
    for words in (("import", club, "ours.jpg"), ("convert", "ours.jpg", "--rules", "malifaux")):
        assert "This is a picture" in campaign(*words).err


def test_postgresql_keeps_it_too(campaign, club, direct):  # noqa: F811
    assert campaign("import", direct.location, "opening.yaml").status == 0
    assert campaign("export", direct.location, "copy.db").status == 0
    assert picture_of(direct.location) == picture_of("copy.db") == picture_of(club)
