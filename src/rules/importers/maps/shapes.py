"""A map's polygons as arrays, so that a large map is measured without a loop in Python."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

Array = NDArray[Any]

FULL_TURN = 360
# No edge is drawn this long on purpose: it is a short one that crosses the 180th meridian.
_LEAP = 300


@dataclass(frozen=True)
class Shapes:
    parts: Array
    """Polygons."""
    owners: Array
    """Each part's territory, by its place in the map."""
    on_globe: bool
    """Whether the coordinates can be longitudes and latitudes."""

    @classmethod
    def of(cls, territories: Sequence[Sequence[shapely.Polygon]]) -> "Shapes":
        parts = np.array([part for territory in territories for part in territory], dtype=object)
        owners = np.repeat(
            np.arange(len(territories)), [len(territory) for territory in territories]
        )
        west, south, east, north = shapely.total_bounds(parts)
        on_globe = bool(max(-west, east) < 180.001 and max(-south, north) < 90.001)
        if on_globe:
            bounds = shapely.bounds(parts)
            for index in np.flatnonzero(bounds[:, 2] - bounds[:, 0] > _LEAP):
                parts[index] = _across_the_meridian(parts[index])
        return cls(parts, owners, on_globe)

    @cached_property
    def sizes(self) -> Array:
        """For each territory, the side of a square of its area."""
        return np.sqrt(np.bincount(self.owners, np.abs(shapely.area(self.parts))))

    @property
    def typical_size(self) -> float:
        return float(np.median(self.sizes))


def _across_the_meridian(polygon: shapely.Polygon) -> shapely.Polygon:
    """One that leaps from 179 to -179 goes on to 181. One that rings the globe stays as it is."""
    moved = shapely.transform(polygon, lambda xy: xy + (xy[:, :1] < 0) * [FULL_TURN, 0])
    before, after = (np.abs(np.diff(shape.exterior.xy[0])).max() for shape in (polygon, moved))
    return moved if before > _LEAP and 0 < after < FULL_TURN / 2 else polygon
