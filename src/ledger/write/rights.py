"""What each person may write, and how a player's entries are signed and dated for them."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ledger.engine.queries import query
from ledger.engine.replay import Replay, Status
from ledger.errors import ForbiddenError
from ledger.rulebook import Campaign, Event, GameOpening, Player, Reporter, listing, say
from ledger.rulebook.events import (
    Correction,
    DisputeRaised,
    EventVoided,
    GameConfirmed,
    RulingMade,
    game_of,
)
from ledger.rulebook.messages import field_called
from ledger.store.people import Person
from ledger.values.event_fields import given_fields

TIME_TO_UNDO = dt.timedelta(minutes=15)
_SET_FOR_THEM = ("date", "before", "waive", "ruling", "by", "posted")


@query
def local_time(replay: Replay[Any]) -> dt.datetime:
    """Now, on the campaign's own clock."""
    return dt.datetime.now(replay.campaign.zone).astimezone(replay.campaign.zone)


def require_organiser(person: Person | None, deed: str) -> None:
    """Whoever writes without a link has the ledger itself, and so is an organiser."""
    if person and not person.is_organiser:
        raise ForbiddenError(f"Only an organiser may {deed}.")


def signed(replay: Replay[Any], person: Person, events: Sequence[Event]) -> list[Event]:
    """The events as this player's own. Raises ForbiddenError."""
    now = local_time(replay)
    with replay.reading():
        opened = {event.id for event in events if isinstance(event, GameOpening)}
        for event in events:
            if taken := [name for name in _SET_FOR_THEM if getattr(event, name, None)]:
                raise ForbiddenError(
                    say("Only an organiser may set {}.", listing(map(field_called, taken)))
                )
            if isinstance(event, EventVoided):
                _require_undoable(replay, person, event.target)
            else:
                _require_theirs(replay.campaign, person, event, game_of(event) in opened)
    return [_stamped(replay, person, event, now) for event in events]


def _stamped(replay: Replay[Any], person: Person, event: Event, now: dt.datetime) -> Event:
    stamps: dict[str, Any] = {"by": person.name, "date": now.date()}
    if "posted" in event.__struct_fields__:
        stamps["posted"] = now.replace(microsecond=0)
    # After a week is closed on its Sunday, today's date would put an entry back inside it.
    if now.date() < replay._timeline.order.earliest_day_at_end and not isinstance(
        event, GameOpening
    ):
        stamps["date"] = None
    return replace(event, **stamps)


def as_request(
    replay: Replay[Any], person: Person, events: Sequence[Event], reason: str
) -> DisputeRaised:
    """A player's request that the organiser enter these events. Any date in them is kept."""
    now, entries = local_time(replay), []
    for event in events:
        # Only a game is dated, so that the rest go wherever it does.
        dated = event.date or (now.date() if isinstance(event, GameOpening) else None)
        fields = given_fields(replace(event, by=person.name, date=dated))
        entries.append({"event": type(event).__name__, **fields})
    return DisputeRaised(player=person.name, reason=reason, events=tuple(entries))


def _require_theirs(
    campaign: Campaign[Any, Any, Any], person: Person, event: Event, is_of_their_new_game: bool
) -> None:
    def is_them(player: Player | None) -> bool:
        return player is not None and player.joined_at == person.joined_at

    reporter, named = event.reporter(), getattr(event, "player", None)
    if reporter is Reporter.ORGANISER or not (named or game_of(event)):
        raise ForbiddenError(say("Only an organiser may record {}.", type(event)))
    if reporter is Reporter.PLAYER and named:
        if not is_them(campaign.find_player(named)):
            raise ForbiddenError(f"That is {named}'s to record, and you are {person.name}.")
    elif game := campaign.games.get(game_of(event) or ""):
        if not any(map(is_them, game.parties[:2])):
            raise ForbiddenError(
                say("Only {} may record that for {}.", listing(game.parties[:2]), game)
            )
    elif not is_of_their_new_game:
        raise ForbiddenError(f"You have played no game {game_of(event)}.")
    for entry in event.events if isinstance(event, DisputeRaised) else ():
        if "waive" in entry or "ruling" in entry or entry.get("by", person.name) != person.name:
            raise ForbiddenError(
                "A request cannot waive a rule, join a ruling or sign for another."
            )


def _require_undoable(replay: Replay[Any], person: Person, target: int | str) -> None:
    position = replay.history.find(target)
    if position is None or not _is_fresh_entry_of(replay, person, position):
        raise ForbiddenError("You can take back only your own entries of the last 15 minutes.")
    event = replay.event(position)
    if event.waive or replay.corrections_of(position) or isinstance(event, Correction):
        raise ForbiddenError("That has been corrected, so only an organiser can strike it out.")
    # A game's end is part of what was confirmed.
    is_end = isinstance(event, replay.ruleset.game_end)
    about = {position, replay.holder_of(game_of(event) or "") if is_end else position}
    for answer in range(position + 1, len(replay.history) + 1):
        is_answer = isinstance(replay.event(answer), GameConfirmed | RulingMade)
        stands = replay.status(answer) is Status.APPLIED
        if is_answer and stands and replay.subject_of(answer) in about:
            raise ForbiddenError("That has been answered, so only an organiser can strike it out.")


def _is_fresh_entry_of(replay: Replay[Any], person: Person, position: int) -> bool:
    author = replay.campaign.find_player(replay.history.events[position - 1].by or "")
    is_theirs = author is not None and author.joined_at == person.joined_at
    return is_theirs and replay.history.origin(position).is_within(TIME_TO_UNDO)


def may_undo(replay: Replay[Any], person: Person, position: int) -> bool:
    """Whether the entry is still theirs to void, unless other events turn out to rest on it."""
    try:
        with replay.reading():
            _require_undoable(replay, person, position)
    except ForbiddenError:
        return False
    return True


def require_harmless(before: Replay[Any], after: Replay[Any]) -> None:
    """For a player's write that reaches back: only taking back an entry may, and harmlessly."""
    new = range(len(before.history) + 1, len(after.history) + 1)
    if not all(isinstance(after.event(position), EventVoided) for position in new):
        raise ForbiddenError("This belongs before entries that are in already, so it is too late.")
    voided = {after.target_of(position) for position in new}

    def outcomes(replay: Replay[Any]) -> object:
        told = {at: [t.sentence for t in traces] for at, traces in replay.trail.items()}
        return replay.refused - voided, {at: told[at] for at in told.keys() - voided}

    if outcomes(before) != outcomes(after):
        raise ForbiddenError("Later entries rest on that, so only an organiser can strike it out.")
