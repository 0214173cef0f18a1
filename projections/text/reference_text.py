"""A rule set's reference as text."""

from ledger.rulebook import RuleSet
from projections.tables.rule_sets import FieldRow, RuleSetRow, ShapeRow, reference, rule_sets
from projections.text.table_text import as_json, render
from projections.text.widths import paragraph

_ENVELOPE = (
    "Any event may also have id, date, before, by, note, waive and ruling. ? means optional."
)


def reference_text(ruleset: RuleSet | None, form: str) -> str:
    """A game's events, options, rules and tables. With no game, the list of those installed."""
    if ruleset is None:
        return render(RuleSetRow.__struct_fields__, rule_sets(), form)
    parts = reference(ruleset)
    if form == "json":
        return as_json(parts)
    blocks = [f"# {ruleset.title} (`{ruleset.name}`)", paragraph(_ENVELOPE)]
    # In a table, each field stands under its event.
    fields = parts.pop("fields") if form == "table" else []
    blocks.append(_help(fields, "any event"))
    for title, rows in parts.items():
        blocks.append(f"## {title.capitalize()}")
        if form == "table" and isinstance(rows[0], ShapeRow):
            blocks += (_shape(row, fields) for row in rows)
        else:
            blocks.append(render(rows[0].__struct_fields__, rows, form))
    return "\n\n".join(filter(None, blocks))


def _shape(row: ShapeRow, fields: list[FieldRow]) -> str:
    title = f"{row.name} (reported by: {row.reported_by})" if row.reported_by else row.name
    lines = [
        title,
        paragraph(row.meaning, 2),
        paragraph(row.fields, 2, hang=2),
        _help(fields, row.name),
    ]
    return "\n".join(filter(str.strip, lines))


def _help(fields: list[FieldRow], owner: str) -> str:
    lines = (f"{row.field} ({row.label}): {row.help}" for row in fields if row.of == owner)
    return "\n".join(paragraph(line.removesuffix(": "), 4, hang=2) for line in lines)
