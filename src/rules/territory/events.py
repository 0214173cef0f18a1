"""The events of any campaign that is fought over a map."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from ledger.rulebook import (
    WITH_RANGES,
    Event,
    Name,
    PlayerName,
    Positive,
    Subject,
    names_a,
    spelt_by,
)
from ledger.schema.lists import RANGE
from ledger.util import limits

THE_MAP = Subject("map", "map")
# People write 3 as #3, and spreadsheets as 3.0. Three zeros could be a thousand.
_NUMBER = re.compile(r"#?(\d+)([.,]00?)?")


def _territory_name(text: str) -> str:
    if RANGE.fullmatch(text):
        raise ValueError(f"{text} would be read as a range of numbers. Give it another name")
    number = _NUMBER.fullmatch(text)
    return number[1] if number else text


TerritoryName = Annotated[Name, names_a("territory"), spelt_by(_territory_name)]
Territories = Annotated[tuple[TerritoryName, ...], WITH_RANGES]
Point = tuple[float, float]
Ring = Annotated[tuple[Point, ...], Meta(min_length=3)]


class Grid(StrEnum):
    SQUARE = "square"
    HEX = "hex"


class MapDrawn(Event, frozen=True, kw_only=True):
    """The map: a `grid` of `columns` and `rows`, or `borders`. Once, before the first player.

    `outlines` (closed rings of points) and `positions` are only for drawing; y grows downwards.
    """

    grid: Grid | None = None
    columns: Positive | None = None
    rows: Positive | None = None
    without: Territories = ()
    borders: dict[TerritoryName, Territories] = {}
    features: dict[Name, Territories] = {}
    outlines: dict[TerritoryName, tuple[Ring, ...]] = {}
    positions: dict[TerritoryName, Point] = {}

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

    def introduces(self) -> Iterable[Subject]:
        return [THE_MAP]


class TerritoryAssigned(Event, frozen=True, kw_only=True):
    """The organiser gives land to a player, or with none makes it unclaimed. It needs no border."""

    territories: Annotated[Territories, Meta(min_length=1)]
    reason: Name
    player: PlayerName | None = None


MAP_EVENTS = (MapDrawn, TerritoryAssigned)
