"""A whole round of Fallout on two phones at once, with what each can see and do at every step."""

import pytest

import ledger
from tests.campaign_web.phones import Phone, Served
from tests.support import row

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

CARD = "/game?game=g1"
DISPUTE, SKIP = "That is wrong: dispute", "Skip the rest of set-up"


@pytest.fixture
def location(mid_play):
    return mid_play("fallout-factions")


@pytest.fixture
def phones(browser, location):
    """Lamplight, who will attack and has no JavaScript, and Rust Gang, who has."""
    served = Served(location)
    both = [
        Phone(browser, served.link("Lamplight"), script=False),
        Phone(browser, served.link("Rust Gang")),
    ]
    yield both
    for phone in both:
        phone.context.close()
    served.stop()


def offered(phone):
    """The words of all that can be tapped on the card, but for a form's choices."""
    things = phone.open(CARD).page.locator("div.live").locator("a, button, summary")
    return [text.partition("\n")[0] for text in things.filter(visible=True).all_inner_texts()]


def waits(phone, other):
    assert offered(phone) == [SKIP, DISPUTE]
    phone.reads(f"Waiting for {other}")
    phone.open("/mine").reads(f"Waiting for {other}")
    assert "End the game" not in phone.page.inner_text("main")


def place(phone, *spots):
    """Taps the table so many inches across and up."""
    for x, y in spots:
        position = {"x": (x + 1.5) * 320 / 39, "y": (25.5 - y) * 320 / 39}
        with phone.page.expect_navigation():
            phone.page.locator("input.table").click(position=position)
    return phone.check()


def choose(lamplight, rust, scenario):
    for phone in (lamplight, rust):
        assert offered(phone) == ["Add a note", "Save", DISPUTE]
    rust.reads("Control: Lamplight 0 and Rust Gang 2 (Home Turf)")
    lamplight.type("hits.0.$value", "3").type("hits.1.$value", "1")
    lamplight.pick("location", "Goodneighbor").tap("Save").reads("It is played in Goodneighbor")
    rust.open(CARD).reads("Below 5, Lamplight chooses").pick("roll", "2").tap("Save")
    assert offered(rust) == [DISPUTE]
    rust.reads("Waiting for Lamplight")
    lamplight.open(CARD).pick("scenario", scenario).tap("Save").reads("You attack")
    rust.reads("You defend")


def set_up(lamplight, rust):
    waits(rust, "Lamplight")
    lamplight.open(CARD).reads("Sit models out").tap("Save")
    waits(lamplight, "Rust Gang")
    rust.open(CARD).reads("Grunt · Rating 30").pick("models[]", "Scrap").tap("Save")

    rust.tap("Choose your Chems").reads("15 Caps").pick("rolls.0", "4").pick("chems.3.$value", "2")
    rust.reads("Cost 18, budget 4").reads("Takes 14 of your 22 Caps").check().tap("Save")
    assert offered(rust) == ["Change it", "Withdraw it", SKIP, DISPUTE]
    rust.reads("Waiting for Lamplight")
    assert "Stimpak" not in lamplight.open(CARD).page.content()
    lamplight.tap("Choose your Chems").pick("rolls.0", "1").pick("chems.5.$value", "1")
    lamplight.tap("Add it up").reads("Cost 15, budget 36").tap("Save").reads("buying 2 Stimpak")

    waits(rust, "Lamplight")
    lamplight.pick("points", "1").tap("Save", "My crew is deployed")
    waits(lamplight, "Rust Gang")


def test_a_sabotage(phones, location):
    lamplight, rust = phones
    choose(lamplight, rust, "Sabotage")

    lamplight.tap("Set the Battlefield").reads("Tap where Objective 1 of 4 lies")
    place(lamplight, (3, 3)).reads("No token may lie there")
    place(lamplight, (9, 19), (18, 12), (18, 12), (14, 14), (21, 10), (27, 6))
    place(lamplight.reads("Search Token 1 of 4"), (20, 22), (26, 18), (32, 12), (32, 20))
    lamplight.reads("All the tokens are placed").type("major_terrain", "5").tap("Save")
    laid = ledger.replay(location).history.events[-1]
    assert laid.search == ((20, 22), (26, 18), (32, 12), (32, 20))
    assert laid.objectives[2:] == ((21, 10), (27, 6))

    set_up(lamplight, rust)
    rust.open(CARD).pick("forward[]", "Fuse").pick("groups.0[]", "Sprocket", "Hubcap")
    rust.pick("groups.1[]", "Rivet").tap("My crew is deployed").reads("Round 1 of 3")
    down = ["A model is out of action"] * 2
    usual = ["Use a Chem", "Use a Ploy", *down, "End the game", DISPUTE]
    assert offered(lamplight) == ["Start Round 2", "Prime a token", *usual]
    assert offered(rust) == ["Start Round 2", *usual]

    for token in "12":
        lamplight.tap("Prime a token").pick("token", token).tap("Save")
    rust.open(CARD).tap("Test the explosives").pick("token", "2").type("hits", "1").tap("Save")
    rust.reads("Primed, 1 Harm").tap("Use a Chem").reads("2 doses left")
    rust.pick("chem", "Stimpak").tap("Save", "Start Round 2")
    assert offered(lamplight)[1:3] == ["Prime a token", "Short Fuse!"]
    assert offered(rust)[1:3] == ["Test the explosives", "Reinforcements arrive"]
    lamplight.tap("Short Fuse!").pick("token", "1").tap("Save").reads("Detonated")

    for phone in (lamplight, rust):
        phone.open(CARD).tap("End the game").reads("2 safe, 1 primed and 1 detonated")
    lamplight.tap("End the game").reads("Lamplight beats Rust Gang, 4 to 2")
    rust.tap("End the game").reads("confirmed by Rust Gang")

    lamplight.tap("Collect income").type("caps", "12").tap("Save").reads("52 Caps, 2 Parts")
    lamplight.tap("Take a Story Action").pick("action", "Modify Weapon").pick("model", "Wick")
    lamplight.type("less.parts", "2").type("rating", "85").tap("Save").reads("52 Caps, 0 Parts")
    lamplight.open("/mine").reads("Your Story Phase").reads("1 of 2 left")


