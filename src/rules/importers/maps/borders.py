"""Which polygons share a stretch of outline, though drawn by hand, and which only a corner.

Three tests, from the cheapest. Two territories have the very same edge. Or edges of theirs that
have no twin run side by side within the tolerance, for longer than a ragged corner could explain.
Or a good part of one's outline lies inside the other.
"""

from dataclasses import dataclass

import numpy as np
import shapely

from rules.importers.maps.edges import CrowdedError, Edges, Totals, alongside, candidates, runs_of
from rules.importers.maps.shapes import FULL_TURN, Array, Shapes

Pairs = set[tuple[int, int]]

_DEFAULT_TOLERANCE = 0.01
"""As a part of a typical territory's size."""
_WIDER = 3
"""How many tolerances wide a gap may be, and still be mentioned."""
# In tolerances, the stretch that makes a border: of edges that touch, of parallel ones, and of
# any. Two that part from one point at 5 degrees or more stay close for less than the last.
_STRETCHES = np.array([0.5, 2, 12])
_SAMPLES = 40
"""How many points of an outline are tried for lying inside another."""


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


def survey(shapes: Shapes, tolerance: float | None) -> Survey:
    """Raises CrowdedError."""
    if tolerance is None:
        tolerance = float(f"{shapes.typical_size * _DEFAULT_TOLERANCE:.2g}")
    elif tolerance > shapes.sizes.max():
        raise CrowdedError(
            f"--tolerance {tolerance:g} is wider than the territories, which are about "
            f"{shapes.typical_size:.2g} across in this file's units. Give a smaller one."
        )
    edges = Edges.around(shapes)
    exact, single = _twins(edges)
    runs, owners = runs_of(edges, single)
    # Rounding parts lines that were drawn one on the other.
    noise = max(np.abs(shapely.total_bounds(shapes.parts)).max() * 1e-12, shapes.typical_size / 1e9)
    reach = max(tolerance, noise)
    if shapes.on_globe:
        runs, owners = _with_far_side(runs, owners, reach)
    simple = Edges.of(shapely.simplify(runs, reach / 3, preserve_topology=False), owners)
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


def _twins(edges: Edges) -> tuple[Pairs, Array]:
    """The territories that have an edge in common, and which edges have no twin."""
    starts, ends = (points[:, 0] + 1j * points[:, 1] for points in (edges.starts, edges.ends))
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


def _with_far_side(runs: Array, owners: Array, reach: float) -> tuple[Array, Array]:
    """Lines that reach longitude 180 are also at -180."""
    far = shapely.bounds(runs)[:, 2] >= FULL_TURN / 2 - reach
    copies = shapely.transform(runs[far], lambda xy: xy - [FULL_TURN, 0])
    return np.append(runs, copies), np.append(owners, owners[far])


def _side_by_side(edges: Edges, sizes: Array, reach: float, noise: float) -> list[Pairs]:
    """Those that border within reach, with no gap, and within a wider one; those that only meet."""
    low, high = np.minimum(edges.starts, edges.ends), np.maximum(edges.starts, edges.ends)
    boxes, probes = (
        np.asarray(shapely.box(*(low - margin).T, *(high + margin).T))
        for margin in (0, reach * _WIDER)
    )
    totals = Totals(len(sizes), 5)
    for one, other in candidates(probes, boxes):
        apart = edges.owners[one] < edges.owners[other]
        one, other = one[apart], other[apart]
        stretches, parallel = alongside(edges, one, other, [noise, reach, reach * _WIDER])
        touching, near, wide = stretches
        columns = [touching, near * parallel, near, wide * parallel, wide]
        totals.add(edges.owners[one], edges.owners[other], np.transpose(columns))
    ones, others, lengths = totals.sums()
    most = np.minimum(sizes[ones], sizes[others])[:, None] / 4
    near = lengths[:, :3] > np.minimum(_STRETCHES * reach, most)
    wide = lengths[:, 3:] > np.minimum(_STRETCHES[1:] * reach * _WIDER, most)
    verdicts = near.any(axis=1), near[:, 0], wide.any(axis=1), lengths[:, 2] > noise
    return [_pairs(ones[verdict], others[verdict]) for verdict in verdicts]


def _overlapping(runs: Array, owners: Array, shapes: Shapes) -> Pairs:
    """Those with a quarter of a side inside another, however deep: an enclave with no hole too."""
    perimeters = np.bincount(shapes.owners, shapely.length(shapes.parts))
    pieces = Edges.of(shapely.segmentize(runs, perimeters[owners] / _SAMPLES), owners)
    middles, lengths = (pieces.starts + pieces.ends) / 2, pieces.lengths
    shapely.prepare(shapes.parts)
    totals = Totals(len(perimeters), 1)
    for piece, part in candidates(np.asarray(shapely.points(middles)), shapes.parts):
        foreign = pieces.owners[piece] != shapes.owners[part]
        piece, part = piece[foreign], part[foreign]
        inside = lengths[piece] * shapely.contains_xy(shapes.parts[part], *middles[piece].T)
        totals.add(pieces.owners[piece], shapes.owners[part], inside[:, None])
    ones, others, inside = totals.sums()
    enough = inside[:, 0] > perimeters[ones] / 16
    return _pairs(ones[enough], others[enough])
