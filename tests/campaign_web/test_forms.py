"""What happens to a form: stored once, or shown again as it was typed."""

import datetime as dt
import io
import zoneinfo

import pytest

import ledger
from rules.bolt_action import WeekClosed
from tests.support import row

GAME = {"opponent": "Maple", "result": "win", "roll": "4"}


def test_a_form_sent_twice_is_stored_once_also_across_a_restart(bolt, serving):
    volga, known = bolt.visitor("Volga"), len(bolt.book)
    address, form = volga.open("/record/GamePlayed").filled(**GAME)
    first, second = volga.post(address, form), volga.post(address, form)
    restarted = serving(bolt.location).visitor()
    restarted.client.set_cookie("campaign", volga.client.get_cookie("campaign").value)
    third = restarted.post(address, form)
    assert first.is_saved
    assert first.text == second.text == third.text
    assert len(bolt.book) == known + 1


@pytest.mark.parametrize(("answer", "spent"), [("Put this in its place", 6), ("Keep that", 11)])
def test_a_form_that_is_changed_after_going_back_offers_to_replace(bolt, answer, spent):
    def lp():
        return row(bolt.book.replay(), "standings", player="Volga")["lp"]

    page, had = bolt.visitor("Volga").open("/record/LogisticsSpent"), lp()
    assert page.send(amount="5").is_saved
    mistyped = page.send(amount="six")
    again = mistyped.send(amount="6")
    assert ("saved before, with other values" in again.text, lp()) == (True, had - 5)
    assert (again.send(answer).is_saved, again.send(answer).is_saved) == (True, True)
    assert lp() == had - spent
    assert ("in place of your earlier entry" in again.send(answer).text) == (spent == 6)


def test_the_server_signs_dates_and_stamps_a_game_and_gives_it_an_id(bolt):
    bolt.visitor("Volga").open("/record/GamePlayed").send(**GAME)
    game = bolt.last
    assert (game.id, game.by, game.date) == ("g5", "Volga", game.posted.date())
    assert abs(dt.datetime.now(dt.UTC) - game.posted) < dt.timedelta(minutes=1)


BOSS = {"name": "Boss", "role": "champion", "rating": "50"}
JOINS = {
    "bolt-action": {"capital": "1"},
    "fallout-factions": {f"models__0__{name}": value for name, value in BOSS.items()},
    "malifaux": {"base": "1"},
}


# At any moment, at least one of these has another date than UTC.
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])
@pytest.mark.parametrize("game", ["bolt-action", "fallout-factions", "malifaux"])
def test_today_is_the_campaign_s_own(serving, tmp_path, game, zone):
    club, clock = serving(tmp_path / "new.db"), zoneinfo.ZoneInfo(zone)
    before, umpire = dt.datetime.now(clock).date(), club.visitor("Umpire")
    umpire.open("/").send(
        "Start it", rules=game, name="Far", start="2020-01-06", options__zone=zone
    )
    if game != "fallout-factions":
        club.bot("Umpire", [{"event": "MapDrawn", "grid": "hex", "columns": 3, "rows": 3}])
    umpire.open("/record/PlayerJoined").send(player="Red", **JOINS[game])
    assert club.visitor("Red").open("/record/DisputeRaised").send(reason="A word").is_saved
    assert club.last.date in (before, dt.datetime.now(clock).date())


def test_only_what_is_legal_is_offered_and_no_id_is_asked_for(bolt):
    page = bolt.visitor("Volga").open("/record/GamePlayed")
    assert page.options("opponent") == ["Baker", "Wolfpack", "Thistle", "Sokol", "Maple"]
    assert page.options("roll") == list("12345678")
    assert not page.html.select("[name=id], [name=player], [name=before], [name=waive]")


def test_a_refusal_stands_beside_its_field_and_stores_nothing(bolt):
    known = len(bolt.book)
    page = bolt.visitor("Volga").open("/record/LogisticsSpent").send(amount="9999", note="Tanks")
    assert (page.status, page.is_saved, len(bolt.book)) == (422, False, known)
    assert page.html.select_one("[name=amount]")["value"] == "9999"
    assert page.html.select_one("[name=note]")["value"] == "Tanks"
    assert "You have 45" in page.html.select_one("#error-amount").text


