"""Findings, fit to paste to a player: the place, the rule, what is wrong and what to do."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ledger import ChangedFileError, Finding, Replay, Suggestion, commands_for
from ledger.rulebook import count, listing
from ledger.rulebook.english import in_words
from ledger.rulebook.events import Correction
from ledger.rulebook.findings import Severity, by_position
from ledger.values.commands import words_from_fields
from projections.kit.phrases import one_line
from projections.text.widths import paragraph


def findings_text(
    replay: Replay[Any], findings: Sequence[Finding], ledger: str | None, stored: int
) -> str:
    """`stored` is how many of the events are in `ledger`: only those can be amended."""
    suggestions, blocks = replay.suggestions(findings), []
    for position, group in by_position(findings).items():
        lines = list(_findings(replay, position, group))
        for suggestion in suggestions.get(position, ()):
            (correction,) = suggestion.events
            assert isinstance(correction, Correction)
            if ledger and int(correction.target) <= stored:
                lines += suggestion_lines(suggestion, ledger, 2)
            elif suggestion.changes:
                which = "it" if correction.target == position else f"event {correction.target}"
                in_file = replay.history.origin(position).place is not None
                lines.append(paragraph(_by_hand(suggestion, which, in_file=in_file), 2))
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def _findings(replay: Replay[Any], position: int, findings: list[Finding]) -> Iterator[str]:
    event, place = replay.event(position), replay.history.origin(position).place
    name = " ".join(filter(None, (f"event {position}", type(event).__name__, event.id)))
    for finding in findings:
        yield one_line(f"{place or 'ledger'}  {finding.severity}  {finding.rule}  ({name})")
        yield paragraph(finding.message, 2)
        if finding.severity is Severity.WAIVED:
            yield paragraph(f"The ruling: {replay.waiver_reason(position)}", 2)


def changed_file_text(error: ChangedFileError, ledger: str) -> str:
    """Each entry that contradicts an earlier import, with the correction that would match it."""
    lines = []
    for problem in error.problems:
        lines.append(one_line(str(problem)))
        lines += suggestion_lines(problem.suggestion, ledger, 2) if problem.suggestion else ()
    return "\n".join([*lines, error.advice])


def suggestion_lines(suggestion: Suggestion, ledger: str, indent: int) -> Iterator[str]:
    """Each command has a line to itself, never folded, so that it can be copied."""
    yield paragraph(f"{suggestion.sentence}:", indent)
    yield from (" " * (indent + 2) + one_line(line) for line in commands_for(suggestion, ledger))


def _by_hand(suggestion: Suggestion, which: str, *, in_file: bool) -> str:
    """What is not stored cannot be amended, so it is mended where it was typed."""
    changes, purpose = suggestion.changes, suggestion.sentence
    if "waive" in changes:
        changes["note"] = "..."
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
