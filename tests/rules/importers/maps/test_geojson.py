import json
import math
import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.rulebook import limits
from tests.rules.importers.converting import (
    altered,
    borders,
    converted,
    damaged,
    read_or_refused,
    refusal,
)


def box(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


def feature(name, *rings, **properties):
    geometry = {"type": "Polygon", "coordinates": list(rings)}
    return {"type": "Feature", "properties": {"name": name, **properties}, "geometry": geometry}


def collection(*features, **rings):
    more = [feature(name, ring) for name, ring in rings.items()]
    return {"type": "FeatureCollection", "features": [*features, *more]}


def borders_of(tolerance=None, **rings):
    return borders(converted(collection(**rings), tolerance=tolerance)[0])


FOUR = collection(A=box(0, 1, 1, 2), B=box(1, 1, 2, 2), C=box(0, 0, 1, 1), D=box(1, 0, 2, 1))
SIDES = {"A-B", "A-C", "B-D", "C-D"}


def test_a_shared_side_is_a_border_and_a_shared_corner_is_not():
    drawing, remarks = converted(FOUR)
    assert borders(drawing) == SIDES
    assert remarks == "The map has 4 territories and 4 borders."


def test_a_border_needs_no_points_in_common_and_no_set_winding():
    found = borders_of(A=box(0, 0, 10, 10), B=box(10, 2, 20, 5)[::-1], C=box(10, 9.9, 20, 20))
    assert found == {"A-B", "A-C"}


@pytest.mark.parametrize("way", [1, -1])
def test_a_ring_that_overshoots_its_start_still_has_its_borders(way):
    kinked = [[0, 0], [10, 0], [10, 10], [4.99, 10.02], [5.01, 10.02], [0, 10]]
    assert borders_of(A=kinked[::way], B=box(10.02, 0, 20, 10)) == {"A-B"}


def test_the_same_edge_is_a_border_however_short():
    spur = [[0, 0], [10, 9.999], [10, 10], [0, 10]]
    assert borders_of(A=spur, B=[[10, 10], [10, 9.999], [20, 0], [20, 10]]) == {"A-B"}


@pytest.mark.parametrize("scale", [1e-4, 1, 1e5])
@pytest.mark.parametrize("gap", [0.003, -0.003])
def test_hairline_gaps_and_slivers_are_borders_at_any_scale(scale, gap):
    def cell(x, y):
        return box(*(scale * each for each in (x, y, x + 1 - gap, y + 1 - gap)))

    drawn = collection(A=cell(0, 1), B=cell(1, 1), C=cell(0, 0), D=cell(1, 0))
    drawing, remarks = converted(drawn)
    assert borders(drawing) == SIDES
    assert "with a gap or sliver, within --tolerance" in remarks


@given(st.integers(0, 1000), st.floats(0, 6), st.sampled_from([1, 3, 40]))
def test_a_grid_drawn_by_an_unsteady_hand_has_the_borders_of_the_grid(seed, angle, points_a_side):
    shake = random.Random(seed).uniform

    def point(x, y):
        x, y = x + shake(-0.003, 0.003), y + shake(-0.003, 0.003)
        return [
            x * math.cos(angle) - y * math.sin(angle),
            x * math.sin(angle) + y * math.cos(angle),
        ]

    def outline(x, y):
        parts = [step / points_a_side for step in range(points_a_side)]
        sides = pairwise(box(x, y, x + 1, y + 1))
        return [point(a + (c - a) * t, b + (d - b) * t) for (a, b), (c, d) in sides for t in parts]

    found = borders_of(**{str(n + 1): outline(n % 3, n // 3) for n in range(9)})
    across = {f"{n}-{n + 1}" for n in (1, 2, 4, 5, 7, 8)}
    assert found == across | {f"{n}-{n + 3}" for n in range(1, 7)}


def test_a_strait_is_no_border_but_is_mentioned_with_the_tolerance_that_closes_it():
    strait = collection(A=box(0, 0, 10, 10), B=box(10.2, 0, 20, 10))
    drawing, remarks = converted(strait)
    assert borders(drawing) == set()
    assert "Islands, which border nothing: A and B." in remarks
    assert "they would be with --tolerance 0.297: A / B." in remarks
    assert borders(converted(strait, tolerance=0.297)[0]) == {"A-B"}


def test_a_wide_tolerance_still_leaves_corners_apart():
    found = borders_of(0.5, A=box(0, 1.3, 1, 2), B=box(1.3, 1.3, 2, 2), C=box(0, 0, 1, 1))
    assert found == {"A-B", "A-C"}


def test_no_tolerance_asks_for_outlines_that_touch():
    assert borders_of(0, A=box(0, 0, 1, 2), B=box(1, 1, 2, 3), C=box(2.001, 1, 3, 3)) == {"A-B"}


@pytest.mark.parametrize("tolerance", [50, math.nan, math.inf])
def test_a_tolerance_that_makes_no_sense_is_refused(tolerance):
    assert "--tolerance" in refusal(FOUR, tolerance=tolerance)


def test_corners_that_overlap_a_little_are_mentioned_but_no_border():
    drawing, remarks = converted(collection(A=box(0, 0, 1.004, 1.004), B=box(1, 1, 2, 2)))
    assert borders(drawing) == set()
    assert "only at or near a corner: A / B." in remarks


def test_thin_wedges_that_meet_at_a_point_border_only_the_next():
    def wedge(n):
        angles = (math.tau * (n + side) / 24 for side in (0.001, 0.999))
        return [[0, 0], *([math.cos(each), math.sin(each)] for each in angles)]

    found = borders_of(**{str(n + 1): wedge(n) for n in range(24)})
    assert found == {f"{n}-{n + 1}" for n in range(1, 24)} | {"1-24"}


def test_a_deep_overlap_and_an_enclave_are_borders():
    drawn = collection(A=box(0, 0, 10, 10), B=box(9, 1, 20, 9), Town=box(2, 2, 3, 3))
    drawing, remarks = converted(drawn)
    assert borders(drawing) == {"A-B", "A-Town"}
    assert "overlaps the other: A / B and A / Town." in remarks


def test_a_hole_borders_what_fills_it_and_is_drawn():
    ring = feature("Ring", box(0, 0, 9, 9), box(3, 3, 6, 6))
    drawing, _ = converted(collection(ring, Town=box(3, 3, 6, 6)))
    assert borders(drawing) == {"Ring-Town"}
    assert len(drawing.outlines["Ring"]) == 2
    assert drawing.positions["Ring"] != drawing.positions["Town"]


def test_a_multipolygon_is_one_territory_that_may_cross_itself_and_repeat_points():
    bow = [[2, 0], [2, 0], [3, 1], [3, 0], [2, 1], [2, 0]]
    isles = feature("Isles")
    isles["geometry"] = {"type": "MultiPolygon", "coordinates": [[box(8, 8, 9, 9)], [bow]]}
    drawing, _ = converted(collection(isles, Main=[[*point, 55] for point in box(0, 0, 2, 1)]))
    assert borders(drawing) == {"Isles-Main"}
    assert len(drawing.outlines["Isles"]) == 2


def test_groups_that_no_border_joins_are_reported():
    drawn = collection(A=box(0, 0, 1, 1), B=box(1, 0, 2, 1), C=box(5, 0, 6, 1), D=box(6, 0, 7, 1))
    assert "groups of territories: 2 with A and 2 with C." in converted(drawn)[1]


def extent(drawing, name):
    xs, ys = zip(*drawing.outlines[name][0], strict=True)
    return max(xs) - min(xs), max(ys) - min(ys)


def test_north_is_up_and_land_far_north_keeps_its_shape():
    drawing, _ = converted(collection(North=box(0, 60, 2, 61), South=box(0, 59, 2, 60)))
    assert drawing.positions["North"][1] < drawing.positions["South"][1]
    width, height = extent(drawing, "North")
    assert width == pytest.approx(height, rel=0.01)


def test_coordinates_that_are_no_degrees_are_drawn_as_they_are():
    assert extent(converted(collection(A=box(0, 600, 200, 700)))[0], "A") == (2000, 1000)


@pytest.mark.parametrize(
    ("west", "east"),
    [(box(170, 0, 180, 9), box(-180, 0, -170, 9)), (box(170, 0, -178, 9), box(-178, 0, -170, 9))],
)
def test_the_180th_meridian_parts_neither_the_picture_nor_neighbours(west, east):
    drawing, _ = converted(collection(West=west, East=east))
    assert borders(drawing) == {"West-East"}
    assert drawing.positions["West"][0] < drawing.positions["East"][0]
    assert extent(drawing, "West")[0] + extent(drawing, "East")[0] == 2000


def test_outlines_are_simplified_and_a_speck_still_has_one():
    angles = (math.tau * step / 5000 for step in range(5000))
    round_one = [[math.cos(each), math.sin(each)] for each in angles]
    drawn = collection(Round=round_one, Square=box(2, 0, 3, 1), Speck=box(4, 0, 4.00001, 0.00001))
    drawing, _ = converted(drawn)
    assert 30 < len(drawing.outlines["Round"][0]) < 200
    assert extent(drawing, "Speck") == (2, 2)


def test_names_come_from_the_property_that_is_asked_for():
    drawn = collection({**feature(None, box(0, 0, 1, 1), NOM="Metz", code=57.0), "id": "MZ"})
    assert "--name-property from id (such as MZ), NOM (such as Metz) and code" in refusal(drawn)
    for key, name in [("nom", "Metz"), ("code", "57"), ("id", "MZ")]:
        assert list(converted(drawn, name_property=key)[0].borders) == [name]


def test_a_polygon_without_a_name_is_pointed_out():
    drawn = collection(feature("A", box(0, 0, 1, 1)), feature("", box(1, 0, 2, 1)))
    assert "Feature 2: no property `name`" in refusal(drawn)


def test_polygons_with_no_properties_are_numbered():
    bare = [{**each, "properties": {}} for each in FOUR["features"]]
    drawing, remarks = converted(collection(*bare))
    assert borders(drawing) == {"1-2", "1-3", "2-4", "3-4"}
    assert "numbered in the file's order" in remarks


def test_namesakes_are_joined_and_markers_left_out_with_a_word():
    marker = {"type": "Feature", "geometry": {"type": "Point", "coordinates": [0, 0]}}
    parts = feature("Isles", box(0, 0, 1, 1), feature="Port"), feature("isles", box(3, 0, 4, 1))
    town = feature("Town", box(4, 0, 5, 1), features="city, port")
    drawing, remarks = converted(collection(*parts, marker, town))
    assert borders(drawing) == {"Isles-Town"}
    assert drawing.features == {"Port": ("Isles", "Town"), "city": ("Town",)}
    assert "made one territory: Isles." in remarks
    assert "Left out, for having no polygon: feature 3." in remarks


@pytest.mark.parametrize(
    "saved",
    [
        json.dumps(FOUR, indent=2, sort_keys=True).replace("\n", "\r\n").encode("utf-8-sig"),
        json.dumps(FOUR).encode("utf-16"),
        f"```json\n// Our map\n{json.dumps(FOUR)}\n```\n",
        "\n".join(map(json.dumps, FOUR["features"])),
    ],
)
def test_however_it_was_saved(saved):
    assert converted(saved) == converted(FOUR)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(FOUR)[:-9], "This JSON is damaged"),
        ({"type": "Topology", "arcs": []}, "TopoJSON"),
        (collection(), "no polygons"),
        (collection(A1_11=box(0, 0, 1, 1), A11_1=box(1, 0, 2, 1)), "would be one territory"),
        (collection(A=[[0, 0], [1, 1]]), "Feature 1 (A): its coordinates are not rings"),
        (collection(A=box(0, 0, 1e300, 1)), "or is over 1,000,000,000,000"),
    ],
)
def test_what_cannot_be_read_is_named(content, cause):
    assert cause in refusal(content)


def test_limits(monkeypatch):
    monkeypatch.setattr(limits, "LIST_ITEMS", 4)
    assert "limit for a ring is 4 points" in refusal(FOUR)
    monkeypatch.setattr(limits, "TERRITORIES", 3)
    assert "limit for a map is 3 territories" in refusal(FOUR)


def test_a_pile_of_polygons_is_refused_before_all_are_compared(monkeypatch):
    monkeypatch.setattr("rules.importers.maps.edges._PAIRS_AT_ONCE", 1000)
    pile = {f"P{n}": box(n / 1e4, 0, 1, 1 + n / 1e4) for n in range(150)}
    assert "lie on top of each other" in refusal(collection(**pile))


POINTS = st.lists(st.sampled_from([-180, -1, 0, 1e-300, 1, 2, 90, 180]), min_size=2, max_size=2)
SCRAWLS = st.dictionaries(st.sampled_from("ABC"), st.lists(POINTS, min_size=3), min_size=1)


@pytest.mark.filterwarnings("error")
@given(SCRAWLS)
def test_any_scrawl_is_a_map_with_an_outline_for_each_territory(rings):
    drawing, _ = converted(collection(**rings))
    assert list(drawing.borders) == list(drawing.outlines) == list(rings)


@pytest.mark.filterwarnings("error")
@given(altered(FOUR) | damaged(json.dumps(FOUR)))
def test_a_damaged_file_is_read_or_refused(content):
    read_or_refused(content)


@pytest.mark.parametrize("key", ["feature", "features", "business"])
def test_a_property_lists_what_is_there(key):
    pit = feature("Pit", box(0, 0, 1, 1))
    pit["properties"][key] = "mine"
    assert converted(collection(pit))[0].features == {"mine": ("Pit",)}


@pytest.mark.parametrize("coordinates", [[], [[]], None])
@pytest.mark.parametrize("kind", ["Polygon", "MultiPolygon"])
def test_an_empty_polygon_is_left_out_by_name(kind, coordinates):
    empty = {"properties": {"name": "Holm"}, "geometry": {"type": kind, "coordinates": coordinates}}
    drawing, remarks = converted(collection(feature("Mill", box(0, 0, 1, 1)), empty))
    assert list(drawing.borders) == ["Mill"]
    assert "Left out, for having no polygon: Holm." in remarks


def test_properties_that_are_not_read_are_named():
    drawn = collection(feature("A", box(0, 0, 1, 1), type="port", city=True, feature="airfield"))
    assert "Properties that were left out: type and city." in converted(drawn)[1]
