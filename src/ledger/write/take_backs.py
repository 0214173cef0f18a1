"""A player may take back or replace a form that they have just sent, and change no other past."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from ledger.engine.replay import Replay, Status
from ledger.errors import ForbiddenError, UsageError
from ledger.rulebook import Event
from ledger.rulebook.events import Correction, EventVoided, GameConfirmed, RulingMade, game_of
from ledger.store.people import Person
from ledger.write.proposal import Proposal

TIME_TO_UNDO = dt.timedelta(minutes=15)
_TAKEN_BACK = "Taken back"


class TakeBack(Struct, frozen=True):
    """Strikes out all that was stored in one write with the event at this position."""

    position: int

    def __call__(self, replay: Replay[Any]) -> list[Event]:
        standing = taken_back_with(replay, replay.history.position(self.position))
        if not standing:
            raise UsageError("That has been taken back already.")
        return [EventVoided(target=at, reason=_TAKEN_BACK) for at in standing]


def taken_back_with(replay: Replay[Any], position: int) -> list[int]:
    """The entries that go if this one is taken back: all that is left of its form."""
    # A form that replaced another has struck that one out, and it must not come back.
    written = replay.history.written_with(position)
    return [at for at in written if at not in replay.void and not is_take_back(replay, at)]


def is_take_back(replay: Replay[Any], position: int) -> bool:
    """Whether this is someone's withdrawal of their own entry, which is no ruling."""
    event, target = replay.event(position), replay.target_of(position)
    if not (isinstance(event, EventVoided) and target and event.ruling is None):
        return False
    # A journal keeps no authors, so there a take-back is known by its wording.
    is_so_worded = event.reason == _TAKEN_BACK and event.by == replay.event(target).by
    return is_so_worded or replay.history.origin(position).is_a_players


def may_undo(replay: Replay[Any], person: Person, position: int) -> bool:
    """Whether the entry is still theirs to take back, unless others turn out to rest on it."""
    try:
        with replay.reading():
            require_undoable(replay, person, taken_back_with(replay, position) or [position])
    except ForbiddenError:
        return False
    return position not in replay.void


def require_undoable(replay: Replay[Any], person: Person, targets: Sequence[int | str]) -> None:
    """Raises ForbiddenError unless these are whole forms that the person has just sent."""
    positions = set()
    for position in map(replay.history.find, targets):
        is_fresh = position and replay.history.origin(position).is_within(TIME_TO_UNDO)
        if not (position and is_fresh and person.wrote(replay, position)):
            raise ForbiddenError("You can take back only your own entries of the last 15 minutes.")
        if why := _why_it_is_fixed(replay, position):
            raise ForbiddenError(f"{why}, so only an organiser can strike it out.")
        positions.add(position)
    if any(not positions.issuperset(taken_back_with(replay, at)) for at in positions):
        raise ForbiddenError("That was sent with other entries. Take them all back together.")


def _why_it_is_fixed(replay: Replay[Any], position: int) -> str | None:
    event, secret = replay.event(position), replay.ruleset.secret
    if event.ruling is not None or isinstance(event, RulingMade):
        return "That is part of a ruling"
    if event.waive or replay.corrections_of(position) or isinstance(event, Correction):
        return "That has been corrected"
    if getattr(event, "rolled_by", None):
        return "Its dice were rolled for you"
    if secret and isinstance(event, secret.event):
        return "Both sides' choices have been shown"
    # A game's end is part of what was confirmed.
    about: set[int | None] = {position}
    if isinstance(event, replay.ruleset.game_end):
        about.add(replay.holder_of(game_of(event) or ""))
    for answer in range(position + 1, len(replay.history) + 1):
        is_answer = isinstance(replay.event(answer), GameConfirmed | RulingMade)
        if is_answer and replay.subject_of(answer) in about and replay.stands(answer):
            return "That has been answered"
    return None


def in_place_of(proposal: Proposal, position: int) -> Proposal | None:
    """The same write, which also takes back the form of this entry. None if that is not allowed."""
    now, person = proposal.before, proposal.person
    if (person and not person.wrote(now, position)) or not taken_back_with(now, position):
        return None
    try:
        voids = proposal.instead(*TakeBack(position)(now)).events
        replaced = proposal.with_events([*proposal.events, *voids])
        require_harmless(replaced)
    except ForbiddenError:
        return None
    return None if replaced.refusals else replaced


def require_harmless(proposal: Proposal) -> None:
    """A player's write may reach back only to take entries back, and only if none rests on them."""
    if proposal.by_organiser or proposal.refusals or not proposal.reaches_back:
        return
    before, after = proposal.before, proposal.after
    known = len(before.history)
    if max(after.positions[:known]) > known:
        raise ForbiddenError(_too_late(after, proposal.positions.start))
    voided = set(map(after.target_of, proposal.positions))
    later = set(before.positions[after._timeline.alike(before._timeline) :]) - voided

    def outcomes(replay: Replay[Any]) -> object:
        trail = replay.trail
        return replay.refused & later, {at: [t.sentence for t in trail.get(at, ())] for at in later}

    if outcomes(before) != outcomes(after):
        raise ForbiddenError("Later entries rest on that, so only an organiser can strike it out.")


def _too_late(after: Replay[Any], position: int) -> str:
    period = after.ruleset.period
    later = after.positions[after.index_of(position) :]
    ends = (at for at in later if period and isinstance(after.event(at), period.marker))
    if period and any(after.status(at) is Status.APPLIED for at in ends):
        return f"This belongs to a {period.name} that is over, so it is too late to enter it."
    return "This belongs before entries that are in already, so it is too late."
