"""Two crews at one table: neither's taps cost the other anything unsaid, or lead nowhere."""

import datetime as dt

import pytest

import ledger
from tests.rules.fallout_factions.support import (
    CREWS,
    change,
    down,
    end,
    entry,
    g1,
    in_round,
    option,
    playing,
    prime,
    red_picks,
    start,
)
from tests.support import journal, row

CARD = "/game?game=g1"
SKIRMISH = {"location": "Wasteland", "scenario": "Skirmish"}
# Blue has its income, and a free Recuperate for each Champion, still to come.
RAIDED = start("location: Goodneighbor, scenario: Kidnap, by: Red"), end("kidnapped: []")


@pytest.fixture
def boston(tmp_path, serving):
    def boston(*entries):
        (tmp_path / "crews.yaml").write_text(journal(CREWS, *entries), "utf-8")
        with ledger.Ledger.open(tmp_path / "crews.db", create=True) as book:
            book.import_files(tmp_path / "crews.yaml")
        return serving(tmp_path / "crews.db")

    return boston


def on_offer(visitor):
    return {each.text for each in visitor.open("/record").html.select("main > ul b")}


@pytest.mark.parametrize("settled", [{}, SKIRMISH])
def test_a_start_waits_for_the_other_crews_story_phase_and_says_for_whom(boston, settled):
    club = boston(*RAIDED)
    known = len(club.book)
    page = club.visitor("Gold").open("/record/GameStarted").send(opponent="Blue", **settled)
    assert (len(club.book), "it waits for Blue" in page.text) == (known, True)
    theirs = club.visitor("Blue").open("/mine")
    assert "You have yet to collect the last game's income and take 2 free" in theirs.text
    assert theirs.send("I agree").address.startswith("/game?game=g2")


def granted(club, position, **typed):
    """Blue disputes an entry. Gives the organiser's page, once it has been granted from there."""
    club.visitor("Blue").open(f"/entries/{position}").send("Send to", reason="Not so", **typed)
    page = club.visitor("Umpire").open(f"/desk/disputes/{len(club.book)}")
    assert page.send("Grant it", reason="Agreed").is_saved
    assert "Upheld: “Agreed”" in club.visitor("Blue").open("/mine").text
    return page


def test_a_figure_that_is_granted_stands_against_the_recorded_tokens(boston):
    club = boston(playing("Sabotage"), prime(1), prime(2), end())
    page = granted(club, len(club.book), new__primed="0")
    assert "but the play recorded in" in page.text
    assert row(club.book.replay(), "games", player="Red")["points"] == 0


def test_a_captive_who_is_unticked_and_granted_brings_no_points_and_no_ransom(boston):
    kidnap = down("Doc"), g1("ChampionKidnapped", "model: Doc"), end("champions_out: 1")
    club = boston(playing("Kidnap"), *kidnap, g1("CaptiveResolved", "model: Doc, choice: ransom"))
    page = granted(club, len(club.book) - 1, new__kidnapped=[])
    assert "The result has nobody kidnapped, but the play" in page.text
    assert row(club.book.replay(), "games", player="Red")["points"] == 0
    assert row(club.book.replay(), "standings", player="Red")["caps"] == 30


def test_a_first_clash_offers_no_place_and_asks_for_no_end_during_set_up(boston):
    green = boston().visitor("Green")
    assert green.open("/play/result").options("scenario") == ["Skirmish"]
    form = green.open("/record/GameStarted")
    assert form.options("location") == form.options("scenario") == []
    card = form.send(opponent="Red")
    assert ("Now: Leaders. Next: Battlefield." in card.text, "Trapped" in card.text) == (1, 0)
    assert "End the game" not in green.open("/mine").text


def test_a_result_tells_the_figures_that_it_left_to_the_play(boston):
    page = boston(playing("Sabotage"), prime(1), end()).visitor("Blue").open(CARD)
    assert "This game ends with 1 token primed and 0 tokens detonated" in page.text


