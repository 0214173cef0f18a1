"""A map on the club's own picture: where the picture lies, and each territory's place on it."""

import base64
from collections.abc import Sequence
from math import sqrt
from typing import Any

import numpy as np
import shapely
from markupsafe import Markup, escape
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from ledger.files.pictures import size_of_picture
from ledger.rulebook.names import Named
from projections.report.pictures.lettering import WIDTH
from projections.report.pictures.shapes import TALLEST, Shapes, centre_of, links_of, outline_of
from rules.territory import Territory
from rules.territory.cells import cells_of_pins, shared_edges
from rules.territory.events import MapDrawn
from rules.territory.grids import grid_outlines

_MOST_TO_WALL = 2000


class Backdrop(Struct, frozen=True):
    """In the drawing's own units."""

    name: str
    content: bytes
    x: float
    width: float
    height: float

    @classmethod
    def of(cls, name: str, content: bytes) -> "Backdrop":
        width, height = size_of_picture(content)
        scale = min(WIDTH / width, TALLEST / height)
        return cls(name, content, (WIDTH - scale * width) / 2, scale * width, scale * height)

    def element(self, root: str | None = None) -> Markup:
        """A live site has the picture under its `root`. A file must hold all that it shows."""
        if root is None:
            address = f"data:image/jpeg;base64,{base64.b64encode(self.content).decode()}"
        else:
            address = f"{root}pictures/{self.name}.jpg"
        box = f'x="{self.x:g}" width="{self.width:g}" height="{self.height:g}"'
        return Markup(f'<image href="{escape(address)}" {box}/>')

    def placed(self, per_cents: Any) -> Any:
        return np.array(per_cents) * (self.width / 100, self.height / 100) + (self.x, 0)


def shapes_on(backdrop: Backdrop, drawing: MapDrawn, land: Sequence[Territory]) -> Shapes:
    """Each has its outline, its cell of the grid, or else what lies nearest to its pin."""
    rings, positions = Named(drawing.outlines.items()), Named(drawing.positions.items())
    if drawing.grid:
        cells = grid_outlines(drawing.grid, drawing.columns or 1, drawing.rows or 1)
        rings = Named(
            [*((name, (cell,)) for name, cell in cells.items()), *drawing.outlines.items()]
        )
    outlines: list[BaseGeometry | None] = []
    pins: list[tuple[float, float]] = []
    for territory in land:
        own = [backdrop.placed(ring) for ring in rings.get(territory.name) or ()]
        outlines.append(outline := outline_of(own))
        if position := positions.get(territory.name):
            pins.append(tuple(backdrop.placed(position).tolist()))
        else:
            pins.append(
                centre_of(outline or shapely.multipoints(own[0] if own else [(WIDTH / 2, 0)]))
            )
    sheet = shapely.box(backdrop.x, 0, backdrop.x + backdrop.width, backdrop.height)
    plots = outlines if all(outlines) else cells_of_pins([complex(*pin) for pin in pins], sheet)
    areas = [
        outline or plot or shapely.Point(pin).buffer(1)
        for outline, plot, pin in zip(outlines, plots, pins, strict=True)
    ]
    crossings = [line for _, line in links_of(areas, land)]
    return Shapes(areas, [], crossings, [], backdrop.height, pins, _walls(areas, land))


def _walls(areas: list[BaseGeometry], land: Sequence[Territory]) -> list[BaseGeometry]:
    edges = shared_edges(areas) if len(areas) <= _MOST_TO_WALL else ()
    return [
        edge
        for one, other, edge in edges
        if land[other] not in land[one].neighbours and edge.length > sqrt(areas[one].area) / 10
    ]
