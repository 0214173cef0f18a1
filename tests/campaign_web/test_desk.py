"""The organiser's pages: rulings, a pasted thread, and the backup."""

import datetime as dt

import pytest

import ledger
import projections
from ledger.write.today import local_time
from tests.support import row


@pytest.fixture
def dispute(bolt):
    """Baker has spent all the winnings of g4, and Wolfpack says that it went the other way."""
    bolt.bot("Baker", [{"event": "LogisticsSpent", "player": "Baker", "amount": 475}])
    game = bolt.visitor("Wolfpack").open("/game?game=g4")
    assert game.tap("That is wrong").send("Send", new__result="win", reason="I won").is_saved
    return bolt.visitor("Umpire").open("/desk").tap("Wolfpack: I won")


def baker_s_lp(club):
    return row(club.book.replay(), "standings", player="Baker")["lp"]


@pytest.mark.parametrize(("policy", "lp"), [("trim", 375), ("stand", -100)])
def test_each_outcome_is_shown_beside_the_other_and_stored_as_shown(bolt, dispute, policy, lp):
    shown = dispute.html.select_one(f".outcomes section:has([value={policy}])").text
    assert f"LP 0 → {lp}" in shown
    assert "Event " not in dispute.text
    assert dispute.send("Grant it", policy=policy, reason="The photo").is_saved
    assert baker_s_lp(bolt) == lp
    assert row(bolt.book.replay(), "disputes")["status"] == "upheld"
    assert f"LP 0 → {lp}" in bolt.visitor("Baker").open("/mine").text


def test_a_choice_for_one_entry_is_previewed_before_it_is_stored(bolt, dispute):
    spending = dispute.html.select_one("select")["name"]
    again = dispute.send("Grant it", policy="trim", reason="The photo", **{spending: "stand"})
    assert not again.is_saved
    assert again.send("Grant it").is_saved
    assert baker_s_lp(bolt) == -100


def test_a_preview_that_is_out_of_date_is_shown_again(bolt, dispute):
    bolt.book.append(ledger.BalanceAdjusted(player="Baker", amount=7, reason="Painting"))
    again = dispute.send("Grant it", policy="stand", reason="The photo")
    assert (again.is_saved, "LP 7 → -93" in again.text) == (False, True)
    assert again.send("Grant it").is_saved


def test_a_dispute_is_ruled_on_once(bolt, dispute):
    assert dispute.send("Turn it down", reason="The sheet says otherwise").is_saved
    known = len(bolt.book)
    assert not dispute.send("Grant it", policy="trim", reason="The photo").is_saved
    assert (len(bolt.book), baker_s_lp(bolt)) == (known, 0)
    assert "Turned down" in bolt.visitor("Wolfpack").open("/mine").text


def test_the_organiser_s_own_correction_is_previewed_and_becomes_a_ruling(bolt):
    entry = bolt.visitor("Umpire").open("/game?game=g4").tap("Correct it")
    preview = entry.send("See what it changes", void="true", reason="Never played")
    assert not preview.is_saved
    assert preview.send("Store the ruling").is_saved
    replay = bolt.book.replay()
    assert (replay.refused, projections.game_record(replay, "g4")) == (set(), None)


def test_an_organiser_may_allow_what_a_rule_refuses(bolt):
    page = bolt.visitor("Umpire").open("/record/LogisticsSpent").tap("Baker").send(amount="500")
    assert page.send("Allow it", _why="A loan").is_saved
    assert (bolt.last.waive, bolt.last.by, baker_s_lp(bolt)) == (("balance.funds",), "Umpire", -25)


