"""Importing another version of a roster that is stored."""

import json
from pathlib import Path

import pytest

from tests.ledger.files.test_importing import advice, length
from tests.rules.importers.converting import roster
from tests.rules.importers.test_bolt_action import officer, squad
from tests.rules.malifaux.town import TOWN


def company(file, men=10):
    officers = [officer("Captain"), *[officer("First Lieutenant")] * 2]
    units = *officers, *[squad(5)] * 5, squad(men, name="Owl Squad")
    Path(file).write_text(json.dumps(roster(*units, game="Bolt Action")))
    return "import", "club.db", file, "--player", "Red"


@pytest.mark.parametrize("file", ["owls.json", "mended.json"])
def test_a_mended_roster_names_the_unit_and_the_command(campaign, club, file):
    campaign(*company("owls.json"))
    known, run = length(), campaign(*company(file, men=9))
    assert (run.status, length()) == (1, known)
    assert "Owl Squad: men 9, was 10" in run.err
    (command,) = advice(run)
    assert campaign(*command[:-1], "A slip", "--yes").status == 0
    assert "0 new events" in campaign(*company(file, men=9)).out


def test_a_roster_that_an_earlier_release_read_otherwise_adds_nothing(campaign, club):
    importing = company("owls.json")
    event = campaign("convert", *importing[2:], "--format", "jsonl").json
    event["units"][-1] |= {"men": 2, "min_men": None, "cost": 100}
    Path("owls.json").write_text(json.dumps(event | {"note": "Other guesses."}))
    assert campaign("import", club, "owls.json").status == 0
    run = campaign(*company("owls.json"))
    assert (run.status, "0 new events, 1 skipped" in run.out) == (0, True)
    assert "Owl Squad: cost 50, was 100" in run.out
    assert "campaign amend LEDGER 7" in run.out


def test_a_roster_that_was_kept_as_refused_is_no_obstacle(campaign, club):
    assert campaign(*company("owls.json", men=200), "--keep-refused").status in (0, 1)
    known = length()
    assert (campaign(*company("owls.json")).status, length()) == (0, known + 1)


@pytest.mark.parametrize(
    ("file", "models", "is_new"),
    [
        ("crew.txt", "Ant Bee Elk", False),
        ("other.txt", "Ant Bee Cat Elk", False),
        ("other.txt", "Ant Elk", True),
        ("crew.txt", "Elk Fox", True),
    ],
)
def test_more_models_are_told_from_a_mended_crew(campaign, write, file, models, is_new):
    def adding(name, names):
        Path(name).write_text("".join(f"{model} (0)\n" for model in names.split()))
        return campaign("import", "club.db", name, "--player", "Red")

    campaign("import", "club.db", write("town.yaml", TOWN))
    assert adding("crew.txt", "Ant Bee Cat Dog").status == 0
    run = adding(file, models)
    assert (run.status == 0, "adds Elk" in run.err) == (is_new, not is_new)


def test_a_short_crew_under_another_name_never_doubles_the_pool_in_silence(campaign, write):
    def adding(name, *lines):
        return campaign("import", "club.db", write(name, *lines), "--player", "Red", "--yes")

    campaign("import", "club.db", write("town.yaml", TOWN))
    assert "already" not in adding("a.txt", "Ant (0)", "Bee (0)").out
    mended = adding("b.txt", "Ant (1)", "Bee (0)")
    assert (mended.status, "campaign amend" in mended.err) == (1, True)
    more = adding("c.txt", "Ant (0)", "Elk (0)")
    assert (more.status, "has Ant already" in more.out) == (0, True)
