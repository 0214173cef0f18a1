"""Two games that look like one. They are stored as two, with a word of caution."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ledger import Suggestion
from ledger.rulebook import Event, game_called, name_key, say
from rules.bolt_action.events import GamePlayed, TerritoryClaimed
from rules.bolt_action.posts.decisions import amend, void
from rules.bolt_action.posts.meetings import Meeting, die_of, result_for
from rules.bolt_action.posts.stored import PairAndDay, Stored, pair_and_day

_DAYS_APART = (-1, 1, -2, 2)


@dataclass(frozen=True)
class Caution:
    """A warning that two games may be one. If they are two, there is nothing to do."""

    problem: str
    steps: tuple[Suggestion, ...]
    """The commands that make them one game, in order."""


@dataclass
class _PostedGame:
    game: GamePlayed
    authors: set[str]
    claims: list[int] = field(default_factory=list)
    """Their positions."""


def cautions(
    stored: Stored, meetings: list[Meeting], new: dict[str, Meeting], events: Sequence[Event]
) -> Iterator[Caution]:
    """`events` are about to be stored, and `new` has the meeting of each game among them."""
    told = {name_key(game.game.id): game for game in _stored_games(stored, meetings)}
    for position, event in enumerate(events, len(stored.replay.history) + 1):
        if isinstance(event, GamePlayed):
            told[name_key(event.id)] = _PostedGame(
                event, {post.player for post in new[event.id].posts}
            )
        elif isinstance(event, TerritoryClaimed) and name_key(event.game) in told:
            told[name_key(event.game)].claims.append(position)
    earlier: dict[PairAndDay, list[_PostedGame]] = {}
    for account in told.values():
        game = account.game
        if game.date:
            if game.id in new and (
                caution := _repeated(account, earlier) or _mirrored(account, earlier)
            ):
                yield caution
            earlier.setdefault(pair_and_day(game.player, game.opponent, game.date), []).append(
                account
            )


def _stored_games(stored: Stored, meetings: list[Meeting]) -> Iterator[_PostedGame]:
    posts = {meeting.stored: meeting.posts for meeting in meetings if meeting.stored}
    for game in stored.games.values():
        if game.stands:
            sides = game.current.player, game.current.opponent
            authors = {side for side in sides if side in game.authors or game.claims_of(side)}
            authors |= {post.player for post in posts.get(game, ())}
            yield _PostedGame(
                game.current, authors, [claim.position for claim in game.claims if claim.stands]
            )


def _alike(
    told: _PostedGame, earlier: dict[PairAndDay, list[_PostedGame]], days: Iterable[int]
) -> Iterator[_PostedGame]:
    """The pair's games with the same outcome, so many days away."""
    game = told.game
    assert game.date
    for apart in days:
        key = pair_and_day(game.player, game.opponent, game.date + dt.timedelta(days=apart))
        yield from (
            other
            for other in earlier.get(key, ())
            if result_for(game.player, other.game) is game.result
        )


def _repeated(told: _PostedGame, earlier: dict[PairAndDay, list[_PostedGame]]) -> Caution | None:
    for first in _alike(told, earlier, [0]):
        if (
            die_of(first.game) == die_of(told.game)
            and told.authors == {told.game.player} <= first.authors
        ):
            reason = f"The same game as {first.game.id}"
            return Caution(
                say(
                    "{} and {} may be one game: {} posted both, with the same opponent, date, "
                    "result and roll.",
                    *map(game_called, (first.game.id, told.game.id)),
                    told.game.player,
                ),
                (
                    *(void("Strike out its claim", claim, reason) for claim in told.claims),
                    void(f"Strike out {told.game.id}", told.game.id, reason),
                ),
            )
    return None


def _mirrored(told: _PostedGame, earlier: dict[PairAndDay, list[_PostedGame]]) -> Caution | None:
    game = told.game
    for first in _alike(told, earlier, _DAYS_APART):
        if told.authors == {game.player} and first.authors == {game.opponent}:
            name, reason = first.game.id, f"The same game as {first.game.id}"
            # The lower roll may be the loser's half.
            is_fuller = die_of(game) > die_of(first.game)
            roll = [amend("Give it the whole roll", name, {"roll": die_of(game)}, reason)]
            return Caution(
                say("{} and {} may be one game: ", game_called(name), game_called(game.id))
                + f"{game.opponent} dates it {first.game.date} and {game.player} {game.date}, "
                "and the results mirror.",
                (
                    *(roll if is_fuller else ()),
                    *(
                        amend("Move its claim", claim, {"game": name}, reason)
                        for claim in told.claims
                    ),
                    void(f"Strike out {game.id}", game.id, reason),
                ),
            )
    return None
