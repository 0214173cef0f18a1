"""Which posts tell of the same game, and whether the ledger has that game already."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from itertools import chain
from typing import Any

from msgspec.structs import replace

from ledger import Finding
from ledger.rulebook import Event, Result, limits, name_key
from rules.bolt_action.events import GamePlayed
from rules.bolt_action.games import share_of
from rules.bolt_action.options import BoltActionOptions
from rules.bolt_action.posts.post import Comment, Post, die_of
from rules.bolt_action.posts.stored import PairAndDay, Stored, StoredGame, pair_and_day


class Fit(IntEnum):
    AGREES = 0
    OTHER_DETAIL = 1
    OTHER_RESULT = 2


@dataclass(eq=False)
class Meeting:
    """One game, with its posts in the thread's order."""

    posts: list[Post]
    stored: StoredGame | None = None
    event: Event | None = None
    """What they add, other than land: the game, or an amendment of the stored one."""
    refusals: list[Finding] = field(default_factory=list)
    twins: "list[Meeting | int]" = field(default_factory=list)
    """What it may repeat: other new games, or the positions of stored games or of a request."""

    @property
    def messages(self) -> list[Comment]:
        return [message for post in self.posts for message in post.messages]

    def by(self, player: str) -> Post | None:
        """Their first post."""
        return next((post for post in self.posts if post.player == player), None)

    @property
    def sides(self) -> list[Post]:
        """The first post of each side that has one."""
        return self.posts[:1] + [p for p in self.posts if p.player != self.posts[0].player][:1]

    @property
    def game(self) -> GamePlayed:
        """As its posts have it. Of two rolls that agree, the lower is a half."""
        reports = [post.report for post in self.posts]
        fullest = max(reports, key=lambda report: (die_of(report), report.reroll or 0))
        # The posts come before their follow-ups, for which there may be no room.
        notes = [post.notes[0] for post in self.posts]
        notes += (note for post in self.posts for note in post.notes[1:])
        return replace(
            first := reports[0],
            roll=fullest.roll,
            reroll=fullest.reroll,
            venue=first.venue or reports[-1].venue,
            mission=first.mission or reports[-1].mission,
            note="\n".join(notes)[: limits.FIELD_CHARACTERS].strip(),
            rematch=any(report.rematch for report in reports),
            **{name: it for post in self.posts for name, it in details_of(post, first).items()},
        )


def details_of(post: Post, game: GamePlayed) -> dict[str, Any]:
    """What the post says of sponsors, a capital and points, under the game's names for them."""
    said = post.report
    sponsors = (said.hired_by, said.opponent_hired_by)[:: 1 if game.player == post.player else -1]
    names = "hired_by", "opponent_hired_by", "capital", "points"
    return {n: v for n, v in zip(names, (*sponsors, said.capital, said.points), strict=True) if v}


def result_for(player: str, game: GamePlayed) -> Result:
    return game.result if player in (game.player, game.hired_by) else game.result.opposite


def fit(options: BoltActionOptions, post: Post, game: GamePlayed, *, settled: bool = False) -> Fit:
    """Unless the game's roll is `settled`, it may be only its own poster's half."""
    result, posted, die = post.report.result, die_of(post.report), die_of(game)
    if result_for(post.player, game) is not result:
        return Fit.OTHER_RESULT
    if any(getattr(game, name) not in (None, it) for name, it in details_of(post, game).items()):
        return Fit.OTHER_DETAIL
    if not posted or not die or posted in (die, *_halves(options, die, result)):
        return Fit.AGREES
    is_half = not settled and die in _halves(options, posted, result.opposite)
    return Fit.AGREES if is_half else Fit.OTHER_DETAIL


