"""`campaign due`, and the other conveniences of a week's paperwork."""

from pathlib import Path

import pytest

import ledger
from rules.malifaux.cards import LOOT_NAMES
from tests.rules.fallout_factions.support import CREWS, KIDNAP
from tests.rules.malifaux import town
from tests.support import journal, replayed, row

GAME = ("record", "club.db", "GamePlayed", "player=Red", "opponent=Blue", "result=win", "roll=1")


@pytest.fixture(autouse=True)
def played(campaign, club):
    assert "The game has no id, so it is g1." in campaign(*GAME).out


def test_record_never_gives_an_id_twice(campaign):
    campaign("void", "club.db", "g1", "--reason", "Wrong", "--yes")
    assert "so it is g2" in campaign(*GAME).out


def test_the_checklist_is_by_player_and_ends_with_the_organiser(campaign):
    lines = campaign("due", "club.db").out.splitlines()
    assert [line for line in lines if line[:1].isalpha()] == ["Blue", "Red", "The organiser"]
    assert "Gold has yet to form a Company." in campaign("due", "club.db", "--player", "gold").out
    campaign("record", "club.db", "PlayerLeft", "player=Gold")
    assert "Nothing is due from Gold." in campaign("due", "club.db", "--player", "gold").err


def test_the_journal_is_imported_once_its_blanks_are_filled_in(campaign):
    assert campaign("due", "club.db", "--format", "yaml", "--output", "due.yaml").out == ""
    blank = campaign("import", "club.db", "due.yaml")
    assert (blank.status, "territories" in blank.err) == (2, True)
    file = Path("due.yaml")
    file.write_text(
        file.read_text().replace("territories: }", "territories: [2]}").replace("\n#- ", "\n- ")
    )
    assert campaign("import", "club.db", "due.yaml").status == 0
    stored = [type(event).__name__ for event in ledger.replay("club.db").history.events[-3:]]
    assert stored == ["TerritoryClaimed", "GameConfirmed", "WeekClosed"]


def test_postings_and_the_log_give_the_week(campaign):
    campaign("record", "club.db", "WeekClosed", "week=1")
    campaign(*GAME)
    tables = campaign("show", "club.db", "--format", "json").json
    assert [row["period"] for row in tables["postings"]] == [1, 1, 2, 2]
    assert [row["period"] for row in tables["log"][-3:]] == [1, 1, 2]


def test_output_keeps_the_exit_status_and_replaces_no_campaign(campaign):
    overdraft = "LogisticsSpent", "player=Red", "amount=999", "--keep-refused"
    campaign("record", "club.db", *overdraft)
    assert campaign("check", "club.db", "--output", "found.txt").status == 1
    assert "balance.funds" in Path("found.txt").read_text()
    for source, file in ("opening.yaml", "club.db"), ("opening.yaml", "opening.yaml"):
        kept = Path(file).read_bytes()
        assert campaign("show", source, "--output", file).status == 2
        assert Path(file).read_bytes() == kept


def to_fill_in(campaign, *parts):
    Path("so-far.yaml").write_text(journal(*parts))
    return campaign("due", "so-far.yaml", "--format", "yaml").out


def test_as_it_comes_the_journal_decides_nothing(campaign):
    campaign("record", "club.db", "TerritoryClaimed", "game=g1", "player=Red", "territories=2")
    known = len(ledger.replay("club.db").history)
    campaign("due", "club.db", "--format", "yaml", "--output", "due.yaml")
    assert "#- WeekClosed: {week: 1}" in Path("due.yaml").read_text()
    campaign("import", "club.db", "due.yaml", "--yes")
    assert len(ledger.replay("club.db").history) == known
    text = to_fill_in(campaign, CREWS, KIDNAP)
    assert row(replayed(CREWS, KIDNAP, text), "games", player="Red")["result"] is None


def test_an_optional_field_with_choices_has_a_blank_that_may_stay_empty(campaign):
    text = to_fill_in(campaign, CREWS, KIDNAP)
    assert "{game: g1, retreated: , kidnapped: , bodies_home: , champions_out: }" in text
    filled = text.replace("#- GameEnded", "- GameEnded").replace("kidnapped: ,", "kidnapped: Doc,")
    replay = replayed(CREWS, KIDNAP, filled)
    assert [finding.rule for finding in replay.findings] == ["result.defender"]
    assert row(replay, "games", player="Red")["result"] == "win"


def test_a_blank_is_explained_by_all_its_choices_or_else_by_its_shape(campaign):
    assert "{name: ..., story: ..., schemes: ..., loot: ...}" in to_fill_in(campaign, town.TOWN)
    won = town.turn("Red Joker", "2C"), town.game("g1", "Red", "Blue", 1)
    text = " ".join(to_fill_in(campaign, town.TOWN, *won).replace("#", "").split())
    assert [name for name in LOOT_NAMES if name not in text] == []
