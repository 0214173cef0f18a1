"""What is due, as a checklist and as a journal to fill in."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from msgspec.inspect import CollectionType, StructType

from ledger import Field, Replay, fields_of
from ledger.files.journal_text import inline_yaml
from ledger.rulebook import Event, GameOpening, listing
from ledger.values.descriptions import types_within
from projections.kit.phrases import one_line
from projections.tables.awaited import DueRow
from projections.text.widths import paragraph

HOW_TO_FILL_IN = (
    "# For what has happened, fill in the empty fields that apply, and take the # off a line\n"
    "# that begins with #-. Delete the other entries, and import it."
)
_MOST_CHOICES = 12
_MOST_CHOICES_IN_A_FILE = 100


def due_text(rows: Sequence[DueRow]) -> str:
    """Each player's items under their name, and then the organiser's."""
    blocks = []
    for player, own in groupby(_in_order(rows), lambda row: row.player):
        lines = [one_line(player or "The organiser")]
        for row in own:
            lines.append(paragraph(f"[ ] {row.what} ({row.event})", 2, hang=4))
            lines += (paragraph(choices, 6, hang=2) for choices in _choices(row))
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def due_journal(replay: Replay[Any], rows: Sequence[DueRow]) -> str:
    """The wanted events with all that is known filled in, and the choices in comments.

    As it comes it stores nothing: an entry lacks a field that it needs, or else is a comment.
    """
    lines = [HOW_TO_FILL_IN]
    ids, seen = replay.history.free_ids(), set[object]()
    # A game's own events come before the close of its week.
    for row in sorted(rows, key=lambda row: row.player is None):
        kind = replay.ruleset.event_types[row.event]
        is_game = issubclass(kind, GameOpening)
        sides = frozenset([row.player, row.entries[0].get("opponent")])
        # Where any one of several players may record it, it is wanted only once.
        if (same := (row.event, sides if is_game else row.what)) in seen:
            continue
        seen.add(same)
        comments = [row.what, *_hints(kind, row)]
        lines += ["", *(f"# {line}" for c in comments for line in textwrap.wrap(one_line(c), 98))]
        for entry in row.entries:
            known = {**entry, "id": next(ids)} if is_game else entry
            lines.append(_entry(kind, known, row))
    return "\n".join(lines)


def _in_order(rows: Sequence[DueRow]) -> list[DueRow]:
    return sorted(rows, key=lambda row: (row.player is None, (row.player or "").casefold()))


def _choices(row: DueRow, most: int = _MOST_CHOICES) -> Iterator[str]:
    for field, values in row.choices.items():
        yield f"{field}: {listing(values, 'or', most=most)}"


def _hints(kind: type[Event], row: DueRow) -> Iterator[str]:
    """What can go in each empty field, and which other fields there are."""
    yield from _choices(row, _MOST_CHOICES_IN_A_FILE)
    told = {*Event.__struct_fields__, *row.entries[0], *row.choices}
    others = [field for field in fields_of(kind) if field.name not in told]
    for field in (field for field in others if field.required):
        yield f"{field.name}: {field.help}"
        if parts := _parts(field):
            yield f"Write each as {{{', '.join(f'{part}: ...' for part in parts)}}}, within [ ]."
    if more := [field.name for field in others if not field.required]:
        yield f"It may also have: {', '.join(more)}"


def _parts(field: Field) -> list[str]:
    """The fields of each item, where it is a list of things that have some."""
    lists = (shape for shape in types_within(field.type) if isinstance(shape, CollectionType))
    items = (shape.item_type for shape in lists if isinstance(shape.item_type, StructType))
    return [part.name for item in items for part in item.fields]


def _entry(kind: type[Event], known: dict[str, Any], row: DueRow) -> str:
    fields = (
        f"{field.name}: {inline_yaml(known[field.name]) if field.name in known else ''}"
        for field in fields_of(kind)
        if field.required or field.name in known or field.name in row.choices
    )
    is_whole = all(known.get(field.name) is not None for field in fields_of(kind) if field.required)
    return f"{'#' if is_whole else ''}- {kind.__name__}: {{{', '.join(fields)}}}"
