"""Maps as other programs save them, each read as a MapDrawn.

Every imported file passes through these readers, so each tells its own kind from the file's
opening, and only then imports what parses it.
"""

from ledger import Document, Draft, ReadOptions
from ledger.files.trees import json_objects, xml_root
from ledger.rulebook.documents import Reader
from ledger.rulebook.messages import at_terminal
from ledger.values.faults import malformed

_GEOJSON = r'"(Feature(Collection)?|(Multi)?Polygon|Topology)"|"(features|coordinates)"\s*:\s*\['
_TILED = r'"(tiledversion|tilewidth|tileheight|tilelayer|compressionlevel|layers)"'


def read_geojson(document: Document, options: ReadOptions) -> list[Draft] | None:
    """Polygons, with a border wherever two share a stretch of outline."""
    objects = json_objects(document, _GEOJSON)
    if not objects:
        return None
    from rules.importers.maps.geojson import map_of

    return [map_of(objects, document.name, options)]


def read_tiled(document: Document, _options: ReadOptions) -> list[Draft] | None:
    """The painted cells of a Tiled map, saved as TMX or JSON."""
    objects = json_objects(document, _TILED)
    if len(objects) != 1 and xml_root(document) not in ("map", "tileset"):
        return None
    from rules.importers.maps import cells, tiled

    tiles = tiled.from_json(objects[0], document.name) if objects else tiled.from_xml(document)
    return [cells.map_of(tiles, document.name)]


def read_border_sheet(document: Document, options: ReadOptions) -> list[Draft] | None:
    """A sheet of territories and their neighbours."""
    from rules.importers.maps.sheet_kinds import map_in

    draft = map_in(document, options)
    return [draft] if draft else None


def refuse_maps(document: Document, _options: ReadOptions) -> None:
    """For a game that has no map, so that one is not taken for a broken journal."""
    if xml_root(document) == "map" or json_objects(document, f"{_GEOJSON}|{_TILED}"):
        raise malformed(
            "This is a map, and these rules use none."
            + at_terminal(" Check --rules, or the ledger."),
            document.name,
        )


MAP_READERS: tuple[Reader, ...] = (read_geojson, read_tiled, read_border_sheet)
