"""One event or one game as a page tells it, without going through the whole log."""

import datetime as dt
from typing import Any

from msgspec import Struct

from ledger import DisputeRaised, Event, GameConfirmed, Replay, Status
from ledger.rulebook import GameOpening
from ledger.rulebook.events import game_of
from projections.history.narrator import Narrator
from projections.history.phrases import capitalised, full_stop


class Entry(Struct, frozen=True):
    """An event in a player's words."""

    position: int
    event: Event
    status: Status
    summary: str
    effects: tuple[str, ...]
    warnings: tuple[str, ...]
    game: str | None
    recorded: dt.datetime | None
    asked: tuple[str, ...]
    """For a request, the events that it asks for."""


class GameRecord(Struct, frozen=True):
    """A game that stands, and all that was recorded of it."""

    name: str
    parties: tuple[str, ...]
    """Both sides, and then any sponsors."""
    entries: tuple[Entry, ...]
    """Its opening first. Confirmations and disputes are left out."""
    confirmed_by: tuple[str, ...]
    disputes: tuple[int, ...]


def entry(replay: Replay[Any], position: int) -> Entry:
    trail = replay.trail_of(range(position, position + 1))
    with replay.reading():
        narrator, event = Narrator(replay, trail), replay.event(position)
        summary = narrator.summary(position)
        asked = tuple(narrator.asked(event)) if isinstance(event, DisputeRaised) else ()
    effects = tuple(full_stop(capitalised(trace.sentence)) for trace in trail.get(position, ()))
    said = tuple(finding.message for finding in replay.findings if finding.position == position)
    status, recorded = replay.status(position), replay.history.origin(position).recorded
    return Entry(position, event, status, summary, effects, said, game_of(event), recorded, asked)


def game_record(replay: Replay[Any], name: str) -> GameRecord | None:
    corrections = replay.timeline.corrections
    with replay.reading():
        campaign = replay.campaign
        game, opening = campaign.games.get(name), corrections.holder(name)
        if not (game and opening and isinstance(replay.event(opening), GameOpening)):
            return None
        later = replay.positions[replay.timeline.order.index(opening) :]
        own = [at for at in later if campaign.games.get(game_of(replay.event(at)) or "") is game]
        own = [at for at in own if replay.status(at) is Status.APPLIED]
        changed = corrections.amendments.get(opening, [0])[-1]
        agreeing = (replay.event(at) for at in own if at > changed)
        names = (campaign.find_player(e.player) for e in agreeing if isinstance(e, GameConfirmed))
        disputes = (at for at, target in corrections.links.items() if target in own)
        return GameRecord(
            game.name,
            tuple(map(str, game.parties)),
            tuple(entry(replay, at) for at in own if replay.event(at).is_play),
            tuple(dict.fromkeys(map(str, names))),
            tuple(at for at in disputes if isinstance(replay.event(at), DisputeRaised)),
        )
