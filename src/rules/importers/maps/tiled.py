"""A map as the Tiled editor saves it. Its XML is brought to the shape of its JSON."""

import base64
import re
import struct
import sys
import zlib
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal
from xml.etree.ElementTree import Element

from msgspec import Meta, Struct
from msgspec.structs import replace

from ledger import Document
from ledger.files.trees import shaped, xml_tree
from ledger.rulebook import Count, limits, name_key
from ledger.values.faults import malformed

_Offset = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
_TILESET = "This is a Tiled tileset, not a map. Give the map that uses it (.tmx or .tmj)."
# The four highest bits of a cell say how its tile is flipped or turned.
_TILE_BITS = 0x0FFFFFFF


class Property(Struct):
    name: str = ""
    value: Any = ""


class Marked(Struct, kw_only=True):
    """A tile or a layer, which may have properties of the designer's own."""

    properties: list[Property] | dict[str, Any] = []

    @property
    def features(self) -> list[str]:
        given = self.properties
        pairs = given.items() if isinstance(given, dict) else ((p.name, p.value) for p in given)
        values = (value for name, value in pairs if name_key(name) in ("feature", "features"))
        return [feature for value in values for feature in _words_in(value)]


def _words_in(value: Any) -> list[str]:
    """A property is text, or a list whose items each have a `value`, or a class of such members."""
    if isinstance(value, dict):
        return _words_in(value["value"] if "value" in value else list(value.values()))
    if isinstance(value, list):
        return [word for item in value for word in _words_in(item)]
    return [word.strip() for word in re.split(r"[,;\n]", str(value)) if word.strip()]


class Tile(Marked):
    id: Count = 0


class Tileset(Struct):
    firstgid: Count = 1
    source: str = ""
    """The file that holds it, if the map does not."""
    tiles: list[Tile] | dict[str, Any] = []
    """Before Tiled 1.2 it was a mapping, without the properties."""


class Chunk(Marked):
    """A rectangle of cells. An infinite map's layer has many; any other layer is one itself."""

    x: _Offset = 0
    y: _Offset = 0
    width: Count = 0
    height: Count = 0
    data: list[int] | str | None = None


class Layer(Chunk):
    name: str = ""
    visible: bool = True
    encoding: str = "csv"
    compression: str = ""
    chunks: list[Chunk] = []
    objects: list[Any] = []
    layers: "list[Layer]" = []


class TiledMap(Struct):
    orientation: Literal["orthogonal", "isometric", "oblique", "staggered", "hexagonal"]
    width: Count
    height: Count
    infinite: bool = False
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    layers: list[Layer] = []
    tilesets: list[Tileset] = []


def from_json(tree: dict[str, Any], file: str) -> TiledMap:
    if "layers" not in tree and "tilecount" in tree:
        raise malformed(_TILESET, file)
    return shaped(tree, TiledMap, "Tiled map", file)


def from_xml(document: Document) -> TiledMap:
    root = xml_tree(document)
    if root.tag == "tileset":
        raise malformed(_TILESET, document.name)
    tilesets = [
        {**tileset.attrib, "tiles": [_marked(tile) for tile in tileset.iterfind("tile")]}
        for tileset in root.iterfind("tileset")
    ]
    return from_json({**root.attrib, "layers": _layers(root), "tilesets": tilesets}, document.name)


def _marked(element: Element) -> dict[str, Any]:
    properties = [
        {"name": prop.get("name"), "value": _value(prop)}
        for prop in element.iterfind("properties/property")
    ]
    return {**element.attrib, "properties": properties}


def _value(element: Element) -> str | list[Any]:
    """Text of several lines is the element's own, and no attribute."""
    return element.get("value") or [_value(item) for item in element] or element.text or ""


def _layers(parent: Element) -> list[dict[str, Any]]:
    layers = []
    for element in parent:
        if element.tag in ("layer", "group", "objectgroup"):
            objects = [each.attrib for each in element.iterfind("object")]
            layers.append({**_marked(element), "layers": _layers(element), "objects": objects})
            if (data := element.find("data")) is not None:
                chunks = [
                    {**chunk.attrib, "data": _data(chunk)} for chunk in data.iterfind("chunk")
                ]
                layers[-1] |= {**data.attrib, "chunks": chunks, "data": _data(data)}
    return layers


def _data(element: Element) -> list[str] | str | None:
    tiles = [tile.get("gid", "0") for tile in element.iterfind("tile")]
    return tiles or (element.text or "").strip() or None


def tile_layers(layers: Sequence[Layer], visible: bool = True) -> Iterator[tuple[Layer, bool]]:
    """The layers that hold cells, out of their groups, and whether each is shown.

    A group's features are those of each layer in it.
    """
    for layer in layers:
        if layer.chunks or layer.data is not None:
            yield layer, visible and layer.visible
        inner = [
            replace(it, properties={"feature": layer.features + it.features}) for it in layer.layers
        ]
        yield from tile_layers(inner, visible and layer.visible)


def object_layers(layers: Sequence[Layer]) -> Iterator[Layer]:
    """The layers that hold objects, out of their groups."""
    for layer in layers:
        if layer.objects:
            yield layer
        yield from object_layers(layer.layers)


def tiles_of(chunk: Chunk, layer: Layer, file: str) -> list[int]:
    """Each cell's tile, row by row; 0 for an empty one."""
    size = chunk.width * chunk.height
    try:
        if not isinstance(chunk.data, str):
            cells: Sequence[int] = chunk.data or []
        elif layer.encoding == "base64":
            packed = base64.b64decode("".join(chunk.data.split()), validate=True)
            cells = struct.unpack(f"<{size}I", _unpacked(packed, layer, 4 * size, file))
        else:
            cells = [int(number) for number in chunk.data.replace(",", " ").split()]
        if len(cells) == size and min(cells, default=0) >= 0:
            return [cell & _TILE_BITS for cell in cells]
    except (ValueError, struct.error, zlib.error):
        pass
    raise malformed(
        f"Layer {layer.name} is damaged: it does not hold {chunk.width} by {chunk.height} cells. "
        "Save it again from Tiled.",
        file,
    )


def _unpacked(packed: bytes, layer: Layer, size: int, file: str) -> bytes:
    """Never more than one byte past the `size` that the layer should have."""
    if not layer.compression:
        return packed
    if layer.compression in ("zlib", "gzip"):
        stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
        unpacked = stream.decompress(packed, size + 1)
        return unpacked if stream.eof else b""
    if layer.compression == "zstd":
        return _unpacked_zstd(packed, size)
    raise malformed(
        f"Layer {layer.name} is compressed with {layer.compression}. In Tiled's Map Properties, "
        "set Tile Layer Format to CSV, and save it again.",
        file,
    )


def _unpacked_zstd(packed: bytes, size: int) -> bytes:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    stream = zstd.ZstdDecompressor()
    try:
        unpacked = stream.decompress(packed, size + 1)
    except zstd.ZstdError:
        return b""
    return unpacked if stream.eof else b""
