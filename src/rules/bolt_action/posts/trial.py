"""Folding the ledger with the posts' events in their places, to see how much of them stands."""

from collections import Counter
from collections.abc import Iterable

from ledger import Status
from ledger.engine.fold import Fold
from ledger.engine.timeline import Timeline
from ledger.rulebook import Event, name_key
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.events import TerritoryClaimed, WeekClosed
from rules.bolt_action.posts.decisions import Decision
from rules.bolt_action.posts.meetings import Meeting
from rules.bolt_action.posts.plan import Plan
from rules.bolt_action.posts.post import Comment
from rules.bolt_action.posts.posted_claims import Claim
from rules.bolt_action.posts.stored import Stored


class Trial:
    """One fold of the stored and the new events, which cuts each new claim to its legal part.

    A meeting whose event is refused gets its `refusals`.
    """

    def __init__(self, stored: Stored, plan: Plan, waiting: list[Comment], heard: list[Comment]):
        """The `waiting` messages keep their land from later ones. `heard` has every message."""
        history, self._stored = stored.replay.history, stored
        events = [*history.events, *(step.event for _, step in plan.steps if step.event)]
        self._fold = Fold(history.ruleset, Timeline(history.ruleset, events))
        assert isinstance(self._fold.campaign, BoltAction)
        self.campaign: BoltAction = self._fold.campaign
        self.decisions: list[Decision] = []
        self._events: dict[int, Event] = {}
        self._reserved: dict[str, list[Comment]] = {}
        for message in waiting:
            self._reserve(message, message.land)
        latest_first = sorted(heard, key=lambda message: -message.turn)
        self._first_listed = {name: each.turn for each in latest_first for name in each.land}
        self._first_gain = float("inf")
        self._claims = {step: False for _, step in plan.steps if isinstance(step, Claim)}
        """Those whose rest is still to be judged, and whether each has had a turn."""
        self._run(dict(enumerate(plan.steps, len(history) + 1)))
        self.events = [self._events[position] for position in sorted(self._events)]

    def _run(self, new: dict[int, tuple[Comment, Meeting | Claim]]) -> None:
        fold, order = self._fold, self._fold.timeline.order.positions
        # A late post's claim goes back into its week, but stored claims still came first.
        land = {at: _land_taken(self._stored, at) for at in order if at not in new}
        to_come = Counter(name for names in land.values() for name in names)
        for position in order:
            message, step = new.get(position, (None, None))
            if message and isinstance(step, Claim):
                if step in self._claims:
                    self._claims[step] = True
                if step.event.game in self.campaign.games and self._is_due(step, message):
                    self._take(step, message, position, to_come)
                continue
            if isinstance(fold.timeline.event(position), WeekClosed):
                self._judge_rests([claim for claim, was_due in self._claims.items() if was_due])
            findings = len(fold.findings)
            fold.run([position])
            to_come.subtract(land.get(position, ()))
            if isinstance(step, Meeting) and step.event:
                self._events[position] = step.event
                if position in fold.refused:
                    step.refusals = [each for each in fold.findings[findings:] if each.refuses]
        self._judge_rests([*self._claims])

    def _is_due(self, claim: Claim, message: Comment) -> bool:
        """A claim has one turn, unless an earlier post may have been holding it up."""
        if claim.key in self._stored.settled:
            return False
        first = min(self._first_gain, *(self._first_listed[t] for t in claim.event.territories))
        return message.turn in claim.new_turns or (first < claim.post.turn and not claim.is_settled)

    def _take(self, claim: Claim, message: Comment, position: int, to_come: Counter[str]) -> None:
        wanted = [name for name in claim.rest.territories if name in message.land]
        for name in wanted:
            for earlier in self._reserved.get(name, ()):
                is_anothers = self._stored.players.named(earlier.author) != claim.post.player
                if earlier.turn < message.turn and is_anothers:
                    claim.waits_for.setdefault(name, earlier)
        free = [name for name in wanted if not (to_come[name_key(name)] or name in claim.waits_for)]
        event = claim.legal(free, message, self.campaign)
        verdict = self._fold.judge(position, event) if event.territories else None
        if verdict and not verdict.refusals:
            self._fold.apply(verdict)
            self._events[position] = event
            claim.kept += event.territories
            self._first_gain = min(self._first_gain, message.turn)
        is_open = not claim.side(self.campaign)[0].week.closed_at
        waits = claim.waits_for or (verdict and verdict.refusals and is_open)
        if not claim.is_settled and (waits or claim.may_be_half(self.campaign)):
            self._reserve(message, (name for name in wanted if name not in claim.kept))

    def _reserve(self, message: Comment, land: Iterable[str]) -> None:
        for name in land:
            self._reserved.setdefault(name, []).append(message)

    def _judge_rests(self, claims: list[Claim]) -> None:
        """Judges what is left of each claim after all the others of its week."""
        for claim in claims:
            del self._claims[claim]
            battle = self.campaign.games.get(claim.event.game)
            is_open = battle and (claim.new_turns or not battle.week.closed_at)
            if is_open and claim.rest.territories and not claim.is_settled:
                findings = self._fold.judge(self.campaign.position, claim.rest).findings
                self.decisions.append(claim.decision(self.campaign, findings))


def _land_taken(stored: Stored, position: int) -> list[str]:
    event = stored.replay.event(position)
    if isinstance(event, TerritoryClaimed) and stored.replay.status(position) is Status.APPLIED:
        return [name_key(name) for name in event.territories]
    return []
