"""From a thread and a ledger to the events that are new, and the decisions that remain."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from msgspec.structs import replace

from ledger import Document, EventAmended, Finding, Replay, Suggestion, UsageError
from ledger.engine.history import Origin
from ledger.rulebook import Event, game_called, listing, say
from ledger.rulebook.messages import joined
from ledger.values.dates import DateOrder
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.due import open_claims
from rules.bolt_action.events import GamePlayed, TerritoryClaimed, WeekClosed
from rules.bolt_action.posts.conversation import Conversation
from rules.bolt_action.posts.decisions import (
    SETTLES,
    Decision,
    about,
    rules_of,
    waive,
    works,
)
from rules.bolt_action.posts.follow_ups import swap_in
from rules.bolt_action.posts.meetings import Meeting, Pairing
from rules.bolt_action.posts.pastes import Paste
from rules.bolt_action.posts.plan import Plan, Silence
from rules.bolt_action.posts.post import ANOTHER, Comment, Post, Request
from rules.bolt_action.posts.reports import as_ruled
from rules.bolt_action.posts.stored import Stored
from rules.bolt_action.posts.trial import Trial
from rules.bolt_action.posts.twins import Twin, decision_on, same_game, twins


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
    heard = [*talk.waiting, *talk.settled, *_requests(meetings)]
    refused: dict[Meeting, tuple[Event, list[Finding]]] = {}
    doubted: dict[Meeting, list[Twin]] = {}
    # Without a game that is set aside the others have other ids and slots, and are judged again.
    while True:
        aside = [*refused, *doubted]
        plan = Plan(stored, [meeting for meeting in meetings if meeting not in aside])
        waiting = [*talk.waiting, *plan.waiting, *_requests(aside)]
        trial = Trial(stored, plan.steps, waiting, heard)
        refused |= {entry.meeting: (entry.event, findings) for entry, findings in trial.refused}
        if trial.refused:
            continue
        history = replay.history.followed_by(trial.events, [Origin()] * len(trial.events))
        then = Replay[Any](history).brief()
        found = twins(then, stored, meetings, plan.new)
        for meeting, likely in found.items():
            if same := same_game(stored, meeting, likely[0], meetings):
                same.posts += meeting.posts
                meetings = [*dict.fromkeys(same if each is meeting else each for each in meetings)]
            else:
                doubted[meeting] = likely
        if not found:
            break
    placed = {meeting: then.holder_of(name) for name, meeting in plan.new.items()}
    twin_at = {
        m: [at for it in likely if (at := placed.get(it) if isinstance(it, Meeting) else it)]
        for m, likely in doubted.items()
    }
    decisions = [
        *(
            d.offering(*_for_loose_land(d.key, talk.loose_land[d.key], stored, trial.campaign))
            if d.key in talk.loose_land
            else d
            for d in talk.decisions
        ),
        *plan.decisions,
        *(_refusal(m, *refused[m], trial.campaign, plan.spare_ids) for m in refused),
        *(decision_on(m, then, at, plan.spare_ids) for m, at in twin_at.items() if at),
        *trial.decisions,
    ]
    judged = {
        d.key: dataclasses.replace(d, suggestions=tuple(c for c in d.suggestions if works(then, c)))
        for d in reversed(decisions)
    }

    waiting_authors = {stored.players.named(request.message.author) for request in waiting}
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


def _requests(meetings: list[Meeting]) -> Iterator[Request]:
    return (request for m in meetings for post in m.posts for request in post.requests)


def _without_repeats(posts: list[Post]) -> tuple[list[Post], list[Comment]]:
    """The same result may be a second game, unless it has the same land or was ruled on."""
    kept: dict[object, list[Post]] = {}
    repeats = []
    for post in sorted(posts, key=lambda post: post.messages[0].is_ruled):
        alike = kept.setdefault((post.player, post.opponent, post.date, post.result, post.die), [])
        first, land = post.messages[0], set(post.territories)
        is_ruled = first.is_ruled and not first.reading.startswith(ANOTHER) and not post.game
        if (land or is_ruled) and any(land == set(other.territories) for other in alike):
            repeats.append(first)
        else:
            alike.append(post)
    return sorted(chain(*kept.values()), key=lambda post: post.turn), repeats


def _for_loose_land(
    key: str, request: Request, stored: Stored, now: BoltAction
) -> Iterator[Suggestion]:
    """Land that comes with no post may change its author's stored claim, or be a new one."""
    player, text = stored.players.named(request.message.author), request.message.text[:1000]
    note, land = f"{SETTLES}{key}: {text}", request.territories
    swap = swap_in(text, stored.land)
    if player and swap:
        games = stored.by_author.get(player, ())
        for claim in (claim for game in games for claim in game.claims_of(player) if claim.stands):
            if set(swap[0]) <= set(held := claim.current.territories):
                changes = {"territories": [*(t for t in held if t not in swap[0]), *swap[1]]}
                event = EventAmended(target=claim.position, set=changes, reason=text, note=note)
                yield Suggestion.of(
                    say("If it changes their claim with {}", game_called(claim.current.game)), event
                )
    for battle, side, _ in () if not player or swap else open_claims(now):
        if side.claimant.name == player:
            claimed = TerritoryClaimed(
                game=battle.name, player=side.claimant.name, territories=land, note=note
            )
            yield Suggestion.of(say("If it claims {} with {}", listing(land), battle), claimed)


def _refusal(
    meeting: Meeting,
    event: Event,
    findings: list[Finding],
    campaign: BoltAction,
    spare_ids: Iterator[str],
) -> Decision:
    week, suggestions = campaign.week, []
    if isinstance(event, GamePlayed):
        event = as_ruled(event, next(spare_ids))
        suggestions = waive(event, findings)
        if changes := {k: v for f in findings if f.repair for k, v in f.repair.changes.items()}:
            purpose = f"To store it without its {listing(changes)}"
            suggestions += [Suggestion.of(purpose, replace(event, **changes))] * (
                not any(changes.values())
            )
    if event.date and event.date > week.sunday and not campaign.ended:
        suggestions = [
            Suggestion.of(f"If week {week.number} is over", WeekClosed(week=week.number))
        ]
    problem = joined(" ", (finding.message for finding in findings))
    decision = about(meeting.posts, f"week{week.number}", problem, suggestions, whole=True)
    return dataclasses.replace(decision, rules=rules_of(findings))
