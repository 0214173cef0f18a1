"""Weeks that close by themselves, under a clock that is moved across the change of week."""

import datetime as dt
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zoneinfo import ZoneInfo

import pytest
import time_machine

import ledger
from rules.bolt_action import WeekClosed

GAME = {"event": "GamePlayed", "player": "Red", "opponent": "Blue", "result": "win", "roll": 4}


def at(month, day, *time):
    """On the campaign's clock, which is behind UTC. Week 1 ends on Sunday 19 May."""
    return time_machine.travel(
        dt.datetime(2019, month, day, *time, tzinfo=ZoneInfo("America/Chicago")).timestamp(),
        tick=False,
    )


def closes(club):
    events = club.book.history.events
    return [(event.week, event.by) for event in events if isinstance(event, WeekClosed)]


@pytest.fixture
def site(club, serving):
    served = serving(club)
    served.book.append(ledger.OptionChanged(option="auto_close", value=True))
    return served


def test_a_week_closes_at_midnight_before_the_next_game_is_judged(site):
    with at(5, 19, 23, 59, 59):
        assert (site.bot("Red", [GAME]).status_code, closes(site)) == (201, [])
    with at(5, 20, 0, 0, 1):
        assert site.bot("Red", [GAME | {"opponent": "Green"}]).status_code == 201
    assert closes(site) == [(1, "The clock")]
    assert [game.week.number for game in site.book.replay().campaign.games] == [1, 2]


def test_two_servers_close_each_week_once_and_never_the_last(site, serving):
    clients = [club.app.test_client() for club in (site, serving(site.location)) * 3]
    with at(12, 1), ThreadPoolExecutor(6) as pool:
        assert {answer.status_code for answer in pool.map(lambda c: c.get("/"), clients)} == {401}
    assert closes(site) == [(week, "The clock") for week in range(1, 8)]
    assert site.app.extensions["club"].trouble == {}


def test_it_is_off_unless_it_is_asked_for(club, serving):
    assert (site := serving(club)).visitor("Red").open("/mine").status == 200
    assert closes(site) == []


def test_a_holiday_from_the_desk_puts_off_the_close(site):
    with at(5, 15):
        assert (
            site.visitor("Umpire").open("/record/WeekExtended").send(days="14", week="1").is_saved
        )
    for day, closed in [(2, 0), (3, 1), (9, 1), (10, 2)]:
        with at(6, day, 12):
            site.visitor().open("/")
        assert len(closes(site)) == closed


@pytest.mark.parametrize(("game", "is_on"), [("bolt-action", True), ("malifaux", None)])
def test_a_campaign_that_is_started_in_the_browser_has_it_on(serving, tmp_path, game, is_on):
    club = serving(tmp_path / "new.db")
    club.visitor("Umpire").open("/").send("Start it", rules=game, name="Spring")
    assert club.last.options.get("auto_close") is is_on


def test_a_close_that_cannot_be_stored_stops_no_page_and_the_desk_is_told(site, monkeypatch):
    monkeypatch.setattr("ledger.store.base.LOCK_SECONDS", 0)
    with at(5, 15):
        umpire = site.visitor("Umpire")
    with at(5, 21), closing(sqlite3.connect(site.location, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "could not be closed" in umpire.open("/desk").text
    with at(5, 21):
        assert "could not be closed" not in umpire.open("/desk").text
    assert closes(site) == [(1, "The clock")]


def test_a_week_that_is_reopened_is_the_organisers_to_close(site):
    with at(5, 21):
        site.visitor("Red").open("/mine")
        site.book.void(len(site.book), "One more game")
        site.visitor("Red").open("/mine")
        assert site.book.replay().campaign.week.number == 1
        site.book.append(WeekClosed(week=1))
    with at(5, 28):
        site.visitor("Red").open("/mine")
    assert closes(site) == [(1, "The clock"), (1, None), (2, "The clock")]


def test_a_close_that_is_struck_out_on_its_page_is_not_made_again(site):
    with at(5, 21):
        umpire = site.visitor("Umpire")
        form = umpire.open(f"/entries/{len(site.book)}")
        desk = form.send("See what it changes", void="true", reason="One more").send("Store")
        assert "Week 1 is to be closed" in desk.text
    assert closes(site) == [(1, "The clock")]


@pytest.mark.parametrize("is_struck_out", [False, True])
def test_turning_it_on_warns_of_a_close_only_if_the_clock_will_make_it(
    club, serving, is_struck_out
):
    site, turn_on = serving(club), ledger.OptionChanged(option="auto_close", value=True)
    if is_struck_out:
        site.book.void(site.book.append(WeekClosed(week=1)).position, "One more game")
    with at(5, 21):
        is_warned = "closes at once" in " ".join(site.book.propose(turn_on).cautions)
        site.book.append(turn_on)
        site.visitor().open("/")
    assert is_warned == ((1, "The clock") in closes(site)) == (not is_struck_out)