def test_what_a_player_may_not_do_becomes_a_request_that_is_granted_as_typed(bolt):
    volga, last_week = bolt.visitor("Volga"), bolt.book.history.events[0].start
    assert volga.open("/record/GamePlayed").send(**GAME, date=str(last_week)).is_saved
    assert isinstance(bolt.last, ledger.DisputeRaised)
    ruling = bolt.visitor("Umpire").open("/desk").tap("Volga: Volga beats Maple")
    assert ruling.send("Grant it", reason="I saw it").is_saved
    assert row(bolt.book.replay(), "games", player="Volga", opponent="Maple")["week"] == 1


def test_a_game_in_a_week_that_is_not_open_yet_is_one_tap_from_a_request(bolt):
    bolt.book.append(ledger.parse_event(bolt.book.ruleset, "WeekClosed", {"week": 2}))
    late = bolt.visitor("Volga").open("/record/GamePlayed").send(**GAME)
    assert (late.status, late.is_saved) == (403, False)
    assert late.send("Ask the organiser").is_saved
    assert bolt.last.events[0].items() >= {"opponent": "Maple", "result": "win", "roll": 4}.items()


def test_a_warning_is_shown_with_the_receipt(bolt):
    saved = bolt.visitor("Volga").open("/record/BalanceStated").send(amount="1")
    assert (saved.is_saved, "You state 1 LP and the ledger has" in saved.text) == (True, True)


def test_a_game_that_is_reported_again_is_asked_about(bolt):
    def report():
        return bolt.visitor("Volga").open("/record/GamePlayed").send(**GAME)

    assert report().is_saved
    known, asked = len(bolt.book), report()
    assert "Nothing new was saved" in asked.send("It is that game").text
    assert len(bolt.book) == known
    assert asked.send("It is another game").is_saved
    assert (bolt.last.rematch, bolt.book.replay().findings) == (True, [])


def test_the_second_side_to_report_a_game_is_shown_the_first_report(bolt):
    volga, maple = (bolt.visitor(name).open("/record/GamePlayed") for name in ("Volga", "Maple"))
    volga.send(**GAME)
    known = len(bolt.book)
    twin = maple.send(opponent="Volga", result="loss")
    assert ("is in already: “Volga beats Maple" in twin.text, len(bolt.book)) == (True, known)
    assert twin.send("It is that game").is_saved
    assert bolt.last == ledger.GameConfirmed(
        game="g5", player="Maple", by="Maple", date=bolt.last.date
    )


def test_a_game_that_changed_since_it_was_shown_is_not_confirmed(bolt):
    shown = bolt.visitor("Baker").open("/game?game=g4")
    bolt.book.amend("g4", {"roll": 5}, "The photo")
    again = shown.send("That is right")
    assert (again.is_saved, "the roll is 5" in again.text) == (False, True)
    assert again.send("That is right").is_saved


def test_land_that_was_taken_since_the_map_was_shown_is_refused(bolt):
    picked = bolt.visitor("Baker").open("/mine").tap("Claim land").tap("Take 3")
    taken = {
        "event": "TerritoryAssigned",
        "territories": [3],
        "player": "Volga",
        "reason": "A gift",
    }
    assert bolt.bot("Umpire", [taken]).status_code == 201
    assert picked.send("Claim 3").status == 422
    assert row(bolt.book.replay(), "map", territory="3")["owner"] == "Volga"


def test_the_lit_land_grows_as_one_taps_and_shrinks_as_one_gives_back(bolt):
    def lit(page):
        return {a["data-tap"] for a in page.html.select("svg a:has(.lit)")}

    start = bolt.visitor("Baker").open("/mine").tap("Claim land")
    assert lit(start) == set(row(bolt.book.replay(), "claims", player="Baker")["legal"])
    further = start.tap("Take 53")
    assert "3 left" in further.text
    assert lit(further) - lit(start) == {"64"}
    assert lit(further.tap("Give back 53")) == lit(start)


def test_a_form_sent_while_signed_out_looks_unsaved_and_keeps_what_was_typed(bolt):
    volga, known = bolt.visitor("Volga"), len(bolt.book)
    page = volga.open("/record/GamePlayed")
    volga.client.delete_cookie("campaign")
    kept = page.send(**GAME)
    assert (kept.status, kept.is_saved, len(bolt.book)) == (401, False, known)
    assert "Not saved" in kept.text
    volga.sign_in(bolt.token("Volga"))
    assert kept.send("Send it again").is_saved
    assert (bolt.last.opponent, bolt.last.roll) == ("Maple", 4)


