"""The organiser is told what a step ends, and undoes a ruling whole."""

import re

import pytest

import ledger
import projections
from rules.bolt_action import PlayerJoined
from tests.simulations import simulated
from tests.support import table


def test_a_ruling_is_undone_whole_from_its_page_or_any_of_its_parts(bolt):
    was, known = projections.records(bolt.book.replay(), "map"), len(bolt.book)
    bolt.book.amend("g1", {"result": "loss"}, "The wrong way round", settle="trim")
    umpire, part = bolt.visitor("Umpire"), len(bolt.book)
    assert part > known + 2

    assert "Undo a ruling" in umpire.open(f"/entries/{part}").text
    page = umpire.open(f"/find?ruling={known + 1}").tap("Undo this ruling")
    page.send("See what undoing it changes", reason="It was right").send("Store the ruling")

    assert projections.records(bolt.book.replay(), "map") == was
    assert "It has been undone" in umpire.open(f"/entries/{part}").text


def test_enter_can_decide_nothing_on_a_dispute(bolt):
    bolt.visitor("Baker").open("/game?game=g4").tap("dispute").send(
        "Send", void="true", reason="No"
    )
    form = bolt.visitor("Umpire").open("/desk").tap("Baker: No").html.find(id="form")

    assert form.find("textarea", attrs={"name": "reason"})
    assert form.select("input:not([type])") == []


def test_a_request_shows_its_day_and_week(bolt):
    first_day = bolt.book.history.events[0].start
    form = bolt.visitor("Baker").open("/record/GamePlayed")
    form.send(opponent="Sokol", result="draw", roll="3", date=str(first_day))

    when = f"({first_day:%A} {first_day.day} {first_day:%B}, week 1)"
    desk = bolt.visitor("Umpire").open("/desk")
    assert when in desk.text
    assert when in desk.tap("Baker draws").text


def test_a_correction_that_takes_another_players_seat_says_so(bolt):
    replay = bolt.book.replay()
    first, *_, last = replay.campaign.players
    taken = replay.event(last.joined_at).capital
    form = bolt.visitor("Umpire").open(f"/entries/{first.joined_at}")

    page = form.send("See what it changes", new__capital=str(taken), reason="A slip")

    assert f"This takes {last} out of the campaign." in page.text


@pytest.mark.parametrize(
    ("address", "typed", "caution"),
    [
        ("/record/WeekClosed?week=2", {}, "This ends the campaign."),
        ("/record/PlayerLeft?player=Baker", {}, "This takes Baker out of the campaign."),
    ],
)
def test_a_step_that_ends_something_says_so_first(bolt, address, typed, caution):
    bolt.book.amend(1, {"options.weeks": 2}, "A short season")
    known = len(bolt.book)

    page = bolt.visitor("Umpire").open(address).send(**typed)

    assert (caution in page.text, len(bolt.book)) == (True, known)
    assert page.send("store it").is_saved


def test_the_organiser_confirms_a_game_for_a_player(bolt):
    assert bolt.visitor("Umpire").open("/game?game=g4").send("Confirm for Baker").is_saved
    assert (type(bolt.last), bolt.last.player, bolt.last.by) == (
        ledger.GameConfirmed,
        "Baker",
        "Umpire",
    )


def test_a_waiver_does_not_describe_the_purchase(bolt):
    balance = projections.audit(bolt.book.replay(), "Baker").lines[-1].balance
    bolt.visitor("Baker").open("/record/LogisticsSpent").send(amount=str(balance))
    spent = len(bolt.book)
    bolt.book.void("g4", "Never played", settle="stand")

    replay = bolt.book.replay()
    assert [each.why for each in replay.postings if each.position == spent] == ["spent"]
    assert replay.waiver_reason(spent) == "Never played"


