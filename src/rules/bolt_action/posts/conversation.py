"""A thread's messages in order. Each is a post, changes its author's post, or makes a decision."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from ledger import EventVoided, PlayerRenamed, Suggestion
from ledger.rulebook import Event
from ledger.values.dates import DateOrder
from rules.bolt_action.events import PostSettled
from rules.bolt_action.posts import vocabulary as words
from rules.bolt_action.posts.chat_layout import DELETED
from rules.bolt_action.posts.decisions import Decision, dismissal
from rules.bolt_action.posts.follow_ups import followed_up, swap_in
from rules.bolt_action.posts.meaning import Reader, StrangerError
from rules.bolt_action.posts.post import (
    ANOTHER,
    Comment,
    Post,
    Request,
    UnclearError,
    Wording,
    first_key,
    key_of,
)
from rules.bolt_action.posts.post_parts import unstruck
from rules.bolt_action.posts.stored import Stored, StoredGame

_ENOUGH = 1000
"""Characters, by which to tell what sort of message it is."""
_REPLACES = words.pattern(rf"^\W*(?:{words.EDIT}|oops|sorry|actually|fixed|corrected|i meant)\b")
_RECENT = 6
"""How many of an author's posts a follow-up may be for."""


@dataclass(eq=False)
class _Strand:
    """A post and its follow-ups so far."""

    key: str
    is_dismissed: bool
    post: Post | None = None
    """None while it waits for a decision."""