def _halves(options: BoltActionOptions, die: int, result: Result) -> tuple[int, ...]:
    """What a player may post for their part of the roll: a draw's, with or without its minimum."""
    share = share_of(options, die, result)
    return (share, die * options.draw_share // 100) if result is Result.DRAW else (share,)


def stored_fit(options: BoltActionOptions, post: Post, game: StoredGame) -> Fit:
    is_open = post.opponent in game.authors and post.player not in game.authors
    return fit(options, post, game.current, settled=game.ruled or not is_open)


class Pairing:
    """Each post begins as a game of its own, and then joins the one that it fits best."""

    def __init__(self, posts: list[Post], stored: Stored) -> None:
        self._stored, self._options = stored, stored.campaign.options
        known = {game: Meeting([], game) for game in stored.games.values()}
        fresh = [Meeting([post]) for post in posts]
        days: dict[PairAndDay, list[Meeting]] = {}
        for post, new in zip(posts, fresh, strict=True):
            named = stored.games.get(name_key(post.game))
            games = [named] if named else stored.games_keeping(post.notes[0])
            _join(new, (known[game] for game in games if named or not known[game].by(post.player)))
            days.setdefault(pair_and_day(post.report), []).append(new)
        for key, theirs in days.items():
            self._pair_off(theirs, [known[game] for game in stored.by_pair_and_day.get(key, ())])
        for new in (new for new in fresh if len(new.sides) == 1):
            own = (known[game] for game in stored.by_author.get(new.posts[0].player, ()))
            _join(new, (meeting for meeting in own if _may_be_edit(new.posts[0], meeting)))
        found = (meeting for meeting in (*known.values(), *fresh) if meeting.posts)
        self.meetings = sorted(found, key=lambda meeting: meeting.posts[0].turn)

    def _pair_off(self, fresh: list[Meeting], known: list[Meeting]) -> None:
        """For one pair and day. The closest matches come first, so that no games are crossed."""
        for worst in Fit:
            # A post that disagrees keeps the partner that it had before the others were stored.
            for games in [m for m in known if worst is Fit.AGREES or not m.posts], known:
                alone: dict[str, list[Meeting]] = {}
                for new in (new for new in fresh if len(new.posts) == 1):
                    (post,) = new.posts
                    ranked = sorted(games, key=partial(_rank, post))
                    among = chain(ranked, alone.get(post.opponent, ()))
                    _join(new, (m for m in among if self._is_other_side(post, m, worst)))
                    if new.posts:
                        alone.setdefault(post.player, []).append(new)
        for new in (new for new in fresh if new.posts):
            _join(new, (meeting for meeting in known if self._is_told_again(new, meeting)))
            known += [new] * bool(new.posts)

    def _is_other_side(self, post: Post, meeting: Meeting, worst: Fit) -> bool:
        if meeting.by(post.player):
            return False
        if not (game := meeting.stored):
            return fit(self._options, post, meeting.posts[0].report) <= worst
        as_recorded = fit(self._options, post, game.recorded, settled=post.player in game.authors)
        closest = min(as_recorded, stored_fit(self._options, post, game))
        return closest <= (worst if game.stands else Fit.AGREES)

    def _is_told_again(self, new: Meeting, meeting: Meeting) -> bool:
        """Each post says what its author has said of that game, with no other roll or detail."""
        if not meeting.posts or (meeting.stored and not meeting.stored.stands):
            return False
        game = meeting.stored.current if meeting.stored else meeting.game

        def repeats(post: Post, first: Post) -> bool:
            die, judge = die_of(post.report), partial(fit, self._options)
            is_same = judge(post, first.report) is Fit.AGREES and not post.report.rematch
            is_same &= not die_of(game) or die in (0, die_of(first.report), die_of(game))
            return is_same and judge(post, game) <= judge(first, game)

        return all((first := meeting.by(p.player)) and repeats(p, first) for p in new.posts)


def _join(new: Meeting, among: Iterator[Meeting]) -> None:
    if meeting := next(among, None):
        meeting.posts, new.posts = sorted(meeting.posts + new.posts, key=lambda post: post.turn), []


def _rank(post: Post, meeting: Meeting) -> tuple[bool, bool]:
    """Games that stand come first, and of those the ones that lack this author's post."""
    assert meeting.stored
    return not meeting.stored.stands, post.player in meeting.stored.authors


def _may_be_edit(post: Post, meeting: Meeting) -> bool:
    """Its author's stored post is not in the paste. A new date or opponent is then a decision."""
    assert meeting.stored
    was = meeting.stored.current
    apart = abs((was.date or post.date) - post.date).days
    is_alike = not apart or (apart < 7 and post.opponent in (was.player, was.opponent))
    return meeting.stored.stands and is_alike and not meeting.by(post.player)
