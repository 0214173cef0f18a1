"""Fallout's forms: none stores a result, a gain or a loss that its player did not mean."""

import datetime as dt
import random
from urllib.parse import urlencode

import pytest

import ledger
from ledger import Draft
from ledger.rulebook import Reporter
from tests.campaign_web.test_bad_input import ODD, spoilt
from tests.support import JARGON, row, table

CARD = "/game?game=g1"
RAID = {"opponent": "Rust Gang", "location": "Goodneighbor", "scenario": "Kidnap"}


@pytest.fixture
def club(mid_play, serving):
    """Lamplight and Rust Gang have started g1."""
    return serving(mid_play("fallout-factions"))


def enter(club, event, /, **fields):
    assert isinstance(club.book.submit(Draft(event, fields)), ledger.Stored)


def playing(club, scenario):
    club.book.amend("g1", {"location": "Goodneighbor", "scenario": scenario}, "Agreed")
    return club.visitor("Lamplight"), club.visitor("Rust Gang")


def figure(club, name, column, **where):
    return row(club.book.replay(), name, **where)[column]


def faulted(page):
    return [error["id"].removeprefix("error-") for error in page.html.select(".error[id]")]


def finished(visitor, **played):
    """The second page of a game that is told whole."""
    page = visitor.open("/play/result")
    assert all(value in page.options(name) for name, value in played.items())
    return visitor.open("/play/result?" + "&".join(map("=".join, played.items())))


def test_a_draw_has_to_be_picked(club):
    form = playing(club, "Skirmish")[0].open("/record/GameEnded?game=g1")
    assert faulted(form.send("End the game")) == ["winner"]
    assert form.send("End the game", winner="").is_saved
    assert figure(club, "games", "result", player="Lamplight") == "draw"


def test_a_sabotage_needs_its_figures_or_its_winner(club):
    form = playing(club, "Sabotage")[0].open("/record/GameEnded?game=g1")
    assert faulted(form.send("End the game")) == ["primed", "detonated"]
    assert faulted(form.send("End the game", primed="1", winner="Lamplight")) == ["detonated"]
    assert form.send("End the game", winner="Lamplight").is_saved


def test_a_kidnap_that_is_recorded_while_the_end_is_open_counts(club):
    lamplight, _ = playing(club, "Kidnap")
    for model in ("Rivet", "Sprocket"):
        enter(club, "ModelIncapacitated", game="g1", player="Rust Gang", model=model)
    enter(club, "ChampionKidnapped", game="g1", model="Rivet")
    form = lamplight.open("/mine").tap("End the game").tap("End the game")
    enter(club, "ChampionKidnapped", game="g1", model="Sprocket")
    assert "10 to 0" in form.send("End the game", bodies_home="0", champions_out="0").text


def test_a_finished_game_names_its_captive_and_is_won_by_one_of_its_sides(club):
    club.book.void("g1", "Not played")
    lamplight = club.visitor("Lamplight")
    assert faulted(finished(lamplight, **RAID)) == ["defends"]
    form = finished(lamplight, **RAID, defends="no")
    assert form.options("winner") == ["Lamplight", "Rust Gang"]
    assert form.options("kidnapped[]") == ["Sprocket", "Rivet"]
    half = form.send(kidnapped=["Rivet"], winner="Lamplight")
    assert faulted(half) == ["bodies_home", "champions_out"]
    page = half.send(bodies_home="0", champions_out="1")
    assert "5 to 3" in page.text
    assert page.tap("Ransom or interrogate").send(choice="ransom").is_saved


def test_the_defender_can_tell_of_it_and_the_attacker_then_agrees_or_not(club):
    club.book.void("g1", "Not played")
    figures = {"bodies_home": "0", "champions_out": "1"}
    theirs = finished(club.visitor("Rust Gang"), **RAID | {"opponent": "Lamplight"}, defends="yes")
    assert theirs.send(kidnapped=["Rivet"], **figures).is_saved
    assert figure(club, "games", "role", player="Lamplight") == "attacker"
    for captive, stored in ("Rivet", ledger.GameConfirmed), ("Sprocket", ledger.DisputeRaised):
        form = finished(club.visitor("Lamplight"), **RAID, defends="no")
        assert form.send(kidnapped=[captive], **figures).send("It is that game").is_saved
        assert type(club.last) is stored


