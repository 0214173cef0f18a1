import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ledger import Document
from ledger.rulebook import name_key
from rules.importers.rosters import roster_in
from rules.importers.rosters.figures import figures_of
from rules.importers.rosters.roster import apportion, distinct
from tests.rules.importers.converting import (
    altered,
    as_xml,
    converted,
    damaged,
    model,
    pick,
    read_or_refused,
    refusal,
    roster,
    unit,
    zipped,
)

WARBAND = pick(
    "Björn the Bold",
    0,
    pick("Warband", 0, pick("Owl Warrior", 0, model("Warrior", 30, number=6), pick("Spear", 6))),
    model("Björn the Bold", 90, pick("Pony", 10)),
    filed="Hero of Note",
)
SWARM = unit("Moths", 20, model("Moth"), model("Moth", 0, pick("Dust", number=2), number=2))
LORE = pick("Spell Lore", 0, unit("Summoned Wall"))
ARMY = roster(LORE, WARBAND, SWARM, SWARM)
GAMES = ["bolt-action", "fallout-factions", "malifaux"]


def neutral(content):
    content = json.dumps(content) if isinstance(content, dict) else content
    return roster_in(Document("file", content.encode() if isinstance(content, str) else content))


def test_units_have_the_points_and_models_beneath_them_and_settings_are_none():
    read = neutral(ARMY)
    assert [(each.name, each.models) for each in read.units] == [
        ("Björn the Bold", 7),
        ("Moths", 3),
        ("Moths", 3),
    ]
    assert read.prices == (136, 20, 20)
    assert [each.name for each in read.settings] == ["Spell Lore"]
    assert read.checked == "They come to 176 points, as the file's own total says."


@pytest.mark.parametrize(
    "saved",
    [
        as_xml(ARMY),
        as_xml(ARMY).encode("utf-16"),
        as_xml(ARMY).encode("cp1252"),
        zipped(**{"Night Owls 2.ros": as_xml(ARMY), "__MACOSX/._Night Owls 2.ros": "x"}),
        zipped(data=as_xml(ARMY)),
        json.dumps(ARMY, indent=1, sort_keys=True, ensure_ascii=False).encode("utf-8-sig"),
        ARMY["roster"],
    ],
    ids=range(7),
)
def test_however_it_was_saved(saved):
    assert neutral(saved) == neutral(ARMY)


def test_models_take_the_telling_name_and_a_share_of_the_gear():
    priced = [(figure.name, price) for figure, price in figures_of(neutral(roster(WARBAND, SWARM)))]
    moths = [("Moth", 7), ("Moth", 7), ("Moth", 6)]
    assert priced == [*[("Owl Warrior", 6)] * 6, ("Björn the Bold", 100), *moths]


def test_a_selection_that_stands_for_several_is_several_units():
    read = neutral(roster(model("Cart", 60, pick("Lamp", 4, number=2), number=2)))
    assert (read.prices, [each.models for each in read.units]) == ((32, 32), [1, 1])


def test_a_total_that_disagrees_is_refused_with_both_figures():
    assert "own total is 25 points, but what it lists comes to 20" in refusal(
        roster(SWARM, total=25)
    )


def test_a_missing_total_is_mentioned():
    saved = roster(SWARM)
    del saved["roster"]["costs"]
    assert "no total to check" in neutral(saved).checked


def test_a_cost_of_an_unknown_name_is_a_marked_guess():
    read = neutral(json.dumps(roster(SWARM)).replace(" pts", "Ducats"))
    assert read.prices == (20,)
    assert "the cost called ducats" in read.guesses[0]


@pytest.mark.parametrize("amount", [-5, 5])
def test_a_priced_setting_goes_into_the_dearest_unit(amount):
    read = neutral(roster(SWARM, WARBAND, pick("Points Adjuster", amount)))
    assert read.prices == (20, 136 + amount)
    assert f"Björn the Bold takes in Points Adjuster ({amount:+})" in read.guesses[0]


def test_half_points_are_rounded_so_that_the_total_holds():
    read = neutral(roster(model("Imp", 2.5), model("Imp", 2.5)))
    assert read.prices == (3, 2)
    assert "rounded" in read.guesses[0]


@pytest.mark.parametrize("rules", GAMES)
def test_without_a_player_there_is_still_an_event_that_says_so(rules):
    event, remarks = converted(ARMY, rules)
    assert event.player == "Night Owls"
    assert "--player" in remarks
    assert "--player" in event.note
    assert "--player" not in converted(ARMY, rules, player="Red")[1]


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<?xml version="1.0"?><catalogue xmlns="urn:x"/>', "catalogue, not a roster"),
        (zipped(**{"Game.gst": "<gameSystem/>"}), "game system, not a roster"),
        ({"catalogue": {"name": "Owls"}}, "catalogue, not a roster"),
        ("<!DOCTYPE html><html></html>", "web page, not a roster"),
        ('<?xml version="1.0"?><kml/>', "<kml>, which is neither a roster nor"),
        (zipped(**{"a.ros": "", "b.ros": ""}), "holds a.ros and b.ros"),
        (roster(), "no units"),
        (as_xml(ARMY)[:-20], "XML is damaged"),
        (roster(model("Moth", number=10**9)), "limit for a roster is 100,000"),
        ("<roster>" + "<selection " * 100_001, "limit for a roster is 100,000"),
        ({"roster": {"forces": [{"selections": [0] * 100_001}]}}, "limit for a roster is 100,000"),
    ],
    ids=range(11),
)
def test_a_wrong_kind_of_file_is_named(rules, content, cause):
    assert cause in refusal(content, rules)


@pytest.mark.parametrize(
    "save",
    [
        lambda space: zipped(**{"a.ros": as_xml(ARMY) + space}),
        lambda space: as_xml(ARMY) + space,
        lambda space: json.dumps(ARMY) + space,
    ],
    ids=["rosz", "ros", "json"],
)
def test_a_roster_has_a_limit_of_its_own(save):
    assert "The limit for a roster is 20 MB, unpacked" in refusal(save(" " * 20_000_000))


@given(st.integers(0, 10**9), st.lists(st.floats(-9, 10**9), min_size=1))
@example(1, [5e-324])
def test_shares_add_up(total, shares):
    whole = apportion(total, shares)
    assert sum(whole) == total
    assert min(whole) >= 0


@given(st.lists(st.sampled_from(["Imp", "imp", "Imp 1", "Imp-2", "Imp 1 1", "Owl"])))
def test_names_are_made_distinct(names):
    assert len({name_key(each) for each in distinct(names)}) == len(names)


@pytest.mark.parametrize("rules", GAMES)
@given(altered(ARMY) | damaged(as_xml(ARMY)) | damaged(zipped(**{"a.ros": as_xml(ARMY)})))
def test_a_damaged_file_is_read_or_refused(rules, content):
    read_or_refused(content, rules)
