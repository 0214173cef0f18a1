"""From a thread and a ledger to the events that are new, and the decisions that remain."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from ledger import Event, Finding, Origin, Replay, UsageError
from ledger.faults import malformed
from ledger.formats.documents import text_of
from ledger.rulebook import Document
from ledger.schema.dates import DateOrder
from ledger.schema.shapes import given_fields
from ledger.util import limits
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.events import GamePlayed, WeekClosed
from rules.importers.posts import reports
from rules.importers.posts.claiming import Claim
from rules.importers.posts.decisions import (
    TO_FILL_IN,
    Choice,
    Decision,
    rules_of,
    to_fill_in,
    waive,
    works,
)
from rules.importers.posts.doubles import Caution, cautions
from rules.importers.posts.forms import form_messages
from rules.importers.posts.pairing import Meeting, Pairing
from rules.importers.posts.post import Message, Post
from rules.importers.posts.stored import Stored, comparable
from rules.importers.posts.threads import Thread
from rules.importers.posts.trial import Entry, Trial
from rules.importers.posts.understanding import understood


@dataclass(frozen=True)
class Silence:
    """A side that has not posted its game."""

    player: str
    game: str
    opponent: str


@dataclass(frozen=True, kw_only=True)
class Review:
    events: tuple[Event, ...]
    """What is clear and new, in the thread's order."""
    decisions: tuple[Decision, ...]
    cautions: tuple[Caution, ...]
    """New games that look like another."""
    silent: tuple[Silence, ...]
    """The chase list."""
    posts: int
    known: int
    """How many of the posts the ledger has already."""
    repeats: tuple[Message, ...]
    """Posts that repeat an earlier one word for word, land and all. They are skipped."""
    chatter: int
    """How many lines were skipped as chatter or page furniture."""


def review(replay: Replay[Any], document: Document, dates: DateOrder = None) -> Review:
    """What a thread, or a web form's sheet, adds to a campaign. Nothing is stored."""
    if not isinstance(replay.campaign, BoltAction):
        raise UsageError(f"Posts are for Bolt Action, and this is {replay.ruleset.title}.")
    stored = Stored(replay)
    messages, chatter = _messages(document, stored)
    items = list(understood(messages, stored, document.name, dates))
    posts, repeats = _without_repeats([item for item in items if isinstance(item, Post)])
    meetings = Pairing(posts, stored).meetings
    refused: dict[Meeting, tuple[Event, list[Finding]]] = {}
    while True:
        plan = _Plan(stored, [meeting for meeting in meetings if meeting not in refused])
        trial = Trial(stored, plan.steps)
        if not trial.refused:
            break
        # Without these games the others have other ids and slots, and are judged again.
        refused |= {entry.meeting: (entry.event, findings) for entry, findings in trial.refused}
    decisions = [
        *(item for item in items if isinstance(item, Decision)),
        *plan.decisions,
        *(
            _refusal(meeting, *refused[meeting], trial.campaign, plan.spare_ids)
            for meeting in refused
        ),
        *trial.decisions,
    ]
    then = Replay[Any](replay.history.followed_by(trial.events, [Origin()] * len(trial.events)))
    then = then.brief()
    decisions = [
        dataclasses.replace(d, choices=tuple(c for c in d.choices if works(then, c)))
        for d in decisions
    ]
    doubles = cautions(stored, meetings, plan.new, trial.events)
    return Review(
        events=tuple(trial.events),
        decisions=tuple(sorted(decisions, key=lambda decision: decision.messages[0].line)),
        cautions=tuple(c if works(then, *c.steps) else Caution(c.problem, ()) for c in doubles),
        silent=tuple(plan.silent),
        posts=len(messages),
        known=sum(stored.keeps(post.note) for post in posts),
        repeats=tuple(repeats),
        chatter=chatter,
    )


def _messages(document: Document, stored: Stored) -> tuple[list[Message], int]:
    if (rows := form_messages(document)) is None:
        thread = Thread(text_of(document), stored.players)
        messages, chatter = thread.messages, thread.chatter
    else:
        messages, chatter = list(filter(None, rows)), rows.count(None)
    if len(messages) > limits.LIST_ITEMS:
        raise malformed(f"The limit is {limits.LIST_ITEMS:,} posts at a time.", document.name)
    return messages, chatter


