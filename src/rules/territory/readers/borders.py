"""Which polygons share a stretch of outline, though drawn by hand, and which only a corner.

Three tests, from the cheapest. Two territories have the very same edge. Or edges of theirs that
have no twin run side by side within the tolerance, for longer than a ragged corner could explain.
Or a good part of one's outline lies inside the other.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from rules.territory.readers.shapes import FULL_TURN, Array, Shapes

Pairs = set[tuple[int, int]]

_DEFAULT_TOLERANCE = 0.01
"""As a part of a typical territory's size."""
_WIDER = 3
"""How many tolerances wide a gap may be, and still be mentioned."""
_PARALLEL = np.cos(np.radians(5))
# In tolerances, the stretch that makes a border: of edges that touch, of parallel ones, and of
# any. Two that part from one point at 5 degrees or more stay close for less than the last.
_STRETCHES = np.array([0.5, 2, 12])
_SAMPLES = 40
"""How many points of an outline are tried for lying inside another."""
_PAIRS_AT_ONCE = 10_000_000
_PAIRS_EACH = 200


class CrowdedError(Exception):
    """So many edges lie together that comparing them would not keep step with the map's size."""


@dataclass(frozen=True)
class Survey:
    """Pairs of territories, by their places in the map. All but the first are worth a look."""

    borders: Pairs
    loose: Pairs
    overlapping: Pairs
    corners: Pairs
    apart: Pairs
    tolerance: float
    wider: float


@dataclass(frozen=True)
class _Edges:
    starts: Array
    ends: Array
    owners: Array
    lines: Array
    """Which ring or line each is a part of."""

    @classmethod
    def of(cls, lines: Array, owners: Array) -> "_Edges":
        points, line = shapely.get_coordinates(lines, return_index=True)
        at = np.flatnonzero((line[:-1] == line[1:]) & (np.hypot(*np.diff(points, axis=0).T) > 0))
        return cls(points[at], points[at + 1], owners[line[at]], line[at])

    @property
    def lengths(self) -> Array:
        return np.asarray(np.hypot(*(self.ends - self.starts).T))


def survey(shapes: Shapes, tolerance: float | None) -> Survey:
    """Raises CrowdedError."""
    if tolerance is None:
        tolerance = float(f"{shapes.typical_size * _DEFAULT_TOLERANCE:.2g}")
    elif tolerance > shapes.sizes.max():
        raise CrowdedError(
            f"--tolerance {tolerance:g} is wider than the territories, which are about "
            f"{shapes.typical_size:.2g} across in this file's units. Give a smaller one."
        )
    rings, part = shapely.get_rings(shapes.parts, return_index=True)
    edges = _Edges.of(rings, shapes.owners[part])
    exact, single = _twins(edges)
    runs, owners = _runs(edges, single)
    # Rounding parts lines that were drawn one on the other.
    noise = max(np.abs(shapely.total_bounds(shapes.parts)).max() * 1e-12, shapes.typical_size / 1e9)
    reach = max(tolerance, noise)
    if shapes.on_globe:
        runs, owners = _with_far_side(runs, owners, reach)
    simple = _Edges.of(shapely.simplify(runs, reach / 10, preserve_topology=False), owners)
    near, touching, wide, met = _side_by_side(simple, shapes.sizes, reach, noise)
    inside = _overlapping(runs, owners, shapes) - near - exact
    borders = exact | near | inside
    return Survey(
        borders=borders,
        loose=near - touching - exact,
        overlapping=inside,
        corners=met - borders - wide,
        apart=wide - borders,
        tolerance=tolerance,
        wider=tolerance * _WIDER,
    )


def _pairs(ones: Array, others: Array) -> Pairs:
    low, high = np.minimum(ones, others), np.maximum(ones, others)
    return set(zip(low[low < high].tolist(), high[low < high].tolist(), strict=True))


def _twins(edges: _Edges) -> tuple[Pairs, Array]:
    """The territories that have an edge in common, and which edges have no twin."""
    starts, ends = (each[:, 0] + 1j * each[:, 1] for each in (edges.starts, edges.ends))
    low, high = np.sort([starts, ends], axis=0)
    order = np.lexsort((high.imag, high.real, low.imag, low.real))
    same = (low[order[:-1]] == low[order[1:]]) & (high[order[:-1]] == high[order[1:]])
    one, other = order[:-1][same], order[1:][same]
    # Twins that run the same way are one territory drawn on another, and both may border a third.
    facing = starts[one] == ends[other]
    single = np.ones(len(order), dtype=bool)
    single[one[facing]] = single[other[facing]] = False
    single[one[~facing]] = single[other[~facing]] = True
    return _pairs(edges.owners[one], edges.owners[other]), single


