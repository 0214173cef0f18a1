"""A thread's messages in order. Each is a post, changes its author's post, or makes a decision."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from ledger import Event, EventVoided, PlayerRenamed
from ledger.schema.dates import DateOrder
from rules.bolt_action.events import PostSettled
from rules.importers.posts import vocabulary as words
from rules.importers.posts.decisions import Choice, Decision, dismissal
from rules.importers.posts.follow_ups import followed_up, swap_in
from rules.importers.posts.players import bare
from rules.importers.posts.post import (
    Message,
    Post,
    Request,
    UnclearError,
    Wording,
    key_of,
    read_as,
)
from rules.importers.posts.stored import Stored
from rules.importers.posts.understanding import Reader, StrangerError
from rules.importers.posts.wording import unstruck

_ANOTHER = "Another game: "
_CORRECTS = words.pattern(words.CORRECTS)
_REPLACES = words.pattern(rf"^\W*(?:{words.EDIT}|oops|sorry|actually|fixed|corrected|i meant)\b")
_RECENT = 6
"""How many of an author's posts a follow-up may be for."""


@dataclass(eq=False)
class _Strand:
    """A post and its follow-ups so far."""

    first: Message
    post: Post | None = None
    """None while it waits for a decision."""


class Conversation:
    def __init__(self, messages: list[Message], stored: Stored, order: DateOrder) -> None:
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
        self._have_played = {s.claimant.name for g in stored.campaign.games for s in g.sides}
        for turn, message in enumerate(messages):
            self._hear(turn, message)

    @property
    def posts(self) -> list[Post]:
        return [strand.post for strand in self._strands if strand.post]

    def _hear(self, turn: int, written: Message) -> None:
        written.key = key_of(
            bare(written.author),
            written.text,
            *re.findall(r"\d{4}|\d+[./]\d+[./]\d+", written.stamp),
        )
        strand = self._followed_up_by(written)
        written.key = key_of(strand.first.key, written.key) if strand else written.key
        if (message := self._as_settled(written)) is not written:
            self.settled.append(self._request(written, turn))
        if message is None:
            self.dismissed += 1
        elif (
            not re.search(r"\w", unstruck(message.text[:1000] + message.text[-1:]))
            and not message.reading
        ):
            self._struck(message)
        elif strand and not message.reading.startswith(_ANOTHER):
            self._follow_up(strand, message, turn)
        else:
            self._open(written, message, turn)

    def _as_settled(self, message: Message) -> Message | None:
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
                author=author or message.author,
                stamp=settled.sent or message.stamp,
                reading=reading or message.reading,
                game=settled.game or message.game,
                wording=None if reading else message.wording,
                fault=None if is_mended else message.fault,
            )
        return message

    def _followed_up_by(self, message: Message) -> _Strand | None:
        recent = self._by_author.get(self._name_of(message), [])[-_RECENT:]
        if (
            message.wording
            or not recent
            or not re.search(r"\w", text := unstruck(message.text[:1000]))
        ):
            return None
        if words.looks_like_result(text) or self._is_whole(message):
            return recent[-1] if _REPLACES.match(text) else None
        with suppress(UnclearError):
            old, _ = swap_in(text, self._stored.land) or ((), ())
            for strand in reversed(recent):
                if old and strand.post and old[0] in strand.post.territories:
                    return strand
        return recent[-1]

    def _is_whole(self, message: Message) -> bool:
        with suppress(UnclearError):
            return bool(self._players.holders(self._reader.wording(message).opponent))
        return False

    def _name_of(self, message: Message) -> str:
        return self._players.named(message.author) or message.author

    def _open(self, written: Message, message: Message, turn: int) -> None:
        strand = _Strand(written)
        is_post = bool(message.wording or message.reading) or self._is_whole(message)
        is_post = is_post or words.looks_like_result(message.text[:1000])
        try:
            if not is_post:
                problem = "It may be about a game, and is no post that can be read."
                raise UnclearError("words", problem)
            strand.post = post = self._reader.post(
                self._reader.wording(message), message, turn, None
            )
            self._have_played.add(post.opponent)
            if post.hired_by:
                self._by_author.setdefault(post.hired_by, []).append(strand)
        except UnclearError as error:
            # A post that the organiser has recorded by hand is kept in that event's note.
            if self._stored.games_keeping(message.note(self._players.named(message.author))):
                return
            self._ask(error, message)
            request = self._request(message, turn)
            if is_post or self._name_of(message) in self._have_played:
                self.waiting.append(request)
            if not is_post and request.territories:
                self.loose_land[self.decisions[-1].key] = request
        if is_post:
            self._strands.append(strand)
            self._by_author.setdefault(self._name_of(message), []).append(strand)

    def _follow_up(self, strand: _Strand, message: Message, turn: int) -> None:
        if (post := strand.post) is None:
            self.waiting.append(self._request(message, turn))
            return
        try:
            if message.fault:
                guesses = {f"If it is {post.player}'s": {"author": post.player}}
                raise UnclearError("author", message.fault, guesses)
            wording = self._changed(post, message)
            strand.post = self._reader.post(
                wording, replace(message, author=post.player), turn, post
            )
        except UnclearError as error:
            self.waiting.append(self._request(message, turn))
            withdrawal: list[Choice] = []
            if _CORRECTS.search(text := message.text[:1000]) or _REPLACES.match(text):
                strand.post = None
                self.waiting += post.requests
                keys = (f"{sent.key}-words" for sent in (post.messages[0], message))
                events = (
                    *self._voids(post.notes[0]),
                    *(dismissal(key, "Withdrawn") for key in keys),
                )
                withdrawal = [Choice.of("If the post is withdrawn", *events)]
            self._ask(error, *post.messages, message, others=withdrawal)

    def _changed(self, post: Post, message: Message) -> Wording:
        text = unstruck(message.reading or message.text)
        if self._is_whole(message):
            wording = self._reader.wording(message)
            wording = replace(wording, date=wording.date or post.wording.date)
            if message.reading:
                return wording
            guesses = {
                **read_as("If it replaces the post", wording),
                "If it is another game": {"reading": f"{_ANOTHER}{wording}"},
            }
            raise UnclearError("words", "The later message may replace the post.", guesses)
        details = self._reader.parts(text, post.player).details()
        others = (strand.post for strand in self._by_author[self._name_of(message)][-_RECENT:])
        is_only = not any(
            other and other is not post and (post.date - other.date).days < 7
            and not (other.wording.territories and other.die)
            for other in others
        )  # fmt: skip
        return followed_up(post, text, details, self._stored.land, is_only=is_only)

    def _struck(self, message: Message) -> None:
        self.struck += 1
        was = replace(message, text=re.sub("[~\u0336]", "", message.text))
        if voids := [*self._voids(was.note(self._name_of(message)))]:
            problem = "It is struck out now, but its game is stored."
            error = UnclearError("struck", problem)
            self._ask(error, message, others=[Choice.of("To strike the game out too", *voids)])

    def _voids(self, note: str) -> Iterator[Event]:
        for game in self._stored.games_keeping(note)[:1]:
            targets: list[int | str] = [claim.position for claim in game.claims if claim.stands]
            for target in [*targets, game.current.id] * game.stands:
                yield EventVoided(target=target, reason="Its post was withdrawn")

    def _request(self, message: Message, turn: int) -> Request:
        text = (message.reading or message.text)[:1000]
        with suppress(UnclearError):
            wording = self._reader.wording(message)
            text = f"{wording.territories}, {wording.unplaced}"
        return Request(message, turn, self._stored.land.mentioned(text))

    def _ask(
        self, error: UnclearError, *messages: Message, others: list[Choice] | None = None
    ) -> None:
        key = f"{messages[-1].key}-{error.part}"
        choices = [
            Choice.of(sentence, PostSettled(decision=key, **fields))
            for sentence, fields in error.guesses.items()
        ]
        if isinstance(error, StrangerError):
            aliases = (PlayerRenamed(player=near, aliases=(error.name,)) for near in error.near[:3])
            choices[:0] = (Choice.of(f"If it is {a.player}, from now on", a) for a in aliases)
        passing = "To pass over the later message" if len(messages) > 1 else "To pass it over"
        choices += [*(others or ()), Choice.of(passing, dismissal(key))]
        self.decisions.append(Decision(messages, str(error), tuple(choices), key=key))
