"""The campaign as one player lives it: their games, and what others have done to them."""

import datetime as dt
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger import DisputeRaised, Replay
from ledger.engine.confirmations import yet_to_confirm
from ledger.engine.queries import query
from ledger.engine.recording import Trace
from ledger.rulebook import Game, GameOpening, Player, Reporter, Result, count, listing, say
from ledger.rulebook.events import game_of
from ledger.values.event_fields import players_named
from projections.disputes.figures import LAND, NetChange, net_in_words
from projections.disputes.rulings import ruling_at, steps_of
from projections.history.entries import entries_at
from projections.history.narrator import Narrator
from projections.history.omissions import addition_asked
from projections.kit.phrases import with_score

_MOST_EVENTS_SEARCHED = 2000
_OUTCOMES = {
    Result.WIN: "You beat {}",
    Result.DRAW: "You drew with {}",
    Result.LOSS: "You lost to {}",
}


class OwnGame(Struct, frozen=True):
    """A game, as it is told to one who had a part in it."""

    name: str
    headline: str
    day: dt.date | None
    period: str | None
    waits_for: tuple[str, ...]
    """Those who have yet to confirm or dispute it."""
    is_open: bool
    """Whether it has no result yet."""


class Happening(Struct, frozen=True):
    """What someone else's entry, or a ruling, did to a player."""

    position: int
    headline: str
    details: tuple[str, ...] = ()
    game: str | None = None
    is_ruling: bool = False


@query
def games_of(replay: Replay[Any], player: str) -> list[OwnGame]:
    """The games in which a player had a part, the latest first."""
    who = replay.campaign.players[player]
    games = []
    unconfirmed = yet_to_confirm(replay, who)
    for game in (game for game in replay.campaign.games if who in game.parties):
        asked, day = unconfirmed.get(game, ()), replay.event(game.opened_at).date
        period = replay.period_name(replay.period_of(game.opened_at))
        headline = _headline(game, who)
        games.append(OwnGame(game.name, headline, day, period, tuple(asked), game.awaits_result))
    return games[::-1]


def _headline(game: Game, player: Player) -> str:
    sides = {side: (result, points) for side, result, points in game.results()}
    result, points = sides.pop(player, (None, None))
    if result is None:
        others = listing(other for other in game.parties[:2] if other is not player)
        return f"You play {others}" if player in game.parties[:2] else f"You sponsored: {others}"
    foes = {side: score for side, (theirs, score) in sides.items() if theirs is result.opposite}
    against = next(iter(foes.values()), None)
    return with_score(_OUTCOMES[result].format(listing(foes)), points, against)


@query
def news_for(replay: Replay[Any], player: str, after: int) -> list[Happening]:
    """What was recorded past a position and befell the player, the latest first."""
    who, length = replay.campaign.players[player], len(replay.history)
    since = range(max(after, length - _MOST_EVENTS_SEARCHED) + 1, length + 1)
    kinds = _disputes, _deeds_of_others, _rulings
    news = [happening for kind in kinds for happening in kind(replay, who, since)]
    return sorted(news, key=lambda happening: happening.position, reverse=True)


def _deeds_of_others(replay: Replay[Any], player: Player, since: range) -> Iterator[Happening]:
    trail, key = replay.trail_of(since), player.subject.key
    touched = {
        subject for traces in trail.values() for trace in traces for subject in trace.subjects
    }
    them = {subject for subject in touched if subject.kind == key.kind and subject.key == key}
    own: dict[int, list[Trace]] = {}
    for position, traces in trail.items():
        for trace in traces:
            if not them.isdisjoint(trace.subjects):
                own.setdefault(position, []).append(trace)
    signed: dict[int, list[str]] = {}
    for at in since:
        event = replay.event(at)
        if not (event.by and event.is_play and _concerns(replay, at, player)):
            continue
        # An origin is read from the store, so it is asked for last.
        if isinstance(organiser := replay.history.origin(at).author, str):
            own.setdefault(at, [])
            signed[at] = [f"{organiser} entered this."]
    done = {at: trail.get(at, []) for at in own if _is_anothers(replay, at, player)}
    for entry in entries_at(replay, done, done):
        effects = replace(entry, traces=own[entry.position]).effects
        details = (*effects, *signed.get(entry.position, ()))
        yield Happening(entry.position, entry.summary, details, entry.game)


def _disputes(replay: Replay[Any], player: Player, since: range) -> Iterator[Happening]:
    for position in filter(since.__contains__, replay.procedural):
        event = replay.event(position)
        if isinstance(event, DisputeRaised) and (target := replay.subject_of(position)):
            game = replay.campaign.games.get(game_of(replay.event(target)) or "")
            by = replay.campaign.find_player(event.player)
            if (
                game
                and player in game.parties
                and by is not player
                and _is_anothers(replay, position, player)
            ):
                headline = say("{} disputes {}", by, game)
                if added := addition_asked(replay, position):
                    headline = say("{} asks to add {} to {}", by, added, game)
                yield Happening(position, headline, (f"“{event.reason}”",), game.name)


def _is_anothers(replay: Replay[Any], position: int, player: Player) -> bool:
    """Whether it stands, and is neither their own entry nor part of a ruling."""
    is_told_apart = replay.ruling_of(position) or _is_their_own(replay, position, player)
    return replay.stands(position) and not is_told_apart


def _is_their_own(replay: Replay[Any], position: int, player: Player) -> bool:
    """What came in a file or a thread is taken for the word of the player whom it names."""
    author, event = replay.history.origin(position).author, replay.event(position)
    if author is None and event.reporter() is Reporter.PLAYER:
        return replay.campaign.find_player(getattr(event, "player", "")) is player
    return author == player.joined_at


def _rulings(replay: Replay[Any], player: Player, since: range) -> Iterator[Happening]:
    for position, step in steps_of(replay):
        if step.start not in since:
            continue
        ruling = ruling_at(replay, position, step)
        net = [change for change in ruling.net + ruling.balances if change.player == player.name]
        own = [at for at in ruling.parts if _concerns(replay, at, player)]
        if (net or own) and not ruling.undone:
            told = dict.fromkeys([*ruling.parts[:1], *own])
            done = list(map(Narrator(replay, {}).part, told))
            details = (*done[:1], *_moves(net), *done[1:])
            yield Happening(ruling.first, f"A ruling: “{ruling.reason}”", details, is_ruling=True)


def _concerns(replay: Replay[Any], position: int, player: Player) -> bool:
    """Whether an entry is theirs or of their game, or corrects or undoes one that is."""
    if target := replay.target_of(position):
        # The parts of a ruling come after it, and may include this very correction.
        parts = (at for at in replay.parts_of(target) if at < position)
        return any(_concerns(replay, at, player) for at in (target, *parts))
    # It is read as it was recorded too, since a correction may have taken them out of it.
    readings = replay.event(position), replay.history.events[position - 1]
    names = [getattr(event, "player", None) or "" for event in readings]
    for game in filter(None, map(game_of, readings)):
        if at := replay.holder_of(game):
            for opening in (replay.event(at), replay.history.events[at - 1]):
                names += players_named(opening) if isinstance(opening, GameOpening) else ()
    return player in map(replay.campaign.find_player, names)


def _moves(net: list[NetChange]) -> Iterator[str]:
    for change in (change for change in net if change.figure == LAND):
        for verb, land in (("lose", change.before), ("gain", change.after)):
            if land:
                yield f"You {verb} {count(len(land), 'territory', 'territories')}: {listing(land)}."
    for figures in net_in_words(change for change in net if change.figure != LAND).values():
        yield f"Your {figures}."
