"""Completes a finding about a missing game, unit or the like, after the fold.

A rule sees only that it is missing. The whole timeline shows whether it is void, refused or late.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.engine.fold import Fold
from ledger.rulebook import Subject
from ledger.rulebook.campaign import GAME_UNKNOWN
from ledger.rulebook.findings import Finding, Repair


def with_missing_explained(findings: Iterable[Finding], fold: Fold) -> list[Finding]:
    findings = list(findings)
    origins: dict[Subject, list[int]] = {
        finding.missing.key: [] for finding in findings if finding.missing
    }
    if not origins:
        return findings
    for position, event in enumerate(fold.timeline.corrections.events, 1):
        for subject in event.introduces():
            if subject.key in origins:
                origins[subject.key].append(position)
    return [
        _explained(finding, origins[finding.missing.key], fold) if finding.missing else finding
        for finding in findings
    ]


def _explained(finding: Finding, origins: list[int], fold: Fold) -> Finding:
    timeline, here = fold.timeline, finding.position
    live = [
        origin for origin in origins if origin not in timeline.corrections.void and origin != here
    ]
    index = timeline.order.index(here) if here <= len(timeline) else len(timeline)
    repair = None
    if later := [origin for origin in live if timeline.order.index(origin) > index]:
        repair = Repair(later[0], {"before": here})
        fate = "comes later in the timeline."
        origin = later[0]
    elif live and live[-1] in fold.refused:
        origin, fate = live[-1], "was refused."
    elif origins and not live:
        origin, fate = origins[-1], "is void."
    elif not origins and finding.rule == GAME_UNKNOWN.id:
        return replace(finding, message=f"{finding.message} It is missing from the record.")
    else:
        return finding
    entry = f"Its {type(timeline.event(origin)).__name__}, event {origin}, {fate}"
    return replace(finding, message=f"{finding.message} {entry}", repair=repair)