def test_mine_marks_an_absent_model(boston):
    page = boston(change("Doc", "absent: true")).visitor("Blue").open("/mine")
    assert [chip.text for chip in page.html.select(".force .out")] == ["Doc, absent"]


def test_a_pasted_line_without_a_rating_is_named(boston):
    form = boston("- PlayerJoined: {player: New}\n").visitor("New").open("/record/CrewFormed")
    assert "Line 2 of the list" in form.send("Read it", text="Boss (120)\nGunner").text
    assert "165" in form.send("Read it", text="Boss (120)\nGunner - 45").text


def test_a_start_in_the_story_phase_leads_to_the_new_game_or_to_mine(boston):
    red = boston(*RAIDED).visitor("Red")
    assert red.open("/record/GameStarted").send(opponent="Blue").address.startswith("/mine")
    page = red.open("/record/GameStarted").send(opponent="Gold")
    assert page.address.startswith("/game?game=g2")


def test_whoever_starts_a_game_is_asked_about_their_own_free_actions(boston):
    asked = boston(*RAIDED).visitor("Blue").open("/record/GameStarted").send(opponent="Gold")
    assert ("unused, 2 free Story Actions" in asked.text, asked.is_saved) == (True, False)
    assert asked.send("o on").is_saved


def test_a_finished_game_says_what_it_cuts_short_and_that_can_still_be_had(boston):
    club = boston(*RAIDED)
    whole = "/play/result?opponent=Blue&location=Wasteland&scenario=Skirmish"
    asked = club.visitor("Gold").open(whole).send(winner="Gold")
    assert "Blue has yet to collect the last game's income and take 2 free" in asked.text
    assert asked.send("o on").is_saved
    blue, umpire = club.visitor("Blue"), club.visitor("Umpire")
    assert blue.open("/mine").tap("an earlier Kidnap").tap("Collect income").send(caps="5").is_saved
    assert (club.last.game, "an earlier" in blue.open("/mine").text) == ("g1", False)
    blue.open("/mine").tap("Free Recuperate for Doc").send().send("Ask the organiser")
    request = umpire.open(f"/desk/disputes/{len(club.book)}")
    request.send("Allow it", reason="Cut short").send("Grant it", reason="Yes")
    mine = blue.open("/mine").text
    assert ("Recuperate for Doc lapsed" in mine, "for Chief lapsed" in mine) == (False, True)


def test_a_carrier_leaves_play_and_is_no_casualty(boston):
    club = boston(
        playing("Kidnap"), down("Doc"), g1("ChampionKidnapped", "model: Doc, carrier: Ace")
    )
    red = club.visitor("Red")
    card = red.open(CARD)
    assert ("Gone with a captive: Ace" in card.text, "Out of action" in card.text) == (True, False)
    assert "Ace" not in card.tap("One of yours").options("model")
    after = card.tap("End the game").send("End the game", bodies_home="0", champions_out="0")
    assert "Record an injury If any model was hurt" in after.text


def test_a_roll_that_waits_for_agreement_is_offered_to_neither(boston):
    club = boston(start(), red_picks("Diamond City"))
    red, blue = club.visitor("Red"), club.visitor("Blue")
    spent = {"scouting__1__$value": "1"}
    red.open(CARD).send(roll="3", **spent)
    for page in (each.open(address) for each in (red, blue) for address in (CARD, "/mine")):
        assert ("Roll for the Scenario" in page.text, page.html.select("#step")) == (False, [])
    blue.open(CARD).send("Turn it down")
    assert red.open(CARD).html.select("#step")


def test_add_offers_a_crew_only_what_the_game_has_come_to(boston):
    club = boston(playing("Sabotage"))
    red, blue = club.visitor("Red"), club.visitor("Blue")
    early = {"Prime a token", "Start a game", "Recruit a model", "Deploy"}
    assert (on_offer(red) | on_offer(blue)) & early == set()
    assert "Set the Battlefield" in on_offer(blue)
    club.book.submit(ledger.Draft("RoundStarted", {"game": "g1", "round": 1}))
    assert [("Prime a token" in on_offer(each)) for each in (red, blue)] == [True, False]
    assert {"Start a game", "Recruit a model"} <= on_offer(club.visitor("Gold"))


