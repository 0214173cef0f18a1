import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import MalformedError
from rules.territory import reachable
from rules.territory.aggregates import groups_of
from rules.territory.events import Grid, MapDrawn
from rules.territory.layout import lay_out
from tests.support import replayed

START = "- CampaignStarted: {name: Test, rules: malifaux, start: 2019-05-13}"


def borders(fields):
    territories = replayed(START, f"- MapDrawn: {{{fields}}}").campaign.territories
    return {each.name: {near.name for near in each.neighbours} for each in territories}


def test_a_square_borders_four_and_rows_do_not_wrap():
    found = borders("grid: square, columns: 3, rows: 3")
    assert list(found) == list("123456789")
    assert (found["5"], found["3"]) == (set("2468"), set("26"))


def test_every_second_row_of_hexes_sits_half_a_cell_to_the_right():
    found = borders("grid: hex, columns: 5, rows: 3")
    assert found["7"] == {"2", "3", "6", "8", "12", "13"}
    assert (found["1"], found["10"]) == ({"2", "6"}, {"5", "9", "15"})


@given(st.sampled_from(Grid), st.integers(1, 6), st.integers(1, 6))
def test_cells_border_exactly_when_their_centres_are_one_cell_apart(grid, columns, rows):
    def centre(territory):
        row, column = divmod(int(territory.name) - 1, columns)
        return (column + row % 2 / 2, row * 0.75**0.5) if grid is Grid.HEX else (column, row)

    cells = lay_out(MapDrawn(grid=grid, columns=columns, rows=rows))
    assert len(cells) == columns * rows
    for one in cells:
        touching = {each for each in cells if math.isclose(math.dist(centre(one), centre(each)), 1)}
        assert set(one.neighbours) == touching


def test_cells_that_are_left_out_keep_the_others_numbers():
    assert borders("grid: square, columns: 4, rows: 1, without: [2]") == {
        "1": set(), "3": {"4"}, "4": {"3"},
    }  # fmt: skip


def test_a_border_holds_both_ways_whatever_the_spelling():
    found = borders("borders: {Old Town: [Quay, old-town], Mill: [OLD_TOWN, quay], Isle: []}")
    assert found == {
        "Old Town": {"Quay", "Mill"},
        "Mill": {"Old Town", "Quay"},
        "Quay": {"Old Town", "Mill"},
        "Isle": set(),
    }


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ("features: {mine: [1]}", "or else borders"),
        ("grid: hex, columns: 3", "or else borders"),
        ("grid: hex, columns: 2, rows: 2, borders: {a: [b]}", "not both"),
        ("borders: {a: [b]}, without: [a]", "not both"),
        ("grid: hex, columns: 0, rows: 2", "1 or more"),
        ("grid: round, columns: 2, rows: 2", "round"),
        ("grid: hex, columns: 1000, rows: 501", "500,000 territories"),
        ("borders: {1-3: [a]}", "range of numbers"),
        ("borders: {a: [b], A: [c]}", "twice"),
    ],
)
def test_a_map_that_cannot_be_laid_out_is_malformed(fields, fault):
    with pytest.raises(MalformedError, match=fault):
        borders(fields)


def test_land_connects_only_through_itself():
    one, two, _, four = lay_out(MapDrawn(grid=Grid.SQUARE, columns=4, rows=1))
    assert reachable([one], {two, four}) == {one, two}
    assert list(groups_of([one, four, two])) == [{one, two}, {four}]
