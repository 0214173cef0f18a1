"""A report that comes too late is warned of, with a move that mends it."""

import shlex

import pytest

import ledger
from tests.rules.bolt_action.setups import (
    COMPANY,
    army,
    deeds,
    game,
    losses,
    message,
    on_roster,
    recruit,
    red,
    rifles,
    unit,
    waive,
)
from tests.support import replayed, said, suggested

G2 = game("g2", "Red Green")  # Event 10, after g1.
LATER = {
    "list": red("ArmyFielded", "game: g2, units: [Captain, {unit: Rifles, men: 5}]"),
    "experience": rifles("ExperienceEarned", "game: g2"),
    "casualties": rifles("CasualtyRolled", "game: g2, rolls: 6"),
}
LOSSES = losses("Rifles", "rolls: [1, 1]")
NEW = recruit(unit("New"))


@pytest.mark.parametrize(
    ("entries", "move"),
    [
        *((G2 + later + LOSSES, "12 before=11") for later in LATER.values()),
        (G2 + LATER["list"] + LATER["experience"] + LOSSES, "13 before=11"),
        (NEW + deeds("New"), "10 before=9"),
        (NEW + army("Captain, New"), "10 before=9"),
        (rifles("UnitDisbanded") + recruit(unit("Rifles")) + deeds("Rifles"), "12 before=10"),
    ],
    ids=[*LATER, "the first of several", "a recruit", "a listed recruit", "a namesake"],
)
def test_the_command_that_check_prints_mends_it(campaign, write, entries, move):
    assert campaign("import", "club.db", write("club.yaml", COMPANY, entries)).status == 0
    checked = campaign("check", "club.db")
    (command,) = (line for line in checked.out.splitlines() if "campaign amend" in line)
    assert (checked.status, command.strip()) == (0, f'campaign amend club.db {move} --reason "..."')
    assert campaign(*shlex.split(command)[1:], "--yes").status == 0
    assert [finding.rule for finding in ledger.replay("club.db").findings] == ["company.hq"]


def test_it_still_applies():
    replay = replayed(COMPANY, G2, LATER["experience"], LOSSES)
    assert on_roster(replay, "Rifles")["men"] == 8


def test_a_move_that_would_refuse_the_later_list_is_told_but_not_offered():
    whole = red("ArmyFielded", "game: g2, units: [Captain, {unit: Rifles, men: 10}]")
    replay = replayed(COMPANY, G2, whole, LOSSES)
    assert message(replay).endswith("They belong before event 11.")
    assert suggested(replay) == ""


def test_a_waiver_ends_the_matter():
    replay = replayed(COMPANY, NEW, deeds("New", waive("unit.late")))
    assert (said(replay), suggested(replay)) == ({"unit.late": "waived"}, "")


def test_a_recruit_is_in_time_for_the_next_game():
    replay = replayed(COMPANY, NEW, G2, red("ExperienceEarned", "game: g2, unit: New"))
    assert said(replay) == {}


def test_casualties_of_the_later_game_may_follow_a_report_of_the_earlier():
    assert said(replayed(COMPANY, G2, LATER["list"], deeds("Rifles"), LATER["casualties"])) == {}


@pytest.mark.parametrize(
    "purchase",
    [
        red("ModelsReplaced", "unit: Guards, men: 1"),
        red("EquipmentRequisitioned", "unit: Guards, weapons: [{name: LMG, cost: 20}]"),
    ],
)
def test_a_late_wipe_out_that_takes_what_was_bought_since_is_warned_of(purchase):
    listed = army("Captain, Guards")
    wiped_out = replayed(COMPANY, listed, purchase, losses("Guards", "removed: 5, saved: 0"))
    assert said(wiped_out) == {"unit.late": "warning", "casualty.base": "warning"}
    assert said(replayed(COMPANY, listed, purchase, losses("Guards", "rolls: 1"))) == {}
    next_game = red("CasualtyRolled", "game: g2, unit: Guards, removed: 5, saved: 0")
    assert said(replayed(COMPANY, purchase, G2, next_game)) == {}
