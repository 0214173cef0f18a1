import shutil

import pytest

import ledger
import projections
from ledger.rulebook.entry_points import all_entry_points
from projections.kit.projection import projection_for
from projections.report import progress
from tests.projections.samples import (
    ESCAPE_SHOWN,
    NAMES,
    RULING,
    TWO_WEEKS,
    Page,
    dead_links,
    entries,
    hostile,
    started,
)
from tests.support import BOARD, ROOT


def text(folder, page):
    return Page(folder / "pages" / f"{page}.html").text


def test_a_ruling_says_who_made_it_why_and_what_it_changed(report):
    folder = report(TWO_WEEKS, RULING)
    told = text(folder, "rulings")
    assert "by Organiser" in told
    assert "Red Score 2 → 1 Territories 2 → 1 Loses 2" in told
    assert "is corrected: roll from 3 to 1: The photo shows a 1" in text(folder, "ruling-15")
    assert "What rulings changed for you" in text(folder, "player-1")
    assert "Score 2 → 1" in text(folder, "player-1")
    assert "Became refused #8 Red claims 2 and 3 after the game between" in told
    assert "Red claims 2 and 3 after the game between Red and Blue refused" in text(
        folder, "findings"
    )


def test_a_statement_shows_what_was_believed_before_a_ruling(report):
    folder = report(TWO_WEEKS, "- EventAmended: {target: g1, set: {result: loss}, reason: Swapped}")
    assert "was 250 before #15 +150" in text(folder, "player-1")


def test_a_ruling_that_was_undone_says_so(report):
    folder = report(TWO_WEEKS, RULING, "- EventVoided: {target: 15, reason: Another game's photo}")
    assert "since undone" in text(folder, "rulings")
    assert "Became legal #8" in text(folder, "rulings")
    assert "No rule stands against any event" in text(folder, "findings")


def test_every_ruling_has_its_figures_however_many_there_are(report):
    swaps = (
        f"- EventAmended: {{target: g1, set: {{result: {result}}}, reason: Photo {number}}}"
        for number, result in enumerate(["loss", "win"] * 15)
    )
    told = text(report(TWO_WEEKS, *swaps), "rulings")
    assert told.count("Wins 1 → 0") == 15


def test_the_standings_mark_who_has_left(report):
    told = Page(report(BOARD, "- PlayerLeft: {player: Gold}") / "index.html").text
    assert "Green 1 1 0 0 0 0 0 4 Gold 0 0 0 0 0 0 0 Left" in told


def test_a_player_s_page_has_only_what_is_due_from_them(report):
    told = text(report(TWO_WEEKS), "player-2")
    assert "Open claims Blue has 2 territories still to claim from the game between" in told
    assert "Green has 2 still" not in told
    assert "is to be closed" not in told


def test_until_leaves_out_all_that_came_later(report):
    swap = "- EventAmended: {target: g1, set: {result: loss}, reason: Swapped}"
    folder = report(TWO_WEEKS, swap, until="week:1")
    assert dead_links(folder) == []
    assert not [each for each in folder.rglob("*.html") if "g2" in Page(each).text]
    assert "LP 150 → 250" in text(folder, "rulings")


def test_known_at_leaves_out_a_later_ruling(report):
    folder = report(TWO_WEEKS, RULING, known_at=14)
    assert "photo" not in text(folder, "rulings")
    assert "Red takes 2 and 3" in text(folder, "land-1")


def test_a_long_campaign_keeps_its_first_and_last_weeks_and_pages_its_log(report, monkeypatch):
    monkeypatch.setattr(progress, "_MOST_SNAPSHOTS", 4)
    spending = "- BalanceAdjusted: {player: Red, amount: 1, reason: A prize}\n" * 20
    weeks = (f"{spending}- WeekClosed: {{week: {week}}}" for week in range(1, 11))
    folder = report(BOARD, "- OptionChanged: {option: weeks, value: 10}", *weeks)
    index = (folder / "index.html").read_text("utf-8")
    labels = [each.partition('"')[0] for each in index.split('<template data-label="')[1:]]
    assert labels == ["Start", "Week 3", "Week 6", "Week 9", "Week 10"]
    assert "Events 201 to 217" in text(folder, "events-2")
    assert dead_links(folder) == []


def test_users_text_stays_text_and_never_names_a_file(report, tmp_path):
    folder = report(hostile())
    for path in folder.rglob("*.html"):
        page = Page(path)
        assert "img" not in page.tags
        assert page.tags.count("script") == (path.name == "index.html")
    assert all(name in text(folder, "events-1") for name in [*NAMES, ESCAPE_SHOWN])
    assert list(tmp_path.iterdir()) == [folder]
    assert (folder / "pages/player-3.html").exists()


@pytest.mark.parametrize("rules", ["bolt-action", "custom", "fallout-factions", "malifaux"])
def test_a_campaign_that_has_only_started(report, rules):
    folder = report(entries(started(rules=rules)))
    assert "Nobody has joined yet" in Page(folder / "index.html").text
    assert dead_links(folder) == []
    assert (folder / "map.png").read_bytes().startswith(b"\x89PNG")


@pytest.fixture
def season(tmp_path):
    projection_for.cache_clear()
    yield lambda: projections.report(
        ledger.replay(ROOT / "examples/league/season.yaml"), tmp_path / "report"
    )
    projection_for.cache_clear()
    all_entry_points.cache_clear()


def test_a_game_from_outside_with_only_standings(league, season):
    index = season()
    assert "by game" in Page(index).text
    assert "1. Owls" in (index.parent / "bulletin.txt").read_text("utf-8")
    assert "A set of dice" in text(index.parent, "player-1")
    assert dead_links(index.parent) == []


def test_a_game_from_outside_with_no_projection(league_folder, season, tmp_path, monkeypatch):
    package = shutil.copytree(league_folder, tmp_path / "package")
    (points,) = package.glob("*.dist-info/entry_points.txt")
    points.write_text("[campaign_ledger.rules]\nleague = league:RULES\n")
    monkeypatch.syspath_prepend(package)
    all_entry_points.cache_clear()
    index = season()
    assert "Balances Player Account Balance Owls" in Page(index).text
    assert dead_links(index.parent) == []
