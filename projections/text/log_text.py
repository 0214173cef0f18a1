"""The log as text, and what a write would add to it."""

from collections.abc import Iterator, Sequence
from typing import Any

from ledger import Proposal, Replay, Status
from ledger.engine.queries import query
from ledger.rulebook import count
from ledger.rulebook.events import game_of
from projections.kit.phrases import capitalised, full_stop
from projections.tables.common import LogRow, RecordRow, log, log_rows, record_rows
from projections.text.findings_text import severities
from projections.text.table_text import render
from projections.text.widths import paragraph

_TOLD_IN_FULL = 3


@query
def log_text(
    replay: Replay[Any], positions: Sequence[int], form: str = "table", *, records: bool = False
) -> str:
    """These events with their effects or, with `records`, when and from where each was stored."""
    if records:
        return render(RecordRow.__struct_fields__, list(record_rows(replay, positions)), form)
    rows = list(log_rows(replay, positions))
    if form != "table":
        return render(log.columns, rows, form)
    return "\n".join(line for row in rows for line in _entry(row, _period(replay, row.position)))


def _period(replay: Replay[Any], position: int) -> str | None:
    """Told of a game's events, since one that is entered late goes back into its own."""
    period = replay.ruleset.period
    number = replay.period_of(position) if game_of(replay.event(position)) else None
    return f"{period.name} {number}" if period and number else None


def _entry(row: LogRow, period: str | None) -> Iterator[str]:
    marks = [
        row.id,
        row.date,
        period,
        row.status is not Status.APPLIED and row.status,
        row.by and f"by {row.by}",
    ]
    details = ", ".join(str(mark) for mark in marks if mark)
    heading = f"{row.position:<5} {full_stop(row.summary)}"
    yield paragraph(f"{heading} [{details}]" if details else heading, hang=6)
    for effect in row.caused:
        yield paragraph(f"- {full_stop(capitalised(effect))}", 6, hang=2)
    for remark in row.fate:
        yield paragraph(f"! {full_stop(remark)}", 6, hang=2)
    for line in (row.note or "").split("\n"):
        if line:
            yield paragraph(f"Note: {line}", 6, hang=2)


def proposal_text(proposal: Proposal) -> str:
    """The new events with their effects if they are few, and else how many they are."""
    new = proposal.positions
    lines = [*map(paragraph, proposal.remarks)]
    if 0 < len(new) <= _TOLD_IN_FULL and not proposal.is_ruling:
        lines.append(log_text(proposal.after, new))
    if (len(new) != 1 and not proposal.is_ruling) or proposal.skipped:
        skipped = f", {proposal.skipped:,} skipped as stored already" if proposal.skipped else ""
        lines.append(f"{count(len(new), 'new event')}{skipped}.")
    if len(new) > _TOLD_IN_FULL and (said := proposal.findings):
        lines.append(f"{severities(said)} `campaign check` lists them.")
    return "\n".join(lines)
