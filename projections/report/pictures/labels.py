"""Naming each territory on the map at a size that can be read, and clear of other names."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import count
from math import cos, sin, sqrt, tau
from statistics import median

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from projections.kit.phrases import one_line
from projections.report.pictures.lettering import WIDTH, width_of
from projections.report.pictures.shapes import Shapes, centre_of

_LARGEST, _LARGEST_NAME, _SMALLEST = 28, 22, 19
_MOST_ON_A_PHONE = 150
_SHORT = 3

Box = tuple[float, float, float, float]


class Label(Struct):
    name: str
    lines: list[str]
    size: float
    x: float
    y: float
    abbreviated: bool = False
    points_to: tuple[float, float] | None = None
    """Its territory, if it had to stand aside."""

    @property
    def half_height(self) -> float:
        return self.size * len(self.lines) / 2

    def box(self, dx: float = 0, dy: float = 0) -> Box:
        across = max(width_of(line, self.size) for line in self.lines) / 2
        x, y, down = self.x + dx, self.y + dy, self.half_height - 0.05 * self.size
        return x - across, y - down, x + across, y + down


def labels_of(names: Sequence[str], shapes: Shapes, *, on_a_grid: bool) -> list[Label]:
    """A name that does not fit its territory is abbreviated, and the legend spells it out."""
    side = sqrt(median(area.area for area in shapes.areas))
    size = min(_LARGEST, 0.46 * side)
    may_crowd = not on_a_grid and len(names) <= _MOST_ON_A_PHONE
    if may_crowd:
        size = max(size, _SMALLEST)
    elif on_a_grid:
        size = min(size, 0.92 * side / width_of(max(names, key=len), 1))
    taken, labels = set(names), []
    places = shapes.pins or map(centre_of, shapes.areas)
    for name, area, at in zip(names, shapes.areas, places, strict=True):
        if on_a_grid or len(one_line(name)) <= _SHORT:
            labels.append(Label(name, [one_line(name)], size, *at))
        elif label := next((e for e in _spellings(name, size, at) if _fits(e, area)), None):
            labels.append(label)
        else:
            short = next(
                abbreviation for abbreviation in _abbreviations(name) if abbreviation not in taken
            )
            taken.add(short)
            labels.append(Label(name, [short], min(size, _SMALLEST), *at, abbreviated=True))
    if may_crowd:
        _part(labels, shapes)
    return labels


def _spellings(name: str, size: float, at: tuple[float, float]) -> Iterator[Label]:
    text = one_line(name)
    for smaller in (min(size, _LARGEST_NAME), min(size, _SMALLEST)):
        for parts in (1, 2, 3):
            lines = textwrap.wrap(text, len(text) // parts + 3, break_long_words=False)
            if 0 < len(lines) <= 3:
                yield Label(name, lines, smaller, *at)


def _fits(label: Label, area: BaseGeometry) -> bool:
    box = shapely.box(*label.box())
    return area.intersection(box).area >= 0.93 * box.area


def _abbreviations(name: str) -> Iterator[str]:
    words = re.findall(r"[^\W_]+", name) or ["T"]
    if len(words) > 1:
        yield "".join(word[0] for word in words[:_SHORT]).upper()
    letters = "".join(words)
    yield letters[:_SHORT]
    yield from (letters[:2] + letter for letter in letters[_SHORT:])
    yield from (f"{letters[0]}{number}" for number in count(2))


def _part(labels: list[Label], shapes: Shapes) -> None:
    """Moves labels apart. Large territories keep theirs, and others take the nearest free place."""
    placed: list[Box] = []
    pairs = sorted(zip(labels, shapes.areas, strict=True), key=lambda pair: -pair[1].area)
    for label, area in pairs:
        free = (
            (dx, dy)
            for dx, dy in _offsets(label.size)
            if _is_free(label.box(dx, dy), placed, shapes.height)
        )
        dx, dy = next(free, (0, 0))
        if not area.contains(shapely.Point(label.x + dx, label.y + dy)):
            label.points_to = label.x, label.y
        label.x, label.y = label.x + dx, label.y + dy
        placed.append(label.box())


def _offsets(size: float) -> Iterator[tuple[float, float]]:
    yield 0, 0
    for ring in range(1, 24):
        for step in range(12):
            yield ring * size / 4 * cos(step * tau / 12), ring * size / 4 * sin(step * tau / 12)


def _is_free(box: Box, placed: list[Box], height: float) -> bool:
    left, top, right, bottom = box
    inside = left >= 0 and top >= 0 and right <= WIDTH and bottom <= height
    return inside and not any(
        left < r + 3 and x - 3 < right and top < b and y < bottom for x, y, r, b in placed
    )
