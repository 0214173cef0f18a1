"""From the painted cells of a Tiled map to numbered territories and their borders."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

from ledger import Draft
from ledger.files.contents import require_bytes
from ledger.rulebook import limits, listing
from ledger.values.faults import malformed
from rules.importers.maps.drafts import both_ways, by_feature, map_draft, require_size
from rules.importers.maps.tiled import Chunk, Layer, TiledMap, object_layers, tile_layers, tiles_of
from rules.territory.events import Grid

Cell = tuple[int, int]
"""A column and a row, as Tiled counts them."""
Point = tuple[int, int]
_BYTES_A_CELL = 4


@dataclass(frozen=True)
class _Lattice:
    """One shape of cell, where rows are the staggered lines. A cell is 14 units wide."""

    row_height: int
    corners: Sequence[Point]
    steps: Sequence[Point]
    """From a cell's centre to those of half of its neighbours."""


_SQUARES = _Lattice(14, [(-7, -7), (7, -7), (7, 7), (-7, 7)], [(14, 0), (0, 14)])
_DIAMONDS = _Lattice(7, [(0, -7), (7, 0), (0, 7), (-7, 0)], [(-7, 7), (7, 7)])
_HEXES = _Lattice(
    12, [(0, -8), (7, -4), (7, 4), (0, 8), (-7, 4), (-7, -4)], [(14, 0), (-7, 12), (7, 12)]
)


def map_of(tiled: TiledMap, file: str) -> Draft:
    layers = list(tile_layers(tiled.layers))
    painted = _painted(tiled, [layer for layer, shown in layers if shown], file)
    if not painted:
        raise malformed(
            "No cell is painted in a visible tile layer. Objects and images are not read.", file
        )
    left, top, columns, rows = _frame(tiled, list(painted))
    require_size(columns * rows, file)
    names = {
        (x, y): str((y - top) * columns + x - left + 1)
        for y in range(top, top + rows)
        for x in range(left, left + columns)
    }
    without = tuple(name for cell, name in names.items() if cell not in painted)
    names = {cell: name for cell, name in names.items() if cell in painted}
    marked = by_feature(
        (name, painting) for cell, name in names.items() for painting in painted[cell]
    )
    remarks = []
    if hidden := [layer.name for layer, shown in layers if not shown]:
        remarks.append(f"Hidden layers that were left out: {listing(hidden)}.")
    if objects := [layer.name or "one with no name" for layer in object_layers(tiled.layers)]:
        remarks.append(
            f"Layers of objects that were left out: {listing(objects)}. "
            "Paint each feature on a tile layer."
        )
    if outside := [tileset.source for tileset in tiled.tilesets if tileset.source]:
        remarks.append(
            f"Tilesets in files of their own were not read: {listing(outside)}. "
            "If their tiles have features, embed them in the map."
        )
    if not marked:
        remarks.append("No tile or layer has a `feature` property, so the map has no features.")
    grid = _grid(tiled, top)
    if grid and len(without) <= limits.LIST_ITEMS:
        layout = {"grid": grid, "columns": columns, "rows": rows, "without": without}
        return map_draft(layout, remarks, features=marked)
    return _drawn(tiled, names, (left, top), remarks, marked)


def _painted(tiled: TiledMap, layers: list[Layer], file: str) -> dict[Cell, tuple[str, ...]]:
    """The cells that any of these layers paints, with their features."""
    of_tile = {
        tileset.firstgid + tile.id: tile.features
        for tileset in tiled.tilesets
        if isinstance(tileset.tiles, list)
        for tile in tileset.tiles
    }
    chunks = [(chunk, layer) for layer in layers for chunk in layer.chunks or [layer]]
    cells = sum(chunk.width * chunk.height for chunk, _ in chunks)
    if _BYTES_A_CELL * cells > limits.MAP.size:
        require_size(tiled.width * tiled.height, file)
        require_bytes(file, _BYTES_A_CELL * cells, limits.MAP)
    painted: dict[Cell, tuple[str, ...]] = {}
    for chunk, layer in chunks:
        require_size(chunk.width * chunk.height, file)
        of_layer = layer.features
        for cell, tile in _cells(chunk, layer, file):
            held = painted.setdefault(cell, ())
            if of_layer or of_tile.get(tile):
                painted[cell] = tuple(dict.fromkeys((*held, *of_layer, *of_tile.get(tile, ()))))
        require_size(len(painted), file)
    return painted


def _cells(chunk: Chunk, layer: Layer, file: str) -> Iterator[tuple[Cell, int]]:
    tiles = tiles_of(chunk, layer, file)
    for index in compress(range(len(tiles)), tiles):
        row, column = divmod(index, chunk.width)
        yield (chunk.x + column, chunk.y + row), tiles[index]


def _frame(tiled: TiledMap, cells: list[Cell]) -> tuple[int, int, int, int]:
    """The left, top, width and height of what is numbered: for an infinite map, what is painted."""
    if not tiled.infinite:
        cells = [*cells, (0, 0), (tiled.width - 1, tiled.height - 1)]
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def _is_shifted(tiled: TiledMap, line: int) -> bool:
    return line % 2 == (tiled.staggerindex == "odd")


def _grid(tiled: TiledMap, top: int) -> Grid | None:
    """The plain grid that has the same borders, if there is one."""
    if tiled.orientation == "hexagonal":
        return Grid.HEX if tiled.staggeraxis == "y" and not _is_shifted(tiled, top) else None
    return None if tiled.orientation == "staggered" else Grid.SQUARE


def _drawn(
    tiled: TiledMap,
    names: dict[Cell, str],
    origin: Cell,
    remarks: list[str],
    features: dict[str, tuple[str, ...]],
) -> Draft:
    """Borders and outlines. Staggered columns are staggered rows with the axes swapped."""
    lattice = {"hexagonal": _HEXES, "staggered": _DIAMONDS}.get(tiled.orientation, _SQUARES)

    def turned(one: int, other: int) -> Point:
        return (other, one) if tiled.staggeraxis == "x" else (one, other)

    first_along, first_line = turned(*origin)
    centres: dict[Point, int] = {}
    for cell in names:
        along, line = turned(*cell)
        shift = 7 if lattice is not _SQUARES and _is_shifted(tiled, line) else 0
        u, v = 14 * (along - first_along) + shift, lattice.row_height * (line - first_line)
        centres[u + 8, v + 8] = len(centres)
    pairs = (
        (index, centres[u + du, v + dv])
        for (u, v), index in centres.items()
        for du, dv in lattice.steps
        if (u + du, v + dv) in centres
    )
    outlines = {
        name: [[turned(u + du, v + dv) for du, dv in lattice.corners]]
        for name, (u, v) in zip(names.values(), centres, strict=True)
    }
    borders = both_ways(list(names.values()), pairs)
    return map_draft({"borders": borders}, remarks, features=features, outlines=outlines)
