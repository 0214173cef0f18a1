"""A rule set's reference as text."""

from ledger.rulebook import RuleSet
from projections.reference.rule_sets import ShapeRow, reference
from projections.text.layout import paragraph
from projections.text.tables import as_json, render

_ENVELOPE = "Any event may also have id, date, before, by, note and waive. ? means optional."


def reference_text(ruleset: RuleSet, form: str) -> str:
    parts = reference(ruleset)
    if form == "json":
        return as_json(parts)
    blocks = [f"# {ruleset.title} (`{ruleset.name}`)", paragraph(_ENVELOPE)]
    for title, rows in parts.items():
        blocks.append(f"## {title.capitalize()}")
        if form == "table" and isinstance(rows[0], ShapeRow):
            blocks += map(_shape, rows)
        else:
            blocks.append(render(rows[0].__struct_fields__, rows, form))
    return "\n\n".join(blocks)


def _shape(row: ShapeRow) -> str:
    return f"{row.name}\n{paragraph(row.meaning, 2)}\n{paragraph(row.fields, 2, hang=2)}".rstrip()
