"""A round of each game in a real browser, through to a dispute and its ruling."""

import datetime as dt
import os
import re

import pytest

import ledger
from tests.campaign_web.phones import Phone, Served
from tests.support import row, table

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]


@pytest.fixture
def serve(browser):
    """Serves a ledger, and gives a phone for each name. Without names, for the printed link."""
    servers, phones = [], []

    def serve(location, *names, script=True, env=None):
        servers.append(served := Served(location, env=env))
        links = (
            map(served.link, names) if names else re.findall(r"http\S+/join/\S+", served.printed)
        )
        phones.extend(Phone(browser, link, script) for link in links)
        return phones

    yield serve
    for phone in phones:
        phone.context.close()
    for served in servers:
        served.stop()


def grant(umpire, complaint, reason, *choices):
    umpire.open("/desk").tap(complaint, *choices).type("reason", reason).tap("Grant it")
    umpire.reads("None is open")


@pytest.mark.parametrize("script", [True, False], ids=["with-javascript", "without-javascript"])
def test_a_week_of_bolt_action(serve, mid_play, script):
    location = mid_play("bolt-action")
    thistle, sokol, umpire = serve(location, "Thistle", "Sokol", "Umpire", script=script)
    held = row(ledger.replay(location), "standings", player="Thistle")["territories"]

    thistle.tap("Report a game").pick("opponent", "Sokol").pick("result", "win").pick("roll", "4")
    thistle.tap("Save").reads("Saved").tap("Claim land")
    for left in (4, 3, 2, 1):
        thistle.reads(f"Tap what you take: {left} left")
        thistle.page.locator("svg a .lit").first.click()
        thistle.taps += 1
    thistle.reads("That is all that you may take").tap("Claim ").reads("Saved")
    assert thistle.taps <= 12
    assert row(ledger.replay(location), "standings", player="Thistle")["territories"] == held + 4

    thistle.tap("After-action report", "Not all of these played", "Major", "Senior", "One Section")
    thistle.tap("Two Section", "Save the list").reads("Every unit starts as a survivor")
    thistle.tap("One Section").type("unit.2.rolls", "1, 6").tap("Save the report").reads("Saved")

    all_lp = str(row(ledger.replay(location), "standings", player="Thistle")["lp"])
    thistle.tap("Add", "Spend Logistics").type("amount", all_lp).tap("Save").reads("Saved")

    sokol.open("/mine").tap("Confirm or dispute", "That is wrong").pick("new.result", "loss")
    sokol.type("reason", "I won that").tap("Send to the organiser").reads(
        "Waiting for the organiser"
    )
    grant(umpire, "Sokol: I won that", "The photo", "Let play stand")

    after = ledger.replay(location)
    assert after.refused == set()
    now = row(after, "standings", player="Thistle")
    assert (now["territories"], now["lp"]) == (held + 2, -100)
    sokol.open("/mine").reads("What rulings changed for you").tap("The photo")
    sokol.tap("Campaign", "Mine", "Your statement")
    umpire.tap("Close the week", "Save", "That is right")
    assert ledger.replay(location).campaign.week.number == 3


def test_a_game_of_fallout(serve, mid_play):
    location = mid_play("fallout-factions")
    lamplight, rust, umpire = serve(location, "Lamplight", "Rust Gang", "Umpire")

    lamplight.tap("Choose the Location").type("hits.0.$value", "3").type("hits.1.$value", "1")
    lamplight.pick("location", "Diamond City").tap("Save").reads("Roll for the Scenario")
    rust.open("/mine").tap("Roll for the Scenario").pick("roll", "5").tap("Save").reads(
        "Set the Battlefield"
    )
    rust.tap("Save", "Choose your Chems")
    rust.open("/game?game=g1").tap("End the game").pick("winner", "Rust Gang").tap("Save")
    assert row(ledger.replay(location), "games", player="Rust Gang")["result"] == "win"
    rust.tap("Collect income").type("caps", "30").tap("Save").reads("Saved")

    lamplight.reads("The game has moved on").reads("Roll for the Scenario")
    lamplight.tap("The game has moved on", "That is wrong").pick("new.winner", "Lamplight")
    lamplight.type("reason", "They fled").tap("Send to the organiser")
    grant(umpire, "Lamplight: They fled", "Both agree")
    assert row(ledger.replay(location), "games", player="Rust Gang")["result"] == "loss"

    rust.open("/mine").tap("Report just a result").pick("opponent", "Tower Mob")
    rust.pick("location", "Goodneighbor").pick("scenario", "Skirmish").pick("winner", "Tower Mob")
    rust.tap("Save").reads("Saved")
    assert row(ledger.replay(location), "games", player="Tower Mob")["result"] == "win"