def test_a_late_game_is_asked_for_with_its_date_and_the_organiser_names_both_sides(club):
    club.book.void("g1", "Not played")
    day, skirmish = dt.date.today() - dt.timedelta(days=9), RAID | {"scenario": "Skirmish"}
    finished(club.visitor("Lamplight"), **skirmish).send(winner="Rust Gang", date=str(day))
    start, end = club.last.events
    assert (str(start["date"]), end["winner"]) == (str(day), "Rust Gang")
    form = finished(club.visitor("Umpire"), player="Tower Mob", **skirmish)
    assert form.send(winner="Tower Mob").is_saved


def test_a_finished_game_is_not_against_a_crew_that_has_left(club):
    enter(club, "PlayerLeft", player="Tower Mob")
    address = "/play/result?" + urlencode(RAID | {"opponent": "Tower Mob", "defends": "no"})
    assert faulted(club.visitor("Lamplight").open(address)) == ["opponent"]


def test_a_first_clash_begins_with_a_leader_and_the_battlefield(club):
    enter(club, "PlayerJoined", player="New", models=[{"name": "A", "role": "grunt", "rating": 5}])
    card = club.visitor("New").open("/record/GameStarted").send(opponent="Tower Mob")
    assert "Skirmish in the Wasteland" in card.text
    assert "Sit models out" not in card.send(model="A").tap("Set the Battlefield").send().text
    assert "Sit models out" in club.visitor("Tower Mob").open("/game?game=g2").text


def test_the_game_goes_on_when_one_side_has_no_chems(club):
    lamplight, rust = playing(club, "Skirmish")
    enter(club, "ModelsSatOut", game="g1", player="Lamplight", models=[])
    enter(club, "ModelsSatOut", game="g1", player="Rust Gang", models=[])
    form = rust.open(CARD).tap("Choose your Chems")
    assert faulted(form.send()) == ["rolls"]
    sealed = form.send(rolls__0="6", **{"chems__0__$value": "1"})
    again = sealed.tap("Change it")
    assert [box["value"] for box in again.html.select("[checked]")] == ["6", "1", *"00000"]
    assert "Reposition" not in lamplight.open(CARD).text
    lamplight.open(CARD).send("I have none")
    assert "Waiting for Lamplight" in rust.open(CARD).text
    assert lamplight.open(CARD).send(points="0").is_saved


def test_each_die_stays_as_it_was_picked_while_the_chems_are_added_up(club):
    enter(club, "CrewChanged", player="Lamplight", tier=2, before="g1")
    form = playing(club, "Skirmish")[0].open("/record/ChemsPurchased?game=g1")
    legend = {"legends__0__name": "Nick", "legends__0__cost": "30"}
    summed = form.send("Add it up", rolls__1="7", **legend)
    assert [box["name"] for box in summed.html.select("[name^=rolls][checked]")] == ["rolls.1"]
    assert "Cost 30 , budget 22 Takes 8 of your 40 Caps" in summed.text
    assert faulted(summed.send()) == ["rolls"]


def test_a_group_with_nobody_in_it_is_told_as_uneven(club):
    form = playing(club, "Sabotage")[1].open("/record/CrewDeployed?game=g1")
    everyone = form.options("groups.1[]")
    refused = form.send("My crew", groups__1=everyone)
    assert "The groups have 0 and 5 models" in refused.text
    assert len(refused.html.select('[name="groups.1[]"][checked]')) == 5


def test_whoever_is_left_waiting_can_go_on_once_they_are_told_the_cost(club):
    _, rust = playing(club, "Kidnap")
    enter(club, "BattlefieldSet", game="g1")
    question = rust.open(CARD).tap("Start Round 1").send()
    assert "Lamplight can no longer sit models out" in question.text
    assert "Round 1 of 4" in question.send("go on").text


def test_a_token_can_be_measured_and_its_fault_is_told_in_inches(club):
    form = playing(club, "Kidnap")[0].open(CARD).tap("Set the Battlefield")
    spots = [(34.5, 1), (28, 1), (23, 3), (2, 23), (3, 23)]
    typed = {f"search__{at}__{i}": str(s[i]) for at, s in enumerate(spots) for i in (0, 1)}
    refused = form.send(**typed)
    assert 'at 2" across and 23" up is 1" from' in refused.html.select_one("#error-search").text
    assert refused.send(search__4__0="8").is_saved
    assert club.last.search[0] == (34.5, 1)