@pytest.mark.parametrize("game", ["bolt_action", "fallout_factions", "malifaux"])
def test_each_kind_of_entry_is_corrected_in_plain_controls_and_untouched_is_unchanged(
    game, tmp_path, serving
):
    club = serving(tmp_path / "club.db")
    club.book.append(*simulated(game, seed=1)[0])
    events = enumerate(club.book.history.events, 1)
    longest = {type(e): at for at, e in sorted(events, key=lambda pair: len(repr(pair[1])))}
    umpire = club.visitor("Umpire")

    for position in longest.values():
        page = umpire.open(f"/entries/{position}")
        shown = [page.text, *(each.get("value", "") for each in page.html.select("input"))]
        assert not re.search(r'[\[{]["\[{\d]', " ".join(shown)), page.text
        assert "There is nothing to save" in page.send("See what it changes", reason="None").text


def test_owed_land_that_is_not_granted_is_the_players_to_choose(bolt):
    form = bolt.visitor("Umpire").open("/game?game=g3").tap("Correct it")
    ruling = form.send("See what it changes", new__roll="8", reason="It was an eight")
    assert "It stays due, and they choose for themselves" in ruling.text
    assert ruling.send("Store the ruling").is_saved

    claim = bolt.visitor("Sokol").open("/mine").tap("Claim land")
    first = claim.html.select_one('[data-tap][aria-label^="Take"]')
    assert claim.visitor.open(first["href"]).send("Claim").is_saved
    assert (bolt.last.game, bolt.last.territories) == ("g3", (first["data-tap"],))


def test_a_choice_of_one_is_made_already_but_never_the_whole_form(bolt):
    form, known = bolt.visitor("Umpire").open("/record/WeekExtended"), len(bolt.book)

    assert (form.send().is_saved, len(bolt.book)) == (False, known)
    assert form.send(days="7").is_saved
    assert (bolt.last.week, bolt.last.days) == (2, 7)


def test_a_correction_that_cannot_be_stored_tells_its_cause_and_leads_back(bolt):
    events = enumerate(bolt.book.history.events, 1)
    (at, first), (_, second), *_ = (pair for pair in events if hasattr(pair[1], "nation"))
    form = bolt.visitor("Umpire").open(f"/entries/{at}")
    page = form.send("See what", new__capital=second.capital, reason="A slip")
    joining = f"{second.player} joins, with the capital {second.capital}"
    assert f"“{joining}” could not stand. {second.capital} is held by {first.player}" in page.text
    assert "Store the ruling" not in page.text

    back = page.send("Work it out again").send("Go back and change it")
    _, typed = back.filled("See what")
    assert (typed["new.capital"], typed["reason"]) == (second.capital, "A slip")


@pytest.mark.parametrize("asked", ["dispute", "request"])
def test_turning_down_with_no_reason_leaves_the_page_as_it_was(bolt, asked):
    baker = bolt.visitor("Baker")
    if asked == "dispute":
        baker.open("/game?game=g4").tap("dispute").send("Send", void="true", reason="No")
    else:
        baker.open("/record/LogisticsSpent").send(amount="9000").send("Ask the organiser")
    known = len(bolt.book)
    page = bolt.visitor("Umpire").open(f"/desk/disputes/{known}")
    again = page.send("Turn it down")
    again.html.find(id="error-reason").decompose()
    assert again.html.find(id="form").text.split() == page.html.find(id="form").text.split()
    assert len(bolt.book) == known


def test_a_correction_is_told_in_a_page_s_words(bolt):
    baker = bolt.visitor("Baker")
    page = baker.open("/game?game=g4").tap("dispute").send("Send", new__result="draw", reason="No")
    assert "not confirmed by you" not in page.text
    page = bolt.visitor("Umpire").open(f"/desk/disputes/{len(bolt.book)}")
    assert "is corrected: result from loss to draw" in page.text
    page.send("Grant it", reason="So it was")
    assert "not confirmed by you" not in baker.open("/mine").text


def test_a_player_who_is_struck_out_loses_only_the_figures_that_they_had(bolt):
    free = table(bolt.book.replay(), "map", owner=None)[0]["territory"]
    bolt.book.append(PlayerJoined(player="Pink", capital=free))
    form = bolt.visitor("Umpire").open(f"/entries/{len(bolt.book)}")
    told = form.send("See what", void="true", reason="Never came").text
    assert "score 1 → none" in told
    assert not re.search(r"\b(no|0) → none", told)
