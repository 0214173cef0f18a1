from functools import partial
from itertools import combinations
from xml.etree import ElementTree

import pytest
import resvg_py
import shapely
from hypothesis import given
from hypothesis import strategies as st

from projections.report.pictures import picture_of
from projections.report.pictures.colours import colours_of
from projections.report.pictures.labels import labels_of
from projections.report.pictures.lettering import WIDTH
from projections.report.pictures.poster import as_png, as_svg
from projections.report.pictures.shapes import shapes_of
from projections.report.report_data import ReportData
from rules.territory.events import Grid, MapDrawn
from rules.territory.layout import lay_out
from tests.projections.samples import NAMES, TWO_WEEKS, hostile
from tests.support import replayed


def drawn(**fields):
    drawing = MapDrawn(**fields)
    land = list(lay_out(drawing))
    return land, shapes_of(drawing, land)


def poster(*parts):
    data = ReportData(replayed(*parts))
    return as_svg(data, picture_of(data))


def words(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def square(x, y, side=1):
    return ((x, y), (x + side, y), (x + side, y + side), (x, y + side))


def borders_of(grid, columns, rows):
    land = lay_out(MapDrawn(grid=grid, columns=columns, rows=rows))
    return {each.name: tuple(other.name for other in each.neighbours) for each in land}


@pytest.mark.parametrize("grid", Grid)
def test_cells_share_an_edge_exactly_where_the_rules_have_a_border(grid):
    land, shapes = drawn(grid=grid, columns=5, rows=4, without=("8",))
    for one, other in combinations(land, 2):
        shared = shapes.areas[one.index].buffer(0.01).intersection(shapes.areas[other.index])
        assert (shared.length > 10) == (other in one.neighbours)


def test_a_map_of_only_borders_is_laid_out_with_none_crossing_and_always_alike():
    borders = borders_of(Grid.HEX, 12, 10)
    land, shapes = drawn(borders=borders)
    assert len(shapes.bridges) == sum(len(each.neighbours) for each in land) // 2
    assert not any(one.crosses(other) for one, other in combinations(shapes.bridges, 2))
    assert drawn(borders=borders)[1] == shapes


_names = st.sampled_from("ABCDEFGHIJKL")
_point = st.tuples(st.integers(0, 3).map(float), st.integers(0, 3).map(float))


@given(
    st.dictionaries(_names, st.lists(_names, max_size=4).map(tuple), min_size=1),
    st.dictionaries(_names, _point),
)
def test_any_borders_and_positions_give_each_territory_room_of_its_own(borders, positions):
    land, shapes = drawn(borders=borders, positions=positions)
    frame = shapely.box(0, 0, WIDTH, shapes.height)
    assert all(each.area > 100 and frame.contains(each) for each in shapes.areas)
    assert not any(one.intersects(other) for one, other in combinations(shapes.areas, 2))
    assert len(shapes.bridges + shapes.crossings) == sum(len(t.neighbours) for t in land) // 2


def test_positions_are_kept_with_y_downwards():
    at = {"A": (0, 0), "B": (9, 0), "C": (0, 9)}
    a, b, c = shapely.centroid(drawn(borders={"A": ("B", "C")}, positions=at)[1].areas)
    assert b.x > a.x + 100
    assert c.y > a.y + 100


def test_outlines_keep_their_holes_and_a_border_over_the_sea_is_drawn():
    outlines = {"Ring": (square(0, 0, 3), square(1, 1)), "Isle": (square(4, 0),)}
    _, shapes = drawn(borders={"Ring": ("Isle",)}, outlines=outlines)
    ring, isle = shapes.areas
    assert ring.area == pytest.approx(8 * isle.area)
    assert len(shapes.bridges) == 1


def test_a_territory_with_no_usable_outline_still_has_a_shape():
    outlines = {"A": (square(0, 0),), "B": (square(1, 0),), "C": (((0, 0), (1, 1), (2, 2)),)}
    _, shapes = drawn(borders={"A": ("B",), "B": ("C",), "C": ("D",)}, outlines=outlines)
    assert [each.area > 100 for each in shapes.areas] == [True] * 4


@pytest.mark.parametrize("size", [1e-200, 1e300])
def test_absurd_coordinates_are_passed_over(size):
    at = {"A": (size, 0), "B": (0, 0), "C": (-size, 0)}
    _, shapes = drawn(
        borders={"A": ("B", "C")}, positions=at, outlines={"A": (square(0, 0, size),)}
    )
    assert [each.area > 100 for each in shapes.areas] == [True] * 3


def test_far_off_land_goes_in_an_inset():
    outlines = {str(n): (square(n % 3, n // 3),) for n in range(6)} | {"Far": (square(90, 0),)}
    _, shapes = drawn(borders=dict.fromkeys(outlines, ()), outlines=outlines)
    (box,) = shapes.insets
    assert box.contains(shapes.areas[-1])
    assert shapely.union_all(shapes.areas[:-1]).bounds[2] > 0.9 * WIDTH


def test_names_that_do_not_fit_are_shortened_apart_and_kept_clear_of_each_other():
    outlines = {"Heartland": (square(0, 0, 40),)}
    outlines |= {f"Westmarch{n}": (square(40, n),) for n in range(6)}
    _, shapes = drawn(borders=dict.fromkeys(outlines, ()), outlines=outlines)
    labels = labels_of(list(outlines), shapes, on_a_grid=False)
    assert [each.abbreviated for each in labels] == [False] + [True] * 6
    assert len({each.lines[0] for each in labels}) == 7
    boxes = [shapely.box(*each.box()) for each in labels]
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_twelve_owners_differ_in_pattern_and_in_colour():
    colours = colours_of([f"Force {n}" for n in range(144)]).values()
    assert len({each.pattern for each in list(colours)[:12]}) == 12
    assert len({each.ground for each in list(colours)[:12]}) == 12
    assert len({(each.pattern, each.ground) for each in colours}) == 144


def test_a_player_called_blue_is_blue_whoever_joined_first():
    assert colours_of(["Blue", "Red"])["Blue"].ink == colours_of(["Red", "Blue"])["Blue"].ink


def test_the_legend_explains_each_owner_and_mark():
    svg = poster(TWO_WEEKS, "- TerritoryAssigned: {player: Red, territories: [50], reason: Raid}")
    legend = ["Red", "Blue", "Green", "open to claim", "capital", "occupied capital", "cut off"]
    assert words(svg)[52:] == [*legend, "port", "depot", "airbase", "city"]
    assert 'class="cut-off"' in svg


def test_names_show_as_typed():
    shown = "".join(words(poster(hostile())))
    assert all(name in shown for name in NAMES)


def test_the_png_has_its_text_on_a_machine_with_no_fonts(monkeypatch):
    without_fonts = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", without_fonts)
    svg = poster(TWO_WEEKS)
    assert as_png(svg, 0.5) != as_png(svg.replace(">49<", ">94<"), 0.5)


def check_drawn(borders, **fields):
    land, shapes = drawn(borders=borders, **fields)
    assert len(labels_of([each.name for each in land], shapes, on_a_grid=False)) == len(land)
    assert all(area.is_valid and area.area > 0 for area in shapes.areas)
    total = sum(area.area for area in shapes.areas)
    assert shapely.union_all(shapes.areas).area == pytest.approx(total)


@pytest.mark.parametrize("columns", range(1, 13))
@pytest.mark.slow
def test_every_square_grid_that_is_given_as_borders_is_drawn(columns):
    for rows in range(1, 13):
        cells = lay_out(MapDrawn(grid=Grid.SQUARE, columns=columns, rows=rows))
        check_drawn({cell.name: tuple(map(str, cell.neighbours)) for cell in cells})


@given(st.randoms(use_true_random=True))
def test_any_map_is_drawn_whether_or_not_it_is_connected(dice):
    size, density = dice.randint(1, 40), dice.choice([0, 0.03, 0.1, 0.3, 1])
    borders = {f"t{n}": [f"t{m}" for m in range(n) if dice.random() < density] for n in range(size)}
    if dice.random() < 0.5:
        for n in range(1, size):
            borders[f"t{n}"].append(f"t{dice.randrange(n)}")
    placed = dice.sample(sorted(borders), dice.choice([0, size // 2, size]))
    across = dice.choice([1, 3, 6])
    check_drawn(borders, positions={n: (dice.randrange(across), dice.randrange(6)) for n in placed})
