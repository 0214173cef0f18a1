"""The one loop that judges each event, and applies its effects only if nothing stands refused."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Self

from ledger.engine.judging import Verdict, finding_of, judge
from ledger.engine.recording import NOTHING, Detail, Observer, Recording
from ledger.engine.timeline import Timeline
from ledger.faults import UnreadableError
from ledger.rulebook import Effect, Event, Finding, Objection, Posting, RuleSet
from ledger.rulebook.events import CampaignStarted, Correction
from ledger.rulebook.suggestions import REASON_TO_GIVE
from ledger.util.copying import with_own_collections
from ledger.util.progress import tracked

PLACING_FIELDS = frozenset(["before", "date", "game"])
"""An amendment of one of these may move its event in the timeline."""


class Fold:
    """A campaign being built from its timeline. It changes in place, so it has one owner."""

    def __init__(
        self,
        ruleset: RuleSet,
        timeline: Timeline,
        detail: Detail = NOTHING,
        observer: Observer | None = None,
    ) -> None:
        started = timeline.event(1)
        assert isinstance(started, CampaignStarted)
        self.ruleset, self.timeline = ruleset, timeline
        self.campaign = ruleset.campaign(started, ruleset.options())
        self.recording = Recording(ruleset, detail, observer)
        self.findings: list[Finding] = []
        self.refused: set[int] = set()
        self.cures: dict[int, list[dict[str, Any]]] = {}
        """For a refused event, each amendment with which it would apply where it stands."""
        self._records = detail != NOTHING
        self._steps_after = cache(ruleset.steps_after)

    def run(self, positions: Sequence[int]) -> Self:
        ruleset, campaign, corrections = self.ruleset, self.campaign, self.timeline.corrections
        events, void, objections = corrections.events, corrections.void, corrections.objections
        for position in tracked(positions, len(positions), "Replaying"):
            if position in void:
                continue
            event = events[position - 1]
            if position in objections:
                self.findings.append(finding_of(ruleset, objections[position], position, event))
                self.refused.add(position)
            else:
                self.apply(judge(ruleset, campaign, position, event))
        return self

    def extend(self, events: Iterable[Event]) -> bool:
        """Folds in newly recorded events. False if one belongs earlier: then discard the fold."""
        for event in events:
            if not self.timeline.lands_last(event):
                return False
            self.timeline.append(event)
            self.run([len(self.timeline)])
        return True

    def successor(self) -> Self:
        """A fold that takes this one's campaign, and leaves all else here as it is."""
        successor = with_own_collections(self)
        successor.timeline = self.timeline.copy()
        successor.recording = with_own_collections(self.recording)
        return successor

    def judge(self, position: int, event: Event) -> Verdict:
        return judge(self.ruleset, self.campaign, position, event)

    def apply(self, verdict: Verdict) -> None:
        if verdict.findings:
            self.findings += verdict.findings
            if verdict.refusals:
                self.refused.add(verdict.position)
                self.cures[verdict.position] = [*self._repair(verdict), *self._waiver(verdict)]
                return
        if self._records and not isinstance(verdict.event, Correction):
            self.recording.before(verdict.event, self.campaign)
            self._apply_all(verdict.effects, verdict)
            self.recording.after(verdict.event, self.campaign)
        else:
            self._apply_all(verdict.effects, verdict)

    def _apply_all(self, items: Iterable[Effect | Objection], verdict: Verdict) -> None:
        campaign, due = self.campaign, []
        for item in items:
            if type(item) is Objection:
                assert not item.refuses, "a step runs too late to refuse"
                self.findings.append(
                    finding_of(self.ruleset, item, verdict.position, verdict.event)
                )
            elif type(item) is not Posting or item.amount or item.kept_at_zero:
                item.apply(campaign)
                if self._records:
                    self.recording.effect(verdict.position, item)
                if steps := self._steps_after(type(item)):
                    due.append((item, steps))
        for effect, steps in due:
            for step in steps:
                if following := list(step(campaign, effect)):
                    self._apply_all(following, verdict)

    # Cures are tried now, while the state before the event is at hand. Later it costs a replay.

    def _repair(self, verdict: Verdict) -> list[dict[str, Any]]:
        """The repairs that the rules propose, taken together, if they are enough."""
        changes: dict[str, Any] = {}
        for repair in (finding.repair for finding in verdict.refusals):
            if repair and PLACING_FIELDS.isdisjoint(repair.changes):
                changes = {**repair.changes, **changes}
        return [changes] if changes and self._applies_with(changes, verdict) else []

    def _waiver(self, verdict: Verdict) -> list[dict[str, Any]]:
        rules = [*verdict.event.waive, *(finding.rule for finding in verdict.refusals)]
        changes = {"waive": list(dict.fromkeys(rules))}
        allowed = all(finding.waivable for finding in verdict.refusals)
        return [changes] if allowed and self._applies_with(changes, verdict) else []

    def _applies_with(self, changes: dict[str, Any], verdict: Verdict) -> bool:
        try:
            event = self.timeline.corrections.reader.amended(verdict.event, changes, REASON_TO_GIVE)
        except UnreadableError:
            return False
        return not self.judge(verdict.position, event).refusals
