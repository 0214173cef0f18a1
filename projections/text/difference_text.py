"""A difference as text: the figures before and after, then each knock-on effect with its causes."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ledger import Status, Suggestion
from ledger.rulebook import count, listing
from ledger.rulebook.english import in_words
from projections.disputes.differences import Difference, FollowUp, KnockOn, Shift
from projections.history.phrases import full_stop
from projections.text.findings_text import suggestion_lines
from projections.text.widths import paragraph


def difference_text(difference: Difference, ledger: str | None) -> str:
    """With a `ledger`, quoted for a shell, each refusal comes with its commands."""
    blocks = [
        "\n".join([table.capitalize(), *map(_shift, shifts)])
        for table, shifts in groupby(difference.shifts(), lambda shift: shift.table)
    ] or ["No balance, land, roster or rank changes."]
    for status, becomes in ((Status.REFUSED, "refused"), (Status.APPLIED, "legal")):
        if knock_ons := [knock_on for knock_on in difference.knock_ons if knock_on.after is status]:
            blocks.append(f"{count(len(knock_ons), 'event becomes', 'events become')} {becomes}:")
            blocks += ("\n".join(_knock_on(knock_on, ledger)) for knock_on in knock_ons)
    if not difference.knock_ons:
        blocks.append("No other event becomes refused or legal.")
    if difference.follow_ups:
        blocks.append(
            paragraph("These corrections built on the one that is undone, and still stand:")
        )
        blocks += ("\n".join(_follow_up(follow_up, ledger)) for follow_up in difference.follow_ups)
    return "\n\n".join(blocks)


def _follow_up(follow_up: FollowUp, ledger: str | None) -> Iterator[str]:
    yield paragraph(f"Event {follow_up.position}: {full_stop(follow_up.summary)}", 2, hang=2)
    if ledger:
        yield from suggestion_lines(
            Suggestion.to_void("To strike it out", follow_up.position), ledger, 4
        )


def _shift(shift: Shift) -> str:
    words = (f"{c.column} {_value(c.before)} -> {_value(c.after)}" for c in shift.changes)
    return paragraph(f"{listing(shift.rows, most=len(shift.rows))}: {', '.join(words)}", 2, hang=4)


def _value(value: Any) -> str:
    text = in_words(value) or "none"
    return f"[{text}]" if ", " in text else text


def _knock_on(knock_on: KnockOn, ledger: str | None) -> Iterator[str]:
    name = f" ({knock_on.id})" if knock_on.id else ""
    yield paragraph(f"Event {knock_on.position}{name}: {full_stop(knock_on.summary)}", 2, hang=2)
    for finding in knock_on.refusals:
        if knock_on.after is Status.REFUSED:
            yield paragraph(f"{finding.rule}: {finding.message}", 4, hang=2)
        else:
            yield paragraph(f"{finding.rule} no longer stands against it.", 4, hang=2)
    for cause in knock_on.causes:
        yield paragraph(f"because {cause.sentence}", 4, hang=2)
    if ledger:
        for suggestion in knock_on.suggestions:
            yield from suggestion_lines(suggestion, ledger, 4)
