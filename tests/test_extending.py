"""A game that extends another keeps all of it, and a package can add to an installed game."""

import sys
from pathlib import Path

import pytest

import ledger
import projections
from campaign_web.forms.game_pages import _pages_of
from ledger.rulebook.entry_points import all_entry_points
from projections.kit.projection import projection_for
from tests.campaign_web.visiting import Club
from tests.examples import BLOCK
from tests.support import BOARD, ROOT, replayed

MANUAL = (ROOT / "docs/reference/kit.md").read_text("utf-8")
FILES = {title: text for _, title, text in BLOCK.findall(MANUAL)}
WITH_MEDALS = f"""{FILES["medals.py"]}
import dataclasses

EXTENDED, BASE = RULES, bolt_action.RULES
REPLACED = dataclasses.replace(
    BASE, name="medals", events=(*BASE.events, MedalAwarded), sections=(*BASE.sections, rules)
)
"""
WITH_A_TABLE = """
from msgspec import Struct
from projections import Projection, table_of

class Row(Struct):
    player: str

@table_of(Row)
def {name}(replay):
    return [Row(player.name) for player in replay.campaign.players]

PROJECTION = Projection(tables=({name},))
"""
MEDALS = BOARD.replace("bolt-action", "medals") + "- MedalAwarded: {player: Red}"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a package out as an installer does."""

    def forget():
        sys.modules.pop("addition", None)
        for cached in (all_entry_points, projection_for, _pages_of):
            cached.cache_clear()

    def install(source, **groups):
        info = tmp_path / "site" / "addition-1.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: addition\nVersion: 1\n")
        sections = (f"[campaign_ledger.{group}]\n{line}\n" for group, line in groups.items())
        (info / "entry_points.txt").write_text("".join(sections))
        (info.parent / "addition.py").write_text(source)
        monkeypatch.syspath_prepend(info.parent)
        forget()

    yield install
    forget()


@pytest.mark.parametrize("how", ["EXTENDED", "REPLACED"])
def test_a_game_under_a_new_name_keeps_its_tables_readers_and_pages(how, install, campaign, write):
    install(WITH_MEDALS, rules=f"medals = addition:{how}")
    assert campaign("import", "club.db", write("opening.yaml", MEDALS)).status == 0
    assert campaign("show", "club.db", "standings", "--format", "json").json[0]["lp"] == 10
    assert list(projections.tables(ledger.replay("club.db"))) == list(
        projections.tables(replayed(BOARD))
    )
    assert ledger.rule_set("medals").all_readers == ledger.rule_set("bolt-action").all_readers != ()
    club = Club("club.db")
    with club.book:
        menu = club.visitor("Red").open("/record").text
        assert all(
            words in menu for words in ("Form a Company", "Upload a roster", "Medal awarded")
        )
        assert club.visitor("Umpire").open("/play/thread").status == 200
    campaign("new", "mine.yaml", "--rules", "medals")
    assert ledger.replay(Path("mine.yaml")).ruleset.name == "medals"
    assert "medals" not in [game.name for game in ledger.games_with_demos()]


def test_entry_points_that_were_copied_to_the_new_name_do_no_harm(install):
    copied = "medals = projections.bolt_action:PROJECTION"
    install(WITH_MEDALS, rules="medals = addition:REPLACED", projections=copied)
    assert list(projections.tables(replayed(MEDALS))) == list(projections.tables(replayed(BOARD)))


def test_a_package_adds_a_table_to_an_installed_game(install):
    install(WITH_A_TABLE.format(name="names"), projections="bolt-action = addition:PROJECTION")
    replay = replayed(BOARD, "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win}")
    assert [row.player for row in projections.rows(replay, "names")][:2] == ["Red", "Blue"]
    assert projections.table_named(replay).name == "standings"
    assert projections.entry(replay, 7).summary == "Red beats Blue"


@pytest.mark.parametrize("name", ["standings", "log"])
def test_a_table_with_a_name_that_is_taken_is_an_error(install, name):
    install(WITH_A_TABLE.format(name=name), projections="bolt-action = addition:PROJECTION")
    with pytest.raises(ledger.UsageError, match=f"called {name}.* addition"):
        projections.rows(replayed(BOARD))


def test_two_games_of_one_name_are_an_error(install):
    install(WITH_MEDALS, rules="bolt-action = addition:EXTENDED")
    with pytest.raises(ledger.UsageError, match="Two games are called bolt-action"):
        ledger.rule_set("bolt-action")


@pytest.mark.parametrize("decorator", ["@dataclass", "@dataclass(slots=True)", ""])
def test_a_player_and_a_game_are_extended_with_no_incantation(decorator, install, campaign, write):
    source = (ROOT / "examples/league/league.py").read_text("utf-8")
    source = source.replace("rb.Player(", "Team(").replace("rb.Game(", "Match(")
    subclasses = f"""
from dataclasses import dataclass

{decorator}
class Team(rb.Player):
    fans: int = 0

{decorator}
class Match(rb.Game):
    crowd: int = 0
"""
    install(
        source + subclasses,
        rules="league = addition:RULES",
        projections="league = addition:PROJECTION",
    )
    season = (ROOT / "examples/league/season.yaml").read_text("utf-8")
    renamed = "- PlayerRenamed: {player: Owls, name: Bats}"
    assert campaign("import", "club.db", write("season.yaml", season, renamed)).status == 0
    assert campaign("amend", "club.db", "m3", "result=win", "--reason", "Photo", "-y").status == 0
    assert campaign("report", "club.db", "site").status == 0
    replay = ledger.replay("club.db")
    bats = replay.campaign.players["Bats"]
    assert (bats.fans, bats.former_names, len({bats, type(bats)("Bats")})) == (0, ("Owls",), 2)
    history = projections.rows(replay, "history")
    assert [(r.period, r.wins) for r in history if r.player == "Bats"] == [(1, 1), (2, 2), (3, 2)]


def test_a_game_s_own_table_called_history_is_kept(install):
    install(WITH_A_TABLE.format(name="history"), projections="bolt-action = addition:PROJECTION")
    assert projections.records(replayed(BOARD), "history")[0] == {"player": "Red"}


def test_the_manual_s_table_reaches_the_site_and_both_additions_are_short(install):
    install(FILES["venues.py"], projections="bolt-action = addition:PROJECTION")
    game = "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, venue: The hall}"
    replay = replayed(BOARD, game)
    assert projections.records(replay, "venues") == [{"venue": "The hall", "games": 1}]
    assert "The hall" in projections.pages(replay)["pages/tables.html"]
    assert all(FILES[name].count("\n") < 25 for name in ("venues.py", "medals.py"))