def test_a_thread_is_stored_settled_and_remembered(bolt):
    day = f"{local_time(bolt.book.replay()):%Y-%m-%d}"
    thread = (
        f"Volga: {day} Won vs Maple, rolled 4\r\n"
        f"Sokol: {day} Won vs the usual lot, rolled 3\r\n"
        f"Baker: {day} Draw vs someone new, rolled 2\r\n"
    )
    page = bolt.visitor("Umpire").open("/desk").tap("Paste a thread")
    read = page.send("Read it", thread=thread)
    assert "Volga beats Maple" in read.text
    stored = read.send("Store 1 entry")
    assert (stored.is_saved, "2 decisions" in stored.text) == (True, True)

    retyping = stored.html.select_one('[name^="retyped."]')["name"]
    mended = stored.send("Read it like that", **{retyping: f"{day} Won vs Thistle, rolled 3"})
    last = mended.send("Store 1 entry")
    done = last.send(last.html.select("section.note > button")[-1].text)
    assert "Nothing is left" in done.text
    assert row(bolt.book.replay(), "games", player="Sokol", opponent="Thistle")["result"] == "win"

    known = len(bolt.book)
    assert "Nothing is left" in page.send("Read it", thread=thread).text
    assert read.send("Store 1 entry").is_saved
    assert len(bolt.book) == known


def test_the_backup_is_the_chain_with_the_links(bolt, tmp_path):
    backup = tmp_path / "backup.db"
    backup.write_bytes(bolt.visitor("Umpire").client.get("/desk/backup.db").data)
    with ledger.Ledger.open(backup) as copy:
        assert copy.history.receipt == bolt.book.history.receipt
        assert copy.invitations.people() == [ledger.Person.organiser("Umpire")]


def test_the_bulletin_and_the_map_are_those_of_the_report(bolt):
    client, replay = bolt.visitor("Volga").client, bolt.book.replay()
    assert client.get("/bulletin.txt").text == projections.bulletin(replay)
    assert client.get("/map.png").data == projections.map_png(replay)


@pytest.mark.parametrize(
    "asked",
    [
        {"event": "EventVoided", "target": "g4", "reason": "Never played"},
        {"event": "EventAmended", "target": "g4", "set": {"roll": 5}, "reason": "Misread"},
        {"event": "EventVoided", "target": 9999, "reason": "No such entry"},
    ],
)
def test_a_request_for_a_correction_is_told_and_can_be_ruled_on(bolt, asked):
    request = {"event": "DisputeRaised", "player": "Baker", "reason": "Please", "events": [asked]}
    assert bolt.bot("Baker", [request]).status_code == 201
    assert asked["reason"] in projections.rows(bolt.book.replay(), "log")[-1].summary
    page = bolt.visitor("Umpire").open("/desk").tap(asked["reason"])
    assert page.send("Turn it down", reason="No").is_saved


def test_closing_a_week_early_says_what_is_cut_short(bolt):
    known = len(bolt.book)
    warned = bolt.visitor("Umpire").open("/desk").tap("Close the week").send()
    assert len(bolt.book) == known
    assert "It runs until Sunday" in warned.text
    assert "Baker has 4 territories still to claim" in warned.text
    assert warned.send("That is right").is_saved


@pytest.fixture
def late_claim(bolt):
    bolt.bot("Umpire", [{"event": "WeekClosed", "week": 2}])
    refused = bolt.visitor("Baker").open("/record/TerritoryClaimed?game=g4").send(territories="3")
    assert refused.send("Ask the organiser").is_saved
    return bolt.visitor("Umpire").open("/desk").tap("Baker: Baker claims 3")


def owner(club, territory):
    return row(club.book.replay(), "map", territory=territory)["owner"]


def test_a_request_that_the_rules_refuse_can_be_allowed(bolt, late_claim):
    assert "Grant it" not in late_claim.text
    preview = late_claim.send("Allow it all the same")
    assert ("gains 3" in preview.text, owner(bolt, "3")) == (True, None)
    assert preview.send("Grant it", reason="He was away").is_saved
    assert (owner(bolt, "3"), bolt.last.note) == ("Baker", "He was away")


def test_a_request_can_be_changed_before_it_is_granted(bolt, late_claim):
    form = late_claim.tap("Change it first")
    assert form.html.select_one("[name=territories]")["value"] == "3"
    preview = form.send(territories="4").send("Allow it", _why="He was away")
    assert preview.send("Store the ruling", reason="4 is what he meant").is_saved
    assert (owner(bolt, "3"), owner(bolt, "4")) == (None, "Baker")
    assert row(bolt.book.replay(), "disputes")["status"] == "upheld"