@pytest.fixture
def rust(club):
    """In its Story Phase, with 22 Caps and with Rivet and Scrap Absent."""
    playing(club, "Kidnap")
    enter(club, "GameEnded", game="g1", kidnapped=["Rivet"])
    for model in ("Rivet", "Scrap"):
        enter(club, "ModelInjured", game="g1", player="Rust Gang", model=model, absent_for=2)
    return club.visitor("Rust Gang")


def test_a_recuperate_brings_its_model_back_whether_free_or_not(club, rust):
    for title in ("Free Recuperate for Rivet", "Recuperate for Scrap"):
        assert rust.open(CARD).tap(title).send().is_saved
    assert table(club.book.replay(), "roster", absent=True) == []
    assert "Sprocket is not Absent" in rust.open(CARD).tap("Free Recuperate").text


def test_a_recuperate_that_would_leave_it_absent_says_so_first(rust):
    form = rust.open(CARD).tap("Take a Story Action")
    assert "Scrap stays Absent" in form.send(action="Recuperate", model="Scrap").text
    assert "2 of 2 left" in rust.open(CARD).text


def test_what_is_spent_is_taken_and_an_empty_income_is_not_stored(club, rust):
    income = rust.open(CARD).tap("Collect income")
    assert faulted(income.send()) == ["caps"]
    assert faulted(income.send(less__caps="-3")) == ["less.caps"]
    assert income.send(caps="10", less__caps="3", parts="1").is_saved
    assert rust.open(CARD).tap("Take a Story").send(other="Barter", less__caps="9").is_saved
    assert "20 Caps, 1 Part and 0 XP" in rust.open(CARD).text
    assert "Barter" in rust.open(CARD).tap("Take a Story").options("action")


def test_the_story_phase_stays_on_mine_until_the_next_game(club, rust):
    mine = rust.open(CARD).tap("Collect income").send(caps="5").tap("Mine").text
    assert all(task in mine for task in ("Record an injury", "Take a Story Action", "Recuperate"))
    assert "Caps 27 Parts 0 XP 0" in mine
    enter(club, "GameStarted", player="Tower Mob", opponent="Rust Gang")
    assert "Story Phase" not in rust.open("/mine").text


def test_the_organiser_picks_an_account(club):
    form = club.visitor("Umpire").open("/record/BalanceAdjusted?player=Tower Mob")
    account = form.html.find("option", string="Control: Trinity Tower")["value"]
    assert form.send(account=account, amount="1", reason="A prize").is_saved
    assert figure(club, "standings", "control", player="Tower Mob") == 3


@pytest.mark.parametrize("name", ["Rust Gang", "Umpire"])
@pytest.mark.parametrize("scenario", ["Kidnap", "Sabotage"])
def test_no_form_folds_away_a_field_or_speaks_jargon(club, name, scenario):
    playing(club, scenario)
    visitor = club.visitor(name)
    for kind in club.book.replay().ruleset.events:
        if kind.reporter() is not Reporter.ORGANISER:
            page = visitor.open(f"/record/{kind.__name__}?game=g1&player=Rust Gang")
            folded = {each["name"] for each in page.html.select("details.more input")}
            assert {n for n in folded if not n.startswith(("search", "objectives"))} <= {
                "date",
                "note",
            }
            assert (page.status, JARGON.search(page.text)) == (200, None)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["Kidnap", "Sabotage"])
def test_no_page_of_its_own_breaks_on_odd_values(club, scenario):
    (visitor, _), dice = playing(club, scenario), random.Random(1)
    whole = {**RAID, "scenario": scenario, "defends": "no"}
    events = "BattlefieldSet", "ChemsPurchased", "GameEnded", "IncomeCollected", "StoryActionTaken"
    pages = {f"/record/{event}": {"game": "g1"} for event in events} | {"/play/result": whole}
    for path, query in pages.items():
        page = visitor.open(f"{path}?{urlencode(query)}")
        for _ in range(25):
            form = spoilt(page, dice)
            form["_key"] = visitor.key()
            if dice.random() < 0.5:
                form.update({"_tap.x": dice.choice(ODD), "_tap.y": dice.choice(ODD)})
            name = dice.choice([*query, "player", "model", "action", "free", "absent", "model[]"])
            asked = query | {name: dice.choice(ODD)} if dice.random() < 0.4 else query
            assert visitor.client.post(path, query_string=asked, data=form).status_code < 500
            assert visitor.client.get(path, query_string=asked).status_code < 500
