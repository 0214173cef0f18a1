"""The events of any campaign that is fought over a map."""

import re
from collections.abc import Iterable
from enum import StrEnum
from itertools import chain
from typing import Annotated

from msgspec import Meta

from ledger.rulebook import (
    Event,
    Name,
    PlayerName,
    Positive,
    Reporter,
    Subject,
    labelled,
    limits,
    listing,
    names_a,
)
from ledger.rulebook.fields import WITH_RANGES, spelt_by
from ledger.rulebook.names import Named
from ledger.rulebook.pictures import Illustrated
from ledger.values.lists import RANGE

THE_MAP = Subject("map", "map")
# People write 3 as #3, and spreadsheets as 3.0. Three zeros could be a thousand.
_NUMBER = re.compile(r"#?(\d+)([.,]00?)?")


def territory_name(text: str) -> str:
    if RANGE.fullmatch(text):
        raise ValueError(f"{text} would be read as a range of numbers. Give it another name")
    number = _NUMBER.fullmatch(text)
    return number[1] if number else text


TerritoryName = Annotated[Name, names_a("territory"), spelt_by(territory_name)]
"""The type of a field that names a territory."""
Territories = Annotated[tuple[TerritoryName, ...], WITH_RANGES]
"""The type of a field that lists territories, where `7-9` stands for three."""
Point = tuple[float, float]
Ring = Annotated[tuple[Point, ...], Meta(min_length=3)]


class Grid(StrEnum):
    """The shape of a map's cells."""

    SQUARE = "square"
    HEX = "hex"


class MapDrawn(Illustrated, frozen=True, kw_only=True):
    """The map: a `grid` of `columns` and `rows`, or `borders`. Once, before the first player.

    `outlines` (closed rings of points) and `positions` are only for drawing; y grows downwards.
    On a `picture` they are per cent of its width and height, and a grid covers all of it.
    """

    grid: Annotated[
        Grid | None, labelled("Grid", "The shape of the cells, for a map that is a grid.")
    ] = None
    columns: Annotated[
        Positive | None, labelled("Columns", "How many cells the grid has across.")
    ] = None
    rows: Annotated[Positive | None, labelled("Rows", "How many cells the grid has down.")] = None
    without: Annotated[
        Territories, labelled("Left out", "The cells of the grid that are not on the map.")
    ] = ()
    borders: Annotated[
        dict[TerritoryName, Territories],
        labelled("Borders", "Each territory with its neighbours, for a map that is no grid."),
    ] = {}
    features: Annotated[
        dict[Name, Territories],
        labelled("Features", "Each feature with the territories that have it."),
    ] = {}
    outlines: Annotated[
        dict[TerritoryName, tuple[Ring, ...]],
        labelled("Outlines", "The shape to draw for each territory."),
    ] = {}
    positions: Annotated[
        dict[TerritoryName, Point],
        labelled("Positions", "Where to draw each territory that has no outline."),
    ] = {}

    recurs = True

    def __post_init__(self) -> None:
        if self.borders:
            if self.grid or self.columns or self.rows or self.without:
                raise ValueError("give either borders, or grid, columns and rows, but not both")
            size = len(set(self.borders).union(*self.borders.values()))
        elif self.grid and self.columns and self.rows:
            size = self.columns * self.rows
        else:
            raise ValueError("give grid (square or hex), columns and rows; or else borders")
        if size > limits.TERRITORIES:
            raise ValueError(f"the limit for a map is {limits.TERRITORIES:,} territories")
        if self.picture:
            self._require_places_on_the_picture()

    def _require_places_on_the_picture(self) -> None:
        placed = Named((name, name) for name in (*self.positions, *self.outlines))
        land = dict.fromkeys(chain(self.borders, *self.borders.values()))
        if unplaced := [name for name in land if name not in placed]:
            raise ValueError(f"on a picture, give positions or outlines for {listing(unplaced)}")
        rings = chain.from_iterable(self.outlines.values())
        if not all(
            0 <= n <= 100 for point in chain(self.positions.values(), *rings) for n in point
        ):
            raise ValueError("on a picture, a point is per cent across and down, from 0 to 100")

    def introduces(self) -> Iterable[Subject]:
        return [THE_MAP]


class TerritoryAssigned(Event, frozen=True, kw_only=True):
    """The organiser gives land to a player, or with none makes it unclaimed. It needs no border."""

    territories: Annotated[
        Territories, Meta(min_length=1), labelled("Territories", "The land that changes hands.")
    ]
    reason: Annotated[Name, labelled("Reason", "Why. Players can read this.")]
    player: Annotated[
        PlayerName | None, labelled("New owner", "Leave it out to make the land unclaimed.")
    ] = None

    reported_by = Reporter.ORGANISER


MAP_EVENTS = (MapDrawn, TerritoryAssigned)
"""The events of the map, to list in the `events` of a `RuleSet`."""
