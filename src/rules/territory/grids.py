"""The outlines of a grid's cells, where it is laid over a picture."""

from rules.territory.events import Grid, Point

_SQUARE = ((0, 0), (1, 0), (1, 1), (0, 1))
_HEX = ((0.5, 0), (1, 1 / 3), (1, 1), (0.5, 4 / 3), (0, 1), (0, 1 / 3))


def grid_outlines(
    grid: Grid, columns: int, rows: int, first: Point = (0, 0), last: Point = (100, 100)
) -> dict[str, tuple[Point, ...]]:
    """By the cells' numbers. The grid is stretched to fill the box between the two corners."""
    shape, indent = (_HEX, 0.5 if rows > 1 else 0) if grid is Grid.HEX else (_SQUARE, 0)
    (left, right), (top, bottom) = map(sorted, zip(first, last, strict=True))
    across = (right - left) / (columns + indent)
    down = (bottom - top) / (rows - 1 + max(y for _, y in shape))
    return {
        str(row * columns + column + 1): tuple(
            (
                round(left + (column + row % 2 * indent + x) * across, 2),
                round(top + (row + y) * down, 2),
            )
            for x, y in shape
        )
        for row in range(rows)
        for column in range(columns)
    }
