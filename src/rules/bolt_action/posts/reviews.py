"""From a thread and a ledger to the events that are new, and the decisions that remain."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from ledger import Document, Replay, Suggestion, UsageError
from ledger.engine.history import Origin
from ledger.rulebook import Event
from ledger.values.dates import DateOrder
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.events import PostSettled
from rules.bolt_action.posts.conversation import Conversation
from rules.bolt_action.posts.decisions import Decision
from rules.bolt_action.posts.meetings import Pairing
from rules.bolt_action.posts.pastes import Paste
from rules.bolt_action.posts.plan import Plan, Silence
from rules.bolt_action.posts.post import Comment, Post, die_of
from rules.bolt_action.posts.posted_claims import for_loose_land
from rules.bolt_action.posts.reports import refusal
from rules.bolt_action.posts.stored import Stored, pair_and_day
from rules.bolt_action.posts.trial import Trial
from rules.bolt_action.posts.twins import decision_on, find_twins


@dataclass(frozen=True, kw_only=True)
class Review:
    """What a thread comes to: the events that are clear, and the decisions that remain."""

    events: tuple[Event, ...]
    """What is clear and new, in the thread's order."""
    decisions: tuple[Decision, ...]
    """In the thread's order. Their suggestions are for the ledger once it has the `events`."""

    silent: tuple[Silence, ...]
    """The chase list."""
    posts: int
    known: int
    """How many of the posts the ledger has already."""
    repeats: tuple[Comment, ...]
    """Posts that repeat another, land and all. They are skipped."""
    chatter: int
    """How many lines were skipped as chatter or page furniture."""
    dismissed: int = 0
    """How many of the posts the organiser has passed over."""
    remarks: tuple[str, ...] = ()
    """What was guessed about the file, or left unread."""


def review(replay: Replay[Any], document: Document, dates: DateOrder = None) -> Review:
    """What a thread, or a web form's sheet, adds to a campaign. Nothing is stored."""
    if not isinstance(replay.campaign, BoltAction):
        raise UsageError(f"Posts are for Bolt Action, and this is {replay.ruleset.title}.")
    stored = Stored(replay)
    paste = Paste(document, stored)
    talk = Conversation(paste.messages, stored, dates)
    posts, repeats = _without_repeats(talk.posts)
    meetings = Pairing(posts, stored).meetings
    heard = [*talk.waiting, *talk.settled, *(each for post in posts for each in post.messages)]
    # Without a game that is set aside the others have other ids and slots, and are judged again.
    while True:
        plan, refused = Plan(stored, meetings), sum(bool(each.refusals) for each in meetings)
        waiting = [*talk.waiting, *plan.waiting]
        trial = Trial(stored, plan, waiting, heard)
        if refused == sum(bool(each.refusals) for each in meetings):
            history = replay.history.followed_by(trial.events, [Origin()] * len(trial.events))
            then = Replay[Any](history).brief()
            if not find_twins(then, stored, meetings):
                break
    ids = plan.spare_ids
    decisions = [
        *talk.decisions,
        *(d.offering(*for_loose_land(d, stored, trial.campaign)) for d in talk.loose),
        *plan.decisions,
        *(refusal(meeting, trial.campaign, ids) for meeting in meetings if meeting.refusals),
        *(decision for meeting in meetings for decision in decision_on(meeting, then, ids)),
        *trial.decisions,
    ]
    judged = {decision.key: _what_works(decision, then) for decision in reversed(decisions)}
    waiting_authors = {stored.players.named(message.author) for message in waiting}
    return Review(
        events=tuple(trial.events),
        decisions=tuple(sorted(judged.values(), key=lambda decision: decision.messages[0].line)),
        silent=tuple(side for side in plan.silent if side.player not in waiting_authors),
        posts=len(paste.messages) - talk.struck,
        known=sum(bool(stored.games_keeping(note)) for post in posts for note in post.notes),
        repeats=tuple(repeats),
        chatter=paste.chatter + talk.struck,
        dismissed=talk.dismissed,
        remarks=tuple(paste.remarks),
    )


def _what_works(decision: Decision, then: Replay[Any]) -> Decision:
    def works(suggestion: Suggestion) -> bool:
        events = [event for event in suggestion.events if type(event) is not PostSettled]
        return not events or then.accepts(*events)

    return replace(decision, suggestions=tuple(filter(works, decision.suggestions)))


def _without_repeats(posts: list[Post]) -> tuple[list[Post], list[Comment]]:
    """The same result may be a second game, unless it has the same land or was ruled on."""
    kept: dict[object, list[Post]] = {}
    repeats = []
    for post in sorted(posts, key=lambda post: post.messages[0].is_ruled):
        first, land, game = post.messages[0], set(post.land), post.report
        alike = kept.setdefault((game.player, pair_and_day(game), game.result, die_of(game)), [])
        is_ruled = first.is_ruled and not (game.rematch or post.game)
        if (land or is_ruled) and any(land == set(other.land) for other in alike):
            repeats.append(first)
        else:
            alike.append(post)
    return sorted(chain(*kept.values()), key=lambda post: post.turn), repeats
