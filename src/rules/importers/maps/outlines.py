"""From a map's polygons to small outlines that draw well: north up, in whole numbers."""

import numpy as np
import shapely

from rules.importers.maps.shapes import FULL_TURN, Array, Shapes

Point = list[int]
Ring = list[Point]

_LEAST_EXTENT = 2000
_LEAST_SIZE = 50
"""How many units wide a typical territory is, however many there are."""
_MOST_EXTENT = 10_000_000
_SPECK = [[-1, -1], [1, -1], [1, 1], [-1, 1]]
_CLEARLY_WIDER = 30


def drawing_of(shapes: Shapes) -> tuple[list[list[Ring]], list[Point]]:
    """For each territory its rings, the largest part's first, and where its label goes."""
    parts = _on_the_page(shapes)
    order = np.lexsort((-shapely.area(parts), shapes.owners))
    parts, owners = parts[order], shapes.owners[order]
    largest = parts[np.unique(owners, return_index=True)[1]]
    centres = shapely.centroid(largest)
    outside = ~shapely.contains(largest, centres) & (shapely.area(largest) > 0)
    centres[outside] = shapely.point_on_surface(largest[outside])
    positions = _whole(shapely.get_coordinates(centres))

    rings, part = shapely.get_rings(parts, return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    lines = shapely.simplify(shapely.linestrings(points, indices=ring), 1, preserve_topology=False)
    outlines: list[list[Ring]] = [[] for _ in positions]
    for owner, line in zip(owners[part].tolist(), np.asarray(lines), strict=True):
        corners = _whole(shapely.get_coordinates(line))[:-1]
        if len(set(map(tuple, corners))) > 2:
            outlines[owner].append(corners)
    for outline, (x, y) in zip(outlines, positions, strict=True):
        if not outline:
            outline.append([[x + dx, y + dy] for dx, dy in _SPECK])
    return outlines, positions


def _whole(points: Array) -> list[Point]:
    rounded: list[Point] = np.rint(points).astype(int).tolist()
    return rounded


def _on_the_page(shapes: Shapes) -> Array:
    """A globe is drawn true to shape at the latitude of its middle territory."""
    parts, narrowing = shapes.parts, 1.0
    if shapes.on_globe:
        parts = _in_one_piece(parts)
        middles = shapely.bounds(parts)[:, 1::2].mean(axis=1)
        latitudes = np.bincount(shapes.owners, middles) / np.bincount(shapes.owners)
        narrowing = max(np.cos(np.radians(np.median(latitudes))), 0.2)
    west, south, east, north = shapely.total_bounds(parts)
    extent = max((east - west) * narrowing, north - south, 1e-12)
    unit = max(
        min(extent / _LEAST_EXTENT, shapes.typical_size / _LEAST_SIZE), extent / _MOST_EXTENT
    )
    return shapely.transform(parts, lambda xy: (xy - [west, north]) * [narrowing, -1] / unit)


def _in_one_piece(parts: Array) -> Array:
    """The globe is cut open at its widest sea, if that is clearly wider than the one at 180."""
    wests, easts = shapely.bounds(parts)[:, ::2].T
    order = np.argsort(wests)
    reached = np.maximum.accumulate(easts[order])
    seas = wests[order][1:] - reached[:-1]
    if not len(seas) or seas.max() < wests.min() + FULL_TURN - easts.max() + _CLEARLY_WIDER:
        return parts
    beyond, moved = order[: seas.argmax() + 1], parts.copy()
    moved[beyond] = shapely.transform(parts[beyond], lambda xy: np.add(xy, [FULL_TURN, 0]))
    return moved
