"""Rows as an aligned table, JSON, CSV or Markdown."""

import csv
import io
import re
import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec.structs import astuple

from ledger import Replay
from ledger.rulebook.english import in_words
from projections.kit.columns import echoes, kinds_of
from projections.kit.phrases import one_line
from projections.kit.table import Table
from projections.text.widths import paragraph, width_of, window

FORMATS = ("table", "json", "csv", "markdown")
Cells = Sequence[Sequence[Any]]

_GAP = "  "
_NARROWEST_PROSE = 24
_FORMULA = re.compile(r"\s*[=+\-@]")
_MARKUP = re.compile(r"[\\`*\[\]<>|&~]|(?<!\w)_|_(?!\w)")


def render(columns: Sequence[str], rows: Sequence[msgspec.Struct], form: str = "table") -> str:
    """Rows as a `table`, or as `json`, `csv` or `markdown`."""
    if form == "json":
        return as_json(rows)
    if form != "table":
        return render_cells(columns, [astuple(row) for row in rows], form)
    # The first column of each kind says whose row it is.
    kinds = kinds_of(type(rows[0])) if rows else {}
    hidden = echoes(rows)
    shown = [column for column in columns if column not in hidden]
    cells = [[getattr(row, column) for column in shown] for row in rows]
    return aligned(
        shown, cells, {kind: column for column, kind in reversed(kinds.items())}.values()
    )


def render_cells(columns: Sequence[str], cells: Cells, form: str) -> str:
    """As `csv` or `markdown`."""
    return {"csv": _as_csv, "markdown": _as_markdown}[form](columns, cells)


def _as_text(message: object) -> str:
    if not isinstance(message, str):
        raise NotImplementedError(f"JSON has no form for a {type(message).__name__}")
    return str(message)


def as_json(value: Any) -> str:
    """Rows, or any other value, as indented JSON."""
    return msgspec.json.format(msgspec.json.encode(value, enc_hook=_as_text)).decode()


def table_json(replay: Replay[Any], table: Table[Any]) -> bytes:
    """A table's rows as compact JSON, which is kept with the replay in place of the rows."""
    return replay.cached(_encoded, table.build)


def _encoded(replay: Replay[Any], build: Callable[[Replay[Any]], Iterable[Any]]) -> bytes:
    encode, data = msgspec.json.Encoder(enc_hook=_as_text).encode, io.BytesIO()
    data.write(b"[")
    for index, row in enumerate(build(replay)):
        data.writelines([b"," if index else b"", encode(row)])
    data.write(b"]")
    return data.getvalue()


def _as_csv(columns: Sequence[str], cells: Cells) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_csv_cell(value) for value in row] for row in cells)
    return text.getvalue().removesuffix("\n")


def _csv_cell(value: Any) -> str:
    """A spreadsheet runs text that looks like a formula, unless an apostrophe marks it as text."""
    if isinstance(value, bool):
        return str(value).lower()
    text = in_words(value)
    return f"'{text}" if not isinstance(value, int | float) and _FORMULA.match(text) else text


def _as_markdown(columns: Sequence[str], cells: Cells) -> str:
    rule = ["--:" if numeric else "---" for numeric in _numeric(columns, cells)]
    escaped = ([_MARKUP.sub(r"\\\g<0>", _text(value)) for value in row] for row in cells)
    return "\n".join(f"| {' | '.join(row)} |" for row in (columns, rule, *escaped))


def aligned(columns: Sequence[str], cells: Cells, repeated: Collection[str] = ()) -> str:
    """Empty columns are left out. What is too wide is folded, or halved, or set out as cards.

    The `repeated` columns stand in both halves.
    """
    texts = [[_text(value) for value in row] for row in cells]
    shown = [at for at in range(len(columns)) if not texts or any(row[at] for row in texts)]
    numeric = _numeric(columns, cells)
    natural = [max(map(width_of, column)) for column in zip(columns, *texts, strict=True)]

    def grid(part: list[int]) -> str | None:
        widths = _fitted([natural[at] for at in part])
        if widths is None:
            return None
        head, *body = ([row[at] for at in part] for row in (columns, *texts))
        rows, right = (head, ["-" * width for width in widths], *body), [numeric[n] for n in part]
        return "\n".join(line for row in rows for line in _lines(row, widths, right))

    if whole := grid(shown):
        return whole
    labels = [at for at in shown if columns[at] in repeated] or shown[:1]
    for split in reversed(range(labels[-1] + 1, len(columns))):
        left = [at for at in shown if at < split]
        if _fitted([natural[at] for at in left]):
            halves = grid(left), grid([*labels, *(at for at in shown if at >= split)])
            if all(halves):
                return "\n\n".join(filter(None, halves))
            break
    return "\n\n".join(_card(columns, row) for row in texts)


def _text(value: Any) -> str:
    return one_line(in_words(value))


def _numeric(columns: Sequence[str], cells: Cells) -> list[bool]:
    return [any(type(row[at]) is int for row in cells[:100]) for at in range(len(columns))]


def _fitted(widths: list[int]) -> list[int] | None:
    """The widths, with the widest narrowed until the table fits the window, if it can."""
    room = window()
    if room is None:
        return widths
    room -= len(_GAP) * (len(widths) - 1)
    for most in range(min(max(widths), room), _NARROWEST_PROSE - 1, -1):
        if sum(min(width, most) for width in widths) <= room:
            return [min(width, most) for width in widths]
    return widths if sum(widths) <= room else None


def _lines(row: Sequence[str], widths: list[int], numeric: list[bool]) -> Iterator[str]:
    folded = (
        textwrap.wrap(text, width, break_on_hyphens=False) if len(text) > width else [text]
        for text, width in zip(row, widths, strict=True)
    )
    for parts in zip_longest(*folded, fillvalue=""):
        yield _GAP.join(map(_padded, parts, widths, numeric)).rstrip()


def _padded(text: str, width: int, right: bool) -> str:
    padding = " " * (width - width_of(text))
    return padding + text if right else text + padding


def _card(columns: Sequence[str], row: Sequence[str]) -> str:
    """Each value beside its column's name; short ones two to a line."""
    margin, half = max(map(len, columns)) + len(_GAP), (window() or 0) // 2
    lines: list[str] = []
    has_room = False
    for pair in (
        name.ljust(margin) + text for name, text in zip(columns, row, strict=True) if text
    ):
        is_short = width_of(pair) < half
        if is_short and has_room:
            lines[-1] = _padded(lines[-1], half, right=False) + pair
        else:
            lines.append(paragraph(pair, hang=margin))
        has_room = is_short and not has_room
    return "\n".join(lines)
