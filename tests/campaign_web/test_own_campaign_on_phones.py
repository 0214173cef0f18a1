"""A club's own campaign in a real browser, from a photo of its map to its next season."""

import datetime as dt
import threading

import pytest
import time_machine
from werkzeug.serving import make_server

import ledger
from tests.campaign_web.phones import Phone
from tests.pictures import photo, quarters
from tests.support import table

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

NAMES = """Cape Gull Fir Tor Watch Marsh Mill Abbey Crag Sands
           Ford Fair Moor Vale Cove Ness Port Down Heath Point""".split()
PINS = {name: (12 + 19 * (at % 5), 15 + 23 * (at // 5)) for at, name in enumerate(NAMES)}
HOMES = {"Red": ("Cape", "North"), "Gold": ("Watch", "North")}
HOMES |= {"Blue": ("Mill", "South"), "Green": ("Point", "South")}


@pytest.fixture
def clock():
    with time_machine.travel(dt.datetime(2031, 3, 4, 12, tzinfo=dt.UTC)) as clock:
        yield clock


@pytest.fixture
def site(serving, tmp_path, clock):
    """It is served by this process, whose clock the test can move."""
    club = serving(tmp_path / "club.db")
    server = make_server("127.0.0.1", 0, club.app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield club, f"http://127.0.0.1:{server.port}"
    server.shutdown()


def tap_on_the_picture(phone, *names):
    for across, down in map(PINS.get, names):
        picture = phone.page.locator("input[type=image]").filter(visible=True)
        box = picture.bounding_box()
        picture.click(position={"x": box["width"] * across / 100, "y": box["height"] * down / 100})
        phone.page.wait_for_load_state()
    return phone


def set_up(umpire, file):
    umpire.tap("A campaign of our own").type("name", "The Isle").pick("weeks", "clock")
    umpire.tap("Start it")
    umpire.page.set_input_files("[name=picture]", file)
    tap_on_the_picture(umpire.tap("Use this picture"), *NAMES).reads("20 territories")
    umpire.tap("Next").reads("Name the territories")
    for number, name in enumerate(NAMES, 1):
        umpire.type(f"name.p{number}", name)
    umpire.tap("Next").reads("Choose a feature").type("new_feature", "mine")
    tap_on_the_picture(umpire, "Gull", "Ford").tap("Next").reads("31 borders")
    tap_on_the_picture(umpire, "Cape", "Marsh").reads("30 borders").tap("Zoom in")
    tap_on_the_picture(umpire.reads("Zoom out"), "Point", "Cape").reads("31 borders")
    umpire.tap("Next").reads("It has 20 territories").tap("Save the map")
    for player, (home, team) in HOMES.items():
        umpire.type("player", player).pick("home", home).type("team", team).tap("Save")
    umpire.tap("Desk", "Set the house rules").type("accounts.0.name", "glory")
    umpire.type("accounts.0.value", "2").type("rewards.2.amount", "1")
    umpire.page.select_option('[name="rewards.2.account"]', label="The new currency")
    umpire.page.select_option('[name="rewards.2.when"]', label="Each week")
    umpire.page.select_option('[name="rewards.2.feature"]', label="For each mine")
    umpire.tap("Save").reads("Saved")


def wins(phone, opponent, land):
    phone.open("/mine").tap("Report a game").pick("opponent", opponent).pick("result", "win")
    phone.tap("Save").open("/mine").tap("Claim land")
    assert phone.page.locator(".map image").count() == 1
    phone.page.get_by_label(f"Take {land} on the map").click()
    phone.reads("That is all").tap(f"Claim {land}")


def standing(replay):
    rows = table(replay, "standings")
    return {r["player"]: (r["score"], r["territories"], r["accounts"]["glory"]) for r in rows}


@pytest.mark.parametrize("script", [True, False])
def test_from_a_photo_to_the_next_season(browser, site, clock, tmp_path, script):
    (club, url), file = site, tmp_path / "IMG_1.jpg"
    file.write_bytes(photo(quarters((1200, 1600)), orientation=6))
    umpire = Phone(browser, ledger.link_to(url, club.token("Umpire")), script)
    set_up(umpire, file)
    land = ledger.replay(club.location).campaign.territories
    assert (land.names(), land["Ford"].features) == (NAMES, ("mine",))
    assert sorted(map(str, land["Cape"].neighbours)) == ["Gull", "Point"]
    red, blue = (
        Phone(browser, ledger.link_to(url, club.token(n)), script) for n in ("Red", "Blue")
    )

    wins(red, "Blue", "Gull")
    clock.shift(dt.timedelta(days=7))
    wins(red, "Green", "Fir")
    wins(blue, "Gold", "Marsh")
    clock.shift(dt.timedelta(days=7))
    red.open("/index.html").reads("Week 3")
    before = ledger.replay(club.location)
    # Six points, three territories, and two weeks of a mine at 2 for each glory.
    assert (standing(before)["Red"], standing(before)["Blue"]) == ((13, 3, 2), (5, 2, 0))

    umpire.open(f"/entries/{before.history.position('g1')}").pick("new.result", "loss")
    umpire.type("reason", "The card shows that Blue won").tap("See what it changes")
    umpire.tap("Keep what is legal", "Store the ruling")
    after = ledger.replay(club.location)
    assert (standing(after)["Red"], standing(after)["Blue"]) == ((4, 1, 0), (8, 2, 0))
    assert [(t["team"], t["score"]) for t in table(after, "teams")] == [("South", 9), ("North", 5)]

    umpire.open("/record/CampaignEnded").tap("Save", "That is right")
    umpire.open("/desk").tap("The next season", "Carry them over", "Begin the next season")
    umpire.reads("The new season has begun")
    new = ledger.replay(club.location)
    assert (standing(new)["Red"], standing(new)["Blue"]) == ((4, 1, 0), (7, 1, 0))
    assert (new.campaign.drawing.picture, new.campaign.options) == (
        after.campaign.drawing.picture,
        after.campaign.options,
    )
    wins(red, "Blue", "Gull")
    blue.open("/index.html").tap("Earlier seasons")
    blue.page.get_by_role("link", name="The Isle An earlier season").click()
    blue.reads("This season is over").check().tap("Rulings").reads("The card shows that Blue won")
    for phone in (umpire, red, blue):
        phone.context.close()


def test_a_double_tap_makes_a_pin_and_enter_lays_a_grid(browser, site, tmp_path):
    club, url = site
    (file := tmp_path / "map.jpg").write_bytes(photo(quarters()))
    umpire = Phone(browser, f"{url}/join/{club.token('Umpire')}")
    umpire.tap("A campaign of our own").type("name", "The Isle").tap("Start it")
    umpire.page.set_input_files("[name=picture]", file)
    umpire.tap("Use this picture")
    umpire.page.locator("input[type=image]").filter(visible=True).dblclick()
    tap_on_the_picture(umpire, "Cape").reads("2 territories")
    umpire.tap("Or lay a grid").type("rows", "2").page.keyboard.press("Enter")
    umpire.reads("12 territories").context.close()


def test_a_picture_that_is_too_large_is_turned_down_before_it_is_sent(browser, site, tmp_path):
    club, url = site
    with (file := tmp_path / "map.jpg").open("wb") as huge:
        huge.truncate(70 * 10**6)
    umpire = Phone(browser, f"{url}/join/{club.token('Umpire')}")
    umpire.tap("A campaign of our own").type("name", "The Isle").tap("Start it")
    (picture := umpire.page.locator("[name=picture]")).set_input_files(file)
    assert "The limit is 20 MB" in picture.evaluate("box => box.validationMessage")
    file.write_bytes(photo(quarters()))
    picture.set_input_files(file)
    tap_on_the_picture(umpire.tap("Use this picture"), "Cape").reads("1 territory").context.close()