@pytest.mark.parametrize("gained", [3, 0])
def test_the_land_of_a_late_game_is_its_players_to_choose_unless_it_is_ticked(bolt, gained):
    def held():
        return row(bolt.book.replay(), "standings", player="Volga")["territories"]

    before, day = held(), str(bolt.book.history.events[0].start)
    game = {"opponent": "Maple", "result": "win", "roll": "3", "date": day}
    bolt.visitor("Volga").open("/record/GamePlayed").send(**game)
    request = bolt.visitor("Umpire").open("/desk").tap("Volga: ")
    ticked = {"owed__trim": request.options("owed.trim")[0]} if gained else {}
    page = request.send("Grant it", reason="I saw it", **ticked)
    if ticked:
        # Its figures were those without the land, so they are shown again with it.
        assert (page.is_saved, f"territories {before} → {before + 3}" in page.text) == (False, True)
        page = page.send("Grant it")
    assert (page.is_saved, f"territories {before} →" in request.text) == (True, False)
    assert ("Claim land" in bolt.visitor("Volga").open("/mine").text) == (not gained)
    assert held() == before + gained


def test_a_threads_decisions_outlast_a_question_and_a_visit_elsewhere(bolt):
    day = local_time(bolt.book.replay()).date() + dt.timedelta(1)
    thread = f"Volga: {day} Won vs Maple, rolled 4\r\nSokol: {day} Won vs the usual lot, rolled 3"
    umpire = bolt.visitor("Umpire")
    asked = umpire.open("/play/thread").send("Read it", thread=thread).send("Store 1 entry")

    stored = asked.send("That date is meant")
    known = len(bolt.book)

    assert (stored.is_saved, "1 decision" in stored.text) == (True, True)
    assert ("1 decision" in umpire.open("/play/thread").text, len(bolt.book)) == (True, known)


def test_pasted_rows_come_back_from_a_refusal_as_they_were_typed(bolt):
    rows = "Player 1,Player 2,Winner,Roll\nVolga,Mapel,Volga,4\n"
    refused = bolt.visitor("Umpire").open("/results").send("Read it", text=rows)
    assert (refused.status, refused.html.textarea.text) == (422, rows)


def test_the_organiser_is_not_told_to_ask_the_organiser(bolt):
    bolt.book.append(
        ledger.Draft(
            "GamePlayed", {"player": "Volga", "opponent": "Maple", "result": "win", "roll": 4}
        )
    )
    rows = "Player 1,Player 2,Winner,Roll\nMaple,Volga,Maple,4\n"
    asked = bolt.visitor("Umpire").open("/results").send("Read it", text=rows)
    assert "so open a dispute for you to rule on" in asked.text


def test_a_thread_says_what_closing_the_week_ends_and_lets_the_rest_be_settled_first(bolt):
    week = bolt.book.replay().campaign.week
    late, today = week.sunday + dt.timedelta(1), local_time(bolt.book.replay()).date()
    thread = f"Sokol: {today} Won vs the usual lot, rolled 3\nVolga: {late} Won vs Maple, rolled 4"
    read, known = (
        bolt.visitor("Umpire").open("/play/thread").send("Read it", thread=thread),
        len(bolt.book),
    )

    asked = read.send(f"If week {week.number} is over")
    assert ("still to claim" in asked.text, len(bolt.book)) == (True, known)
    assert "Settle 1 other decision below" in asked.text
    assert f"This closes week {week.number}." in asked.text
    settled = asked.send(asked.html.select("section.note > button:not([form])")[0].text)
    assert (settled.is_saved, bolt.book.replay().campaign.week.number) == (True, week.number)
    assert settled.send(f"If week {week.number} is over").send("That is right").is_saved
    assert bolt.last.week == week.number


def test_an_end_that_is_early_says_so_first(mid_play, serving):
    club = serving(mid_play("malifaux"))
    asked = club.visitor("Umpire").open("/record/CampaignEnded").send()
    assert (asked.is_saved, "ends the campaign early" in asked.text) == (False, True)