def test_a_turn_of_malifaux(serve, mid_play):
    location = mid_play("malifaux")
    ash, brass, umpire = serve(location, "Ash Court", "Brass Choir", "Umpire")

    ash.tap("Pick first or last").pick("picks", "first").tap("Save")
    ash.tap("Pick a mission").pick("mission", "1").tap("Save")
    brass.open("/mine").tap("Pick a mission").pick("mission", "1").tap("Save")
    ash.open("/mine").tap("Hire your crew", "Bailiff", "Footman").reads("Total: 18").tap("Save")
    ash.tap("Report a game").pick("result", "win").tap("Save", "Claim a section")
    ash.page.locator(".options a").first.click()
    ash.reads("That is all that you may take").tap("Claim ").reads("Saved")
    assert row(ledger.replay(location), "standings", player="Ash Court")["territories"] == 2

    brass.open("/mine").tap("Confirm or dispute", "That is wrong").pick("new.result", "loss")
    brass.type("reason", "We won").tap("Send to the organiser")
    grant(umpire, "Brass Choir: We won", "The score sheet")
    assert row(ledger.replay(location), "standings", player="Ash Court")["territories"] == 1
    brass.open("/mine").reads("Claim a section")


@pytest.mark.usefixtures("league")
def test_a_game_with_no_web_code_of_its_own(serve, tmp_path, league_folder):
    location = tmp_path / "league.db"
    (umpire,) = phones = serve(location, env={**os.environ, "PYTHONPATH": str(league_folder)})
    umpire.tap("League").type("name", "The Ladder").tap("Start it", "Add a player")
    for name in ("Owls", "Hares"):
        umpire.type("player", name).tap("Save").reads("Saved")
    umpire.tap("Desk", "Links for players", "A new link for every player")
    links = umpire.page.locator(".codes code").all_inner_texts()
    phones += (Phone(umpire.context.browser, link) for link in links)
    _, owls, hares = phones

    owls.tap("Report a game").pick("opponent", "Hares").pick("result", "win").tap("Save")
    owls.tap("Add", "Prize bought").type("prize", "A mug").type("price", "8").tap("Save")
    hares.open("/mine").tap("Confirm or dispute", "That is wrong").pick("new.result", "loss")
    hares.type("reason", "We won").tap("Send to the organiser")
    grant(umpire, "Hares: We won", "So they did", "Let play stand")
    coins = {each["player"]: each["coins"] for each in table(ledger.replay(location), "standings")}
    assert coins == {"Hares": 10, "Owls": -8}


def test_a_campaign_on_a_map_is_started_by_tapping(serve, tmp_path):
    (umpire,) = serve(location := tmp_path / "club.db")
    umpire.tap("Bolt Action").type("name", "Winter").type("start", str(dt.date(2027, 1, 4)))
    umpire.tap("Start it").type("columns", "5").type("rows", "4").tap("Show the map")
    umpire.page.get_by_label("City").click()
    umpire.page.locator('[data-land="7"]').click()
    umpire.tap("Save the map", "Add a player").type("player", "Red")
    umpire.page.locator('[data-land="3"]').click()
    umpire.tap("Save").reads("Saved")
    land = table(ledger.replay(location), "map")
    assert (len(land), land[6]["features"], land[2]["capital_of"]) == (20, ["city"], "Red")

    umpire.tap("Desk", "Paste a thread").type("thread", "Red: 5/1/27 Won vs Nobody, rolled 4")
    umpire.tap("Read it").reads("1 decision")
    umpire.tap("Add", "Upload a roster file")
    umpire.open("/nowhere").reads("There is no such page")


@pytest.mark.parametrize("script", [True, False], ids=["with-javascript", "without-javascript"])
def test_an_arranged_game(serve, mid_play, script):
    location = mid_play("bolt-action")
    (baker,) = serve(location, "Baker", script=script)
    baker.tap("Arrange a game").pick("opponent", "Sokol").type("day", str(dt.date.today()))
    baker.type("points", "500").tap("Save", "Baker against Sokol")
    assert sheets_of(baker) == 1

    check = () if script else ["Check it"]
    baker.tap("HQ Squad", "Reserve Squad", *check)
    baker.page.locator("#verdict").get_by_text("must field an officer").wait_for()
    baker.tap("First Lieutenant", *check).reads("The list is legal")
    baker.open("/mine").tap("Baker against Sokol").reads("The list is legal")
    assert sheets_of(baker) == 1

    baker.pick("result", "win").tap("Save the result").reads("Saved")
    assert row(ledger.replay(location), "games", player="Baker", points_limit=500)["points_fielded"]


def sheets_of(phone):
    return len(re.findall(rb"/Type\s*/Page\b", phone.page.pdf(format="A4")))


def test_enter_neither_asks_the_organiser_nor_answers_a_question(serve, mid_play):
    location = mid_play("bolt-action")
    thistle, sokol = serve(location, "Thistle", "Sokol")

    def enter(phone, control):
        with phone.page.expect_navigation():
            phone.page.locator(f'[name="{control}"]').press("Enter")
        return type(ledger.replay(location).history.events[-1]).__name__

    thistle.open("/record/LogisticsSpent").type("amount", "99999").tap("Save").type("amount", "5")
    assert enter(thistle, "amount") == "LogisticsSpent"
    thistle.tap("Report a game").pick("opponent", "Sokol").pick("result", "win").tap("Save")
    sokol.tap("Report a game").pick("opponent", "Thistle").pick("result", "loss")
    sokol.tap("More").type("venue", "Pub").tap("Save").reads("Not saved yet")
    assert enter(sokol, "venue") == "GamePlayed"
    sokol.reads("Not saved yet")