def _without_repeats(posts: list[Post]) -> tuple[list[Post], list[Message]]:
    """The same words may be a second game, unless they claim the same land again."""
    firsts: dict[object, Post] = {}
    for post in posts:
        firsts.setdefault(comparable(post.note) if post.territories else post, post)
    kept = set(firsts.values())
    return list(firsts.values()), [post.message for post in posts if post not in kept]


class _Plan:
    """The events that the meetings would add, each at its post's place in the thread."""

    def __init__(self, stored: Stored, meetings: list[Meeting]) -> None:
        self._options = options = stored.campaign.options
        self.decisions: list[Decision] = []
        self.silent: list[Silence] = []
        self.new: dict[str, Meeting] = {}
        """By the id that its game is given."""
        self.spare_ids = stored.free_ids()
        self._steps: list[tuple[int, Entry | Claim]] = []
        clear = {
            meeting
            for meeting in meetings
            if not meeting.stored and reports.agree(options, meeting.posts)
        }
        # The games that will be stored are named first, so that their ids have no gaps.
        for meeting in sorted(meetings, key=lambda meeting: meeting not in clear):
            if meeting in clear:
                self._add_new(meeting)
            elif meeting.stored is None:
                self.decisions.append(reports.dispute(meeting.posts, next(self.spare_ids)))
            elif meeting.stored.stands:
                self._add_to_stored(meeting)

    @property
    def steps(self) -> list[Entry | Claim]:
        return [step for _, step in sorted(self._steps, key=lambda step: step[0])]

    def _add_new(self, meeting: Meeting) -> None:
        game = reports.new_game(meeting.posts, next(self.spare_ids))
        self.new[game.id] = meeting
        self._steps.append((meeting.posts[0].turn, Entry(game, meeting)))
        for post in meeting.posts:
            self._add_claim(Claim.of(post, game, None, has_turn=True))
        if len(meeting.posts) == 1:
            self.silent.append(Silence(game.opponent, game.id, game.player))

    def _add_to_stored(self, meeting: Meeting) -> None:
        game, posts = meeting.stored, []
        assert game
        for post in meeting.posts:
            if reports.contradicts(self._options, post, meeting):
                self.decisions.append(reports.contradiction(post, game, next(self.spare_ids)))
            else:
                posts.append(post)
        rolls = (reports.fuller_roll(self._options, post, game) for post in posts)
        if amendment := next(filter(None, rolls), None):
            self._steps.append((posts[0].turn, Entry(amendment, meeting)))
        for post in posts:
            is_new = comparable(post.note) not in game.posts
            self._add_claim(Claim.of(post, game.current, game, has_turn=is_new or bool(amendment)))
        first = meeting.posts[0]
        has_spoken = game.heard_from(first.opponent) or game.claims_of(first.opponent)
        if len(meeting.posts) == 1 and not has_spoken:
            self.silent.append(Silence(first.opponent, game.current.id, first.player))

    def _add_claim(self, claim: Claim) -> None:
        if claim.event.territories:
            self._steps.append((claim.post.turn, claim))


def _refusal(
    meeting: Meeting,
    event: Event,
    findings: list[Finding],
    campaign: BoltAction,
    spare_ids: Iterator[str],
) -> Decision:
    if isinstance(event, GamePlayed):
        event = replace(event, id=next(spare_ids), note=None)
    week = campaign.week
    if event.date and event.date > week.sunday and not campaign.ended:
        purpose = f"If week {week.number} is over (then paste again)"
        choices = [Choice.of(purpose, WeekClosed(week=week.number))]
    else:
        mended = given_fields(event) | {"roll": TO_FILL_IN}
        choices = waive(event, findings) or [to_fill_in("To mend it", type(event).__name__, mended)]
        choices.append(Choice.of("To turn it down", event, turned_down=True))
    messages = tuple(post.message for post in meeting.posts)
    problem = " ".join(finding.message for finding in findings)
    return Decision(messages, problem, tuple(choices), rules_of(findings))
