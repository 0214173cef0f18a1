"""Completes a finding about a missing game, unit or the like, after the fold.

A rule sees only that it is missing. The whole timeline shows whether it is void, refused or late.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.engine.fold import Fold
from ledger.rulebook import Event, Subject
from ledger.rulebook.campaign import GAME_UNKNOWN
from ledger.rulebook.findings import Finding, Repair
from ledger.rulebook.messages import entry_at, say


def with_missing_explained(findings: Iterable[Finding], fold: Fold) -> list[Finding]:
    findings = list(findings)
    origins: dict[Subject, list[int]] = {
        finding.missing.key: [] for finding in findings if finding.missing
    }
    if not origins:
        return findings
    corrections = fold.timeline.corrections
    for position, event in enumerate(corrections.events, 1):
        for key in _keys(event) | _keys(corrections.originals.get(position, event)):
            if key in origins:
                origins[key].append(position)
    return [
        _explained(finding, origins[finding.missing.key], fold) if finding.missing else finding
        for finding in findings
    ]


def _keys(event: Event) -> set[Subject]:
    return {subject.key for subject in event.introduces()}


def _explained(finding: Finding, origins: list[int], fold: Fold) -> Finding:
    timeline, here = fold.timeline, finding.position
    assert finding.missing
    standing = [at for at in origins if at not in timeline.corrections.void and at != here]
    live = [at for at in standing if finding.missing.key in _keys(timeline.event(at))]
    index = timeline.order.index(here) if here <= len(timeline) else len(timeline)
    repair = None
    if later := [origin for origin in live if timeline.order.index(origin) > index]:
        repair = Repair(later[0], {"before": here})
        fate = "comes later in the timeline."
        origin = later[0]
    elif live and live[-1] in fold.refused:
        origin, fate = live[-1], "was refused."
    elif standing and not live:
        origin, fate = standing[-1], "was amended to another name."
        if renaming := fold.ruleset.event_types.get(f"{finding.missing.kind.title()}Renamed"):
            fate += say(" To change a name from now on, record {} instead.", renaming)
    elif origins and not live:
        origin, fate = origins[-1], "is void."
    elif not origins and finding.rule == GAME_UNKNOWN.id:
        return replace(finding, message=finding.message + " It is missing from the record.")
    else:
        return finding
    entry = entry_at(origin, f"Its {type(timeline.event(origin)).__name__}, event {origin},")
    return replace(finding, message=say("{} {} {}", finding.message, entry, fate), repair=repair)