class Conversation:
    def __init__(self, messages: list[Comment], stored: Stored, order: DateOrder) -> None:
        self.decisions: list[Decision] = []
        self.waiting: list[Request] = []
        """The land that may be meant by the messages which wait for a decision."""
        self.settled: list[Request] = []
        """The same for those that waited once."""
        self.loose_land: dict[str, Request] = {}
        """By their decisions' keys, the messages that name land and belong to no post."""
        self.dismissed = self.struck = 0
        self._stored, self._players = stored, stored.players
        self._reader = Reader(stored, messages, order)
        self._strands: list[_Strand] = []
        self._by_author: dict[str, list[_Strand]] = {}
        sides = (side for game in stored.campaign.games for side in game.sides)
        self._have_played: set[str | None] = {side.claimant.name for side in sides}
        for turn, message in enumerate(messages):
            self._hear(turn, message)

    @property
    def posts(self) -> list[Post]:
        return [strand.post for strand in self._strands if strand.post]

    def _hear(self, turn: int, written: Comment) -> None:
        text, author = unstruck(written.text[:_ENOUGH]), self._name_of(written)
        text = "" if DELETED.fullmatch(text) else text
        is_post = bool(written.wording) or words.looks_like_result(text) or self._is_whole(written)
        stands_alone = written.wording or written.is_aside
        is_follow_up = not stands_alone and (not is_post or _REPLACES.match(text))
        strand = self._followed_up(author, text) if is_follow_up and text else None
        written.key = first_key(written, strand.key if strand else "")
        if (message := self._as_settled(written)) is not written:
            self.settled.append(self._request(written, turn))
        if not text:
            self._struck(written, is_settled=message is None)
        elif (
            message and strand and not (strand.is_dismissed or message.reading.startswith(ANOTHER))
        ):
            self._follow_up(strand, message, turn)
        else:
            strand = _Strand(written.key, is_dismissed=message is None)
            self.dismissed += message is None
            if message:
                is_post, author = is_post or bool(message.reading), self._name_of(message)
                strand.post = self._open(message, turn, is_post=is_post)
            if is_post:
                self._strands.append(strand)
                self._by_author.setdefault(author, []).append(strand)

    def _as_settled(self, message: Comment) -> Comment | None:
        """The message as the organiser has said to read it. None if it is dismissed."""
        while settled := self._stored.settled.get(message.key):
            if settled.dismisses:
                return None
            author, reading = settled.author, settled.reading or ""
            if self._players.named(name := reading.partition(":")[0]):
                author, reading = name, reading.partition(":")[2].strip()
            is_mended = author or (reading and not message.suspects)
            message = replace(
                message,
                key=key_of(message.key),
                is_ruled=True,
                author=author or message.author,
                stamp=settled.sent or message.stamp,
                reading=reading or message.reading,
                game=settled.game or message.game,
                wording=None if reading else message.wording,
                fault=None if is_mended else message.fault,
            )
        return message

    def _followed_up(self, author: str, text: str) -> _Strand | None:
        """The author's last post, or the last one with the land that the text gives up."""
        recent = self._by_author.get(author, [])[-_RECENT:][::-1]
        old = (swap_in(text, self._stored.land) or [()])[0]
        holding = (s for s in recent if old and s.post and old[0] in s.post.territories)
        return next(holding, recent[0] if recent else None)

    def _is_whole(self, message: Comment) -> bool:
        with suppress(UnclearError):
            return bool(self._players.holders(self._reader.wording(message).opponent))
        return False

    def _name_of(self, message: Comment) -> str:
        return self._players.named(message.author) or message.author

    def _open(self, message: Comment, turn: int, *, is_post: bool) -> Post | None:
        try:
            if not is_post:
                raise UnclearError("words", "It may bear on a game, and is not understood.")
            post = self._reader.post(self._reader.wording(message), message, turn, None)
        except UnclearError as error:
            author, request = self._name_of(message), self._request(message, turn)
            # A post that the organiser has recorded by hand is kept in that event's note.
            if not self._stored.games_keeping(message.note(author)):
                self._ask(error, message)
                self.waiting += [request] * (is_post or author in self._have_played)
                if not is_post and request.territories:
                    self.loose_land[self.decisions[-1].key] = request
            return None
        self._have_played |= {post.opponent, post.hired_by, post.opponent_hired_by}
        return post

    def _follow_up(self, strand: _Strand, message: Comment, turn: int) -> None:
        if (post := strand.post) is None:
            self.waiting.append(self._request(message, turn))
            return
        try:
            if message.fault:
                guesses = {f"If it is {post.player}'s": {"author": post.player}}
                raise UnclearError("author", message.fault, guesses)
            strand.post = self._reader.post(self._changed(post, message, turn), message, turn, post)
        except UnclearError as error:
            self.waiting.append(self._request(message, turn))
            withdrawal: list[Suggestion] = []
            if words.corrects(text := message.text[:_ENOUGH]) or _REPLACES.match(text):
                strand.post = None
                self.waiting += post.requests
                both = (dismissal(f"{sent.key}-words") for sent in (post.messages[0], message))
                voids = _voids(self._stored.games_keeping(post.notes[0]))
                withdrawal = [Suggestion.of("If it withdraws the post", *voids, *both)]
            self._ask(error, *post.messages, message, others=withdrawal)

    def _changed(self, post: Post, message: Comment, turn: int) -> Wording:
        text = unstruck(message.reading or message.text)
        if self._is_whole(message):
            wording = self._reader.wording(message)
            wording = replace(wording, date=wording.date or post.wording.date)
            if message.reading:
                return wording
            guesses = {
                "If it replaces the post": {"reading": str(wording)},
                "If it is another game": {"reading": f"{ANOTHER}{wording}"},
            }
            raise UnclearError("words", "The later message may replace the post.", guesses)
        details = self._reader.parts(text, post.player).details()
        recent = (strand.post for strand in self._by_author[post.player][-_RECENT:])
        rivals = [other for other in recent if other and abs(post.date - other.date).days < 7]
        if not words.corrects(text):
            rivals = [other for other in rivals if not (other.wording.territories and other.die)]
        is_only = turn == post.requests[-1].turn + 1 or set(rivals) <= {post}
        return followed_up(post, text, details, self._stored.land, is_only=is_only)

    def _struck(self, message: Comment, *, is_settled: bool) -> None:
        self.struck += 1
        author = self._name_of(message)
        if DELETED.fullmatch(message.text):
            how, own = "deleted", self._stored.by_author.get(author, ())
            games = [game for game in own if self._reader.is_sent_with(message, game.recorded)]
        else:
            how, was = "struck out", replace(message, text=re.sub("[~\u0336]", "", message.text))
            games = self._stored.games_keeping(was.note(author))
        if not is_settled and (voids := [*_voids(games)]):
            error = UnclearError("struck", f"It is {how} now, but its game is stored.")
            self._ask(error, message, others=[Suggestion.of("To strike the game out too", *voids)])

    def _request(self, message: Comment, turn: int) -> Request:
        text = (message.reading or message.text)[:_ENOUGH]
        with suppress(UnclearError):
            wording = self._reader.wording(message)
            text = f"{wording.territories}, {wording.unplaced}"
        return Request(message, turn, self._stored.land.mentioned(text))

    def _ask(
        self, error: UnclearError, *messages: Comment, others: list[Suggestion] | None = None
    ) -> None:
        key = f"{messages[-1].key}-{error.part}"
        suggestions = [
            Suggestion.of(sentence, PostSettled(decision=key, **fields))
            for sentence, fields in error.guesses.items()
        ]
        if isinstance(error, StrangerError):
            aliases = (PlayerRenamed(player=near, aliases=(error.name,)) for near in error.near[:3])
            suggestions[:0] = (
                Suggestion.of(f"If it is {a.player}, from now on", a) for a in aliases
            )
        passing = "To pass over the later message" if len(messages) > 1 else "To pass it over"
        suggestions += [*(others or ()), Suggestion.of(passing, dismissal(key))]
        self.decisions.append(Decision(messages, error.problem, tuple(suggestions), key=key))


def _voids(games: list[StoredGame]) -> Iterator[Event]:
    for game in games[:1]:
        targets: list[int | str] = [claim.position for claim in game.claims if claim.stands]
        for target in [*targets, game.current.id] * game.stands:
            yield EventVoided(target=target, reason="Its post was withdrawn")
