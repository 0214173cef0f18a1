"""The two promises. The files beside this one are what releases offered and stored.

Never change a released listing, and never rewrite a stored ledger: add another.
"""

import json
import shutil
from pathlib import Path

import pytest

import ledger
from tests.compatibility import surface

STORED = sorted(Path(__file__).with_name("stored").glob("*.db"))


def test_all_that_was_offered_still_is():
    assert sorted(surface.listed() - surface.offered()) == []


def test_all_that_is_offered_is_listed():
    assert sorted(surface.offered() - surface.listed()) == [], "run `make reference`"


@pytest.mark.parametrize("game", surface.GAMES)
def test_a_stored_ledger_has_each_event_of_the_game(game):
    ruleset = ledger.rule_set(game.replace("_", "-"))
    histories = (ledger.replay(each).history for each in STORED)
    stored = {type(event) for each in histories if each.ruleset is ruleset for event in each.events}
    assert set(ruleset.event_types) - stored == set()


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.stem)
class TestAStoredLedger:
    @pytest.fixture
    def expected(self, stored, campaign):
        shutil.copyfile(stored, "club.db")
        return json.loads(stored.with_suffix(".json").read_text("utf-8"))

    def test_keeps_its_receipt_and_its_tables(self, campaign, expected):
        assert campaign("verify", "club.db", "--receipt", expected["receipt"]).status == 0
        tables = campaign("show", "club.db", "--format", "json").json
        for name, (columns, *rows) in expected["tables"].items():
            assert [[row[column] for column in columns] for row in tables[name]] == rows, name

    def test_still_knows_its_journal_under_another_name(self, campaign, expected, stored):
        shutil.copyfile(stored.with_suffix(".yaml"), "renamed.yaml")
        for picture in stored.parent.glob("*.jpg"):
            shutil.copy(picture, ".")
        assert campaign("import", "club.db", "renamed.yaml").status == 0
        assert str(ledger.verify("club.db").receipt) == expected["receipt"]

    def test_takes_new_events(self, campaign, expected):
        assert campaign("amend", "club.db", "1", "name=New", "--reason", "Vote", "-y").status == 0
        assert ledger.verify("club.db", expected["receipt"]).replay.campaign.name == "New"
