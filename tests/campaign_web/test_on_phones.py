"""A round of each game in a real browser, through to a dispute and its ruling."""

import datetime as dt
import os
import re

import pytest

import ledger
from tests.campaign_web.phones import Phone, Served
from tests.support import table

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
    umpire.tap("Save the map").type("player", "Red")
    umpire.page.locator('[data-land="3"]').click()
    umpire.tap("Save").reads("Saved")
    land = table(ledger.replay(location), "map")
    assert (len(land), land[6]["features"], land[2]["capital_of"]) == (20, ["city"], "Red")

    umpire.tap("Desk", "Paste a thread").type("thread", "Red: 5/1/27 Won vs Nobody, rolled 4")
    umpire.tap("Read it").reads("1 decision")
    umpire.tap("Add", "Upload a roster file")
    umpire.open("/nowhere").reads("There is no such page")


def test_enter_neither_asks_the_organiser_nor_answers_a_question(serve, mid_play):
    location = mid_play("bolt-action")
    thistle, sokol = serve(location, "Thistle", "Sokol")

    def enter(phone, control):
        with phone.page.expect_navigation():
            phone.page.locator(f'[name="{control}"]').press("Enter")
        return type(ledger.replay(location).history.events[-1]).__name__

    thistle.open("/record/LogisticsSpent").type("amount", "99999").tap("Save").type("amount", "5")
    assert enter(thistle, "amount") == "LogisticsSpent"
    thistle.tap("Report a game").pick("opponent", "Sokol").pick("result", "win").pick("roll", "3")
    thistle.tap("Save")
    sokol.tap("Report a game").pick("opponent", "Thistle").pick("result", "loss")
    sokol.tap("More").type("venue", "Pub").tap("Save").reads("Not saved yet")
    assert enter(sokol, "venue") == "GamePlayed"
    sokol.reads("Not saved yet")
