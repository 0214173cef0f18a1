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
    origins: dict[Subject, list[int]] = {each.missing.key: [] for each in findings if each.missing}
    if not origins:
        return findings
    for position, event in enumerate(fold.timeline.corrections.events, 1):
        for subject in event.introduces():
            if subject.key in origins:
                origins[subject.key].append(position)
    return [
        _explained(each, origins[each.missing.key], fold) if each.missing else each
        for each in findings
    ]


def _explained(finding: Finding, origins: list[int], fold: Fold) -> Finding:
    timeline, here = fold.timeline, finding.position
    live = [each for each in origins if each not in timeline.corrections.void and each != here]
    index = timeline.order.index(here) if here <= len(timeline) else len(timeline)
    repair = None
    if later := [each for each in live if timeline.order.index(each) > index]:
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