def test_a_dispute_of_an_end_shows_its_own_scenarios_figures_as_played(boston):
    club = boston(playing("Sabotage"), prime(1, 2), end())
    form = club.visitor("Blue").open(f"/entries/{len(club.book)}")
    shown = {each["name"]: each.get("value") for each in form.html.select("[name^=new]")}
    assert (shown["new.primed"], shown["new.detonated"]) == ("2", "0")
    assert not any(word in name for name in shown for word in ("kidnap", "bodies", "champions"))
    form.send("Send to", new__primed="1", reason="One was made safe")
    assert club.last.set == {"primed": 1}


def test_only_champions_are_among_the_captives_of_a_dispute(boston):
    club = boston(playing("Kidnap"), down("Doc"), g1("ChampionKidnapped", "model: Doc"), end())
    form = club.visitor("Blue").open(f"/entries/{len(club.book)}")
    assert (form.options("new.kidnapped[]"), form.options("new.primed")) == (["Doc", "Chief"], [])
    form.send("Send to", new__champions_out="1", reason="Chief stood")
    assert club.last.set == {"champions_out": 1}


def test_a_step_that_both_tap_counts_once_and_leads_to_the_card(boston):
    club = boston(playing("Sabotage"), in_round(2))
    red, blue = (club.visitor(name).open(CARD) for name in ("Red", "Blue"))
    red.send("Start Round 3")
    known, second = len(club.book), blue.send("Start Round 3")
    assert (second.status, len(club.book), "Round 3 of" in second.text) == (200, known, True)
    assert "it is in already" in second.text


def test_a_step_that_differs_from_the_other_sides_is_still_refused(boston):
    club = boston(start("location: Wasteland"))
    red, blue = (club.visitor(name).open(CARD) for name in ("Red", "Blue"))
    red.send(roll="6")
    assert "Nothing was saved" in blue.send(roll="9").text


def test_a_step_is_taken_back_to_the_card(boston):
    saved = boston(playing("Sabotage"), in_round(2)).visitor("Red").open(CARD).send("Start Round")
    back = saved.send("Take it back")
    assert (back.address.startswith(CARD), "Round 2 of" in back.text) == (True, True)


def test_the_location_waits_for_the_other_crews_leader(boston):
    club = boston(change("Chief", "absent: true"), start())
    red = club.visitor("Red")
    card = red.open(CARD)
    assert ("Waiting for Blue" in card.text, card.html.select("#step")) == (True, [])
    assert "must name a Leader for this game. That comes first" in card.tap("Choose the Loc").text
    named = club.visitor("Blue").open(CARD).send(model="Doc")
    assert "You name Doc as Leader in this game Doc is the crew's Leader" in named.text
    assert red.open(CARD).html.select("#step")


def test_a_receipt_has_the_rulebooks_words(boston):
    club = boston(*RAIDED)
    form = club.visitor("Blue").open(CARD).tap("Collect income")
    saved = form.send(caps="1", parts="2", less__control="2", scouting="2").text
    for words in (
        "You get 1 Cap:",
        "You get 2 Parts:",
        "You lose 2 Control in Goodneighbor:",
        "You get 2 Scouting Points in Goodneighbor:",
    ):
        assert words in saved
    assert row(club.book.replay(), "income", player="Blue")["control"] == -2


def test_income_that_must_wait_for_the_next_game_says_why(boston):
    club = boston(*RAIDED)
    form = club.visitor("Blue").open("/record/IncomeCollected?game=g1")
    club.bot("Umpire", [{"event": "GameStarted", "player": "Gold", "opponent": "Blue"}])

    assert "still playing" in form.send(caps="5").html.select_one(".note.bad").text


