"""GeoJSON: named polygons, each a territory."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import shapely

from ledger import Draft, ReadOptions
from ledger.errors import MalformedError, Problem
from ledger.rulebook import limits, listing
from ledger.rulebook.messages import at_terminal
from ledger.rulebook.names import Named, name_key
from ledger.values.faults import UnreadableError, malformed
from ledger.values.readers import reader_of
from rules.importers.maps.borders import Survey, survey
from rules.importers.maps.drafts import (
    both_ways,
    by_feature,
    map_draft,
    require_alike,
    require_size,
)
from rules.importers.maps.edges import CrowdedError
from rules.importers.maps.outlines import drawing_of
from rules.importers.maps.shapes import Shapes
from rules.territory.events import TerritoryName

_FURTHEST = 1e12
_MOST_NAMED = 50
_FEATURES = "feature", "features", "business"
_NOT_RINGS = "its coordinates are not rings of three or more points, each [x, y]."


@dataclass
class _Area:
    """A GeoJSON feature, and its polygons."""

    number: int
    properties: Named[tuple[str, Any]]
    polygons: list[shapely.Polygon]

    def value(self, name: str) -> Any:
        return (self.properties.get(name) or ("", None))[1]

    def label(self, name_property: str | None) -> str:
        return str(self.value(name_property or "name") or f"feature {self.number}")[:60]


@dataclass
class _Territory:
    name: str
    areas: list[_Area] = field(default_factory=list)


def map_of(objects: list[dict[str, Any]], file: str, options: ReadOptions) -> Draft:
    if options.tolerance is not None and not 0 <= options.tolerance < _FURTHEST:
        raise malformed("--tolerance is a distance in the map's own units, such as 0.01.", file)
    features = [feature for tree in objects for feature in _features(tree, file)]
    require_size(len(features), file)
    found_areas = _areas(features, file)
    areas = [area for area in found_areas if area.polygons]
    remarks = []
    if others := [area.label(options.name_property) for area in found_areas if not area.polygons]:
        remarks.append(f"Left out, for having no polygon: {listing(others, most=_MOST_NAMED)}.")
    territories = _territories(areas, options.name_property, file, remarks)
    read = {*_FEATURES, "id", name_key(options.name_property or "name")}
    keys = dict.fromkeys(key for area in areas for key, _ in area.properties)
    if unread := [key[:60] for key in keys if name_key(key) not in read]:
        remarks.append(f"Properties that were left out: {listing(unread)}.")
    names = [territory.name for territory in territories]
    shapes = Shapes.of(
        [[p for area in territory.areas for p in area.polygons] for territory in territories]
    )
    try:
        found = survey(shapes, options.tolerance)
    except CrowdedError as error:
        raise malformed(error.args[0], file) from None
    outlines, positions = drawing_of(shapes)
    return map_draft(
        {"borders": both_ways(names, found.borders)},
        [*remarks, *_doubts(found, names)],
        features=by_feature(_marked(territories, file)),
        outlines=dict(zip(names, outlines, strict=True)),
        positions=dict(zip(names, positions, strict=True)),
    )


def _features(tree: dict[str, Any], file: str) -> list[Any]:
    if tree.get("type") == "Topology":
        raise malformed("This is TopoJSON. Export the map as GeoJSON.", file)
    if isinstance(features := tree.get("features"), list):
        return features
    return [tree if "geometry" in tree else {"geometry": tree}]


def _areas(features: list[Any], file: str) -> list[_Area]:
    areas, problems = [], []
    for number, feature in enumerate(features, 1):
        if not isinstance(feature, dict):
            problems.append(Problem(f"Feature {number} is not a GeoJSON feature.", file))
            continue
        given = feature.get("properties")
        given = {"id": feature.get("id"), **(given if isinstance(given, dict) else {})}
        filled = ((key, (key, value)) for key, value in given.items() if value not in (None, ""))
        area = _Area(number, Named(filled), [])
        try:
            area.polygons += _polygons(feature.get("geometry"))
        except UnreadableError as error:
            name = f" ({area.value('name')})" if area.value("name") else ""
            problems.append(Problem(f"Feature {number}{name}: {error}", file))
        areas.append(area)
    if not problems and not any(area.polygons for area in areas):
        remedy = "Draw each territory as a polygon: points and lines have no borders."
        problems.append(Problem(f"This GeoJSON has no polygons. {remedy}", file))
    if problems:
        raise MalformedError(problems)
    return areas


def _polygons(geometry: Any, depth: int = 0) -> Iterator[shapely.Polygon]:
    if depth > limits.NESTING:
        raise UnreadableError(f"the limit for nesting is {limits.NESTING} deep.")
    match geometry:
        case {"type": "Polygon", "coordinates": list(rings)}:
            yield from [_polygon(rings)] if any(rings) else []
        case {"type": "MultiPolygon", "coordinates": list(parts)}:
            yield from (_polygon(rings) for rings in parts if rings not in ([], [[]]))
        case {"type": "GeometryCollection", "geometries": list(parts)}:
            for part in parts:
                yield from _polygons(part, depth + 1)
        case {"type": "Polygon" | "MultiPolygon", "coordinates": None}:
            return
        case None | {"type": "Point" | "MultiPoint" | "LineString" | "MultiLineString"}:
            return
        case _:
            raise UnreadableError("its geometry is not one that GeoJSON has.")


def _polygon(rings: Any) -> shapely.Polygon:
    """It may cross or touch itself, as outlines in use often do."""
    try:
        points = [np.array([point[:2] for point in ring], dtype=float) for ring in rings]
    except (TypeError, ValueError, LookupError, OverflowError):
        raise UnreadableError(_NOT_RINGS) from None
    if any(len(ring) > limits.LIST_ITEMS for ring in points):
        raise UnreadableError(f"the limit for a ring is {limits.LIST_ITEMS:,} points. Simplify it.")
    if not points or not all(r.shape[1:] == (2,) and len(r) > 2 for r in points):
        raise UnreadableError(_NOT_RINGS)
    if not all(np.abs(ring).max() < _FURTHEST for ring in points):
        raise UnreadableError(f"a coordinate is missing, or is over {_FURTHEST:,.0f}.")
    return shapely.Polygon(points[0], points[1:])


def _territories(
    areas: list[_Area], chosen: str | None, file: str, remarks: list[str]
) -> list[_Territory]:
    key = chosen or "name"
    if not chosen and not any(len(area.properties) for area in areas):
        remarks.append("The polygons have no properties, so they are numbered in the file's order.")
        return [_Territory(str(number), [area]) for number, area in enumerate(areas, 1)]
    if nameless := [area.number for area in areas if area.value(key) is None]:
        raise malformed(_no_name(areas, nameless, key), file)
    territories: Named[_Territory] = Named()
    for area in areas:
        with _reading(area, key, file):
            name = reader_of(TerritoryName)(area.value(key))
            territories[name] = territories.get(name) or _Territory(name)
            require_alike(name, territories[name].name)
        territories[name].areas.append(area)
    if joined := [territory.name for territory in territories if len(territory.areas) > 1]:
        remarks.append(f"Polygons with the same {key} were made one territory: {listing(joined)}.")
    return list(territories)


def _no_name(areas: list[_Area], nameless: list[int], key: str) -> str:
    shared = [
        f"{name} (such as {str(value)[:30]})"
        for name, value in areas[0].properties
        if all(isinstance(area.value(name), str | int | float) for area in areas)
    ]
    which = f"Feature {listing(nameless)}: no" if len(nameless) < len(areas) else "No feature has a"
    choices = f", or choose with --name-property from {listing(shared)}" if shared else ""
    return f"{which} property `{key}` to name the territory. Add it" + at_terminal(
        f"{choices}.", "."
    )


@contextmanager
def _reading(area: _Area, key: str, file: str) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        raise malformed(f"Feature {area.number}: {key}: {error}", file) from None


def _marked(territories: list[_Territory], file: str) -> Iterator[tuple[str, str]]:
    for territory in territories:
        for area in territory.areas:
            for key in filter(area.value, _FEATURES):
                with _reading(area, key, file):
                    features = reader_of(tuple[str, ...])(area.value(key))
                yield from ((territory.name, feature) for feature in features if feature)


def _doubts(found: Survey, names: Sequence[str]) -> Iterator[str]:
    doubts = {
        f"Borders drawn with a gap or sliver, within --tolerance {found.tolerance:g}": found.loose,
        "Borders where one territory overlaps the other": found.overlapping,
        "Not borders, as they meet only at or near a corner": found.corners,
        f"Not borders, though they would be with --tolerance {found.wider:g}": found.apart,
    }
    for doubt, pairs in doubts.items():
        if pairs:
            yield f"{doubt}: {listing(f'{names[a]} / {names[b]}' for a, b in sorted(pairs))}."
