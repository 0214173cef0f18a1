"""What the organiser did by hand apart from rulings: waivers, adjustments and house rules."""

from collections.abc import Iterator
from typing import Any

from ledger import BalanceAdjusted, OptionChanged, Replay, Status
from ledger.rulebook.findings import Severity
from rules.territory.events import TerritoryAssigned


def interventions(replay: Replay[Any]) -> Iterator[tuple[int, str]]:
    """Each position with its kind. A waiver that an amendment set is told with that amendment."""
    waived = {
        finding.position for finding in replay.findings if finding.severity is Severity.WAIVED
    }
    for position in sorted(replay.positions):
        event = replay.event(position)
        if replay.status(position) is not Status.APPLIED or event.ruling is not None:
            continue
        if position in waived and replay.history.events[position - 1].waive:
            yield position, "Waived"
        elif isinstance(event, BalanceAdjusted | TerritoryAssigned):
            yield position, "By hand"
        elif isinstance(event, OptionChanged):
            yield position, "House rule"
