"""Folding the ledger with the posts' events in their places, to see how much of them stands."""

from collections import Counter
from dataclasses import dataclass

from msgspec.structs import replace

from ledger import Event, Finding, Status
from ledger.engine.fold import Fold
from ledger.engine.timeline import Timeline
from ledger.rulebook import name_key
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.events import TerritoryClaimed, WeekClosed
from rules.importers.posts.claiming import Claim, Rest
from rules.importers.posts.decisions import Decision
from rules.importers.posts.pairing import Meeting
from rules.importers.posts.stored import Stored


@dataclass(frozen=True)
class Entry:
    """A game, or an amendment of one."""

    event: Event
    meeting: Meeting


class Trial:
    """One fold of the stored and the new events, which cuts each new claim to its legal part."""

    def __init__(self, stored: Stored, steps: list[Entry | Claim]) -> None:
        history = stored.replay.history
        turns = [step for step in steps if isinstance(step, Entry) or step.has_turn]
        timeline = Timeline(history.ruleset, [*history.events, *(turn.event for turn in turns)])
        self._fold = Fold(history.ruleset, timeline)
        assert isinstance(self._fold.campaign, BoltAction)
        self.campaign: BoltAction = self._fold.campaign
        self.refused: list[tuple[Entry, list[Finding]]] = []
        self.events: list[Event] = []
        self._rests: list[Rest] = []
        self._waiting = [step for step in steps if isinstance(step, Claim)]
        self._run(stored, dict(enumerate(turns, len(history) + 1)))
        for step in turns:
            if isinstance(step, Entry):
                self.events.append(step.event)
            elif step.kept:
                self.events.append(replace(step.event, territories=step.kept))
                step.position = len(history) + len(self.events)

    @property
    def decisions(self) -> list[Decision]:
        return [rest.decision() for rest in self._rests]

    def _run(self, stored: Stored, new: dict[int, Entry | Claim]) -> None:
        fold, order = self._fold, self._fold.timeline.order.positions
        # A late post's claim goes back into its week, but stored claims still came first.
        land = {
            position: _land_taken(stored, position) for position in order if position not in new
        }
        to_come = Counter(name for names in land.values() for name in names)
        for position in order:
            step = new.get(position)
            if isinstance(step, Claim):
                self._take_turn(step, position, to_come)
                continue
            if isinstance(fold.timeline.event(position), WeekClosed):
                self._judge_rests(at_end=False)
            findings = len(fold.findings)
            fold.run([position])
            to_come.subtract(land.get(position, ()))
            if step and position in fold.refused:
                self.refused.append(
                    (step, [finding for finding in fold.findings[findings:] if finding.refuses])
                )
        self._judge_rests(at_end=True)

    def _take_turn(self, claim: Claim, position: int, to_come: Counter[str]) -> None:
        claim.was_judged = True
        if claim.event.game in self.campaign.games:
            spoken_for = {name for name in claim.event.territories if to_come[name_key(name)]}
            event = claim.legal(self.campaign, spoken_for)
            verdict = self._fold.judge(position, event) if event.territories else None
            if verdict and not verdict.refusals:
                self._fold.apply(verdict)
                claim.kept = event.territories

    def _judge_rests(self, *, at_end: bool) -> None:
        """Judges what is left of each claim after all the others of its week."""
        waiting, self._waiting = self._waiting, []
        for claim in waiting:
            battle = self.campaign.games.get(claim.event.game)
            if not (claim.was_judged or at_end):
                self._waiting.append(claim)
            elif battle and claim.rest.territories and not claim.is_settled:
                has_lapsed = battle.week.closed_at and not claim.has_turn
                if not has_lapsed:
                    findings = self._fold.judge(self.campaign.position, claim.rest).findings
                    self._rests.append(Rest.of(claim, self.campaign, findings))


def _land_taken(stored: Stored, position: int) -> list[str]:
    event = stored.replay.event(position)
    if isinstance(event, TerritoryClaimed) and stored.replay.status(position) is Status.APPLIED:
        return [name_key(name) for name in event.territories]
    return []