def test_chems_that_were_no_longer_legal_when_opened_are_told_of_to_their_player(boston):
    club = boston(playing("Skirmish"))
    red, blue = club.visitor("Red"), club.visitor("Blue")
    legend = {"legends__0__name": "Nick", "legends__0__cost": "30"}
    red.open("/record/ChemsPurchased?game=g1").send(rolls__0="1", rolls__1="1", **legend)
    club.book.append(ledger.BalanceAdjusted(player="Red", amount=-30, reason="A fine"))
    assert blue.open("/record/GameEnded?game=g1").send("End the game", winner="Red").is_saved
    for address in ("/mine", CARD):
        assert "the rules no longer allowed it" in red.open(address).text
        assert "Nick" not in blue.open(address).text


def test_income_stays_on_mine_while_the_next_game_is_open(boston):
    club = boston(*RAIDED, start("location: Wasteland, scenario: Skirmish", "Red", "Gold", "g2"))
    mine = club.visitor("Red").open("/mine")
    assert "You have yet to collect income" in mine.text
    assert "kept until the game that is open has ended" in mine.text
    assert "Collect income" not in mine.text


def test_the_income_of_an_organisers_game_is_offered_after_a_players_start_put_it_off(boston):
    second = start("location: Wasteland, scenario: Skirmish, by: Red", "Red", "Gold", "g2")
    club = boston(playing("Skirmish"), end(), second, entry("GameEnded", "game: g2"))
    assert club.visitor("Red").open("/mine").tap("an earlier Skirmish").send(caps="5").is_saved
    assert club.last.game == "g1"


def test_each_way_to_start_says_first_what_it_costs_the_story_phase(boston):
    club = boston(*RAIDED)
    red, day = club.visitor("Red"), str(dt.date.today() + dt.timedelta(days=1))
    red.open("/record/GameArranged").send(opponent="Gold", day=day)
    whole = "/play/result?opponent=Gold&location=Wasteland&scenario=Skirmish"
    for address in ("/record/GameStarted", whole, f"/arranged/{len(club.book)}"):
        text = red.open(address).text
        assert "ends this Story Phase, with 2 Story Actions unused" in text
        assert "Income is kept" in text


def tapping(page, button, x, y):
    """The page after a tap at these inches of its picture."""
    address, data = page.filled(button)
    data.update({"_tap.x": round((x + 1.5) * 320 / 39), "_tap.y": round((25.5 - y) * 320 / 39)})
    return page.visitor.post(address, data)


def test_a_battlefield_is_disputed_on_its_picture(boston):
    spots = [[34.5, 1], [28, 1], [23, 3], [2, 23], [8, 23]]
    club = boston(playing("Kidnap"), g1("BattlefieldSet", f"search: {spots}"), end("winner: Red"))
    known = len(club.book)
    form = club.visitor("Blue").open(f"/entries/{known - 1}")
    assert (len(form.html.select("input.table")), form.html.select("[name*=objectives]")) == (1, [])
    lifted = tapping(form, "Send to", 8, 23)
    assert ("Tap where Search Token 5 of 5 lies" in lifted.text, len(club.book)) == (True, known)
    assert tapping(lifted, "Send to", 13, 23).send("Send to", reason="It lay there").is_saved
    assert club.last.set == {"search": [*spots[:4], [13, 23]]}
    untouched = club.visitor("Umpire").open(f"/entries/{known - 1}").send("See what", reason="?")
    assert "There is nothing to save" in untouched.text


def test_a_ploy_that_the_crew_has_used_is_picked(boston):
    club = boston(playing("Skirmish"), in_round(1), g1("PloyUsed", "player: Blue, ploy: Hide"))
    red = club.visitor("Red")
    assert red.open(CARD).tap("Use a Ploy").send(ploy="Ambush").is_saved
    form = red.open(CARD).tap("Use a Ploy")
    assert form.options("ploy") == ["Ambush"]
    assert (form.send(other="Rally").is_saved, club.last.ploy) == (True, "Rally")
    assert "saved before, with other values" in form.send(other="Feint").text


