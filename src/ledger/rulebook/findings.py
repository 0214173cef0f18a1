"""An objection as it is reported: against a position, with a severity."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from msgspec import Struct

from ledger.rulebook.subjects import Subject


class Severity(StrEnum):
    REFUSED = "refused"
    WAIVED = "waived"
    WARNING = "warning"


class Repair(Struct, frozen=True):
    """The amendment that a rule proposes. `Replay.suggestions` offers those that work."""

    target: int
    changes: Mapping[str, object]


class Finding(Struct, frozen=True):
    """What a rule says against the event at a position."""

    position: int
    severity: Severity
    rule: str
    message: str
    waivable: bool = False
    subjects: tuple[Subject, ...] = ()
    missing: Subject | None = None
    repair: Repair | None = None
    field: str | None = None
    """The event's field that is at fault, if one is."""

    @property
    def refuses(self) -> bool:
        return self.severity is Severity.REFUSED


def by_position(findings: Iterable[Finding]) -> dict[int, list[Finding]]:
    """The findings of each event that has any, in their order."""
    grouped: dict[int, list[Finding]] = {}
    for finding in findings:
        grouped.setdefault(finding.position, []).append(finding)
    return grouped
