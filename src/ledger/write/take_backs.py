"""Taking back a form that one has just sent."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from ledger.engine.replay import Replay
from ledger.errors import ForbiddenError, UsageError
from ledger.rulebook import Event
from ledger.rulebook.events import Correction, EventVoided, GameConfirmed, RulingMade, game_of
from ledger.store.people import Person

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
    # A journal keeps no authors.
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
    is_end = isinstance(event, replay.ruleset.game_end)
    about = {position, replay.holder_of(game_of(event) or "") if is_end else position}
    for answer in range(position + 1, len(replay.history) + 1):
        is_answer = isinstance(replay.event(answer), GameConfirmed | RulingMade)
        if is_answer and replay.subject_of(answer) in about and replay.stands(answer):
            return "That has been answered"
    return None