def test_a_made_up_receipt_does_not_look_saved(bolt):
    volga = bolt.visitor("Volga")
    saved = volga.open("/record/GamePlayed").send(**GAME)
    assert not volga.open(f"/mine?saved={len(bolt.book)}:{'0' * 16}").is_saved
    assert not bolt.visitor("Maple").open(saved.address).is_saved


def test_the_pages_follow_what_the_command_line_writes(bolt, campaign):
    volga = bolt.visitor("Volga")
    assert "LP 777" not in volga.open("/mine").text
    gift = 777 - row(bolt.book.replay(), "standings", player="Volga")["lp"]
    campaign(
        "record", bolt.location, "BalanceAdjusted", "player=Volga", f"amount={gift}", "reason=x"
    )
    assert "LP 777" in volga.open("/mine").text


def test_a_roster_file_is_checked_and_corrected_before_it_is_stored(bolt):
    volga, known = bolt.visitor("Volga"), len(bolt.book)
    roster = b"""- CompanyFormed:
    player: Volga
    units: [{name: Rifles, kind: squad, quality: regular, cost: 60, men: 6}]"""
    form = {"_key": volga.key(), "file": (io.BytesIO(roster), "../../army.yaml")}
    page = volga.post("/upload", form)
    assert page.html.select_one('[name="units.0.name"]')["value"] == "Rifles"
    assert len(bolt.book) == known
    refused = page.send(units__0__name="Guards")
    assert refused.status == 422
    assert refused.send("Ask the organiser").is_saved
    assert bolt.last.events[0]["units"][0]["name"] == "Guards"


def test_a_player_who_takes_another_name_gets_a_receipt(bolt):
    saved = bolt.visitor("Volga").open("/record/PlayerRenamed").send(name="Don")
    assert (saved.is_saved, "Take it back" in saved.text) == (True, True)


def test_taking_an_entry_back_is_not_told_as_a_ruling(bolt):
    saved = bolt.visitor("Volga").open("/record/LogisticsSpent").send(amount="5")
    assert "What rulings changed" not in saved.send("Take it back").text


def test_a_refusal_is_in_the_players_words(mid_play, serving):
    club = serving(mid_play("fallout-factions"))
    page = club.visitor("Lamplight").open("/record/GameEnded?game=g1").send("End", winner="")
    reason = page.html.select_one(".note.bad").text
    assert "This game has no Scenario" in reason
    assert "“Choose the Location”" in reason


@pytest.mark.parametrize(("answer", "times"), [("count it once", 1), ("so add it", 2)])
def test_a_form_that_back_has_loaded_afresh_is_asked_about(bolt, answer, times):
    baker, known = bolt.visitor("Baker"), len(bolt.book)
    assert baker.open("/record/LogisticsSpent").send(amount="7").is_saved

    page = baker.open("/record/LogisticsSpent").send(amount="7")

    assert ("saved a moment ago" in page.text, len(bolt.book)) == (True, known + 1)
    page.send(answer)
    assert len(bolt.book) == known + times


def test_a_roll_that_only_the_second_report_gives_is_put_to_the_organiser(bolt):
    bolt.visitor("Volga").open("/record/GamePlayed").send(opponent="Maple", result="draw").send(
        "That is right"
    )
    second = bolt.visitor("Maple").open("/record/GamePlayed")

    second.send(opponent="Volga", result="draw", roll="6").send("It is that game")

    assert (type(bolt.last), bolt.last.set) == (ledger.DisputeRaised, {"roll": 6})


def test_a_claim_that_the_close_overtakes_can_be_asked_for(bolt):
    baker = bolt.visitor("Baker")
    form = baker.open("/record/TerritoryClaimed?game=g4&take=2")
    bolt.book.append(WeekClosed(week=2))

    assert form.send("Claim 2").send("Ask the organiser").is_saved
    assert bolt.last.events[0]["territories"] == ["2"]
    assert "your game" not in bolt.last.reason


def test_a_newcomer_is_an_opponent_after_an_early_close(bolt):
    bolt.bot(
        "Umpire",
        [{"event": "PlayerJoined", "player": "Owl", "capital": 57, "date": str(dt.date.today())}],
    )
    bolt.book.append(WeekClosed(week=2))

    assert "Owl" in bolt.visitor("Baker").open("/record/GamePlayed").options("opponent")
