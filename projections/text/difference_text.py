"""A difference as text: the figures before and after, then each knock-on effect with its causes."""

from itertools import groupby
from typing import Any

from ledger import Status, Suggestion
from ledger.rulebook import count, listing
from ledger.rulebook.english import in_words
from projections.disputes.differences import Difference, KnockOn, Shift
from projections.kit.phrases import full_stop
from projections.text.findings_text import suggestion_lines
from projections.text.widths import paragraph


def difference_text(difference: Difference, ledger: str | None) -> str:
    """What `diff` prints. With a `ledger`, quoted for a shell, each refusal has its commands."""
    blocks = [
        "\n".join([table.capitalize(), *map(shift_text, shifts)])
        for table, shifts in groupby(difference.shifts(), lambda shift: shift.table)
    ] or ["No balance, land, roster or rank changes."]
    for status, becomes in ((Status.REFUSED, "refused"), (Status.APPLIED, "legal")):
        if knock_ons := [knock_on for knock_on in difference.knock_ons if knock_on.after is status]:
            blocks.append(f"{count(len(knock_ons), 'event becomes', 'events become')} {becomes}:")
            blocks += (knock_on_text(knock_on, ledger) for knock_on in knock_ons)
    if not difference.knock_ons:
        blocks.append("No other event becomes refused or legal.")
    return "\n\n".join(blocks)


def follow_ups_text(difference: Difference, ledger: str | None) -> str:
    lines = [paragraph("These corrections built on the one that is undone, and still stand:")]
    for each in difference.follow_ups:
        lines.append(paragraph(f"Event {each.position}: {full_stop(each.summary)}", 2, hang=2))
        if ledger:
            lines += suggestion_lines(
                Suggestion.to_void("To strike it out", each.position), ledger, 4
            )
    return "\n".join(lines) if difference.follow_ups else ""


def shift_text(shift: Shift, table: str = "") -> str:
    words = (f"{c.column} {_value(c.before)} -> {_value(c.after)}" for c in shift.changes)
    rows = listing(shift.rows, most=len(shift.rows))
    return paragraph(f"{table}{rows}: {', '.join(words)}", 2, hang=4)


def _value(value: Any) -> str:
    text = in_words(value) or "none"
    return f"[{text}]" if ", " in text else text


def knock_on_text(knock_on: KnockOn, ledger: str | None) -> str:
    name = f" ({knock_on.id})" if knock_on.id else ""
    lines = [
        paragraph(f"Event {knock_on.position}{name}: {full_stop(knock_on.summary)}", 2, hang=2)
    ]
    for finding in knock_on.refusals:
        is_refused = knock_on.after is Status.REFUSED
        said = f": {finding.message}" if is_refused else " no longer stands against it."
        lines.append(paragraph(finding.rule + said, 4, hang=2))
    lines += (paragraph(f"because {cause.sentence}", 4, hang=2) for cause in knock_on.causes)
    if ledger:
        lines += (line for each in knock_on.remedies for line in suggestion_lines(each, ledger, 4))
    return "\n".join(lines)
