"""Bolt Action's other forms: a game's result, spending, and the organiser's."""

import pytest

from projections import bolt_action, game_record
from rules.bolt_action import CompanyFormed
from tests.support import row

WIN = {"opponent": "Maple", "result": "win"}


def allowance(club):
    return row(club.book.replay(), "games", player="Volga", week=2)["allowance"]


def test_a_forgotten_roll_is_asked_for_before_the_game_is_stored(bolt):
    known = len(bolt.book)
    asked = bolt.visitor("Volga").open("/record/GamePlayed").send(**WIN)
    assert ("neither side can claim land" in asked.text, len(bolt.book)) == (True, known)
    assert asked.send("Save", roll="5").is_saved
    assert (allowance(bolt), "Add the territory roll" in asked.visitor.open("/mine").text) == (
        5,
        False,
    )


def test_a_roll_that_is_picked_at_the_question_is_not_asked_about_again(bolt):
    asked = bolt.visitor("Volga").open("/record/GamePlayed").send(**WIN)
    assert (asked.send("That is right", roll="5").is_saved, allowance(bolt)) == (True, 5)


def test_either_side_can_have_a_roll_added_later(bolt):
    volga, maple = bolt.visitor("Volga"), bolt.visitor("Maple")
    saved = volga.open("/record/GamePlayed").send(**WIN).send("That is right")
    assert "Add the territory roll" in saved.text
    page = maple.open("/mine").tap("Add the territory roll")
    assert bolt.visitor("Sokol").open(page.address).status == 404
    assert not page.send().is_saved
    assert page.send(roll="5").is_saved
    assert "Add the territory roll" not in volga.open("/mine").text
    bolt.book.commit(bolt.book.propose_grant(len(bolt.book), "So it was"))
    assert allowance(bolt) == 5


def test_a_roll_that_was_left_out_is_asked_for_and_not_disputed(bolt):
    volga, maple, umpire = map(bolt.visitor, ("Volga", "Maple", "Umpire"))
    volga.open("/record/GamePlayed").send(**WIN).send("That is right")
    game = bolt.last.id
    sent = maple.open("/mine").tap("Add the territory roll").send(roll="5")
    ruling = umpire.open("/desk").tap("Add roll 5 to")
    assert "You ask to add roll 5 to" in sent.text
    assert "Maple asks to add roll 5 to your game" in volga.open("/mine").text
    assert (ruling.html.h1.text, "do not move" in ruling.text) == ("Maple asks", False)
    assert "Volga has 5 territories still to claim" in ruling.text
    assert not game_record(bolt.book.replay(), game).is_disputed
    ruling.send("Grant it", reason="So it was")
    assert "Entered: “So it was” Add roll 5" in maple.open("/mine").text


@pytest.mark.parametrize("answer", ["Grant it", "Turn it down"])
def test_a_game_is_disputed_only_until_that_is_ruled_on(bolt, answer):
    asked = {"player": "Baker", "target": "g4", "set": {"roll": 1}, "reason": "It was a 1"}
    assert bolt.bot("Baker", [{"event": "DisputeRaised", **asked}]).status_code == 201
    assert "Baker disputes your game" in bolt.visitor("Wolfpack").open("/mine").text
    assert game_record(bolt.book.replay(), "g4").is_disputed
    bolt.visitor("Umpire").open("/desk").tap("It was a 1").send(answer, reason="I saw it")
    assert not game_record(bolt.book.replay(), "g4").is_disputed


def test_a_bot_is_not_asked_for_a_roll(bolt):
    assert bolt.bot("Volga", [{"event": "GamePlayed", "player": "Volga", **WIN}]).status_code == 201


@pytest.mark.parametrize("term", ["reroll", "points", "capital", "hired_by", "opponent_hired_by"])
def test_whatever_changes_a_result_is_in_plain_view(bolt, term):
    page = bolt.visitor("Baker").open("/record/GamePlayed")
    assert not page.html.find(attrs={"name": term}).find_parent("details")


def test_a_reroll_is_not_offered_while_nobody_holds_a_depot(bolt):
    depots = [
        r.territory
        for r in bolt_action.map(bolt.book.replay())
        if "depot" in r.features and r.owner
    ]
    bolt.bot("Umpire", [{"event": "TerritoryAssigned", "territories": depots, "reason": "Razed"}])
    assert not bolt.visitor("Baker").open("/record/GamePlayed").html.select("[name=reroll]")


def test_spending_says_what_there_is(bolt):
    lp = row(bolt.book.replay(), "standings", player="Volga")["lp"]
    assert f"There are {lp} to spend" in bolt.visitor("Volga").open("/record/LogisticsSpent").text


def test_an_account_is_picked(bolt):
    page = bolt.visitor("Umpire").open("/record/BalanceAdjusted?player=Baker")
    account = page.html.find("option", string="XP of Hellcat")["value"]
    assert page.send(amount="9", reason="Drill", account=account).is_saved
    assert row(bolt.book.replay(), "roster", unit="Hellcat")["xp"] == 9


def test_only_a_player_with_no_company_is_offered_to_form_one(bolt):
    for player, is_offered in ("Baker", False), ("Volga", True):
        menu = bolt.visitor(player).open("/record").html
        offered = [each.text for each in menu.select("main a") if not each.find_parent("details")]
        assert ("Form a Company" in offered, "Recruit a unit" in offered) == (
            is_offered,
            not is_offered,
        )


def test_an_organiser_who_corrects_a_name_is_given_the_rename(bolt):
    formed = next(
        at for at, e in enumerate(bolt.book.history.events, 1) if isinstance(e, CompanyFormed)
    )
    page = bolt.visitor("Umpire").open(f"/entries/{formed}")
    asked = page.send("See what it changes", new__units__5__name="Tigers", reason="A new name")
    preview = asked.send("only has a new name")
    assert "Tigers" in preview.text
    assert preview.send("Store the ruling").is_saved
    assert (type(bolt.last).__name__, bolt.last.name) == ("UnitRenamed", "Tigers")


@pytest.mark.parametrize("event", ["GamePlayed", "GameArranged"])
def test_only_a_capital_that_either_side_holds_is_offered(bolt, event):
    form = bolt.visitor("Volga").open(f"/record/{event}")
    for page in (
        form.send(opponent="Maple", points="lots"),
        form.visitor.open(f"/record/{event}?opponent=Maple"),
    ):
        offered = {each.text for each in page.html.select('[name="capital"] option')}
        assert offered == {"", "Volga's", "Maple's"}


def test_a_game_is_arranged_for_today_unless_another_day_is_picked(bolt):
    assert bolt.visitor("Volga").open("/record/GameArranged").send(opponent="Maple").is_saved
    assert bolt.last.day == bolt.last.date


def test_a_player_s_pages_count_their_force_and_name_its_accounts(bolt):
    mine = bolt.visitor("Baker").open("/mine")
    shown = [each.text for each in mine.html.select(".force bdi")]
    assert (mine.html.select_one(".force b").text, shown[5:]) == ("Your force of 21", ["16 more"])
    statement = mine.tap("Your statement").text
    assert ("XP: First Squad" in statement, "xp:" in statement) == (True, False)
