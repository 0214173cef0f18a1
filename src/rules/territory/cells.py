"""The land that lies nearest to each of some points, and which of those plots touch."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

Points = NDArray[Any]
"""Complex numbers: x is the real part, and y the imaginary."""

GOLDEN_ANGLE = 2.399963
_SLIVER = 0.18
"""An edge that is shorter than this part of the way between its two pins is only a corner."""


def regions(points: Points, reach: BaseGeometry) -> Points:
    """For each point, the polygon of all that is nearest to it."""
    if len(points) == 1:
        return np.array([shapely.envelope(reach)])
    # Four points on one circle, as a grid has, make GEOS give broken polygons. A nudge parts them.
    size = max(np.ptp(points.real), np.ptp(points.imag)) or 1
    points = points + 1e-6 * size * np.exp(1j * GOLDEN_ANGLE * np.arange(len(points)) ** 2)
    sites = shapely.multipoints(np.c_[points.real, points.imag])
    cells = shapely.get_parts(shapely.voronoi_polygons(sites, extend_to=reach, ordered=True))
    return shapely.convex_hull(cells)


def spacing_of(sites: Points) -> float | None:
    """The usual distance to the nearest other site, if there is another."""
    tree = shapely.STRtree(sites)
    _, distances = tree.query_nearest(sites, exclusive=True, return_distance=True)
    return float(np.quantile(distances, 0.7)) if len(distances) else None


def cells_of_pins(pins: Sequence[complex], sheet: BaseGeometry) -> list[BaseGeometry]:
    """The land ends a little beyond the outer pins, so a picture's sea and margin stay bare."""
    points = np.array(pins)
    sites: Any = shapely.points(points.real, points.imag)
    shore = 0.55 * (spacing_of(sites) or sheet.length / 8)
    land = shapely.multipoints(sites).convex_hull.buffer(shore, quad_segs=5).intersection(sheet)
    return list(shapely.intersection(regions(points, sheet), land))


def shared_edges(areas: Sequence[BaseGeometry]) -> Iterator[tuple[int, int, BaseGeometry]]:
    """The indexes of each two areas that touch, and the line along which they do."""
    shapes = np.array(areas)
    reach = shapely.buffer(shapes, np.sqrt(np.median(shapely.area(shapes))) / 200, quad_segs=1)
    for one, other in sorted(shapely.STRtree(shapes).query(reach, "intersects").T.tolist()):
        if one < other:
            yield one, other, reach[one].intersection(areas[other].boundary)


def borders_of_pins(pins: Sequence[complex], width: float, height: float) -> set[tuple[int, int]]:
    """The indexes of the pins that are likely to be neighbours."""
    edges = shared_edges(cells_of_pins(pins, shapely.box(0, 0, width, height))) if pins else ()
    return {(a, b) for a, b, edge in edges if edge.length > _SLIVER * abs(pins[a] - pins[b])}
