import base64
import gzip
import struct
import sys
import zlib

import pytest
import shapely
from hypothesis import given

from ledger.rulebook import limits
from tests.rules.importers.converting import (
    altered,
    borders,
    converted,
    damaged,
    read_or_refused,
    refusal,
)

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

FLIPPED = 0x80000000
#        1  2  3    4  5            6    7  8  9
CELLS = [1, 0, 2, *(1, 2 | FLIPPED, 1), *(1, 1, FLIPPED)]
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def packed(cells, compression):
    raw = struct.pack(f"<{len(cells)}I", *cells)
    return base64.b64encode(PACKERS[compression](raw)).decode()


def tmx(data, before="", attributes='orientation="orthogonal"'):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
    <!DOCTYPE map SYSTEM "map.dtd">
    <map {attributes} width="3" height="3" tilewidth="14" tileheight="12">{before}
      <layer name="Ground" width="3" height="3">{data}</layer>
    </map>"""


def layer(cells, **more):
    return {"type": "tilelayer", "name": "Ground", "width": 3, "height": 3, "data": cells, **more}


def tmj(*layers, orientation="orthogonal", **more):
    return {"height": 3, "width": 3, "orientation": orientation, "layers": list(layers), **more}


AS_CSV = f'<data encoding="csv">\n{",".join(map(str, CELLS))}\n</data>'
SAVED = [
    tmx(AS_CSV),
    tmx(AS_CSV).replace("\n", "\r\n").encode("utf-16"),
    tmx("<data>" + "".join(f'<tile gid="{c}"/>' if c else "<tile/>" for c in CELLS) + "</data>"),
    tmj(layer(CELLS)),
    *(
        tmx(f'<data encoding="base64" compression="{c}">\n {packed(CELLS, c)}\n</data>')
        for c in PACKERS
    ),
    *(tmj(layer(packed(CELLS, c), encoding="base64", compression=c)) for c in PACKERS),
]


@pytest.mark.parametrize("saved", SAVED, ids=range(len(SAVED)))
def test_every_encoding_gives_the_same_plain_grid(saved):
    drawing, remarks = converted(saved)
    assert (drawing.grid, drawing.columns, drawing.rows) == ("square", 3, 3)
    assert drawing.without == ("2", "9")
    assert "7 territories and 7 borders" in remarks


ROWS = {"1-2", "2-3", "4-5", "5-6", "7-8", "8-9"}
COLUMNS = {"1-4", "4-7", "2-5", "5-8", "3-6", "6-9"}
SLANTS = {
    ("y", "odd"): {"2-4", "3-5", "4-8", "5-9"},
    ("y", "even"): {"1-5", "2-6", "5-7", "6-8"},
    ("x", "odd"): {"2-4", "2-6", "5-7", "5-9"},
    ("x", "even"): {"1-5", "3-5", "4-8", "6-8"},
}


@pytest.mark.parametrize("orientation", ["hexagonal", "staggered"])
@pytest.mark.parametrize(("axis", "index"), SLANTS)
def test_every_stagger(orientation, axis, index):
    saved = tmj(layer([1] * 9), orientation=orientation, staggeraxis=axis, staggerindex=index)
    drawing, _ = converted(saved)
    straight = ROWS | COLUMNS if orientation == "hexagonal" else {"y": COLUMNS, "x": ROWS}[axis]
    assert borders(drawing) == straight | SLANTS[axis, index]
    assert (drawing.grid == "hex") == ((orientation, axis, index) == ("hexagonal", "y", "odd"))
    if not drawing.grid:
        cells = {name: shapely.Polygon(rings[0]) for name, rings in drawing.outlines.items()}
        shared = {f"{a}-{b}": cells[a] & cells[b] for a in cells for b in cells if a < b}
        assert {pair for pair, line in shared.items() if line.length} == borders(drawing)


def test_an_isometric_map_is_a_square_grid():
    assert converted(tmj(layer(CELLS), orientation="isometric"))[0].grid == "square"


def test_an_infinite_map_is_numbered_from_what_is_painted_and_keeps_its_stagger():
    chunks = """<data encoding="csv">
        <chunk x="-2" y="-2" width="2" height="2">0,0,1,1</chunk>
        <chunk x="-2" y="0" width="2" height="2">1,1,0,0</chunk></data>"""
    hexes = 'orientation="hexagonal" staggeraxis="y" staggerindex="odd" infinite="1"'
    drawing, _ = converted(tmx(chunks, attributes=hexes))
    assert borders(drawing) == {"1-2", "3-4", "1-3", "2-4", "1-4"}


def test_visible_layers_add_up_and_hidden_ones_are_mentioned():
    second, last = [0, 1] + [0] * 7, [0] * 8 + [1]
    hidden = {"type": "group", "visible": False, "layers": [layer(last, name="Sketch")]}
    drawing, remarks = converted(tmj(layer(CELLS), {"layers": [layer(second)]}, hidden))
    assert drawing.without == ("9",)
    assert "Hidden layers that were left out: Sketch." in remarks


def test_features_come_from_a_property_of_a_tile_or_a_layer():
    marked = '<properties><property name="Feature" value="{}"/></properties>'
    before = f"""<tileset firstgid="1"><tile id="1">{marked.format("city")}</tile></tileset>
        <layer width="3" height="3">{marked.format("port")}
        <data encoding="csv">0,0,1,1,0,0,0,0,0</data></layer>"""
    assert converted(tmx(AS_CSV, before))[0].features == {"city": ("3", "5"), "port": ("3", "4")}


def test_more_empty_cells_than_a_list_may_hold_become_borders(monkeypatch):
    monkeypatch.setattr(limits, "LIST_ITEMS", 5)
    drawing, _ = converted(tmj(layer([1, 1, 0, 1, 0, 0, 0, 0, 0])))
    assert (drawing.grid, borders(drawing)) == (None, {"1-2", "1-4"})


@pytest.mark.parametrize("compression", ["zlib", "zstd"])
def test_data_that_unpacks_past_its_layer_is_refused(compression):
    swollen = layer(packed([1] * 100_000, compression), encoding="base64", compression=compression)
    assert "does not hold 3 by 3 cells" in refusal(tmj(swollen))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (tmj(layer([1] * 8)), "does not hold 3 by 3 cells"),
        (tmj(layer([0] * 9)), "No cell is painted"),
        (tmj(layer("AAAA", encoding="base64", compression="lzma")), "compressed with lzma"),
        (tmj(layer(CELLS), orientation="round"), "orientation"),
        (tmj(layer(CELLS), width=1000, height=1000), "limit for a map is 500,000"),
        (tmj(layer("", width=1000, height=1000)), "limit for a map is 500,000"),
        (tmj(*[layer("", width=700, height=700)] * 300), "limit for a map is 50 MB"),
        ('<tileset name="hexes"/>', "tileset, not a map"),
        ({"tilewidth": 8, "tilecount": 4}, "tileset, not a map"),
    ],
)
def test_what_cannot_be_read_is_named(content, cause):
    assert cause in refusal(content)


HEXES = tmj(layer(CELLS), orientation="hexagonal", staggeraxis="x", tilesets=[{"tiles": [{}]}])


@given(altered(HEXES) | damaged(SAVED[0]) | damaged(SAVED[5]) | damaged(SAVED[7]))
def test_a_damaged_file_is_read_or_refused(content):
    read_or_refused(content)


@pytest.mark.parametrize(
    "rest",
    [
        ">city\nport</property>",
        'value="city; port"/>',
        'type="list"><item value="city"/><item>port</item></property>',
        'type="class"><properties><property name="a" value="city"/>'
        '<property name="b" value="port"/></properties></property>',
    ],
)
def test_a_property_with_several_features(rest):
    drawing, _ = converted(
        '<map orientation="orthogonal" width="2" height="1"><tileset firstgid="1"><tile id="1">'
        f'<properties><property name="features" {rest}</properties></tile></tileset>'
        '<layer width="2" height="1"><data encoding="csv">1,2</data></layer></map>'
    )
    assert drawing.features == {"city": ("2",), "port": ("2",)}


def test_a_list_property_in_json():
    items = [{"type": "string", "value": "city"}, {"type": "string", "value": "port"}]
    painted = {"width": 1, "height": 1, "data": [1]}
    marked = {**painted, "properties": [{"name": "features", "type": "list", "value": items}]}
    drawing, _ = converted({"orientation": "orthogonal", **painted, "layers": [marked]})
    assert drawing.features == {"city": ("1",), "port": ("1",)}


def test_a_groups_feature_is_that_of_its_layers():
    first = [1] + [0] * (len(CELLS) - 1)
    group = {"layers": [layer(first)], "properties": [{"name": "feature", "value": "city"}]}
    assert converted(tmj(layer(CELLS), group))[0].features == {"city": ("1",)}


def test_objects_and_a_tileset_in_its_own_file_are_remarked_on():
    marked = layer(CELLS, properties=[{"name": "feature", "value": "city"}])
    towns = {"layers": [{"name": "Towns", "objects": [{"id": 1}]}]}
    as_xml = '<tileset source="land.tsx"/><objectgroup name="Towns"><object/></objectgroup>'
    for saved in tmj(marked, towns, tilesets=[{"source": "land.tsx"}]), tmx(AS_CSV, as_xml):
        _, remarks = converted(saved)
        assert "objects that were left out: Towns." in remarks
        assert "were not read: land.tsx." in remarks
