"""The pages of a club's own campaign, and its currencies on any game's."""

import datetime as dt

import pytest

import ledger
import projections
from rules.custom import GamePlayed, UnitChanged
from tests.support import row, table


def test_a_home_is_picked_from_the_free_land_and_not_asked_for_in_a_league(
    mid_play, serving, tmp_path
):
    homes = serving(mid_play("custom")).visitor("Umpire").open("/record/PlayerJoined")
    assert "Westhaven" in homes.options("home")
    assert "Highmoor" not in homes.options("home")
    league = serving(tmp_path / "league.db")
    league.book.append(ledger.CampaignStarted(name="L", rules="custom", start=dt.date.today()))
    page = league.visitor("Umpire").open("/record/PlayerJoined")
    assert not page.html.select('[name="home"]')
    assert page.send(player="Red", team="North").is_saved


def test_a_player_sees_the_score_that_they_are_ranked_by_and_the_clubs_currencies(
    mid_play, serving
):
    club = serving(mid_play("malifaux"))
    name = next(iter(club.book.replay().campaign.players)).name
    club.book.append(
        ledger.OptionChanged(option="accounts", value={"glory": 2}),
        ledger.BalanceAdjusted(player=name, account="glory", amount=20, reason="Painted"),
    )
    mine = club.visitor(name).open("/mine").text
    assert "Rank 1 Score 41 Sections 1" in mine
    assert "Glory 20" in mine


def test_a_roster_is_changed_only_once_it_has_a_unit_whose_notes_can_be_emptied(serving, tmp_path):
    club = serving(tmp_path / "league.db")
    club.visitor("Umpire").open("/").send("Start it", rules="custom", name="L").visitor.open(
        "/record/PlayerJoined"
    ).send(player="Red")
    red = club.visitor("Red")
    assert not projections.can_record(club.book.replay(), UnitChanged, "Red")
    form = red.open("/record/UnitRemoved")
    assert "You have no units yet" in form.text
    assert (
        "You add Guard to the roster" in form.tap("Add a unit").send(unit="Guard", notes="Old").text
    )
    red.open("/record/UnitChanged").send(unit="Guard", clear_notes="true")
    assert row(club.book.replay(), "roster")["notes"] is None
    assert "0 to spend" in red.open("/record/BalanceSpent").text


def test_the_end_says_who_would_win_and_what_would_lapse(mid_play, serving):
    club = serving(mid_play("custom"))
    first, last = (table(club.book.replay(), "standings")[at]["player"] for at in (0, -1))
    won = {"player": first, "opponent": last, "result": "win", "rematch": True}
    club.book.append(GamePlayed(id="last", **won))
    form = club.visitor("Umpire").open("/record/CampaignEnded")
    assert "the highest score wins" in form.text
    asked = form.send().text
    assert f"{first} wins it." in asked
    assert f"{first} has 1 territory still to claim" in asked


@pytest.mark.parametrize(
    ("game", "weeks", "days_ago", "outcome"),
    [
        ("custom", "clock", 0, {"auto_close": True}),
        ("custom", "hand", 30, {}),
        ("custom", "none", 30, {"in_weeks": False}),
        ("custom", "", 30, {"in_weeks": False}),
        ("bolt-action", "", 30, {}),
        ("malifaux", "clock", 30, {}),
        ("custom", "clock", 30, "The first week is over"),
        ("bolt-action", "none", 0, "always played in weeks"),
    ],
)
def test_the_start_asks_about_weeks(serving, tmp_path, game, weeks, days_ago, outcome):
    club, start = serving(tmp_path / "new.db"), str(dt.date.today() - dt.timedelta(days_ago))
    form = club.visitor("Umpire").open("/")
    page = form.send("Start it", rules=game, name="L", start=start, weeks=weeks)
    if isinstance(outcome, str):
        assert (outcome in page.text, len(club.book)) == (True, 0)
    else:
        assert club.last.options == outcome
        assert f"the {game} rules" not in page.text
