"""What is due, as a checklist and as a journal to fill in."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from ledger import Event, Replay, fields_of
from ledger.rulebook import GameOpening, listing
from ledger.schema.journal_text import inline_yaml
from projections.awaited import DueRow
from projections.text.layout import paragraph
from projections.wording import one_line

_MOST_CHOICES = 12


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
    """The wanted events with all that is known filled in, and the choices in comments."""
    lines = ["# Fill in the empty fields, delete what has not happened, and import this file."]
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
        comments = [row.what, *_choices(row), *_optional(kind, row)]
        lines += ["", *(f"# {line}" for c in comments for line in textwrap.wrap(one_line(c), 98))]
        for entry in row.entries:
            lines.append(_entry(kind, {**entry, "id": next(ids)} if is_game else entry))
    return "\n".join(lines)


def _in_order(rows: Sequence[DueRow]) -> list[DueRow]:
    return sorted(rows, key=lambda row: (row.player is None, (row.player or "").casefold()))


def _choices(row: DueRow) -> Iterator[str]:
    for field, values in row.choices.items():
        yield f"{field}: {listing(values, 'or', most=_MOST_CHOICES)}"


def _optional(kind: type[Event], row: DueRow) -> list[str]:
    told = {*Event.__struct_fields__, *row.entries[0], *row.choices}
    more = [f.name for f in fields_of(kind) if not f.required and f.name not in told]
    return [f"It may also have: {', '.join(more)}"] if more else []


def _entry(kind: type[Event], known: dict[str, Any]) -> str:
    fields = (
        f"{field.name}: {inline_yaml(known[field.name]) if field.name in known else ''}"
        for field in fields_of(kind)
        if field.required or field.name in known
    )
    return f"- {kind.__name__}: {{{', '.join(fields)}}}"
