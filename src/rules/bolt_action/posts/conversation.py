"""A thread's messages in order. Each is a post, changes its author's post, or makes a decision."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec import structs

from ledger import EventVoided, Suggestion
from ledger.rulebook import Event
from ledger.values.dates import DateOrder
from rules.bolt_action.events import PostSettled
from rules.bolt_action.posts import vocabulary as words
from rules.bolt_action.posts.chat_layout import DELETED
from rules.bolt_action.posts.decisions import Decision, about, dismissal
from rules.bolt_action.posts.follow_ups import followed_up, swap_in
from rules.bolt_action.posts.meaning import Reader
from rules.bolt_action.posts.post import (
    ANOTHER,
    Comment,
    Post,
    UnclearError,
    Wording,
    first_key,
    key_of,
    read_as,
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
    author: str
    is_dismissed: bool
    post: Post | None = None
    """None if it is not understood."""
    is_stored: bool = False
    """A message of it is not understood, and is not asked about, since the ledger keeps it."""


class Conversation:
    def __init__(self, messages: list[Comment], stored: Stored, order: DateOrder) -> None:
        self.decisions: list[Decision] = []
        self.loose: list[Decision] = []
        """More decisions, on messages that belong to no post."""
        self.waiting: list[Comment] = []
        """The messages that wait for a decision."""
        self.settled: list[Comment] = []
        """Those that waited once."""
        self.dismissed = self.struck = 0
        self._stored, self._players = stored, stored.players
        self._reader = Reader(stored, messages, order)
        self._strands: list[_Strand] = []
        self._by_author: dict[str, list[_Strand]] = {}
        self._against: dict[str | None, _Strand] = {}
        """By its opponent, the last post that they have not followed with one of their own."""
        sides = (side for game in stored.campaign.games for side in game.sides)
        self._have_played: set[str | None] = {side.claimant.name for side in sides}
        for turn, message in enumerate(messages):
            message.turn = turn
            self._hear(message)

    @property
    def posts(self) -> list[Post]:
        return [strand.post for strand in self._strands if strand.post]

    def _hear(self, written: Comment) -> None:
        text, author = unstruck(written.text[:_ENOUGH]), self._name_of(written)
        text = "" if DELETED.fullmatch(text) else text
        is_post = bool(written.wording) or words.looks_like_result(text) or self._is_whole(written)
        stands_alone = written.wording or written.is_aside
        is_follow_up = not stands_alone and (not is_post or _REPLACES.match(text))
        strand = self._followed_up(author, text) if is_follow_up and text else None
        written.key = first_key(written, strand.key if strand else "")
        if (message := self._as_settled(written)) is not written:
            self.settled.append(self._with_land(written))
        # What an opponent's answer is retyped as is a post of their own.
        if message and message.reading and strand is self._against.get(author):
            strand = None
        if not text:
            self._struck(written, is_settled=message is None)
        elif (
            message and strand and not (strand.is_dismissed or message.reading.startswith(ANOTHER))
        ):
            self._follow_up(strand, message)
        else:
            strand = _Strand(written.key, author, is_dismissed=message is None)
            self.dismissed += message is None
            if message:
                is_post, author = is_post or bool(message.reading), self._name_of(message)
                self._open(strand, message, is_post=is_post)
            if is_post:
                self._strands.append(strand)
                self._by_author.setdefault(author, []).append(strand)
                self._against.pop(author, None)
                opponent = strand.post.opponent if strand.post else self._opponent_in(written)
                self._against[self._players.named(opponent)] = strand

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
        """The post that it denies, or the author's last (with the land that it gives up)."""
        recent = self._by_author.get(author, [])[-_RECENT:][::-1]
        if (other := self._against.get(author)) and words.retracts(text):
            met = (strand.post.opponent for strand in recent if strand.post)
            is_own = words.looks_like_result(text) or (recent and re.search(r"\d", text))
            if not is_own and other.author not in met:
                return other
        old = (swap_in(text, self._stored.land) or [()])[0]
        holding = (s for s in recent if old and s.post and old[0] in s.post.land)
        return next(holding, recent[0] if recent else None)

    def _is_whole(self, message: Comment) -> bool:
        return bool(self._players.holders(self._opponent_in(message)))

    def _opponent_in(self, message: Comment) -> str:
        with suppress(UnclearError):
            return self._reader.wording(message).opponent
        return ""

    def _name_of(self, message: Comment) -> str:
        return self._players.named(message.author) or message.author

    def _is_stored(self, message: Comment) -> bool:
        """An event's note has it, from an earlier paste or by the organiser's hand."""
        return bool(self._stored.games_keeping(message.note(self._name_of(message))))

    def _open(self, strand: _Strand, message: Comment, *, is_post: bool) -> None:
        try:
            if not is_post:
                raise UnclearError("words", "It may bear on a game, and is not understood.")
            wording = self._reader.wording(message)
            if wording.unplaced and self._is_stored(message):
                wording = replace(wording, unplaced="")
            strand.post = self._reader.post(wording, message)
        except UnclearError as error:
            if self._is_stored(message):
                strand.is_stored = True
                return
            message = self._with_land(message)
            (self.decisions if is_post else self.loose).append(_asked(error, message))
            self.waiting += [message] * (is_post or self._name_of(message) in self._have_played)
        else:
            game = strand.post.report
            self._have_played |= {game.opponent, game.hired_by, game.opponent_hired_by}

    def _follow_up(self, strand: _Strand, message: Comment) -> None:
        if strand.is_stored:
            self._open(strand, message, is_post=bool(message.reading))
            return
        if (post := strand.post) is None:
            self.waiting.append(self._with_land(message))
            return
        try:
            if self._name_of(message) == post.opponent:
                raise UnclearError("words", f"{post.opponent} may be denying the post.")
            if message.fault:
                guesses = {f"If it is {post.player}'s": read_as(author=post.player)}
                raise UnclearError("author", message.fault, guesses)
            strand.post = self._reader.post(self._changed(post, message), message, post.messages)
        except UnclearError as error:
            if self._is_stored(message):
                strand.post, strand.is_stored = None, True
                return
            self.waiting.append(self._with_land(message))
            decision = _asked(error, *post.messages, message)
            if words.corrects(text := message.text[:_ENOUGH]) or _REPLACES.match(text):
                strand.post = None
                self.waiting += post.messages
                both = (dismissal(f"{sent.key}-words") for sent in (post.messages[0], message))
                voids = _voids(self._stored.games_keeping(post.notes[0]))
                withdrawal = Suggestion.of("If it withdraws the post", *voids, *both)
                decision = decision.offering(withdrawal)
            self.decisions.append(decision)

    def _changed(self, post: Post, message: Comment) -> Wording:
        text = unstruck(message.reading or message.text)
        if self._is_whole(message):
            wording = self._reader.wording(message)
            wording = replace(wording, date=wording.date or post.wording.date)
            if message.reading:
                return wording
            guesses = {
                "If it replaces the post": read_as(wording),
                "If it is another game": read_as(f"{ANOTHER}{wording}"),
            }
            raise UnclearError("words", "The later message may replace the post.", guesses)
        details = self._reader.parts(text, post.player).details()
        recent = (strand.post for strand in self._by_author[post.player][-_RECENT:])
        rivals = [other for other in recent if other and abs(post.date - other.date).days < 7]
        if not words.corrects(text):
            rivals = [
                other for other in rivals if not (other.wording.territories and other.report.roll)
            ]
        is_only = message.turn == post.messages[-1].turn + 1 or set(rivals) <= {post}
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
            problem = f"It is {how} now, but its game is stored."
            striking = Suggestion.of("To strike the game out too", *voids)
            self.decisions.append(about([message], "struck", problem, [striking]))

    def _with_land(self, message: Comment) -> Comment:
        text = (message.reading or message.text)[:_ENOUGH]
        with suppress(UnclearError):
            wording = self._reader.wording(message)
            text = f"{wording.territories}, {wording.unplaced}"
        return replace(message, land=self._stored.land.mentioned(text))


def _asked(error: UnclearError, *messages: Comment) -> Decision:
    key = f"{messages[-1].key}-{error.part}"
    suggestions = (
        Suggestion.of(
            sentence, structs.replace(it, decision=key) if type(it) is PostSettled else it
        )
        for sentence, it in error.guesses.items()
    )
    return about(messages, error.part, error.problem, suggestions)


def _voids(games: list[StoredGame]) -> Iterator[Event]:
    for game in games[:1]:
        targets: list[int | str] = [claim.position for claim in game.claims if claim.stands]
        for target in [*targets, game.current.id] * game.stands:
            yield EventVoided(target=target, reason="Its post was withdrawn")
