"""The ways to make a refused event apply, or to heed a warning. Each has been tried."""

from collections.abc import Iterable, Sequence

from ledger.engine.fold import Fold
from ledger.engine.history import History
from ledger.engine.timeline import Timeline
from ledger.engine.trims import PLACING_FIELDS
from ledger.rulebook import Event
from ledger.rulebook.events import Correction, EventAmended
from ledger.rulebook.findings import Finding, Repair, Severity, by_position
from ledger.rulebook.suggestions import Suggestion

# Trying a move costs a replay, so in a long history only the first few are tried.
_EVENTS_TO_SPEND_ON_MOVES = 100_000
_FEWEST_MOVES = 3


def suggestions_for(
    findings: Iterable[Finding], fold: Fold, history: History
) -> dict[int, list[Suggestion]]:
    trials_left = max(_FEWEST_MOVES, _EVENTS_TO_SPEND_ON_MOVES // len(history))
    found: dict[int, list[Suggestion]] = {}
    for position, group in by_position(findings).items():
        refusals, offers = [finding for finding in group if finding.refuses], []
        warnings = [f for f in group if f.severity is Severity.WARNING]
        for move in _moves(refusals or warnings):
            trials_left -= 1
            suggestion = Suggestion.to_amend("If the order is wrong", move.target, move.changes)
            # It is no cure if the event that it jumps over is refused in its place.
            passed = {move.changes.get("before")} - fold.refused
            watched = [position, *(other for other in passed if isinstance(other, int))]
            if trials_left >= 0 and would_apply(history, suggestion.events, *watched):
                offers.append(suggestion)
        if refusals:
            for changes in fold.cures.get(position, ()):
                sentence = "To allow it all the same" if "waive" in changes else "To repair it"
                offers.append(Suggestion.to_amend(sentence, position, changes))
            offers.append(Suggestion.to_void("To strike it out", position))
        if offers:
            found[position] = offers
    return found


def _moves(findings: list[Finding]) -> list[Repair]:
    """An event that is both late and wrong gets its other repairs with its move."""
    repairs, moves = [finding.repair for finding in findings if finding.repair], []
    others = [repair for repair in repairs if PLACING_FIELDS.isdisjoint(repair.changes)]
    for move in (repair for repair in repairs if repair not in others):
        changes = {
            k: v for r in (*others, move) if r.target == move.target for k, v in r.changes.items()
        }
        moves.append(Repair(move.target, changes))
    return [move for number, move in enumerate(moves) if move not in moves[:number]]


def would_apply(history: History, events: Sequence[Event], *others: int) -> bool:
    """Whether these events, those that they amend, and the `others` would all be accepted."""
    timeline = Timeline(history.ruleset, [*history.events, *events])
    corrections, watched = timeline.corrections, set(others)
    for position, event in enumerate(events, len(history) + 1):
        if position in corrections.objections:
            return False
        if isinstance(event, EventAmended):
            watched.add(corrections.targets[position])
        elif not isinstance(event, Correction):
            watched.add(position)
    last = max(map(timeline.order.index, watched), default=0)
    fold = Fold(history.ruleset, timeline).run(timeline.order.positions[: last + 1])
    return fold.refused.isdisjoint(watched)
