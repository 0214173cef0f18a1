"""The size of type at which a table prints on one sheet. CSS cannot work that out by itself."""

from textwrap import wrap

from projections.report.site.sheets import Sheet

# In points: the width of A4 and the height of Letter, less the margins and the page's heading.
_WIDTH, _HEIGHT = 527, 590
# In ems, as the style sheet has them. A letter is reckoned wide, since fonts differ.
_LETTER, _LINE, _PADDING = 0.6, 1.2, 0.8
SIZES = [half_points / 2 for half_points in range(20, 7, -1)]


def type_size(sheet: Sheet) -> float:
    """The largest that fits, from 10 points down to 4."""
    rows = [[cell.column.replace("_", " ") for cell in sheet.columns]]
    rows += ([cell.text for cell in row] for row in sheet.rows)
    return next((size for size in SIZES if _fits(rows, size)), SIZES[-1])


def _fits(rows: list[list[str]], size: float) -> bool:
    """As a browser does, it gives each column its longest word, and shares out the rest."""
    columns = list(zip(*rows, strict=True))
    least = [max(len(word) for text in column for word in text.split()) for column in columns]
    wanted = [max(map(len, column)) - word for column, word in zip(columns, least, strict=True)]
    spare = (_WIDTH / size - _PADDING * len(columns)) / _LETTER - sum(least)
    if spare < 0:
        return False
    share = spare / max(sum(wanted), 1)
    widths = [int(word + more * share) for word, more in zip(least, wanted, strict=True)]
    lines = sum(max(map(len, map(wrap, row, widths))) for row in rows)
    return size * (_LINE * lines + _PADDING * len(rows)) <= _HEIGHT
