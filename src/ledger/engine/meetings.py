"""Whether a new game may be one that is in already, as when both sides tell of one battle."""

import datetime as dt
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any

from ledger.engine.awaited import disputes_of
from ledger.engine.queries import query
from ledger.engine.replay import Replay
from ledger.rulebook import Game, GameOpening, Result
from ledger.rulebook.events import DisputeRaised
from ledger.values.event_reader import EventReader

_DAYS = 6
PLACES = ("first", "second", "third")
"""What the games that a new one may be are called, where there are several."""


@query
def twins_of(replay: Replay[Any], position: int, is_meant: Callable[[int], bool]) -> list[int]:
    """The positions of the earlier games that the one at this position may repeat, likeliest first.

    `is_meant` says of an earlier game whether the writer set this one down beside it on purpose.
    """
    game, opening = _doubtful(replay, position), replay.event(position)
    doubts = {}
    for other in _met_by(replay, game) if game else ():
        if game and other.opened_at < position:
            differences = _differences(replay, game, other)
            same_side = game.parties[0] is other.parties[0]
            if not (is_meant(other.opened_at) and differences >= 2 - same_side):
                apart = _days_apart(opening, replay, other) or 0
                doubts[other.opened_at] = len(set_otherwise(game, other)), differences, apart
    return sorted(doubts, key=doubts.__getitem__)[: len(PLACES)]


@query
def request_for(replay: Replay[Any], position: int) -> int | None:
    """The open request that asks for a game which the one at this position meets."""
    game, day = _doubtful(replay, position), replay.event(position).date
    if not game:
        return None
    period, reader = replay.ruleset.period, EventReader(replay.ruleset)
    for at, ruling in disputes_of(replay).items():
        dispute = replay.event(at)
        assert isinstance(dispute, DisputeRaised)
        for asked in map(reader.read_entry, dispute.events if ruling is None else ()):
            if not (isinstance(asked, GameOpening) and asked.may_repeat):
                continue
            is_near = not (day and asked.date) or abs(day - asked.date).days <= _DAYS
            is_in_turn = period and period.marker_opens and _share_a_period(replay, at, position)
            pair = replay.campaign.pair(asked.player, asked.opponent)
            if pair == set(game.parties[:2]) and (is_near or is_in_turn):
                return at
    return None


def winner_of(game: Game) -> object:
    """The winning side's names, a draw, or None while the game has no result."""
    results = [(player, result) for player, result, _ in game.results()]
    if any(result is Result.DRAW for _, result in results):
        return Result.DRAW
    return frozenset(player.name for player, result in results if result is Result.WIN) or None


def set_otherwise(game: Game, other: Game) -> list[str]:
    """Where two games differ in what was played, where, and who attacked."""
    said, played = (each.setting(other.parties[0]) for each in (game, other))
    return [name for name in said if played.get(name, said[name]) != said[name]]


def _share_a_period(replay: Replay[Any], one: int, other: int) -> bool:
    return replay.period_of(one) == replay.period_of(other)


def _doubtful(replay: Replay[Any], position: int) -> Game | None:
    opening = replay.event(position)
    if not (isinstance(opening, GameOpening) and opening.may_repeat):
        return None
    game: Game | None = replay.campaign.games.get(opening.id)
    return game if game and game.opened_at == position else None


def _met_by(replay: Replay[Any], game: Game) -> Iterator[Game]:
    """The games of the same two players in the same week or turn, or within six days."""
    theirs: list[Game] = replay.campaign.games_between[frozenset(game.parties[:2])]
    opening, period = replay.event(game.opened_at), replay.ruleset.period
    index = bisect_left(
        theirs, replay.index_of(game.opened_at), key=lambda each: replay.index_of(each.opened_at)
    )

    def meets(at: int) -> bool:
        apart = _days_apart(opening, replay, theirs[at])
        if apart is not None and apart <= _DAYS:
            return True
        if period and (
            replay.campaign.period_began_at or not (period.marker_opens or period.is_optional)
        ):
            return theirs[at].period_began_at == game.period_began_at
        return apart is None and abs(at - index) == 1

    def may_go_on(at: int) -> bool:
        """A game with no date says nothing of how far off the next one is."""
        return meets(at) or bool(opening.date and not replay.event(theirs[at].opened_at).date)

    for outwards in range(index - 1, -1, -1), range(index + 1, len(theirs)):
        yield from (theirs[at] for at in takewhile(may_go_on, outwards) if meets(at))


def _days_apart(opening: Any, replay: Replay[Any], other: Game) -> int | None:
    day: dt.date | None = replay.event(other.opened_at).date
    return abs(opening.date - day).days if opening.date and day else None


def _differences(replay: Replay[Any], one: Game, other: Game) -> int:
    """In how many of winner, date and roll. What either leaves out does not differ."""

    def facts(game: Game) -> tuple[object, ...]:
        opening = replay.event(game.opened_at)
        return winner_of(game), opening.date, getattr(opening, "roll", None)

    pairs = zip(facts(one), facts(other), strict=True)
    return sum(None not in pair and pair[0] != pair[1] for pair in pairs)
