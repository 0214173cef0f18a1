"""What someone at a screen should be told before a write that is legal is stored."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ledger.engine.awaited import disputes_of
from ledger.engine.replay import Replay
from ledger.rulebook import Event, count, listing, say
from ledger.rulebook.events import Correction
from ledger.write.rights import local_time


def seated(replay: Replay[Any]) -> tuple[bool, dict[int, str]]:
    """Whether the campaign goes on, and its players by the positions of their joining."""
    campaign = replay.campaign
    return not campaign.ended, {p.joined_at: p.name for p in campaign.players if not p.left}


def ended_between(before: Replay[Any], after: Callable[[], Replay[Any]]) -> Iterator[str]:
    """The campaign, or a player's seat in it. `after` takes over the fold, so it is asked last."""
    (went_on, had), (goes_on, has) = before.cached(seated), after().cached(seated)
    if went_on and not goes_on:
        yield "This ends the campaign. Nobody can enter a game after it."
        if undecided := sum(ruling is None for ruling in disputes_of(before).values()):
            yield f"You have {count(undecided, 'complaint')} still to rule on."
    if gone := [name for joined_at, name in had.items() if joined_at not in has]:
        yield f"This takes {listing(gone)} out of the campaign."


def overruled(after: Replay[Any], positions: range) -> Iterator[str]:
    """What the rules said against a ruling's own amendments, before its remedies met that."""
    parts = {at: after.event(at) for at in positions}
    remedy = next((at for at, e in parts.items() if isinstance(e, Correction) and e.note), 0)
    amended = {after.target_of(at) for at in parts if at < remedy}
    for finding in after.known_at(remedy - 1).findings if amended - {None} else ():
        if finding.refuses and finding.position in amended and after.stands(finding.position):
            yield finding.message + " The ruling settles this: see the entries that it touches."


def cut_short_by(
    replay: Replay[Any], after: Callable[[], Replay[Any]], events: Iterable[Event]
) -> Iterator[str]:
    """What the end of a week or turn would end: its last days, and all that is still due in it.

    The rules never read the clock, so they cannot see that a week is closed too early.
    """
    period, marker = replay.ruleset.period, next(iter(events), None)
    if not (period and isinstance(marker, period.marker)):
        return
    last_day = replay._timeline.order.day_closed_by(marker)
    if last_day and last_day >= local_time(replay).date():
        yield say("It runs until {}. A game before then will need your ruling.", last_day)
    due, _ = replay.cached(_due), replay.cached(seated)  # `after` takes over the fold.
    lapsing = [what for what in due if due[what] or what not in after().cached(_due)]
    if lapsing and period.marker_opens:
        yield f"This ends the {period.name} now being played. What is open in it lapses. Still due:"
    yield from lapsing


def _due(replay: Replay[Any]) -> dict[str, bool]:
    """What players have to record, and whether it has a last day."""
    due = replay.ruleset.due(replay.campaign, None)
    return {each.what: bool(each.until) for each in due if each.players}
