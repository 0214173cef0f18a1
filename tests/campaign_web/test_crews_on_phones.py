"""Joining, and a whole Malifaux turn, with each person in a browser of their own."""

import pytest

import ledger
from ledger.hosting import Pass
from tests.campaign_web.phones import Phone
from tests.campaign_web.test_joining import COMPANY
from tests.campaign_web.test_on_phones import grant, serve  # noqa: F401
from tests.support import row

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

CREW = "Leader: Ma Tucket, cache 4\nBrute (15)\n2x Thug (10 each)"
TOWN = """
- CampaignStarted: {name: The Old Town, rules: malifaux, start: 2019-05-13, options: {months: 600}}
- MapDrawn: {grid: hex, columns: 4, rows: 3, features: {mine: [2]}}
- PlayerJoined:
    player: Red
    base: 1
    leader: Boss
    leader_cache: 3
    models: [{name: Thug, cost: 10}, {name: Thug, cost: 10}, {name: Sniper, cost: 28}]
- PlayerJoined: {player: Blue, base: 12, models: [{name: Golem, cost: 40}]}
- TerritoryAssigned: {player: Blue, territories: [11, 8], reason: Won before}
"""


@pytest.fixture
def town(tmp_path):
    (tmp_path / "town.yaml").write_text(TOWN, "utf-8")
    with ledger.Ledger.open(tmp_path / "town.db", create=True) as book:
        book.import_files(tmp_path / "town.yaml")
    return tmp_path / "town.db"


def newcomer(phones, location, script=True):
    with ledger.Ledger.open(location) as book:
        link = ledger.link_to(phones[0].url, book.invitations.issue(Pass("joining")))
    phones.append(Phone(phones[0].context.browser, link, script, "Join the campaign"))
    return phones[-1]


def tap_land(phone, name):
    phone.page.locator(f'[data-land="{name}"]').click()
    phone.taps += 1
    return phone


def lacks(phone, *words):
    text = phone.page.locator("main").inner_text()
    assert [each for each in words if each in text] == []
    return phone


def test_a_turn_of_malifaux(serve, town):  # noqa: F811
    red, blue, umpire = serve(town, "Red", "Blue", "Umpire")

    umpire.tap("Start the next turn").reads("Flip the cards for 1 mission")
    umpire.page.get_by_label("Loot card").select_option("Red Joker")
    umpire.page.get_by_label("Story card").select_option(label="King of Rams")
    umpire.tap("Save").reads("Saved")

    lacks(blue.open("/mine").reads("chooses the order"), "Pick first or last", "Hire a crew")
    red.open("/mine").tap("Pick first or last").reads("Blue, then Red").tap("Last", "Save")
    lacks(red.open("/record/MissionPicked").reads("Waiting for Blue"), "Save")
    blue.open("/mine").tap("Pick a mission").reads("Story: King of Rams").tap("Mission 1", "Save")
    lacks(blue.open("/mine"), "Hire a crew")
    # Red's page moves on by itself.
    red.reads("Pick a mission").tap("Pick a mission", "Mission 1, against Blue", "Save")

    red.tap("Next: Hire a crew", "Save").reads("Hire at least one model")
    red.tap("Sniper").pick("models[]", "Thug").pick("cache", "2").reads("40 of 50 soulstones")
    assert red.page.locator("#cache").inner_text() == "7"
    lacks(red.tap("Save").open("/mine").reads("Your choice is sealed"), "Hire a crew")
    lacks(blue.open("/mine").reads("Red has chosen in secret"), "Sniper")
    lacks(blue.tap("Make mine"), "Sniper").tap("Golem", "Save")
    for phone in (red, blue):
        lacks(phone.open("/mine").reads("Thug, Sniper"), "Hire a crew", "Change it")
        phone.tap("Report a game")

    red.pick("result", "win").tap("Save").reads("Saved")
    blue.pick("result", "win").tap("Save", "It is that game")
    lacks(blue.open("/mine"), "Claim a section", "Choose your loot")
    red.open("/mine").tap("Choose your loot").reads("can begin one activation").tap("Fast", "Save")
    red.open("/mine").tap("Claim a section", "Take 2").reads("That is all").tap("Claim 2")
    red.open("/record/ModelsAdded").reads("48 of 75").type("models.0.name", "Ogre")
    red.type("models.0.cost", "9").tap("Copy model 1").reads("66 of 75").tap("Save").reads("Saved")
    assert row(ledger.replay(town), "standings", player="Red")["pool"] == 66

    grant(umpire, "Blue: Reports the game", "The score sheet", "Keep what is legal")
    assert row(ledger.replay(town), "standings", player="Red")["territories"] == 1
    blue.open("/mine").reads("Claim a section").reads("Choose your loot")


@pytest.mark.parametrize("script", [True, False], ids=["with-javascript", "without-javascript"])
def test_a_newcomer_brings_their_crew(serve, town, script):  # noqa: F811
    (umpire,) = phones = serve(town, "Umpire", script=script)
    pink = newcomer(phones, town, script).type("player", "Pink")
    if script:
        tap_land(tap_land(pink, 4), 12)
    else:
        pink.pick("base", "4")
    pink.type("text", CREW).tap("Read it").reads("35 of 50 soulstones")
    pink.type("models.3.name", "Rat").type("models.3.cost", "2").type("faction", "Bayou")
    (pink if script else pink.tap("Add it up")).reads("37 of 50 soulstones")
    pink.tap("Ask to join").reads("You have asked to join as Pink")
    lacks(pink.open("/index.html").reads("Waiting for the organiser"), "Red")

    umpire.open("/desk").reads("Ma Tucket").tap("Admit Pink").reads("Saved")
    assert umpire.taps == 1
    lacks(pink.open("/joining").reads("To do"), "Give your leader and list")
    replay = ledger.replay(town)
    assert row(replay, "map", base_of="Pink")["territory"] == "4"
    assert row(replay, "syndicates", player="Pink") == {
        "player": "Pink", "faction": "Bayou", "leader": "Ma Tucket", "leader_cache": 4, "models": 4,
    }  # fmt: skip


def test_a_newcomer_pastes_a_company_in_under_ten_taps(serve, mid_play):  # noqa: F811
    location = mid_play("bolt-action")
    (umpire,) = phones = serve(location, "Umpire")
    free = next(each for each in ledger.replay(location).campaign.territories if not each.owner)
    pink = tap_land(newcomer(phones, location).type("player", "Pink"), free)
    pink.type("text", COMPANY).tap("Read it").reads("9 units").tap("Ask to join")
    # One opened the link, one went into each of the two fields, and two pasted.
    assert pink.taps + 5 < 10
    umpire.open("/desk").tap("Admit Pink").reads("Saved")
    lacks(pink.open("/joining").reads("To do"), "Form a Company")


def test_a_fallout_player_enters_their_own_roster(serve, mid_play):  # noqa: F811
    location = mid_play("fallout-factions")
    (umpire,) = serve(location, "Umpire")
    umpire.open("/record/PlayerJoined").type("player", "Pink").tap("Save").reads("Saved")
    _, pink = serve(location, "Pink")
    pink.tap("Give your roster").type("models.0.name", "Raider").type("models.0.rating", "20")
    pink.page.locator('[name="models.0.role"]').select_option("grunt")
    pink.reads("20 Reputation").tap("Copy model 1").reads("40 Reputation").tap("Save").reads(
        "Saved"
    )
    assert [each.name for each in ledger.replay(location).campaign.player("Pink").roster] == [
        "Raider", "Raider 2",
    ]  # fmt: skip
