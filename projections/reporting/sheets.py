"""Any table's rows as cells for a page, each leading to what it names or rests on."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct

from projections.reporting.links import Links
from projections.sentences import in_words


class Cell(Struct, frozen=True):
    column: str
    text: str
    link: str | None
    is_figure: bool
    player: str | None
    """Whom it names, if anyone."""


class Sheet(Struct, frozen=True):
    columns: list[Cell]
    """One filled cell of each column."""
    rows: list[list[Cell]]
    lead: str | None
    """The column that heads a row, where a narrow screen shows rows as cards."""


def sheet(rows: Sequence[Any], links: Links, without: Collection[str] = ()) -> Sheet:
    """Columns with nothing to say are left out."""
    fields = rows[0].__struct_fields__ if rows else ()
    columns = [c for c in fields if c not in without and any(_text(getattr(r, c)) for r in rows)]
    cells = [[_cell(row, column, links) for column in columns] for row in rows]
    samples = [next(cell for cell in column if cell.text) for column in zip(*cells, strict=True)]
    return Sheet(samples, cells, next((c.column for c in samples if not c.is_figure), None))


def _text(value: Any) -> str:
    if isinstance(value, float):
        return in_words(round(value, 2))
    return "" if value is False else in_words(value)


def _cell(row: Any, column: str, links: Links) -> Cell:
    value = getattr(row, column)
    is_figure, link = type(value) in (int, float), links.named(column, value)
    player = value if isinstance(value, str) and link and link == links.player(value) else None
    if link is None and (is_figure or column in ("unit", "model", "chems")):
        link = links.behind(row, column)
    return Cell(column, _text(value), link, is_figure, player)
