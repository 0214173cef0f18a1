"""Each territory's shape: a cell of a grid, its own outline, or an island joined by bridges."""

from collections.abc import Iterator, Sequence
from functools import reduce
from math import sqrt
from typing import Any

import numpy as np
import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from ledger.rulebook.names import Named
from projections.report.pictures.insets import with_insets
from projections.report.pictures.layout import places
from projections.report.pictures.lettering import WIDTH
from rules.territory import Territory
from rules.territory.cells import regions, spacing_of
from rules.territory.events import Grid, MapDrawn

_MARGIN = 12
TALLEST = 1300
_FURTHEST = 1e12
_ROW = sqrt(3) / 2
_CORNERS = {
    Grid.SQUARE: [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
    Grid.HEX: [
        (x / 2, y * _ROW / 3) for x, y in ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
    ],
}


class Shapes(Struct, frozen=True):
    """In the picture's own units."""

    areas: list[BaseGeometry]
    """In the map's order."""
    bridges: list[BaseGeometry]
    """The borders between shapes that do not touch."""
    crossings: list[BaseGeometry]
    """Those of them that must pass over other land."""
    insets: list[BaseGeometry]
    height: float
    pins: list[tuple[float, float]] = []
    """Where each name stands, if that is not for its shape to say."""
    walls: list[BaseGeometry] = []
    """The edges between shapes that touch and have no border."""


def shapes_of(drawing: MapDrawn, land: Sequence[Territory]) -> Shapes:
    given = Named(drawing.outlines.items())
    outlines = {t.index: area for t in land if (area := outline_of(given.get(t.name) or ()))}
    boxes: list[BaseGeometry] = []
    if len(outlines) == len(land):
        areas, boxes = with_insets(list(outlines.values()))
    elif drawing.grid:
        areas, height = _fitted(_cells(drawing, land))
        return Shapes(areas, [], [], [], height)
    else:
        areas = _islands(drawing, land, outlines)
    fitted, height = _fitted([*areas, *boxes])
    areas, boxes = list(shapely.simplify(fitted[: len(land)], 0.15)), fitted[len(land) :]
    links: dict[bool, list[BaseGeometry]] = {False: [], True: []}
    for crosses, line in links_of(areas, land):
        links[crosses].append(line)
    return Shapes(areas, links[False], links[True], boxes, height)


def _cells(drawing: MapDrawn, land: Sequence[Territory]) -> list[BaseGeometry]:
    assert drawing.grid
    row, column = np.divmod([int(territory.name) - 1 for territory in land], drawing.columns or 1)
    centres = (
        np.c_[column + row % 2 / 2, row * _ROW] if drawing.grid is Grid.HEX else np.c_[column, row]
    )
    cells: Any = shapely.polygons(centres[:, None] + np.array(_CORNERS[drawing.grid]))
    return list(cells)


def outline_of(rings: Sequence[Sequence[tuple[float, float]]]) -> BaseGeometry | None:
    """A ring within a ring is a hole. Rings that enclose nothing are no outline."""
    polygons = (shapely.Polygon(np.round(ring, 12)) for ring in rings if _is_drawable(ring))
    parts = [
        shapely.make_valid(polygon, method="structure", keep_collapsed=False)
        for polygon in polygons
    ]
    area = reduce(shapely.symmetric_difference, parts) if parts else None
    return area if area and area.area else None


def _is_drawable(points: Any) -> bool:
    """Geometry overflows on figures that no real map has."""
    return bool((np.abs(points) < _FURTHEST).all())


def _islands(
    drawing: MapDrawn, land: Sequence[Territory], outlines: dict[int, BaseGeometry]
) -> list[BaseGeometry]:
    """Gaps part the shapes, since lying side by side here does not make a border."""
    positions = Named(drawing.positions.items())
    given = {t.index: complex(*at) for t in land if (at := positions.get(t.name))}
    given |= {index: complex(*centre_of(area)) for index, area in outlines.items()}
    given = {index: np.round(at, 12) for index, at in given.items() if _is_drawable(at)}
    points = places([[other.index for other in territory.neighbours] for territory in land], given)
    sites: Any = shapely.points(points.real, points.imag)
    spacing = spacing_of(sites) or 1.0
    discs = shapely.buffer(sites, 0.68 * spacing, quad_segs=6)
    plots = shapely.intersection(regions(points, shapely.box(*shapely.total_bounds(discs))), discs)
    gaps = 0.17 * np.sqrt(shapely.area(plots))
    rounded = shapely.buffer(shapely.buffer(plots, -gaps), 0.55 * gaps, quad_segs=4)
    return [outlines.get(n) or rounded[n] or plots[n] for n in range(len(land))]


def _fitted(areas: list[BaseGeometry]) -> tuple[list[BaseGeometry], float]:
    left, top, right, bottom = shapely.total_bounds(areas)
    tallest = min(TALLEST, 220 * sqrt(len(areas)))
    scale = min((WIDTH - 2 * _MARGIN) / (right - left), tallest / (bottom - top))
    corner = ((WIDTH - scale * (right - left)) / 2, _MARGIN)
    moved = shapely.transform(areas, lambda points: (points - (left, top)) * scale + corner)
    return list(moved), float(scale * (bottom - top) + 2 * _MARGIN)


def links_of(
    areas: list[BaseGeometry], land: Sequence[Territory]
) -> Iterator[tuple[bool, BaseGeometry]]:
    tree = shapely.STRtree(areas)
    centres = [centre_of(area) for area in areas]
    for one, other in ((t.index, n.index) for t in land for n in t.neighbours if t.index < n.index):
        if not shapely.dwithin(areas[one], areas[other], 0.5):
            line: BaseGeometry = shapely.LineString([centres[one], centres[other]])
            crosses = bool(set(tree.query(line, "intersects")) - {one, other})
            if crosses:
                line = shapely.shortest_line(areas[one], areas[other])
                crosses = bool(set(tree.query(line, "intersects")) - {one, other})
            yield crosses, line


def centre_of(area: BaseGeometry) -> tuple[float, float]:
    """Where a label sits best: the centroid of a plump shape, else the point furthest inland."""
    centre = area.centroid
    if area.area < 0.9 * area.convex_hull.area:
        x, y = shapely.maximum_inscribed_circle([area])[0].coords[0]
        return x, y
    return centre.x, centre.y


def path_of(shape: BaseGeometry) -> str:
    """The shape or line as SVG path data."""
    paths = []
    for part in shapely.get_parts(shape):
        rings = shapely.get_rings(part)
        for line in rings if len(rings) else [part]:
            points = shapely.get_coordinates(line).round(2).tolist()
            steps = " ".join(f"{x:g} {y:g}" for x, y in points[: -1 if len(rings) else None])
            paths.append(f"M{steps}{'z' if len(rings) else ''}" if steps else "")
    return "".join(paths)
