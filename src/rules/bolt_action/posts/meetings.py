"""Which posts tell of the same game, and whether the ledger has that game already."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from msgspec.structs import replace

from ledger.rulebook import Result, name_key
from rules.bolt_action.events import GamePlayed
from rules.bolt_action.games import share_of
from rules.bolt_action.options import BoltActionOptions
from rules.bolt_action.posts.post import Post
from rules.bolt_action.posts.stored import PairAndDay, Stored, StoredGame, pair_and_day


class Fit(IntEnum):
    AGREES = 0
    OTHER_DETAIL = 1
    OTHER_RESULT = 2


@dataclass(eq=False)
class Meeting:
    """One game, with one post of each side at most, in the thread's order."""

    posts: list[Post] = field(default_factory=list)
    stored: StoredGame | None = None


def report_of(post: Post, name: str = "") -> GamePlayed:
    """The game as this post has it."""
    game = GamePlayed(
        id=name,
        date=post.date,
        player=post.player,
        opponent=post.opponent,
        result=post.result,
        roll=post.roll,
        reroll=post.reroll,
        venue=post.wording.venue or None,
        mission=post.wording.mission or None,
        posted=post.requests[0].posted,
    )
    return replace(game, **details_of(post, game))


def details_of(post: Post, game: GamePlayed) -> dict[str, Any]:
    """What the post says of sponsors, a capital and points, under the game's names for them."""
    sponsors = (post.hired_by, post.opponent_hired_by)[:: 1 if game.player == post.player else -1]
    names = "hired_by", "opponent_hired_by", "capital", "points"
    return {n: v for n, v in zip(names, (*sponsors, post.capital, post.points), strict=True) if v}


def result_for(player: str, game: GamePlayed) -> Result:
    return game.result if player in (game.player, game.hired_by) else game.result.opposite


def die_of(game: GamePlayed) -> int:
    return game.reroll or game.roll or 0


def fit(options: BoltActionOptions, post: Post, game: GamePlayed, *, settled: bool) -> Fit:
    """Unless the game's roll is `settled`, it may be only its own poster's half."""
    if result_for(post.player, game) is not post.result:
        return Fit.OTHER_RESULT
    if any(getattr(game, name) not in (None, it) for name, it in details_of(post, game).items()):
        return Fit.OTHER_DETAIL
    die = die_of(game)
    if not post.die or not die or post.die in (die, *_halves(options, die, post.result)):
        return Fit.AGREES
    is_half = not settled and die in _halves(options, post.die, post.result.opposite)
    return Fit.AGREES if is_half else Fit.OTHER_DETAIL


def _halves(options: BoltActionOptions, die: int, result: Result) -> tuple[int, ...]:
    """What a player may post for their part of the roll: a draw's, with or without its minimum."""
    share = share_of(options, die, result)
    return (share, die * options.draw_share // 100) if result is Result.DRAW else (share,)


def stored_fit(options: BoltActionOptions, post: Post, game: StoredGame) -> Fit:
    is_open = post.opponent in game.authors and post.player not in game.authors
    return fit(options, post, game.current, settled=game.ruled or not is_open)


class Pairing:
    """The closest matches are made first, so that two games of one day are not crossed."""

    def __init__(self, posts: Iterable[Post], stored: Stored) -> None:
        self._stored, self._options = stored, stored.campaign.options
        self._of_stored: dict[StoredGame, Meeting] = {}
        self._new: list[Meeting] = []
        fresh = [post for post in posts if not self._join_known(post)]
        keys: dict[PairAndDay, list[Post]] = {}
        for post in fresh:
            keys.setdefault(pair_and_day(post.player, post.opponent, post.date), []).append(post)
        alone: list[Post] = []
        for key, waiting in keys.items():
            games = stored.by_pair_and_day.get(key, [])
            for worst in Fit:
                waiting = [post for post in waiting if not self._join_any(post, games, worst)]
                waiting = self._pair_off(waiting, worst)
            alone += waiting
        self._new += [Meeting([post]) for post in alone if not self._join_as_edited(post)]

    @property
    def meetings(self) -> list[Meeting]:
        found = [*self._of_stored.values(), *self._new]
        return sorted(found, key=lambda meeting: meeting.posts[0].turn)

    def _join(self, post: Post, games: Iterable[StoredGame]) -> bool:
        for game in games:
            meeting = self._of_stored.setdefault(game, Meeting(stored=game))
            if post.game or all(other.player != post.player for other in meeting.posts):
                meeting.posts = sorted([*meeting.posts, post], key=lambda post: post.turn)
                return True
        return False

    def _join_known(self, post: Post) -> bool:
        named = self._stored.games.get(name_key(post.game))
        return self._join(post, [named] if named else self._stored.games_keeping(post.notes[0]))

    def _join_any(self, post: Post, games: list[StoredGame], worst: Fit) -> bool:
        games = sorted(games, key=lambda game: (not game.stands, post.player in game.authors))
        return self._join(post, (game for game in games if self._could_be(post, game, worst)))

    def _could_be(self, post: Post, game: StoredGame, worst: Fit) -> bool:
        has_posted = post.player in game.authors
        as_recorded = fit(self._options, post, game.recorded, settled=has_posted)
        closest = min(as_recorded, stored_fit(self._options, post, game))
        return closest <= (worst if game.stands else Fit.AGREES)

    def _join_as_edited(self, post: Post) -> bool:
        """It may be its author's stored post, changed, if that one is not in the paste.

        Its new date or opponent then makes it a decision.
        """

        def could_be(game: StoredGame) -> bool:
            was = game.current
            apart = abs((was.date or post.date) - post.date).days
            is_alike = not apart or (apart < 7 and post.opponent in (was.player, was.opponent))
            return game.stands and is_alike

        return self._join(post, filter(could_be, self._stored.by_author.get(post.player, ())))

    def _pair_off(self, posts: list[Post], worst: Fit) -> list[Post]:
        """Gives those that are left."""
        alone: dict[str, list[Post]] = {}
        for post in posts:
            others = alone.get(post.opponent, [])
            for other in others:
                if fit(self._options, post, report_of(other), settled=False) <= worst:
                    self._new.append(Meeting([other, post]))
                    others.remove(other)
                    break
            else:
                alone.setdefault(post.player, []).append(post)
        return sorted(
            (post for waiting in alone.values() for post in waiting), key=lambda post: post.turn
        )
