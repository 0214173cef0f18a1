import pytest

from rules import territory
from tests.support import (
    BOARD,
    Edge,
    journal,
    replayed,
    row,
    said,
    suggested,
    table,
    without_an_edge,
)

START = "- CampaignStarted: {name: Test, rules: bolt-action, start: 2019-05-13}"


def drawn(fields=""):
    return f"- MapDrawn: {{grid: square, columns: 3, rows: 2, {fields}}}"


def joins(capital):
    return f"- PlayerJoined: {{player: Grey, capital: {capital}}}"


def assigned(territories, player=None):
    to = f", player: {player}" if player else ""
    return f"- TerritoryAssigned: {{territories: [{territories}], reason: Test{to}}}"


def owned(replay, player):
    return [each["territory"] for each in table(replay, "map", owner=player)]


EDGES = [
    Edge("map.drawn", START, drawn(), journal(drawn(), drawn())),
    Edge("map.drawn", START, journal(drawn(), joins(1)), journal(drawn(), joins(1), drawn())),
    Edge("map.feature", START, drawn("features: {City: [1]}"), drawn("features: {citty: [1]}")),
    Edge("territory.unknown", BOARD, assigned(50), assigned(51)),
    Edge("territory.unknown", BOARD, joins(2), joins(0)),
    Edge("territory.unknown", START, journal(drawn(), joins(1)), joins(1)),
    Edge("territory.unknown", journal(START, drawn("without: [2]")), joins(3), joins(2)),
    Edge("territory.unknown", START, drawn("without: [6]"), drawn("without: [7]")),
    Edge(
        "territory.unknown", START, drawn("features: {city: [6]}"), drawn("features: {city: [7]}")
    ),
    Edge(
        "territory.unknown", START, drawn("positions: {6: [0, 0]}"), drawn("positions: {7: [0, 0]}")
    ),
    Edge("territory.held", journal(BOARD, assigned(2, "Red")), joins(3), joins(2)),
    Edge("territory.held", journal(BOARD, assigned("1, 2")), joins(2), joins(1)),
]


@pytest.mark.parametrize("edge", EDGES, ids=str)
def test_both_sides_of_the_limit(edge):
    edge.check()


def test_no_rule_is_without_an_edge():
    assert without_an_edge([territory.rules], EDGES) == set()


def test_no_refusal_of_the_map_can_be_waived():
    firm = {
        each.id for each in territory.rules.declared if each.kind == "refusal" and not each.waivable
    }
    assert firm == {"map.drawn", "territory.unknown", "territory.held"}


@pytest.mark.parametrize("feature", ["outlines", "positions", "without"])
def test_a_feature_named_like_a_field_is_checked_too(feature):
    replay = replayed(START, drawn(f"features: {{{feature}: [7]}}"))
    assert said(replay)["territory.unknown"] == "refused"


def test_the_organiser_needs_no_border_and_may_take_held_land():
    replay = replayed(BOARD, assigned("25-27", "Blue"), assigned('"26", 26, 1, 38', "red"))
    assert replay.findings == []
    assert (owned(replay, "Red"), owned(replay, "Blue")) == (["1", "26", "38"], ["10", "25", "27"])
    assert replay.trail[8][0].sentence == "Red takes 26 from Blue, and 38"


def test_with_no_player_land_becomes_unclaimed():
    replay = replayed(BOARD, assigned("2, 3", "Red"), assigned("3, 4"))
    assert owned(replay, "Red") == ["1", "2"]
    assert replay.trail[8][0].sentence == "Red loses 3"


@pytest.mark.parametrize(
    ("typed", "land"),
    [("#3", ["1", "3"]), ("3.0", ["1", "3"]), ("3,00", ["1", "3"]), ("3.000", ["1"])],
)
def test_a_number_is_read_as_people_and_spreadsheets_write_it(typed, land):
    assert owned(replayed(BOARD, assigned(f'"{typed}"', "Red")), "Red") == land


def test_one_unknown_territory_refuses_the_whole_assignment():
    assert owned(replayed(BOARD, assigned("2, 99", "Red")), "Red") == ["1"]


def test_a_player_who_leaves_stays_in_the_standings_and_frees_their_land():
    opening = journal(BOARD, assigned(2, "Red"), "- PlayerLeft: {player: Red}")
    assert row(replayed(opening), "standings", player="Red")["territories"] == 0
    assert said(replayed(opening, joins(1))) == {}
    assert said(replayed(opening, assigned(2, "Red"))) == {"player.unknown": "refused"}


def test_a_player_who_joins_before_the_map_is_told_how_to_move_it():
    replay = replayed(START, joins(1), drawn())
    assert len(replay.findings) == 1
    assert "amend L 3 before=2" in suggested(replay)


def test_a_misspelt_territory_gets_the_nearest_name():
    replay = replayed(START, "- MapDrawn: {borders: {Bastogne: [Namur]}}", joins("Bastonge"))
    assert replay.findings[0].message.endswith("Did you mean Bastogne?")