def test_a_kidnap(phones, location):
    lamplight, rust = phones
    choose(lamplight, rust, "Kidnap")
    place(rust.tap("Set the Battlefield"), (34, 1), (28, 1), (23, 3), (2, 23), (8, 23)).tap("Save")
    set_up(lamplight, rust)
    rust.open(CARD).pick("forward[]", "Rivet").tap("My crew is deployed")

    assert "A Champion is kidnapped" not in offered(lamplight)
    lamplight.tap("A model is out of action").pick("model", "Rivet").tap("Save")
    assert offered(rust)[:3] == ["Start Round 2", "Last Gasp Effort", "Use a Chem"]
    lamplight.tap("A Champion is kidnapped").pick("model", "Rivet").tap("Save")
    lamplight.reads("Kidnapped: Rivet").tap("End the game").reads("You have kidnapped Rivet").tap(
        "End the game"
    )
    lamplight.reads("Nothing was saved").pick("bodies_home", "0").pick("champions_out", "1")
    lamplight.tap("End the game").reads("Lamplight beats Rust Gang, 5 to 3")

    story = ["Record an injury", "Collect income"]
    rest = ["Take a Story Action", "Recruit a model"]
    free = ["Free Recuperate for Sprocket", "Free Recuperate for Rivet"]
    assert offered(lamplight) == [DISPUTE, "Ransom or interrogate", *story, *rest]
    assert offered(rust) == ["That is right: confirm", DISPUTE, *story, *free, *rest]

    lamplight.tap("Ransom or interrogate").reads("Brings 20 Caps").pick("choice", "ransom")
    lamplight.tap("Save").reads("60 Caps")
    rust.reads("Out of action: Rivet").tap("Record an injury").pick("model", "Rivet")
    rust.type("absent_for", "2").tap("Save", "Collect income").type("xp", "1").tap("Save")
    assert row(ledger.replay(location), "roster", model="Rivet")["absent"]
    rust.open("/mine").reads("free Recuperate for Rivet").reads("Your Story Phase")
    rust.open(CARD).tap("Free Recuperate for Rivet", "Save").reads("Your Story Phase")
    assert not row(ledger.replay(location), "roster", model="Rivet")["absent"]


def test_a_result_is_disputed_and_the_next_game_is_told_whole(phones, location):
    lamplight, rust = phones
    choose(lamplight, rust, "Skirmish")
    rust.tap(SKIP, "End the game").pick("winner", "Rust Gang").tap("End the game").reads("Saved")
    lamplight.open(CARD).tap(DISPUTE).pick("new.winner", "Lamplight").type("reason", "They fled")
    lamplight.tap("Send to the organiser")
    assert row(ledger.replay(location), "disputes")["status"] == "open"

    rust.open("/mine").tap("Report a finished game").pick("opponent", "Tower Mob")
    rust.pick("location", "Trinity Tower").pick("scenario", "Kidnap").pick("defends", "no")
    rust.tap("Next").pick("kidnapped[]", "Girder").pick("bodies_home", "0")
    rust.pick("champions_out", "0").tap("Save the result").reads("Ransom or interrogate")


def test_back_keeps_what_was_typed_and_saving_it_again_stores_nothing(phones, location):
    with ledger.Ledger.open(location) as book:
        book.void("g1", "Another game is played")
        fields = {"player": "Lamplight", "opponent": "Rust Gang", "location": "Wasteland"}
        started = ledger.Draft("GameStarted", fields | {"scenario": "Skirmish"})
        book.submit(started, ledger.Draft("GameEnded", {"winner": "Rust Gang"}))
    rust = phones[1].open("/mine").tap("Take a Story Action", "Modify Armor")
    rust.type("less.caps", "5").tap("Save").reads("You pay 5 Caps")
    known = len(ledger.replay(location).history)

    rust.page.go_back()

    assert rust.page.input_value('[name="less.caps"]') == "5"
    rust.tap("Save").reads("You pay 5 Caps")
    assert len(ledger.replay(location).history) == known
