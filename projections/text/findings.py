"""Findings, fit to paste to a player: the place, the rule, what is wrong and what to do."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ledger import Finding, Replay, Severity
from ledger.rulebook import count, listing
from ledger.rulebook.findings import by_position
from ledger.schema.words import words_from_fields
from projections.disputes.remedies import Remedy, remedies
from projections.text.layout import paragraph
from projections.wording import in_words, one_line

_PURPOSES = {
    "repair": "To repair it",
    "move": "If the order is wrong",
    "waive": "To allow it all the same",
    "void": "To strike it out",
}


def findings_text(
    replay: Replay[Any], findings: Iterable[Finding], ledger: str | None, stored: int
) -> str:
    """`stored` is how many of the events are in `ledger`: only those can be amended."""
    groups = by_position(findings).values()
    return "\n\n".join("\n".join(_about(replay, group, ledger, stored)) for group in groups)


def _about(
    replay: Replay[Any], findings: list[Finding], ledger: str | None, stored: int
) -> Iterator[str]:
    position = findings[0].position
    event, place = replay.event(position), replay.history.origin(position).place
    name = " ".join(filter(None, (f"event {position}", type(event).__name__, event.id)))
    for finding in findings:
        yield one_line(f"{place or 'ledger'}  {finding.severity}  {finding.rule}  ({name})")
        message = finding.message
        if ledger and finding.repair and finding.repair.target > stored:
            # What is not stored cannot be amended.
            message = message.replace(f"amend {finding.repair.target} before", "give it before")
        yield paragraph(message, 2)
        if finding.severity is Severity.WAIVED:
            yield paragraph(f"The ruling: {replay.waiver_reason(position)}", 2)
    if refusals := [each for each in findings if each.refuses]:
        for remedy in remedies(replay, refusals):
            if ledger and remedy.target <= stored:
                yield from remedy_lines(remedy, ledger, 2)
            elif remedy.kind != "void":
                yield paragraph(_by_hand(remedy, position, in_file=place is not None), 2)


def remedy_lines(remedy: Remedy, ledger: str, indent: int) -> Iterator[str]:
    """The command has a line to itself, never folded, so that it can be copied."""
    yield paragraph(f"{_PURPOSES[remedy.kind]}:", indent)
    yield " " * (indent + 2) + one_line(remedy.command(ledger))


def _by_hand(remedy: Remedy, position: int, *, in_file: bool) -> str:
    changes = {**remedy.changes, "note": "..."} if remedy.kind == "waive" else remedy.changes
    which = "it" if remedy.target == position else f"event {remedy.target}"
    purpose = _PURPOSES[remedy.kind]
    if all(value is None for value in changes.values()):
        return f"{purpose}, leave out {listing(changes)}"
    if not in_file:
        return f"{purpose}, give {which} {words_from_fields(changes)}"
    fields = (
        f"{name}: [{in_words(value)}]" if isinstance(value, list) else f"{name}: {value}"
        for name, value in changes.items()
    )
    return f"{purpose}, give {which} {', '.join(fields)}"


def tally(replay: Replay[Any]) -> str:
    """`120 events: 2 refused, 1 waived, 0 warnings.`"""
    return f"{count(len(replay.positions), 'event')}: {severities(replay.findings)}"


def severities(findings: Iterable[Finding]) -> str:
    """How many events have findings of each severity."""
    events = Counter(severity for _, severity in {(f.position, f.severity) for f in findings})
    return (
        f"{events[Severity.REFUSED]} refused, {events[Severity.WAIVED]} waived, "
        f"{count(events[Severity.WARNING], 'warning')}."
    )
