"""Outlines as straight edges: finding those that are near each other, and measuring them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from ledger.rulebook.messages import at_terminal
from rules.importers.maps.shapes import Array, Shapes

_PARALLEL = np.cos(np.radians(5))
_PAIRS_AT_ONCE = 1_000_000
_PAIRS_EACH = 200


class CrowdedError(Exception):
    """So many edges lie together that comparing them would not keep step with the map's size."""


@dataclass(frozen=True)
class Edges:
    starts: Array
    ends: Array
    owners: Array
    lines: Array
    """Which ring or line each is a part of."""

    @classmethod
    def of(cls, lines: Array, owners: Array) -> "Edges":
        points, line = shapely.get_coordinates(lines, return_index=True)
        at = np.flatnonzero((line[:-1] == line[1:]) & (np.hypot(*np.diff(points, axis=0).T) > 0))
        return cls(points[at], points[at + 1], owners[line[at]], line[at])

    @classmethod
    def around(cls, shapes: Shapes) -> "Edges":
        """Each with its territory on its left, so that a neighbour's edge runs the other way."""
        rings, part = shapely.get_rings(shapes.parts, return_index=True)
        drawn = cls.of(rings, shapes.owners[part])
        # The area's sign tells the winding even of a ring with a kink, where shapely's test fails.
        strips = (drawn.starts - drawn.ends)[:, 0] * (drawn.starts + drawn.ends)[:, 1]
        is_hole = np.append(False, np.diff(part) == 0)
        wrong = (np.bincount(drawn.lines, strips, len(rings)) > 0) == is_hole
        rings[wrong] = shapely.reverse(rings[wrong])
        return cls.of(rings, shapes.owners[part])

    @property
    def lengths(self) -> Array:
        return np.asarray(np.hypot(*(self.ends - self.starts).T))


def runs_of(edges: Edges, chosen: Array) -> tuple[Array, Array]:
    """The chosen edges joined into lines, and each line's territory."""
    at = np.flatnonzero(chosen)
    if not len(at):
        return np.array([], dtype=object), at
    opens = np.append(True, (np.diff(at) > 1) | (np.diff(edges.lines[at]) > 0))
    run, first = np.cumsum(opens) - 1, np.flatnonzero(opens)
    points = np.insert(edges.ends[at], first, edges.starts[at[first]], axis=0)
    lines = shapely.linestrings(points, indices=np.insert(run, first, run[first]))
    return np.asarray(lines), edges.owners[at[first]]


def candidates(probes: Array, targets: Array) -> Iterator[tuple[Array, Array]]:
    """The probes and targets whose boxes meet, a bounded number at a time."""
    tree = shapely.STRtree(targets)
    allowed = _PAIRS_AT_ONCE + _PAIRS_EACH * len(probes)
    step = max(16, _PAIRS_AT_ONCE // max(len(targets), 10))
    for first in range(0, len(probes), step):
        probe, target = tree.query(probes[first : first + step])
        allowed -= len(probe)
        if allowed < 0:
            raise CrowdedError(
                f"The limit is {_PAIRS_EACH} outlines near any one place, on average. "
                "Remove polygons that lie on top of each other"
                + at_terminal(", or give a smaller --tolerance.", ".")
            )
        yield probe + first, target


def alongside(
    edges: Edges, one: Array, other: Array, gaps: list[float]
) -> tuple[list[Array], Array]:
    """For each gap, how far the other edge runs beside the one; and whether they are parallel."""
    origin, vector = edges.starts[one], edges.ends[one] - edges.starts[one]
    length = np.hypot(*vector.T)
    dx, dy = vector.T / length
    # In the frame of the one edge, x along it and y away. A neighbour's edge runs the other way.
    (x0, y0), (x1, y1) = (
        (x * dx + y * dy, y * dx - x * dy)
        for x, y in ((edges.ends[other] - origin).T, (edges.starts[other] - origin).T)
    )
    stretches = []
    with np.errstate(all="ignore"):
        for gap in gaps:
            # The other edge is within the gap between these two parts of its length.
            limits = np.nan_to_num(np.array([-gap - y0, gap - y0]) / (y1 - y0))
            first, last = x0 + np.clip(np.sort(limits, axis=0), 0, 1) * (x1 - x0)
            stretches.append(np.maximum(np.minimum(last, length) - np.maximum(first, 0), 0))
    return stretches, x1 - x0 >= _PARALLEL * np.hypot(x1 - x0, y1 - y0)


class Totals:
    """Lengths, added up for each pair of territories."""

    def __init__(self, territories: int, columns: int) -> None:
        self._territories = territories
        self._keys: list[Array] = [np.zeros(0, dtype=np.int64)]
        self._lengths: list[Array] = [np.zeros((0, columns))]

    def add(self, ones: Array, others: Array, lengths: Array) -> None:
        some = lengths.any(axis=1)
        self._keys.append(ones[some] * self._territories + others[some])
        self._lengths.append(lengths[some])

    def sums(self) -> tuple[Array, Array, Array]:
        keys, pair = np.unique(np.concatenate(self._keys), return_inverse=True)
        sums = np.zeros((len(keys), self._lengths[0].shape[1]))
        np.add.at(sums, pair, np.concatenate(self._lengths))
        ones, others = np.divmod(keys, self._territories)
        return ones, others, sums
