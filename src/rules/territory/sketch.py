"""A map while it is being drawn on a picture. Each tap gives a new sketch."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from ledger import Draft, MalformedError, Problem, UsageError
from ledger.rulebook import name_key
from ledger.rulebook.names import Named
from rules.territory.aggregates import groups_of
from rules.territory.events import Grid, MapDrawn, Point, territory_name
from rules.territory.grids import grid_outlines
from rules.territory.layout import lay_out

MOST_PLACES = 400
_TOO_MANY = f"A map that is drawn on a picture has at most {MOST_PLACES} territories."
_LONGEST_NAME, _SMALLEST_GRID = 60, 5

Border = tuple[str, str]


class Overlay(Struct, frozen=True):
    grid: Grid
    columns: int
    rows: int
    first: Point = (0, 0)
    last: Point = (100, 100)
    without: frozenset[str] = frozenset()


class Place(Struct, frozen=True):
    key: str
    """It stays the same when the place is named or others are taken away."""
    name: str
    at: Point
    outline: tuple[Point, ...] = ()

    @property
    def number(self) -> str:
        return self.key.removeprefix("p")


class Sketch(Struct, frozen=True):
    """A map while it is drawn on a picture. Its points are per cent across and down."""

    aspect: float
    """The picture's height for a width of 1."""
    pins: dict[str, Point] = {}
    overlay: Overlay | None = None
    """A grid stands in for the pins, which are kept in case it is taken off again."""
    names: dict[str, str] = {}
    features: dict[str, frozenset[str]] = {}
    joined: frozenset[Border] = frozenset()
    parted: frozenset[Border] = frozenset()
    """Where the proposed borders were put right."""

    def places(self) -> list[Place]:
        """The territories, each with its number until it has a name."""
        left_out = self.overlay.without if self.overlay else ()
        return [place for place in self.all_places() if place.key not in left_out]

    def all_places(self) -> Iterator[Place]:
        """With the cells that are left out."""
        if not (grid := self.overlay):
            for key, at in self.pins.items():
                yield Place(key, self.names.get(key, key.removeprefix("p")), at)
            return
        cells = grid_outlines(grid.grid, grid.columns, grid.rows, grid.first, grid.last)
        for key, outline in cells.items():
            x, y = (sum(axis) / len(outline) for axis in zip(*outline, strict=True))
            yield Place(key, self.names.get(key, key), (x, y), outline)

    def nearest(self, point: Point, within: float = 1000) -> Place | None:
        """The place that a tap means. `within` is per cent of the picture's width."""

        def distance(place: Place) -> float:
            return abs(self._true(place.at) - self._true(point))

        return min(
            (p for p in self.all_places() if distance(p) <= within), key=distance, default=None
        )

    def borders(self) -> list[Border]:
        """By the places' keys: those that are proposed, as they were put right."""
        keys = {place.key for place in self.places()}
        pairs = ({_border(*pair) for pair in self._proposed()} | self.joined) - self.parted
        return sorted(pair for pair in pairs if pair[0] in keys and pair[1] in keys)

    def apart(self) -> list[Place]:
        """The places that no chain of borders joins to the largest part of the map."""
        places = self.places()
        land = (
            lay_out(MapDrawn(borders=self._neighbours({p.key: p.key for p in places})))
            if places
            else ()
        )
        mainland = {each.name for each in max(groups_of(dict.fromkeys(land)), key=len, default=())}
        return [place for place in places if place.key not in mainland]

    def with_pin(self, point: Point) -> Self:
        """It takes the lowest number that is free."""
        if len(self.pins) >= MOST_PLACES:
            raise UsageError(_TOO_MANY)
        key = next(key for number in count(1) if (key := f"p{number}") not in self.pins)
        pins = {**self.pins, key: _on_picture(point)}
        return replace(self, pins=dict(sorted(pins.items(), key=lambda pin: int(pin[0][1:]))))

    def with_place_switched(self, key: str) -> Self:
        """A pin is taken away, and a cell is left out or put back."""
        if grid := self.overlay:
            return replace(self, overlay=replace(grid, without=grid.without ^ {key}))
        # The next pin takes its number, and must not take its name or borders with that.
        features = {feature: keys - {key} for feature, keys in self.features.items()}
        return replace(
            self,
            pins={each: at for each, at in self.pins.items() if each != key},
            names={each: name for each, name in self.names.items() if each != key},
            features={feature: keys for feature, keys in features.items() if keys},
            joined=frozenset(border for border in self.joined if key not in border),
            parted=frozenset(border for border in self.parted if key not in border),
        )

    def with_grid(self, grid: Grid | None, columns: int = 1, rows: int = 1) -> Self:
        """With None, the pins are back."""
        if grid is None:
            return replace(self, overlay=None)
        if not (columns > 0 and rows > 0 and columns * rows <= MOST_PLACES):
            raise UsageError(f"Give the number of columns, and of rows. {_TOO_MANY}")
        old = self.overlay or Overlay(grid, columns, rows)
        return replace(self, overlay=replace(old, grid=grid, columns=columns, rows=rows))

    def with_corner(self, point: Point, *, is_first: bool) -> Self:
        """The grid's top left corner is moved there, or else its bottom right."""
        if not (grid := self.overlay):
            return self
        point = _on_picture(point)
        first, last = (point, grid.last) if is_first else (grid.first, point)
        if min(last[0] - first[0], last[1] - first[1]) < _SMALLEST_GRID:
            raise UsageError("The top left corner must be above the other, and to its left.")
        return replace(self, overlay=replace(grid, first=first, last=last))

    def with_names(self, names: Mapping[str, str]) -> Self:
        """By key. They are kept as typed, and `problems` says which cannot stand."""
        typed = {
            p.key: names[p.key].strip()[:_LONGEST_NAME] for p in self.places() if p.key in names
        }
        return replace(self, names={key: it for key, it in (self.names | typed).items() if it})

    def with_feature_switched(self, feature: str, key: str) -> Self:
        if not feature:
            raise UsageError("Choose a feature first, and then tap its territories.")
        feature = Named((name, name) for name in self.features).get(feature) or feature
        holders = self.features.get(feature, frozenset()) ^ {key}
        features = {**self.features, feature: holders}
        return replace(self, features={name: keys for name, keys in features.items() if keys})

    def with_border_switched(self, one: str, other: str) -> Self:
        border = frozenset([_border(one, other)] if one != other else [])
        if border <= set(self.borders()):
            return replace(self, joined=self.joined - border, parted=self.parted | border)
        return replace(self, joined=self.joined | border, parted=self.parted - border)

    def problems(self) -> list[Problem]:
        """Each name that cannot stand, with its place's key for the `field`."""
        problems, seen = [], set[str]()
        for place in sorted(self.places(), key=lambda place: place.key in self.names):
            try:
                if (name := name_key(territory_name(place.name))) in seen:
                    raise ValueError(f"Two territories are called {place.name}. Rename one")
                seen.add(name)
            except ValueError as error:
                problems.append(Problem(f"{error}.", field=place.key))
        return problems

    def as_draft(self, picture: str) -> Draft:
        """The MapDrawn for the picture with this hash. Raises MalformedError or UsageError."""
        if not (places := self.places()):
            raise UsageError("The map has no territories yet. Tap the picture to pin each one.")
        if problems := self.problems():
            raise MalformedError(problems)
        names = {place.key: place.name for place in places}
        held = {f: [names[k] for k in names if k in keys] for f, keys in self.features.items()}
        fields: dict[str, Any] = {
            "picture": picture,
            "borders": self._neighbours(names),
            "features": {feature: land for feature, land in held.items() if land},
            "positions": {place.name: place.at for place in places if not place.outline},
            "outlines": {place.name: [place.outline] for place in places if place.outline},
        }
        return Draft(MapDrawn.__name__, fields)

    def _neighbours(self, names: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
        borders = set(self.borders())
        return {
            name: tuple(names[other] for other in names if _border(key, other) in borders)
            for key, name in names.items()
        }

    def _proposed(self) -> Iterator[Border]:
        if grid := self.overlay:
            cells = lay_out(MapDrawn(grid=grid.grid, columns=grid.columns, rows=grid.rows))
            return ((cell.name, other.name) for cell in cells for other in cell.neighbours)
        # It loads shapely, which no command should wait for.
        from rules.territory.cells import borders_of_pins

        keys, pins = list(self.pins), list(map(self._true, self.pins.values()))
        return ((keys[a], keys[b]) for a, b in borders_of_pins(pins, 100, 100 * self.aspect))

    def _true(self, point: Point) -> complex:
        return complex(point[0], point[1] * self.aspect)


def _border(one: str, other: str) -> Border:
    return (one, other) if one < other else (other, one)


def _on_picture(point: Point) -> Point:
    x, y = (round(min(max(each, 0), 100), 1) for each in point)
    return x, y
