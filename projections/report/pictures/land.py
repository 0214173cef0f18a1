"""A map of territories: what never changes, and a layer for each snapshot."""

from collections.abc import Iterable, Iterator
from functools import partial
from math import ceil, sqrt
from statistics import median
from typing import Any

import shapely
from msgspec import Struct

from ledger.rulebook import Snapshot
from projections.report.pictures.backdrop import Backdrop, shapes_on
from projections.report.pictures.colours import colours_of
from projections.report.pictures.labels import Label, labels_of
from projections.report.pictures.marks import (
    CUT_OFF,
    FLAG,
    OCCUPIED_SEAT,
    SEAT,
    WALL,
    Mark,
    marks_of,
)
from projections.report.pictures.shapes import path_of, shapes_of
from projections.report.report_data import ReportData
from rules.territory import MapCampaign

_MOST_ZOOM, _ZOOM_OF_A_PICTURE = 5.5, 2
"""A photograph hardly packs, and a chat takes only so many megabytes."""
_MOST_TO_LETTER = 5000
_SMALLEST_LETTERS = 14
"""Their height in the PNG, in pixels."""


class Placed(Struct, frozen=True):
    mark: Mark
    x: float
    y: float
    scale: float


class Plot(Struct, frozen=True):
    """One territory."""

    label: Label
    path: str
    features: list[Placed]


class LandMap:
    template = "land.svg"
    subject = "Map"
    is_blank = False

    def __init__(self, campaign: MapCampaign[Any, Any, Any], data: ReportData) -> None:
        assert campaign.drawing
        land = list(campaign.territories)
        name = campaign.drawing.picture
        content = name and data.replay.history.picture(name)
        self.backdrop = Backdrop.of(name, content) if name and content else None
        draw = partial(shapes_on, self.backdrop) if self.backdrop else shapes_of
        shapes = draw(campaign.drawing, land)
        names = [territory.name for territory in land]
        on_a_grid = bool(campaign.drawing.grid and not campaign.drawing.outlines)
        labels = labels_of(names, shapes, on_a_grid=on_a_grid)
        for territory, label in zip(land, labels, strict=True):
            label.y += 0.2 * label.size * (bool(territory.seat_of) - bool(territory.features))
        features = marks_of(feature for territory in land for feature in territory.features)
        self._areas = dict(zip(names, shapes.areas, strict=True))
        self._labels = dict(zip(names, labels, strict=True))
        self._outlines: dict[frozenset[str], str] = {}
        self._now, self._flags = data.progress.now, _flags(data)

        self.height = shapes.height
        self.is_ruled = bool(self.backdrop and (campaign.drawing.grid or campaign.drawing.outlines))
        """Whether its lines must stand out from a picture that does not have them."""
        self.is_lettered = len(land) <= _MOST_TO_LETTER
        self.spacing = sqrt(median(area.area for area in shapes.areas))
        self.unit = min(1.0, self.spacing / 45)
        """Lines and patterns shrink by this on a crowded map."""
        legible = _SMALLEST_LETTERS / min(label.size for label in labels)
        # At whole quarters the renderer copies the patterns, in half the time of resampling them.
        self.zoom = min(
            max(2, ceil(4 * legible) / 4), _ZOOM_OF_A_PICTURE if self.backdrop else _MOST_ZOOM
        )
        self.plots = [
            Plot(
                label,
                path_of(area),
                _row([features[f] for f in territory.features], label, below=True),
            )
            for territory, label, area in zip(land, labels, shapes.areas, strict=True)
        ]
        self.bridges = "".join(map(path_of, shapes.bridges))
        self.insets = "".join(map(path_of, shapes.insets))
        self.crossings = "".join(map(path_of, shapes.crossings))
        self.walls = "".join(map(path_of, shapes.walls))
        self.abbreviations = sorted((e.lines[0], e.name) for e in labels if e.abbreviated)
        used = {sign.mark for snapshot in data.progress.snapshots for sign in self.signs(snapshot)}
        word = campaign.seat_word
        signs = {word: SEAT, f"occupied {word}": OCCUPIED_SEAT, "cut off": CUT_OFF}
        self.key = [
            *([("open to claim", FLAG)] if self._flags else []),
            *([("no border", WALL)] if self.walls else []),
            *((name, mark) for name, mark in signs.items() if mark in used),
            *features.items(),
        ]
        """Each mark, with its meaning."""

    def realms(self, snapshot: Snapshot) -> dict[str, str]:
        """The outline of all that each player holds."""
        held: dict[str, list[str]] = {}
        for territory, owner in snapshot.owners.items():
            held.setdefault(owner, []).append(territory)
        return {owner: self.outline(land) for owner, land in held.items()}

    def outline(self, land: Iterable[str]) -> str:
        """It lies a little inside the land, so that both sides of a front show."""
        key = frozenset(land)
        if key not in self._outlines:
            areas = [self._areas[name] for name in sorted(key)]
            whole = shapely.union_all(shapely.buffer(areas, 0.9 * self.unit, join_style="mitre"))
            parts = shapely.get_parts(whole)
            inner = shapely.buffer(parts, -2.2 * self.unit, join_style="mitre")
            kept = (shrunk or part for shrunk, part in zip(inner, parts, strict=True))
            self._outlines[key] = "".join(
                path_of(shape.simplify(0.2 * self.unit)) for shape in kept
            )
        return self._outlines[key]

    def open_land(self, snapshot: Snapshot) -> dict[str, list[Mark]]:
        """What may be claimed, with a flag for each claimant. An earlier snapshot has none."""
        return self._flags if snapshot is self._now else {}

    def signs(self, snapshot: Snapshot) -> Iterator[Placed]:
        flags = self.open_land(snapshot)
        for name in sorted({*snapshot.seats, *snapshot.cut_off, *flags}):
            marks = [CUT_OFF] * (name in snapshot.cut_off) + flags.get(name, [])
            if founder := snapshot.seats.get(name):
                occupied = snapshot.owners.get(name) not in (founder, None)
                marks.insert(0, OCCUPIED_SEAT if occupied else SEAT)
            yield from _row(marks, self._labels[name], below=False)


def _flags(data: ReportData) -> dict[str, list[Mark]]:
    colours, flags = colours_of(data.players), dict[str, list[Mark]]()
    pairs = ((land, claim.player) for claim in data.open_claims for land in claim.territories)
    for territory, player in dict.fromkeys(pairs):
        flags.setdefault(territory, []).append(Mark(FLAG.path, colours[player].ink))
    return flags


def _row(marks: list[Mark], label: Label, *, below: bool) -> list[Placed]:
    size = 0.76 * label.size * min(1, 2.6 / max(len(marks), 1))
    clearance = (-0.1 if label.name.isdigit() else 0.04) * label.size  # Digits have no tails.
    y = label.y + (label.half_height + clearance + size / 2) * (1 if below else -1)
    return [
        Placed(mark, label.x + (n - (len(marks) - 1) / 2) * size * 1.1, y, size / 21)
        for n, mark in enumerate(marks)
    ]
