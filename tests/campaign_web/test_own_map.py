"""Drawing the map on a picture, as a browser with no script does it."""

import io
import random

import pytest

import ledger
from ledger.hosting import Backups, Pass
from tests.pictures import SECRETS, opened, photo, quarters, saved
from tests.support import table

PICTURES = "/pictures/"
FOUR = [(25, 25), (75, 25), (25, 75), (75, 75)]


def started(serving, tmp_path, game="bolt-action"):
    club = serving(tmp_path / "club.db")
    return club, club.visitor("Umpire").open("/").send("Start it", rules=game, name="Isle")


def upload(page, content, button="Use this picture", control="picture"):
    address, data = page.filled(button)
    data[control] = (io.BytesIO(content), "IMG_1.jpg")
    return page.visitor.post(address, data)


def tapped(page, across, down, **typed):
    """What a tap at so many per cent sends."""
    address, data = page.filled("Keep", **typed)
    data.poplist("lay")
    image = page.html.select_one("input[type=image]")
    data[f"{image['name']}.x"] = str(int(image["width"]) * across // 100)
    data[f"{image['name']}.y"] = str(int(image["height"]) * down // 100)
    return address, data


def tap(page, *points, **typed):
    for point in points:
        page, typed = page.visitor.post(*tapped(page, *point, **typed)), {}
    return page


def save(page):
    return page.send("Borders").send("Next").send("Save the map")


def borders(club):
    land = club.book.replay().campaign.territories
    return {t.name: sorted(other.name for other in t.neighbours) for t in land}


@pytest.fixture
def drawing(serving, tmp_path):
    club, page = started(serving, tmp_path)
    return club, upload(page, photo(quarters()))


@pytest.mark.parametrize(
    ("game", "control"), [("bolt-action", "feature"), ("malifaux", "new_feature")]
)
def test_pins_names_features_and_borders_make_the_map(serving, tmp_path, game, control):
    club, page = started(serving, tmp_path, game)
    page = tap(upload(page, photo(quarters())), *FOUR).send("Next")
    page = page.send("Next", name__p1="North", name__p2="East, Upper", name__p3="South")
    page = tap(page, (70, 30), (80, 80), (20, 20), (21, 21), **{control: "city"}).send("Next")
    assert "4 territories, 4 borders" in page.text
    page = tap(page, FOUR[0], FOUR[3], FOUR[2], FOUR[0])
    assert page.send("Next").send("Save the map").is_saved
    assert borders(club) == {
        "North": ["4", "East, Upper"],
        "East, Upper": ["4", "North"],
        "South": ["4"],
        "4": ["East, Upper", "North", "South"],
    }
    assert club.last.features == {"city": ("East, Upper", "4")}
    assert club.last.positions["South"] == pytest.approx((25, 75), abs=0.3)


def test_the_picture_is_on_every_page_with_a_map_and_only_for_those_with_a_link(drawing):
    club, page = drawing
    page = save(tap(page, *FOUR))
    address = f"{PICTURES}{club.last.picture}.jpg"
    assert page.html.image["href"] == address
    page.send(player="Red", capital="1")
    page.visitor.open("/record/PlayerJoined").send(player="Blue", capital="4")
    game = {"event": "GamePlayed", "id": "g1", "player": "Red", "opponent": "Blue"}
    assert club.bot("Red", [game | {"result": "win", "roll": 2}]).status_code == 201
    red = club.visitor("Red")
    for shown in ("/index.html", "/record/TerritoryClaimed?game=g1"):
        assert red.open(shown).html.image["href"] == address
    content = red.client.get(address).data
    assert opened(content).size == (400, 300)
    assert [s for s in SECRETS if s in content + club.location.read_bytes()] == []
    assert club.visitor().client.get(address).status_code == 401
    assert red.client.get(f"/start/map/{address.removeprefix(PICTURES)}").status_code == 403
    assert red.open("/start/map/picture").status == red.open("/start/map/save").status == 403


def test_a_grid_is_laid_between_two_corners_and_loses_its_sea(drawing):
    club, page = drawing
    page = tap(page, (5, 5)).send("Lay the grid", grid="square", columns="3", rows="2")
    page = tap(page, (10, 20), (70, 80), (60, 70))
    assert "5 territories" in page.text
    assert save(page.send("Names").send("Keep", name__2="Bridge")).is_saved
    assert borders(club) == {
        "1": ["4", "Bridge"],
        "Bridge": ["1", "3", "5"],
        "3": ["Bridge"],
        "4": ["1", "5"],
        "5": ["4", "Bridge"],
    }
    assert club.last.outlines["1"] == (((10, 20), (30, 20), (30, 50), (10, 50)),)


def test_nothing_is_lost_on_the_way(drawing, serving):
    club, page = drawing
    page = tap(page, *FOUR).send("Names").send("Territories", name__p1="North")
    page = tap(page, FOUR[0])
    assert "North" not in page.text
    page = page.send("Undo").send("Lay the grid").send("Use pins instead")
    page = upload(page.tap("Choose another picture"), saved(quarters((300, 400))))
    later = serving(club.location).visitor("Umpire").open("/start/map").tap("Go on with")
    assert "North" in later.text
    assert "4 territories" in later.text


def test_a_tap_that_comes_twice_makes_one_pin(drawing):
    _, page = drawing
    sent = tapped(page, 30, 30)
    page.visitor.post(*sent)
    assert "1 territory " in page.visitor.post(*sent).text


@pytest.mark.parametrize(
    ("name", "words"), [("north", "Two territories"), ("3", "Two territories"), ("7-9", "range")]
)
def test_a_name_that_cannot_stand_is_kept_and_marked(drawing, name, words):
    club, page = drawing
    page = tap(page, *FOUR).send("Names").send("Next", name__p1="North", name__p2=name)
    assert words in page.html.select_one("#error-p2").text
    assert page.options("name.p2") == [name]
    assert page.visitor.open("/start/map/save").send("Save the map").status == 400
    assert len(club.book) == 1


def test_what_would_be_a_poor_map_is_said(drawing):
    _, page = drawing
    assert "no territories yet" in save(page).text
    assert "at most 400" in page.send("Lay the grid", columns="99", rows="99").text
    assert "Choose a feature first" in tap(tap(page, *FOUR[:3]).send("Features"), FOUR[0]).text
    page = tap(page.send("Borders"), FOUR[2], FOUR[0], FOUR[2], FOUR[1])
    assert "No border leads from the rest of the map to 3" in page.send("Next").text


def test_a_picture_that_is_never_used_is_in_no_backup(drawing):
    club, _ = drawing
    assert b"/9j/" in club.location.read_bytes()
    assert b"/9j/" not in Backups(club.book).make().read_bytes()


def test_a_bad_picture_is_refused_and_one_given_as_a_map_file_is_taken(serving, tmp_path):
    _, page = started(serving, tmp_path)
    for content, words in ((b"Dear club", "no picture"), (saved(quarters())[:200], "damaged")):
        refused = upload(page, content)
        assert (refused.status, words in refused.text) == (400, True)
    assert "The limit is 20 MB" in upload(page, bytes(21_000_000)).text
    assert "Tap the middle" in upload(page, saved(quarters()), "Show the map", "file").text


def test_the_map_is_put_right_later_by_a_ruling(drawing):
    club, page = drawing
    save(tap(page, *FOUR)).send(player="Red", capital="1")
    page = tap(page.visitor.open("/start/map").tap("Go on with").send("Borders"), FOUR[0], FOUR[3])
    page = page.send("Next").send("Save the map", reason="There is a ferry")
    assert borders(club)["1"] == ["2", "3"]
    assert page.send("Store the ruling").is_saved
    assert borders(club)["1"] == ["2", "3", "4"]
    assert ledger.verify(club.location).replay.refused == set()


def test_a_journals_map_is_put_right_too_and_entries_follow_a_new_name(serving, tmp_path):
    club = serving(ledger.lay_out_demo(ledger.rule_set("custom"), tmp_path) / "mid-play.db")
    before, standings = borders(club), table(club.book.replay(), "standings")
    page = club.visitor("Umpire").open("/desk").tap("Put the map right")
    assert page.visitor.client.get(page.html.select_one(".easel input")["src"]).status_code == 200
    assert "as it was" in page.send("Next").send("Save the map", reason="Nothing").text
    assert borders(club) == before
    page = page.send("Names").send("Borders", name__p1="Highmoor", name__p2="Gull Point")
    page = page.send("Next").send("Save the map", reason="Swapped")
    assert "Highmoor is now called Gull Point" in page.text
    assert "The standings do not move" in page.text
    assert page.send("Store").is_saved
    assert "Highmoor is now called Gull Point" in page.visitor.open("/pages/rulings.html").text
    replay = club.book.replay()
    assert (replay.refused, table(replay, "standings")) == (set(), standings)
    assert replay.campaign.players["Ravens"].seat.name == "Highmoor"
    assert borders(club)["Highmoor"] == ["Gull Point", "Oakshaw", "Westhaven"]


def test_a_newcomer_sees_the_picture_on_which_they_choose_their_home(drawing):
    club, page = drawing
    save(tap(page, *FOUR))
    form = club.visitor().sign_in(club.book.invitations.issue(Pass("joining")))
    assert form.visitor.client.get(form.html.image["href"]).mimetype == "image/jpeg"
    assert form.visitor.client.get("/map.png").status_code == 303


def test_a_map_that_has_not_changed_is_not_fetched_again(bolt):
    client = bolt.visitor("Baker").client
    known = {"If-None-Match": client.get("/land.svg").headers["ETag"]}
    assert client.get("/land.svg", headers=known).status_code == 304


@pytest.mark.parametrize(("game", "may"), [("custom", True), ("malifaux", False)])
def test_only_a_game_that_needs_no_map_offers_to_do_without(serving, tmp_path, game, may):
    _, page = started(serving, tmp_path, game)
    assert ("Play with no map" in page.text) is may
    if may:
        page.tap("Play with no map").send(player="Red")
        assert "Draw the map" not in page.visitor.open("/desk").text


@pytest.mark.slow
def test_no_form_however_odd_breaks_the_page_or_the_map(drawing):
    (club, page), dice = drawing, random.Random(1)
    odd = ["", "0", "-7", "2", "180", "9" * 30, "p1", "p2", "\0", "<b>", "#1", "1-3", "x" * 999]
    odd += ["places", "names", "features", "borders", "hex", "square", "first", "last"]
    controls = "step go held corner feature new_feature place lay grid columns rows undo zoom"
    controls = [*controls.split(), "name.p1", "name.2", "pins", "at620.x", "at1240.y"]
    for _ in range(150):
        address, data = page.filled("Keep")
        data.update({f"at360.{axis}": str(dice.randrange(-9, 400)) for axis in "xy"})
        for control in dice.sample(controls, dice.randint(0, 6)):
            data[control] = dice.choice(odd)
        page = page.visitor.post(address, data)
        assert page.status in (200, 400)
        assert not page.html.select("#sketch b:not(.hint b)")
    page = page.send("Names")
    names = {e["name"].replace(".", "__"): "" for e in page.html.select(".naming input")}
    assert save(page.send("Keep", **names)).is_saved
    assert club.visitor("Umpire").client.get("/map.png").status_code == 200


def test_a_pin_that_is_put_back_has_its_number_again(serving, tmp_path):
    club, page = started(serving, tmp_path)
    page = tap(upload(page, photo(quarters())), *FOUR, FOUR[1], FOUR[1])
    save(page)
    assert list(borders(club)) == ["1", "2", "3", "4"]


def test_enter_lays_the_grid_and_a_bad_one_comes_back_as_it_was_typed(serving, tmp_path):
    page = upload(started(serving, tmp_path)[1], photo(quarters()))
    refused = page.send("Keep", columns="0", rows="3")
    assert refused.html.select("#grid[open]")
    assert (refused.options("columns"), refused.options("rows")) == (["0"], ["3"])
    assert "12 territories" in refused.send("Keep", columns="4").text
