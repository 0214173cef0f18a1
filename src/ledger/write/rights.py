"""What each person may write, and how a player's entries are signed and dated for them."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ledger.engine.choices import dated_last
from ledger.engine.replay import Replay
from ledger.errors import ForbiddenError
from ledger.rulebook import (
    Campaign,
    Event,
    GameEvent,
    GameOpening,
    Player,
    Reporter,
    Weekly,
    listing,
    say,
)
from ledger.rulebook.events import Correction, DisputeRaised, EventVoided, game_of
from ledger.rulebook.messages import field_called
from ledger.store.people import Person
from ledger.values.event_fields import as_entry
from ledger.write.take_backs import require_undoable
from ledger.write.today import local_time

_SET_FOR_THEM = ("date", "before", "waive", "ruling", "by", "posted", "rolled_by")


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
            if not isinstance(event, EventVoided):
                _require_theirs(replay.campaign, person, event, game_of(event) in opened)
        require_undoable(replay, person, [e.target for e in events if isinstance(e, EventVoided)])
        return [_stamped(replay, person, event, now) for event in events]


def _stamped(replay: Replay[Any], person: Person, event: Event, now: dt.datetime) -> Event:
    stamps: dict[str, Any] = {"by": person.name, "date": now.date()}
    if "posted" in event.__struct_fields__:
        stamps["posted"] = now.replace(microsecond=0)
    # After a week is closed on its Sunday, today's date would put an entry back inside it.
    is_early = now.date() < replay._timeline.order.earliest_day_at_end
    if (is_early and not isinstance(event, GameOpening)) or _is_overdue(replay, event, now.date()):
        stamps["date"] = dated_last(replay, event).date
    return replace(event, **stamps)


def _is_overdue(replay: Replay[Any], event: Event, today: dt.date) -> bool:
    """Whether its game's week is over but still open. Undated, it stays ahead of a late close."""
    campaign = replay.campaign
    game = campaign.games.get(event.game) if isinstance(event, GameEvent) else None
    if not (game and isinstance(campaign, Weekly)):
        return False
    is_open = game.period_began_at == replay.campaign.period_began_at
    return is_open and campaign.sunday_of(replay.event(game.opened_at)) < today


def as_request(
    replay: Replay[Any], person: Person, events: Sequence[Event], reason: str
) -> DisputeRaised:
    """A player's request that the organiser enter these events. Any date in them is kept."""
    today = local_time(replay).date()
    entries = []
    for event in events:
        if isinstance(event, Correction):
            raise ForbiddenError("To have an entry changed or struck out, dispute it.")
        # Only a game is dated, so that the rest go wherever it does.
        dated = event.date or (today if isinstance(event, GameOpening) else None)
        entries.append(as_entry(replace(event, by=person.name, date=dated)))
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
        is_anothers = entry.get("by", person.name) != person.name or "rolled_by" in entry
        if "waive" in entry or "ruling" in entry or is_anothers:
            raise ForbiddenError(
                "A request cannot waive a rule, join a ruling or sign for another."
            )