BARTERS = entry("StoryActionTaken", "player: Red, action: Barter") * 2
ROLLED = start(), red_picks("Diamond City"), g1("ScenarioRolled", "roll: 1")
ARRIVED = playing("Sabotage"), in_round(2), g1("ReinforcementsArrived", "group: 1")
PRIMED = playing("Sabotage"), prime(1)
ENDING, ACTING = "/record/GameEnded?game=g1", "/record/StoryActionTaken"
WHEN_OFF = {
    "reinforcements.round": (
        ARRIVED,
        "/record/ReinforcementsArrived?game=g1",
        "[name=group][value='1']",
    ),
    "story.free": (RAIDED, ACTING, "[name=free]"),
    "story.actions": ((*RAIDED, BARTERS), CARD, "a[href*=StoryActionTaken]"),
    "ploy.timing": (PRIMED, CARD, "a[href*=Gasp]"),
    "ploy.tokens": ([playing("Sabotage")], ENDING, "[name=detonated][value='4']"),
    "result.play": (PRIMED, ENDING, "[name=primed]"),
    "balance.funds": (PRIMED, CARD, "a[href*=ChemUsed]"),
    "chems.dice": ([playing("Kidnap")], "/record/ChemsPurchased?game=g1", "[name=rolls]"),
    "leader.natural": ([start()], CARD, "a[href*=LeaderNominated]"),
    "scenario.chooser": (ROLLED, CARD, "a[href*=ScenarioChosen]"),
    "setup.first-clash": ([start(opponent="Green")], CARD, "a[href*=LocationChosen]"),
}


@pytest.mark.parametrize("rule", WHEN_OFF)
def test_a_page_offers_what_a_rule_forbids_only_while_it_is_off(boston, rule):
    entries, address, offer = WHEN_OFF[rule]
    club = boston(*entries)
    red = club.visitor("Red")
    assert not red.open(address).html.select(offer)
    club.book.append(ledger.OptionChanged(option="rules_off", value=[rule]))
    assert red.open(address).html.select(offer)


def test_with_their_rules_off_either_crew_picks_the_location_and_a_token_lies_anywhere(boston):
    off = option("rules_off", ["battlefield.tokens", "location.chooser", "scenario.location"])
    club = boston(off, start())
    blue, hits = club.visitor("Blue"), {"hits__0__$value": "2", "hits__1__$value": "0"}
    assert blue.open(CARD).send(location="Wasteland", **hits).send(roll="1").is_saved
    form = blue.open(CARD).send(scenario="Kidnap").tap("Set the Battlefield")
    assert "Search Token 2 of 5" in tapping(form, "Save", 1, 1).text


def test_an_end_that_was_shown_before_the_other_side_played_on_says_what_changed(boston):
    club = boston(playing("Sabotage"), prime(1))
    red, blue = club.visitor("Red"), club.visitor("Blue")
    stale = blue.open("/record/GameEnded?game=g1")
    for token in ("2", "3"):
        red.open("/record/TokenPrimed?game=g1").send(token=token)
        stale = stale.send("End the game" if token == "2" else "Go on")
        asked = stale.html.select_one("[role=alert]").text
        assert f"Token {token} of this game is primed" in asked
        assert f"Red won {2 * int(token)} to" in asked
    assert stale.send("Go on").is_saved


def test_a_players_own_steps_do_not_make_their_form_stale(boston):
    red = boston(playing("Sabotage"), prime(1)).visitor("Red")
    form = red.open("/record/GameEnded?game=g1")
    assert red.open("/record/TokenPrimed?game=g1").send(token="2").is_saved
    assert form.send("End the game").is_saved


def test_a_start_that_waits_says_what_it_would_cost_now(boston):
    club = boston(start("location: Goodneighbor, scenario: Sabotage"), end("winner: Red"))
    club.visitor("Gold").open("/record/GameStarted").send(opponent="Blue")
    blue = club.visitor("Blue")
    stale = blue.open("/mine")
    club.book.amend("g1", {"scenario": "Kidnap"}, "It was a Kidnap")
    lapsing = "take 2 free Story Actions"
    assert (lapsing in stale.text, lapsing in blue.open("/mine").text) == (False, True)
    asked = stale.send("I agree")
    assert (asked.is_saved, lapsing in asked.text) == (False, True)
    assert asked.send("Go on").is_saved
