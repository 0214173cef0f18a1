"""The events that the games of a thread would add, each at its post's place, or their decisions."""

from dataclasses import dataclass

from msgspec.structs import replace

from rules.bolt_action.events import GamePlayed
from rules.bolt_action.posts import reports
from rules.bolt_action.posts.decisions import Decision
from rules.bolt_action.posts.meetings import Meeting
from rules.bolt_action.posts.post import Comment, Post
from rules.bolt_action.posts.posted_claims import Claim, given_up
from rules.bolt_action.posts.stored import Stored, StoredGame


@dataclass(frozen=True)
class Silence:
    """A side that has not posted its game."""

    player: str
    game: str
    opponent: str


class Plan:
    def __init__(self, stored: Stored, meetings: list[Meeting]) -> None:
        self._stored, self._options = stored, stored.campaign.options
        self.decisions: list[Decision] = []
        self.waiting: list[Comment] = []
        self.silent: list[Silence] = []
        self.spare_ids = stored.free_ids()
        self.steps: list[tuple[Comment, Meeting | Claim]] = []
        """A meeting's event goes in at its first post. A claim has a turn for each message."""
        # The games that will be stored are named first, so that their ids have no gaps.
        for meeting in meetings:
            if meeting.twins or meeting.refusals:
                self.waiting += meeting.messages
            elif not meeting.stored and reports.agree(self._options, meeting):
                self._add_new(meeting)
        for meeting in meetings:
            if not (meeting.stored or meeting.event):
                self._ask(reports.dispute(meeting, self.spare_ids))
            elif meeting.stored and meeting.stored.stands and not meeting.refusals:
                self._add_to_stored(meeting, meeting.stored)
        self.steps.sort(key=lambda step: step[0].turn)

    def _ask(self, decision: Decision) -> None:
        self.decisions.append(decision)
        self.waiting += decision.messages

    def _add_new(self, meeting: Meeting) -> None:
        game = replace(meeting.game, id=next(self.spare_ids))
        goes_back = meeting.posts[0].date < self._stored.campaign.latest_date
        meeting.event = self._stored.with_first_names(game) if goes_back else game
        self.steps.append((meeting.messages[0], meeting))
        self._add_claims(meeting, meeting.posts, game)
        if len(meeting.sides) == 1:
            self.silent.append(Silence(game.opponent, game.id, game.player))

    def _add_to_stored(self, meeting: Meeting, game: StoredGame) -> None:
        posts, current, first = [], game.current, meeting.posts[0]
        for post in meeting.posts:
            decision = reports.contradiction(self._options, post, meeting)
            if decision := decision or given_up(post, meeting.posts, game, self._stored):
                self._ask(decision.offering(reports.another(Meeting([post]).game, self.spare_ids)))
            else:
                posts.append(post)
        additions = (reports.additions(self._options, post, game) for post in posts)
        if amendment := next(filter(None, additions), None):
            meeting.event, current = amendment, replace(current, **amendment.set)
            self.steps.append((posts[0].messages[0], meeting))
        self._add_claims(meeting, posts, current)
        other = first.opponent
        has_spoken = other in (*game.authors, game.recorded.by) or game.claims_of(other)
        if len(meeting.sides) == 1 and not (has_spoken or first.game):
            self.silent.append(Silence(other, current.id, first.player))

    def _add_claims(self, meeting: Meeting, posts: list[Post], game: GamePlayed) -> None:
        for post in posts:
            claim = Claim(post, game, self._stored, meeting.stored)
            for message, note in zip(post.messages, post.notes, strict=True):
                if not set(message.land).isdisjoint(claim.event.territories):
                    self.steps.append((message, claim))
                    if meeting.event or not (meeting.stored and meeting.stored.keeps(note)):
                        claim.new_turns.add(message.turn)
