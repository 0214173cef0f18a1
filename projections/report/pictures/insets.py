"""As in an atlas, far-off land is shown in boxes, so that it does not shrink the mainland."""

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

_MOST_INSETS = 5
_WORTHWHILE = 1.35
"""How much larger the mainland must come out."""


def with_insets(areas: list[BaseGeometry]) -> tuple[list[BaseGeometry], list[BaseGeometry]]:
    """The areas, with any far-off ones moved below the rest, and the boxes round those."""
    mainland, *others = _clusters(areas)
    left, top, right, bottom = shapely.total_bounds([areas[index] for index in mainland])
    sheet = shapely.box(left, top, right, bottom)
    far = [group for group in others if not any(sheet.intersects(areas[index]) for index in group)]
    west, north, east, south = shapely.total_bounds(areas)
    gain = max((east - west) / (right - left), (south - north) / (bottom - top))
    if gain < _WORTHWHILE or len(far) > _MOST_INSETS or sum(map(len, far)) > len(areas) / 5:
        return areas, []
    moved, boxes, side = list(areas), [], (right - left) / _MOST_INSETS
    for number, group in enumerate(far):
        x, y = left + (number + 0.5) * side, bottom + 0.45 * side
        boxes.append(
            shapely.box(x - 0.47 * side, y - 0.37 * side, x + 0.47 * side, y + 0.37 * side)
        )
        x0, y0, x1, y1 = shapely.total_bounds([areas[index] for index in group])
        scale = min(0.86 * side / (x1 - x0), 0.66 * side / (y1 - y0))
        shift = x - scale * (x0 + x1) / 2, y - scale * (y0 + y1) / 2
        for index in group:
            moved[index] = affinity.affine_transform(areas[index], (scale, 0, 0, scale, *shift))
    return moved, boxes


def _clusters(areas: list[BaseGeometry]) -> list[list[int]]:
    """The indexes of areas that lie together, with the largest group first."""
    extents = shapely.envelope(areas)
    tree = shapely.STRtree(shapely.centroid(extents))
    parts = shapely.get_parts(shapely.union_all(extents))
    groups = [sorted(map(int, tree.query(part, "contains"))) for part in parts]
    return sorted(filter(None, groups), key=lambda group: (-len(group), group))
