"""From a MapDrawn to its territories and their borders."""

from collections.abc import Iterator

from ledger.rulebook import Named
from rules.territory.aggregates import Territory
from rules.territory.events import Grid, MapDrawn


def lay_out(drawing: MapDrawn) -> Named[Territory]:
    """The territories in the map's order, with their neighbours but no features yet."""
    borders = drawing.borders or dict(_grid_borders(drawing))
    territories: Named[Territory] = Named()
    for name in (*borders, *(name for names in borders.values() for name in names)):
        if name not in territories:
            territories[name] = Territory(name, len(territories))
    neighbours: dict[Territory, dict[Territory, None]] = {each: {} for each in territories}
    for name, names in borders.items():
        one = territories[name]
        for other in map(territories.__getitem__, names):
            if other is not one:
                neighbours[one][other] = neighbours[other][one] = None
    for territory, near in neighbours.items():
        territory.neighbours = tuple(near)
    return territories


def _grid_borders(drawing: MapDrawn) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each cell with its neighbours to the right and below: a border holds both ways."""
    columns, rows = drawing.columns or 0, drawing.rows or 0
    without = set(drawing.without)
    cells = {
        (row, column): name
        for row in range(rows)
        for column in range(columns)
        if (name := str(row * columns + column + 1)) not in without
    }
    for (row, column), name in cells.items():
        near = [(row, column + 1), (row + 1, column)]
        if drawing.grid is Grid.HEX:
            # Every second row sits half a cell to the right.
            near.append((row + 1, column + (1 if row % 2 else -1)))
        yield name, tuple(cells[each] for each in near if each in cells)
