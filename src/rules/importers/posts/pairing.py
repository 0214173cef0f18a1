"""Which posts tell of the same game, and whether the ledger has that game already."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum

from ledger.rulebook import Result, name_key
from rules.bolt_action.events import GamePlayed
from rules.bolt_action.games import share_of
from rules.bolt_action.options import BoltActionOptions
from rules.importers.posts.post import Post
from rules.importers.posts.stored import PairAndDay, Stored, StoredGame, comparable, pair_and_day


class Fit(IntEnum):
    AGREES = 0
    OTHER_ROLL = 1
    OTHER_RESULT = 2


@dataclass(eq=False)
class Meeting:
    """One game, with one post of each side at most, in the thread's order."""

    posts: list[Post] = field(default_factory=list)
    stored: StoredGame | None = None

    def has_post_by(self, player: str) -> bool:
        return any(post.player == player for post in self.posts)


def report_of(post: Post, name: str = "") -> GamePlayed:
    """The game as this post has it."""
    return GamePlayed(
        id=name,
        date=post.date,
        player=post.player,
        opponent=post.opponent,
        result=post.result,
        roll=post.roll,
        reroll=post.reroll,
        venue=post.venue,
        posted=post.posted,
    )


def result_for(player: str, game: GamePlayed) -> Result:
    return game.result if name_key(game.player) == name_key(player) else game.result.opposite


def die_of(game: GamePlayed) -> int:
    return game.reroll or game.roll or 0


def fit(options: BoltActionOptions, post: Post, game: GamePlayed, *, settled: bool) -> Fit:
    """Unless the game's roll is `settled`, it may be only its own poster's half."""
    if result_for(post.player, game) is not post.result:
        return Fit.OTHER_RESULT
    die = die_of(game)
    if not post.die or not die or post.die in (die, *_halves(options, die, post.result)):
        return Fit.AGREES
    is_half = not settled and die in _halves(options, post.die, post.result.opposite)
    return Fit.AGREES if is_half else Fit.OTHER_ROLL


def _halves(options: BoltActionOptions, die: int, result: Result) -> tuple[int, ...]:
    """What a player may post for their part of the roll: a draw's, with or without its minimum."""
    share = share_of(options, die, result)
    return (share, die * options.draw_share // 100) if result is Result.DRAW else (share,)


def stored_fit(options: BoltActionOptions, post: Post, game: StoredGame) -> Fit:
    is_open = game.heard_from(post.opponent) and not game.heard_from(post.player)
    return fit(options, post, game.current, settled=game.ruled or not is_open)


class Pairing:
    """The closest matches are made first, so that two games of one day are not crossed."""

    def __init__(self, posts: Iterable[Post], stored: Stored) -> None:
        self._stored, self._options = stored, stored.campaign.options
        self._of_stored: dict[StoredGame, Meeting] = {}
        self._new: list[Meeting] = []
        fresh = [post for post in posts if not self._join_by_text(post)]
        self._is_pasted_again = bool(self._of_stored)
        keys: dict[PairAndDay, list[Post]] = {}
        for post in fresh:
            keys.setdefault(pair_and_day(post.player, post.opponent, post.date), []).append(post)
        for key, waiting in keys.items():
            games = sorted(stored.by_pair_and_day.get(key, ()), key=lambda game: not game.stands)
            for worst in Fit:
                waiting = [post for post in waiting if not self._join_any(post, games, worst)]
                waiting = self._pair_off(waiting, worst)
            self._new += [Meeting([post]) for post in waiting if not self._join_by_land(post)]

    @property
    def meetings(self) -> list[Meeting]:
        found = [*self._of_stored.values(), *self._new]
        return sorted(found, key=lambda meeting: meeting.posts[0].turn)

    def _join(self, post: Post, games: Iterable[StoredGame]) -> bool:
        for game in games:
            meeting = self._of_stored.setdefault(game, Meeting(stored=game))
            if not meeting.has_post_by(post.player):
                meeting.posts = sorted([*meeting.posts, post], key=lambda post: post.turn)
                return True
        return False

    def _join_by_text(self, post: Post) -> bool:
        return self._join(post, self._stored.by_post.get(comparable(post.note), ()))

    def _join_any(self, post: Post, games: list[StoredGame], worst: Fit) -> bool:
        return self._join(post, (game for game in games if self._could_be(post, game, worst)))

    def _could_be(self, post: Post, game: StoredGame, worst: Fit) -> bool:
        as_recorded = fit(self._options, post, game.recorded, settled=game.heard_from(post.player))
        closest = min(as_recorded, stored_fit(self._options, post, game))
        if closest > (worst if game.stands else Fit.AGREES):
            return False
        if not game.heard_from(post.player) or self._is_pasted_again:
            return True
        # Their earlier post is not here, and nor is any other: an edit, or a second game?
        land = game.land_of(post.player)
        same_land = not land or not land.isdisjoint(map(name_key, post.territories))
        return same_land and (closest is Fit.AGREES or bool(land))

    def _join_by_land(self, post: Post) -> bool:
        """A post whose date was edited is still known by its opponent and its land."""
        game = self._stored.by_land.get((name_key(post.player), frozenset(post.territories)))
        if not game or not game.stands or not self._is_pasted_again:
            return False
        sides = name_key(game.current.player), name_key(game.current.opponent)
        agrees = stored_fit(self._options, post, game) is Fit.AGREES
        return agrees and name_key(post.opponent) in sides and self._join(post, [game])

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
