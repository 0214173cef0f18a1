"""A renamed unit keeps its place, experience and history, and its old names go on meaning it."""

import copy

import pytest

import projections
from tests.rules.bolt_action.setups import (
    COMPANY,
    deeds,
    losses,
    message,
    on_roster,
    recruit,
    red,
    rifles,
    unit,
)
from tests.support import replayed, table

EARNED = COMPANY + deeds("Rifles", "assault_kills: 2")
RENAME = rifles("UnitRenamed", "name: Tigers")
LATER = losses("Rifles", "rolls: [1, 1]") + rifles("SkillRolled", "rolls: 1")


def rename(old, new):
    return red("UnitRenamed", f"unit: {old}, name: {new}")


@pytest.mark.parametrize("later", [LATER, LATER.replace("Rifles", "Tigers")])
def test_only_the_name_changes(later):
    kept, renamed = replayed(EARNED, LATER), replayed(EARNED, RENAME, later)
    assert not renamed.refused
    assert str(table(renamed, "roster")).replace("Tigers", "Rifles") == str(table(kept, "roster"))


@pytest.mark.parametrize("name", ["Rifles", "Tigers", "Lions"])
def test_any_of_its_names_gives_its_whole_history(name):
    replay = replayed(EARNED, RENAME, LATER, rename("Rifles", "Lions"))
    statement = projections.audit(replay, "Red", f"xp:{name}")
    assert (statement.account, [line.amount for line in statement.lines]) == ("xp:Lions", [7, -5])
    story = projections.why(replay, name)
    assert story.startswith("Unit Red's Lions.")
    assert "Red enlists Rifles" in story
    assert copy.deepcopy(replay.campaign).player("Red").company.unit(name).name == "Lions"


@pytest.mark.parametrize("name", ["Rifles", "TIGERS"])
def test_it_may_take_its_old_name_back_or_another_spelling(name):
    assert on_roster(replayed(EARNED, RENAME, rename("Tigers", name)), name)["xp"] == 7


@pytest.mark.parametrize("fate", ["", rifles("UnitDisbanded")], ids=["living", "fallen"])
@pytest.mark.parametrize("taking", [rename("Doc", "rifles"), recruit(unit("rifles"))])
def test_no_other_unit_takes_its_old_name(fate, taking):
    replay = replayed(EARNED, RENAME, fate, taking)
    assert replay.refused == {len(replay.history)}
    assert "means Red's Tigers" in message(replay)


def test_its_old_name_tells_how_it_fell():
    replay = replayed(EARNED, RENAME, rifles("UnitDisbanded"), rifles("UnitPainted"))
    assert message(replay).startswith("Red's Tigers was disbanded")


def test_a_name_that_was_amended_away_points_to_the_rename():
    amended = f"- EventAmended: {{target: r, set: {{unit: {unit('Bears')}}}, reason: Nicer}}"
    joined = recruit(unit("Cubs"), "id: r, roll: 6, quality_roll: 6")
    replay = replayed(COMPANY, joined, red("UnitPainted", "unit: Cubs"), amended)
    assert "record UnitRenamed instead" in replay.findings[-1].message