def _runs(edges: _Edges, chosen: Array) -> tuple[Array, Array]:
    """The chosen edges joined into lines, and each line's territory."""
    at = np.flatnonzero(chosen)
    if not len(at):
        return np.array([], dtype=object), at
    opens = np.append(True, (np.diff(at) > 1) | (np.diff(edges.lines[at]) > 0))
    run, first = np.cumsum(opens) - 1, np.flatnonzero(opens)
    points = np.insert(edges.ends[at], first, edges.starts[at[first]], axis=0)
    lines = shapely.linestrings(points, indices=np.insert(run, first, run[first]))
    return np.asarray(lines), edges.owners[at[first]]


def _with_far_side(runs: Array, owners: Array, reach: float) -> tuple[Array, Array]:
    """Lines that reach longitude 180 are also at -180."""
    far = shapely.bounds(runs)[:, 2] >= FULL_TURN / 2 - reach
    copies = shapely.transform(runs[far], lambda xy: xy - [FULL_TURN, 0])
    return np.append(runs, copies), np.append(owners, owners[far])


def _candidates(probes: Array, targets: Array) -> Iterator[tuple[Array, Array]]:
    """The probes and targets whose boxes meet, a bounded number at a time."""
    tree = shapely.STRtree(targets)
    allowed = _PAIRS_AT_ONCE // 2 + _PAIRS_EACH * len(probes)
    step = max(16, _PAIRS_AT_ONCE // max(len(targets), 10))
    for first in range(0, len(probes), step):
        probe, target = tree.query(probes[first : first + step])
        allowed -= len(probe)
        if allowed < 0:
            raise CrowdedError(
                f"The limit is {_PAIRS_EACH} outlines near any one place, on average. "
                "Remove polygons that lie on top of each other, or give a smaller --tolerance."
            )
        yield probe + first, target


def _side_by_side(
    edges: _Edges, sizes: Array, reach: float, noise: float
) -> tuple[Pairs, Pairs, Pairs, Pairs]:
    """Those that border within reach, with no gap, and within a wider one; those that only meet."""
    low, high = np.minimum(edges.starts, edges.ends), np.maximum(edges.starts, edges.ends)
    boxes, probes = (
        np.asarray(shapely.box(*(low - margin).T, *(high + margin).T))
        for margin in (0, reach * _WIDER)
    )
    totals = _Totals(len(sizes), 5)
    for one, other in _candidates(probes, boxes):
        apart = edges.owners[one] < edges.owners[other]
        one, other = one[apart], other[apart]
        stretches, parallel = _alongside(edges, one, other, [noise, reach, reach * _WIDER])
        touching, near, wide = stretches
        columns = [touching, near * parallel, near, wide * parallel, wide]
        totals.add(edges.owners[one], edges.owners[other], np.transpose(columns))
    ones, others, lengths = totals.sums()
    most = np.minimum(sizes[ones], sizes[others])[:, None] / 4
    near = lengths[:, :3] > np.minimum(_STRETCHES * reach, most)
    wide = lengths[:, 3:] > np.minimum(_STRETCHES[1:] * reach * _WIDER, most)
    a, b, c, d = (
        _pairs(ones[chosen], others[chosen])
        for chosen in (near.any(axis=1), near[:, 0], wide.any(axis=1), lengths[:, 2] > noise)
    )
    return a, b, c, d


def _alongside(
    edges: _Edges, one: Array, other: Array, gaps: list[float]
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


def _overlapping(runs: Array, owners: Array, shapes: Shapes) -> Pairs:
    """Those with a quarter of a side inside another, however deep: an enclave with no hole too."""
    perimeters = np.bincount(shapes.owners, shapely.length(shapes.parts))
    pieces = _Edges.of(shapely.segmentize(runs, perimeters[owners] / _SAMPLES), owners)
    middles, lengths = (pieces.starts + pieces.ends) / 2, pieces.lengths
    shapely.prepare(shapes.parts)
    totals = _Totals(len(perimeters), 1)
    for piece, part in _candidates(np.asarray(shapely.points(middles)), shapes.parts):
        foreign = pieces.owners[piece] != shapes.owners[part]
        piece, part = piece[foreign], part[foreign]
        inside = lengths[piece] * shapely.contains_xy(shapes.parts[part], *middles[piece].T)
        totals.add(pieces.owners[piece], shapes.owners[part], inside[:, None])
    ones, others, inside = totals.sums()
    enough = inside[:, 0] > perimeters[ones] / 16
    return _pairs(ones[enough], others[enough])


class _Totals:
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
