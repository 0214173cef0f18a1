"""How far a player's write may reach into the past: only to take back or replace their own form."""

from typing import Any

from ledger.engine.replay import Replay, Status
from ledger.errors import ForbiddenError
from ledger.write.proposal import Proposal
from ledger.write.take_backs import TakeBack, taken_back_with


def replacing(proposal: Proposal, position: int) -> Proposal:
    """The same write, which also takes back the form of this entry. Raises ForbiddenError."""
    assert proposal.before
    is_theirs = not proposal.person or proposal.person.wrote(proposal.before, position)
    if not (is_theirs and taken_back_with(proposal.before, position)):
        raise ForbiddenError("That is no standing entry of yours.")
    voids = proposal.instead(*TakeBack(position)(proposal.before)).events
    replaced = proposal.with_events([*proposal.events, *voids])
    require_harmless(replaced)
    return replaced


def require_harmless(proposal: Proposal) -> None:
    """A player's write may reach back only to take entries back, and only if none rests on them."""
    if proposal.by_organiser or proposal.refusals or not proposal.reaches_back:
        return
    before = proposal.before
    assert before
    after, known = proposal.after, len(before.history)
    if max(after.positions[:known]) > known:
        raise ForbiddenError(_too_late(after, proposal.positions.start))
    voided = set(map(after.target_of, proposal.positions))

    def outcomes(replay: Replay[Any]) -> object:
        trail = replay.trail
        kept = (at for at in trail if at <= known and at not in voided)
        return replay.refused - voided, {at: [t.sentence for t in trail[at]] for at in kept}

    if outcomes(before) != outcomes(after):
        raise ForbiddenError("Later entries rest on that, so only an organiser can strike it out.")


def _too_late(after: Replay[Any], position: int) -> str:
    period, later = after.ruleset.period, after.positions[after.index_of(position) :]
    ends = (at for at in later if period and isinstance(after.event(at), period.marker))
    if period and any(after.status(at) is Status.APPLIED for at in ends):
        return f"This belongs to a {period.name} that is over, so it is too late to enter it."
    return "This belongs before entries that are in already, so it is too late."
