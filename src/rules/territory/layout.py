"""From a MapDrawn to its territories and their borders."""

from collections.abc import Iterable, Mapping

from ledger.rulebook import count
from ledger.rulebook.names import Named
from rules.territory.aggregates import Territory
from rules.territory.events import Grid, MapDrawn


def lay_out(drawing: MapDrawn) -> Named[Territory]:
    """The territories in the map's order, with their neighbours but no features yet."""
    return _from_borders(drawing.borders) if drawing.borders else _from_grid(drawing)


def _from_borders(borders: Mapping[str, tuple[str, ...]]) -> Named[Territory]:
    territories: Named[Territory] = Named()
    for name in (*borders, *(name for names in borders.values() for name in names)):
        if name not in territories:
            territories[name] = Territory(name, len(territories))
    neighbours: dict[Territory, dict[Territory, None]] = {
        territory: {} for territory in territories
    }
    for name, names in borders.items():
        one = territories[name]
        for other in map(territories.__getitem__, names):
            if other is not one:
                neighbours[one][other] = neighbours[other][one] = None
    for territory, near in neighbours.items():
        territory.neighbours = tuple(near)
    return territories


def _from_grid(drawing: MapDrawn) -> Named[Territory]:
    columns, rows, without = drawing.columns or 0, drawing.rows or 0, set(drawing.without)
    # An empty margin all round spares the cells at the edge a special case.
    width = columns + 2
    cells: list[Territory | None] = [None] * (width * (rows + 2))
    territories: Named[Territory] = Named()
    for number in range(rows * columns):
        if (name := str(number + 1)) not in without:
            at = (number // columns + 1) * width + number % columns + 1
            cells[at] = territories[name] = Territory(name, len(territories))
    odd_rows = even_rows = [-width, -1, 1, width]
    if drawing.grid is Grid.HEX:
        # Rows 2, 4, 6 and so on sit half a cell to the right.
        odd_rows = sorted([*odd_rows, -width - 1, width - 1])
        even_rows = sorted([*even_rows, -width + 1, width + 1])
    for at, territory in enumerate(cells):
        if territory:
            steps = odd_rows if at // width % 2 else even_rows
            territory.neighbours = tuple([near for step in steps if (near := cells[at + step])])
    return territories


def size_in_words(territories: Iterable[Territory]) -> str:
    """`12 territories and 17 borders`."""
    neighbours = [len(territory.neighbours) for territory in territories]
    size = count(len(neighbours), "territory", "territories")
    return f"{size} and {count(sum(neighbours) // 2, 'border')}"
