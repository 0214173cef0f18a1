"""Folding the ledger with the posts' events in their places, to see how much of them stands."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ledger import Finding, Status
from ledger.engine.fold import Fold
from ledger.engine.timeline import Timeline
from ledger.rulebook import Event, name_key
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.events import TerritoryClaimed, WeekClosed
from rules.bolt_action.posts.decisions import Decision
from rules.bolt_action.posts.meetings import Meeting
from rules.bolt_action.posts.post import Request
from rules.bolt_action.posts.posted_claims import Claim
from rules.bolt_action.posts.stored import Stored


@dataclass(frozen=True)
class Entry:
    """A game, or an amendment of one."""

    event: Event
    meeting: Meeting


@dataclass(frozen=True)
class Turn:
    """A claim's turn. It has one for its post, and one for each follow-up."""

    claim: Claim
    request: Request
    is_new: bool
    """No earlier paste has judged it."""


class Trial:
    """One fold of the stored and the new events, which cuts each new claim to its legal part."""

    def __init__(
        self,
        stored: Stored,
        steps: list[Entry | Turn],
        waiting: Iterable[Request],
        heard: Iterable[Request],
    ) -> None:
        """The `waiting` requests keep their land from later ones. `heard` has every request."""
        history, self._stored = stored.replay.history, stored
        events = (step.event if isinstance(step, Entry) else step.claim.event for step in steps)
        self._fold = Fold(history.ruleset, Timeline(history.ruleset, [*history.events, *events]))
        assert isinstance(self._fold.campaign, BoltAction)
        self.campaign: BoltAction = self._fold.campaign
        self.refused: list[tuple[Entry, list[Finding]]] = []
        self.decisions: list[Decision] = []
        self._events: dict[int, Event] = {}
        self._reserved: dict[str, list[Request]] = {}
        for request in waiting:
            self._reserve(request)
        self._first_listed: dict[str, int] = {}
        for request in sorted(heard, key=lambda request: -request.turn):
            self._first_listed |= dict.fromkeys(request.territories, request.turn)
        self._first_gain: float = float("inf")
        self._claims = [*dict.fromkeys(step.claim for step in steps if isinstance(step, Turn))]
        self._new = {step.claim for step in steps if isinstance(step, Turn) and step.is_new}
        self._run(dict(enumerate(steps, len(history) + 1)))
        self.events = [self._events[position] for position in sorted(self._events)]

    def _run(self, new: dict[int, Entry | Turn]) -> None:
        fold, order = self._fold, self._fold.timeline.order.positions
        # A late post's claim goes back into its week, but stored claims still came first.
        land = {at: _land_taken(self._stored, at) for at in order if at not in new}
        to_come = Counter(name for names in land.values() for name in names)
        for position in order:
            step = new.get(position)
            if isinstance(step, Turn):
                step.claim.was_judged = True
                if step.claim.event.game in self.campaign.games and self._is_due(step):
                    self._take(step, position, to_come)
                continue
            if isinstance(fold.timeline.event(position), WeekClosed):
                self._judge_rests(at_end=False)
            findings = len(fold.findings)
            fold.run([position])
            to_come.subtract(land.get(position, ()))
            if step:
                self._events[position] = step.event
                if position in fold.refused:
                    self.refused.append((step, [f for f in fold.findings[findings:] if f.refuses]))
        self._judge_rests(at_end=True)

    def _is_due(self, turn: Turn) -> bool:
        """A claim has one turn, unless an earlier post may have been holding it up."""
        place, land = turn.claim.post.turn, turn.claim.event.territories
        if turn.claim.key in self._stored.settled:
            return False
        was_held_up = self._first_gain < place or any(self._first_listed[t] < place for t in land)
        return turn.is_new or (was_held_up and not turn.claim.is_settled)

    def _take(self, turn: Turn, position: int, to_come: Counter[str]) -> None:
        claim, request, named = turn.claim, turn.request, self._stored.players.named
        for name in claim.rest.territories:
            for earlier in self._reserved.get(name, ()):
                is_anothers = named(earlier.message.author) != claim.post.player
                if earlier.turn < request.turn and is_anothers and name in request.territories:
                    claim.waits_for.setdefault(name, earlier.message)
        spoken_for = {name for name in claim.event.territories if to_come[name_key(name)]}
        event = claim.legal(request, self.campaign, spoken_for | claim.waits_for.keys())
        verdict = self._fold.judge(position, event) if event.territories else None
        if verdict and not verdict.refusals:
            self._fold.apply(verdict)
            self._events[position] = event
            claim.kept += event.territories
            self._first_gain = min(self._first_gain, request.turn)
        is_refused = (
            verdict and verdict.refusals and not claim.side(self.campaign)[0].week.closed_at
        )
        if not claim.is_settled and (
            claim.waits_for or is_refused or claim.may_be_half(self.campaign)
        ):
            rest = tuple(name for name in claim.rest.territories if name in request.territories)
            self._reserve(replace(request, territories=rest))

    def _reserve(self, request: Request) -> None:
        for name in request.territories:
            self._reserved.setdefault(name, []).append(request)

    def _judge_rests(self, *, at_end: bool) -> None:
        """Judges what is left of each claim after all the others of its week."""
        claims, self._claims = self._claims, []
        for claim in claims:
            battle = self.campaign.games.get(claim.event.game)
            if not (claim.was_judged or at_end):
                self._claims.append(claim)
            elif battle and claim.rest.territories and not claim.is_settled:
                has_lapsed = battle.week.closed_at and claim not in self._new
                if not has_lapsed:
                    findings = self._fold.judge(self.campaign.position, claim.rest).findings
                    self.decisions.append(claim.decision(self.campaign, findings))


def _land_taken(stored: Stored, position: int) -> list[str]:
    event = stored.replay.event(position)
    if isinstance(event, TerritoryClaimed) and stored.replay.status(position) is Status.APPLIED:
        return [name_key(name) for name in event.territories]
    return []
