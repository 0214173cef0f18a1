"""Two games that look like one. They are stored as two, with a word of caution."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ledger import Event
from ledger.rulebook import name_key
from rules.bolt_action.events import GamePlayed, TerritoryClaimed
from rules.importers.posts.decisions import Choice, amend, void
from rules.importers.posts.pairing import Meeting, die_of, result_for
from rules.importers.posts.stored import Fixture, Stored, fixture

_DAYS_APART = (-1, 1, -2, 2)


@dataclass(frozen=True)
class Caution:
    """It is no decision: if they are two games, there is nothing to do."""

    problem: str
    steps: tuple[Choice, ...]
    """The commands that make them one game, in order."""


@dataclass
class _Told:
    game: GamePlayed
    authors: set[str]
    claims: list[int] = field(default_factory=list)
    """Their positions."""


def cautions(
    stored: Stored, meetings: list[Meeting], new: dict[str, Meeting], events: Sequence[Event]
) -> Iterator[Caution]:
    """`events` are about to be stored, and `new` has the meeting of each game among them."""
    told = {name_key(each.game.id): each for each in _stored_games(stored, meetings)}
    for position, event in enumerate(events, len(stored.replay.history) + 1):
        if isinstance(event, GamePlayed):
            told[name_key(event.id)] = _Told(event, {post.player for post in new[event.id].posts})
        elif isinstance(event, TerritoryClaimed) and name_key(event.game) in told:
            told[name_key(event.game)].claims.append(position)
    earlier: dict[Fixture, list[_Told]] = {}
    for each in told.values():
        game = each.game
        if game.date:
            if game.id in new and (caution := _repeated(each, earlier) or _mirrored(each, earlier)):
                yield caution
            earlier.setdefault(fixture(game.player, game.opponent, game.date), []).append(each)


def _stored_games(stored: Stored, meetings: list[Meeting]) -> Iterator[_Told]:
    posts = {each.stored: each.posts for each in meetings if each.stored}
    for game in dict.fromkeys(each for games in stored.by_fixture.values() for each in games):
        if game.stands:
            sides = game.current.player, game.current.opponent
            authors = {x for x in sides if game.heard_from(x) or game.claims_of(x)}
            authors |= {post.player for post in posts.get(game, ())}
            yield _Told(game.current, authors, [x.position for x in game.claims if x.stands])


def _alike(
    told: _Told, earlier: dict[Fixture, list[_Told]], days: Iterable[int]
) -> Iterator[_Told]:
    """The pair's games with the same outcome, so many days away."""
    game = told.game
    assert game.date
    for apart in days:
        key = fixture(game.player, game.opponent, game.date + dt.timedelta(days=apart))
        yield from (
            x for x in earlier.get(key, ()) if result_for(game.player, x.game) is game.result
        )


def _repeated(told: _Told, earlier: dict[Fixture, list[_Told]]) -> Caution | None:
    for first in _alike(told, earlier, [0]):
        if (
            die_of(first.game) == die_of(told.game)
            and told.authors == {told.game.player} <= first.authors
        ):
            reason = f"The same game as {first.game.id}"
            return Caution(
                f"{first.game.id} and {told.game.id} may be one game: {told.game.player} posted "
                "both, with the same opponent, date, result and roll.",
                (
                    *(void("Strike out its claim", each, reason) for each in told.claims),
                    void(f"Strike out {told.game.id}", told.game.id, reason),
                ),
            )
    return None


def _mirrored(told: _Told, earlier: dict[Fixture, list[_Told]]) -> Caution | None:
    game = told.game
    for first in _alike(told, earlier, _DAYS_APART):
        if told.authors == {game.player} and first.authors == {game.opponent}:
            name, reason = first.game.id, f"The same game as {first.game.id}"
            # The lower roll may be the loser's half.
            is_fuller = die_of(game) > die_of(first.game)
            roll = [amend("Give it the whole roll", name, {"roll": die_of(game)}, reason)]
            return Caution(
                f"{name} and {game.id} may be one game: {game.opponent} dates it "
                f"{first.game.date} and {game.player} {game.date}, and the results mirror.",
                (
                    *(roll if is_fuller else ()),
                    *(amend("Move its claim", x, {"game": name}, reason) for x in told.claims),
                    void(f"Strike out {game.id}", game.id, reason),
                ),
            )
    return None
