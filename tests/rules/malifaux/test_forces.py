import pytest

import projections
from tests.rules.malifaux.town import TOWN, add, entry, form, hire, models, rename
from tests.support import replayed, row, table


def test_a_list_that_is_given_later_is_the_starting_list():
    rat = row(replayed(TOWN, form("Green", Rat=5)), "roster", player="Green")
    assert (rat["model"], rat["starting"]) == ("Rat", True)


def test_a_leader_who_is_named_later_changes_no_earlier_cache():
    crew = hire("Blue", "Red", "Golem")
    replay = replayed(TOWN, crew, form("Blue", "Chief", 4), crew)
    assert [each["cache"] for each in table(replay, "crews")] == [0, 4]


@pytest.mark.parametrize("name", ["Thug", "Tough", "Heavy"])
def test_a_renamed_model_is_hired_and_explained_by_any_of_its_names(name):
    renames = rename("Red", "Thug", "Tough"), rename("Red", "Thug", "Heavy")
    replay = replayed(TOWN, *renames, hire("Red", "Blue", name, "Heavy"))
    crew = row(replay, "crews")
    assert (crew["models"], crew["cost"], replay.findings) == (["Heavy", "Heavy"], 20, [])
    assert "Red starts with Thug" in projections.why(replay, name)


def test_an_old_name_means_a_new_model_that_is_given_it():
    replay = replayed(
        TOWN, rename("Red", "Thug", "Tough"), add("Red", Thug=1), hire("Red", "Blue", "Thug")
    )
    assert row(replay, "crews")["cost"] == 1


def test_a_leader_who_is_listed_is_renamed_too():
    replay = replayed(TOWN, form("Green", "Ma", Ma=9), rename("Green", "Ma", "Mother"))
    assert replay.campaign.player("Green").leader == "Mother"


def test_a_name_that_was_amended_away_points_to_the_rename():
    amended = entry(
        "EventAmended", target=4, set=f"{{models: [{models(Clay=40)[0]}]}}", reason="Typo"
    )
    replay = replayed(TOWN, hire("Blue", "Red", "Golem"), amended)
    assert "record ModelRenamed instead" in replay.findings[-1].message
