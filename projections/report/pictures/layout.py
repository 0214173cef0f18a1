"""Places for territories that have only borders: neighbours close, and all others apart."""

from collections import deque
from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from rules.territory.cells import GOLDEN_ANGLE, Points, regions

Neighbours = Sequence[Sequence[int]]

_LANDMARKS = 40
_MOST_TO_RELAX = 400
_ROUNDS = 150


def places(neighbours: Neighbours, given: Mapping[int, complex]) -> Points:
    """The same borders always give the same places. Those that are given are kept."""
    size = len(neighbours)
    if len(set(given.values())) < min(2, size):
        return _spread(_from_borders(neighbours))
    points = np.zeros(size, complex)
    if len(given) < size:
        points = _aligned(_from_borders(neighbours), given)
    points[list(given)] = list(given.values())
    return _parted(points)


def _from_borders(neighbours: Neighbours) -> Points:
    """Pivot MDS for the rough shape, then stress majorisation on the steps between territories."""
    size = len(neighbours)
    nudges = np.sqrt(np.arange(size) / size) * np.exp(1j * GOLDEN_ANGLE * np.arange(size))
    if size < 3:
        return np.arange(size, dtype=complex)
    sources = range(size) if size <= _MOST_TO_RELAX else range(0, size, size // _LANDMARKS)
    steps = np.array([_steps_from(source, neighbours) for source in sources], float)
    steps[steps < 0] = max(steps.max(), 1) * 0.6 + 1
    squares = steps**2
    centred = squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()
    _, weights, axes = np.linalg.svd(centred, full_matrices=False)
    x, y = axes[:2] * np.sqrt(weights[:2, None])
    points = (x + 1j * y) * steps.max() / (np.ptp(x) or 1) + 0.3 * nudges
    return _upright(_relaxed(points, steps) if size <= _MOST_TO_RELAX else points)


def _steps_from(source: int, neighbours: Neighbours) -> list[int]:
    steps, waiting = [-1] * len(neighbours), deque([source])
    steps[source] = 0
    while waiting:
        here = waiting.popleft()
        for there in neighbours[here]:
            if steps[there] < 0:
                steps[there] = steps[here] + 1
                waiting.append(there)
    return steps


def _relaxed(points: Points, steps: Points) -> Points:
    weights = np.divide(1, steps**2, out=np.zeros_like(steps), where=steps > 0)
    laplacian = np.linalg.pinv(np.diag(weights.sum(1)) - weights, hermitian=True)
    for _ in range(_ROUNDS):
        apart = points[:, None] - points
        pull = (weights * steps * apart / np.maximum(abs(apart), 1e-9)).sum(1)
        points = laplacian @ pull.real + 1j * (laplacian @ pull.imag)
    return points


def _upright(points: Points) -> Points:
    """Turned to fill a rectangle best, with the first territory towards the top left."""
    points = points - points.mean()
    turns = [points * np.exp(1j * np.radians(angle)) for angle in range(0, 180, 3)]
    best: Points = min(turns, key=lambda p: round(np.ptp(p.real) * (np.ptp(p.imag) + 0.5), 6))
    if np.ptp(best.imag) > np.ptp(best.real):
        best = best * 1j
    best = -best.conj() if best[0].real > 0 else best
    return best.conj() if best[0].imag > 0 else best


def _spread(points: Points) -> Points:
    """Lloyd's relaxation evens out the room, so that no crowded corner shrinks its labels."""
    if not 4 < len(points) <= _MOST_TO_RELAX:
        return _parted(points)
    width, height = np.ptp(points.real), np.ptp(points.imag)
    points = _parted(points.real + 1j * points.imag * max(1, 0.7 * width / max(height, 1e-9)))
    sites = shapely.multipoints(np.c_[points.real, points.imag])
    coast = sites.convex_hull.buffer(0.45 * np.sqrt(sites.envelope.area / len(points)))
    for _ in range(6):
        centres = shapely.centroid(shapely.intersection(regions(points, coast), coast))
        points = shapely.get_x(centres) + 1j * shapely.get_y(centres)
    return points


def _aligned(points: Points, given: Mapping[int, complex]) -> Points:
    """Moved, turned, scaled and if need be mirrored, to lie as near the given places as can be."""
    known, wanted = list(given), np.array(list(given.values()))
    fits = []
    for shape in (points, points.conj()):
        terms = np.c_[shape, np.ones(len(shape))]
        fits.append(terms @ np.linalg.lstsq(terms[known], wanted, rcond=None)[0])
    best: Points = min(fits, key=lambda fit: abs(fit[known] - wanted).sum())
    return best


def _parted(points: Points) -> Points:
    """Territories that share a place are set round it."""
    room = (max(np.ptp(points.real), np.ptp(points.imag)) or 1) / np.sqrt(len(points))
    seen: dict[complex, int] = {}
    for index, spot in enumerate(np.round(points / room, 2)):
        earlier = seen[spot] = seen.get(spot, -1) + 1
        points[index] += 0.5 * room * np.sqrt(earlier) * np.exp(1j * GOLDEN_ANGLE * earlier)
    return points
