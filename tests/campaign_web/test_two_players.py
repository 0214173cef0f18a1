"""Both players of one game, each on their own phone."""

import ledger
from tests.support import row

GAME = {"opponent": "Maple", "result": "win", "roll": "4"}


def test_a_game_that_was_taken_back_is_not_shown_as_saved(bolt):
    form = bolt.visitor("Volga").open("/record/GamePlayed")
    saved = form.send(**GAME)
    saved.send("Take it back")
    assert not form.visitor.open(saved.address).is_saved
    again = form.send(**GAME)
    assert (again.is_saved, "struck out since" in again.text) == (False, True)
    assert again.send("Enter it again").is_saved
    assert row(bolt.book.replay(), "games", player="Volga", opponent="Maple")["roll"] == 4
    assert "What rulings changed" not in bolt.visitor("Maple").open("/mine").text


def test_mine_says_that_the_opponent_disputes_your_game(bolt):
    volga = bolt.visitor("Volga")
    volga.open("/record/GamePlayed").send(**GAME)
    asked = bolt.visitor("Maple").open("/record/GamePlayed").send(opponent="Volga", result="win")
    assert asked.send("It is that game").is_saved
    assert "Maple disputes your game" in volga.open("/mine").text


def test_land_that_was_taken_after_it_was_tapped_is_a_question(bolt):
    page = bolt.visitor("Baker").open("/record/TerritoryClaimed?game=g4")
    free = row(bolt.book.replay(), "claims", game="g4", player="Baker")["legal"][0]
    tapped = page.tap(f"Take {free}")
    gift = {"player": "Wolfpack", "territories": [free], "reason": "Faster"}
    bolt.book.submit(ledger.Draft("TerritoryAssigned", gift))
    asked = tapped.send("Claim")
    assert f"Wolfpack has taken {free}" in asked.text
    assert asked.send("Capture it").is_saved


def test_after_a_lost_race_the_page_offers_what_is_still_free(bolt):
    bolt.visitor("Volga").open("/record/GamePlayed").send(**GAME)
    free = row(bolt.book.replay(), "claims", game="g4", player="Baker")["legal"][0]
    tapped = bolt.visitor("Baker").open("/record/TerritoryClaimed?game=g4").tap(f"Take {free}")
    gift = {"player": "Volga", "territories": [free], "reason": "Faster"}
    bolt.book.submit(ledger.Draft("TerritoryAssigned", gift))
    refused = tapped.send("Claim")
    assert "Nothing was saved" in refused.text
    assert ("Tap what you take: 4 left" in refused.text, refused.options("take")) == (True, [])


def test_a_sponsor_agrees_with_one_tap(bolt):
    known = len(bolt.book)
    waiting = bolt.visitor("Volga").open("/record/GamePlayed").send(**GAME, hired_by="Sokol")
    assert (waiting.is_saved, "Waiting for Sokol" in waiting.text) == (False, True)
    assert "Grant it" in bolt.visitor("Umpire").open("/desk").text
    assert len(bolt.book) == known
    assert bolt.visitor("Sokol").open("/mine").send("I agree").is_saved
    assert (bolt.last.hired_by, bolt.last.by) == ("Sokol", "Volga")


def test_a_bot_is_told_that_its_write_waits(bolt):
    answer = bolt.bot(
        "Volga", [{"event": "GamePlayed", "player": "Volga", **GAME, "hired_by": "Sokol"}]
    )
    assert (answer.status_code, answer.json["waits_for"]) == (202, ["Sokol"])


def test_roll_for_me(bolt):
    form = bolt.visitor("Baker").open("/record/RecruitRolled").tap("Squad")
    unit = {"name": "Scouts", "kind": "squad", "quality": "regular", "cost": "50"}
    typed = {f"unit__{name}": value for name, value in unit.items()}
    saved = form.send("Roll for me", **typed)
    assert ("rolled by the ledger" in saved.text, "Take it back" in saved.text) == (True, False)
    known = len(bolt.book)
    assert (form.send("Roll for me", **typed).is_saved, len(bolt.book)) == (True, known)
