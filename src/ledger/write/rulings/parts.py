"""A ruling as events: its RulingMade, what it corrects or adds, and the remedies that follow."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from msgspec.structs import replace

from ledger.engine.awaited import disputes_of
from ledger.engine.history import Origin
from ledger.engine.queries import query
from ledger.engine.replay import Replay, Status
from ledger.errors import MalformedError, Problem, UsageError
from ledger.rulebook import Event, GameOpening, Objection, name_key, require_different, say
from ledger.rulebook.events import DisputeRaised, EventAmended, EventVoided, RulingMade
from ledger.rulebook.messages import entry_at
from ledger.values.event_reader import EventReader
from ledger.values.faults import UnreadableError
from ledger.values.refs import with_positions
from ledger.write.rulings.remedies import Policy, Settler


def ruling_events(
    before: Replay[Any],
    new: Sequence[Event],
    origins: Sequence[Origin],
    *,
    settle: Sequence[str],
    reason: str | None = None,
    dispute: int | str | None = None,
    by: str | None = None,
) -> tuple[list[Event], list[Origin]]:
    """The `new` events as parts of one ruling, then its remedies. Raises UnsettledError."""
    known = len(before.history)
    reader = EventReader(before.ruleset)
    origins = list(origins)
    at = next((n for n, event in enumerate(new) if isinstance(event, RulingMade)), None)
    if at is None:
        given = (getattr(event, "reason", None) for event in new)
        reason = reason or next(filter(None, given), "Entered late")
        name = f"ruling-{known + 1}"
        free = before.holder_of(name) is None
        head = RulingMade(id=name if free else None, reason=reason, dispute=dispute, by=by)
        events = [reader.checked(head), *making_room(new, known + 1)]
        at = 0
        origins.insert(0, Origin())
    else:
        # An edited plan has its RulingMade already.
        events = list(new)
        if dispute is not None:
            events[at] = reader.checked(replace(events[at], dispute=dispute))
    ruling = events[at]
    assert isinstance(ruling, RulingMade)
    ref = ruling.id or known + at + 1
    events[at + 1 :] = (
        event
        if event.ruling is not None or isinstance(event, RulingMade)
        else replace(event, ruling=ref)
        for event in events[at + 1 :]
    )
    remedies = Settler(before, events, Policy.of(settle, before.history), ruling.reason).remedies()
    events += (reader.checked(replace(remedy, ruling=ref, by=by)) for remedy in remedies)
    return events, [*origins, *[Origin()] * len(remedies)]


def making_room(events: Sequence[Event], position: int) -> list[Event]:
    """The events, with the positions that they name moved up for a new event at this one."""
    return [with_positions(event, lambda at: at + 1 if at >= position else at) for event in events]


def require_open(replay: Replay[Any], dispute: int | str) -> DisputeRaised:
    position = replay.history.position(dispute)
    event, named = replay.event(position), entry_at(position, f"Event {position}")
    if not isinstance(event, DisputeRaised):
        raise UsageError(say("{} is a {}, and not a {}.", named, type(event), DisputeRaised))
    if (status := replay.status(position)) is not Status.APPLIED:
        raise UsageError(say("The dispute in {} is {}.", entry_at(position), status))
    if ruling := disputes_of(replay)[position]:
        closed = entry_at(ruling, f"Event {ruling}")
        raise UsageError(closed + " has closed that dispute. Void that ruling to rule again.")
    return event


def requested_by(replay: Replay[Any], dispute: int | str, reason: str) -> list[Event]:
    """The events that would grant an open dispute what it asks for."""
    event, position = require_open(replay, dispute), replay.history.position(dispute)
    events = list(map(EventReader(replay.ruleset).read_entry, event.events))
    target = replay.subject_of(position)
    if target and event.set:
        events.insert(0, EventAmended(target=target, set=event.set, reason=reason))
    if target and event.void:
        events.insert(0, EventVoided(target=target, reason=reason))
    if not events:
        raise UsageError(
            say(
                "The dispute in {} asks for nothing in particular. Make the correction yourself, "
                "and name the dispute with it.",
                entry_at(position),
            )
        )
    return events


@query
def require_grantable(replay: Replay[Any], dispute: DisputeRaised) -> None:
    """Raises MalformedError for what no ruling could allow, such as a roll that no die shows."""
    history, reader = replay.history, EventReader(replay.ruleset)
    asked = [(reader.read_entry(entry), entry) for entry in dispute.events]
    try:
        if dispute.set and (target := history.event_named(dispute.target or 0)):
            asked.append((reader.amended(target, dispute.set, dispute.reason), dispute.set))
    except UnreadableError as error:
        problems = (
            Problem("DisputeRaised: set: " + str(fault), field="set") for fault in error.faults
        )
        raise MalformedError(problems) from None
    try:
        for event, given in asked:
            _require_possible(replay, event, set(map(name_key, given)))
    except Objection as objection:
        raise MalformedError([Problem(objection.message)]) from None


def _require_possible(replay: Replay[Any], event: Event, asked_for: set[str]) -> None:
    if isinstance(event, GameOpening):
        require_different(*map(replay.campaign.find_player, chain(*event.line_ups)))
    for die in (offer.die for offer in replay.ruleset.offers[type(event)] if offer.die):
        if not asked_for.isdisjoint(die.fields):
            for objection in die.objections(replay.campaign, event):
                raise objection
