"""The one loop that judges an event, and applies its effects only if nothing stands refused."""

from collections.abc import Callable, Iterable
from functools import cache

from msgspec import Struct

from ledger.engine.timeline import Timeline
from ledger.rulebook import Effect, Event, Objection, Posting, RuleSet
from ledger.rulebook.accounts import overdrafts
from ledger.rulebook.events import CampaignStarted, Correction
from ledger.rulebook.findings import Finding, Repair, Severity
from ledger.rulebook.lifecycle import CAMPAIGN_ENDED, THE_END
from ledger.util.progress import collector_paused

Observer = Callable[[int, Effect], None]
"""Is shown each effect, with its event's position, just after it has applied."""


class Verdict(Struct, gc=False):
    """What the rules say of one event. Nothing has changed yet."""

    position: int
    event: Event
    findings: list[Finding]
    effects: list[Effect]


class Fold:
    def __init__(
        self, ruleset: RuleSet, timeline: Timeline, observer: Observer | None = None
    ) -> None:
        started = timeline.event(1)
        assert isinstance(started, CampaignStarted)
        self.timeline = timeline
        self.campaign = ruleset.campaign(started, ruleset.options())
        self.findings: list[Finding] = []
        self.refused: set[int] = set()
        self._observer = observer
        self._judges = ruleset.judges
        self._steps_after = cache(ruleset.steps_after)

    def run(self, positions: Iterable[int]) -> None:
        corrections = self.timeline.corrections
        events, void, objections = corrections.events, corrections.void, corrections.objections
        with collector_paused():
            for position in positions:
                if position not in void:
                    self.apply(self.judge(position, events[position - 1], objections.get(position)))

    def judge(self, position: int, event: Event, objection: Objection | None = None) -> Verdict:
        """Asks the rules. An `objection` that the timeline already has ends the judging."""
        if objection:
            return Verdict(position, event, [_finding(objection, position, event)], [])
        campaign = self.campaign
        campaign.position = position
        objections: list[Objection] = []
        effects: list[Effect] = []
        if campaign.ended_at and not event.legal_after_end and not isinstance(event, Correction):
            ended = f"The campaign ended at event {campaign.ended_at}."
            objections.append(CAMPAIGN_ENDED(ended, THE_END, belongs_before=campaign.ended_at))
        # Funds are summed by account only if some balance is below all the debits so far.
        debits, may_overdraw = 0, False
        try:
            for judge in self._judges[type(event)]:
                for item in judge(campaign, event):
                    if type(item) is Objection:
                        objections.append(item)
                    else:
                        effects.append(item)
                        if type(item) is Posting and item.amount < 0:
                            debits -= item.amount
                            may_overdraw |= item.player.balance(item.account) < debits
        except Objection as raised:
            if raised.rule.waivable:
                raise TypeError(f"{raised.rule.id} can be waived: yield it") from raised
            objections.append(raised)
        else:
            if may_overdraw:
                objections += overdrafts(effects)
        findings = [_finding(each, position, event) for each in objections] if objections else []
        return Verdict(position, event, findings, effects)

    def apply(self, verdict: Verdict) -> None:
        if verdict.findings:
            self.findings += verdict.findings
            if any(finding.refuses for finding in verdict.findings):
                self.refused.add(verdict.position)
                return
        self._apply_all(verdict.effects, verdict)

    def _apply_all(self, items: Iterable[Effect | Objection], verdict: Verdict) -> None:
        campaign, observer = self.campaign, self._observer
        due = []
        for item in items:
            if type(item) is Objection:
                assert not item.refuses, "a step runs too late to refuse"
                self.findings.append(_finding(item, verdict.position, verdict.event))
            elif type(item) is not Posting or item.amount or item.kept_at_zero:
                item.apply(campaign)
                if observer:
                    observer(verdict.position, item)
                if steps := self._steps_after(type(item)):
                    due.append((item, steps))
        for effect, steps in due:
            for step in steps:
                if following := list(step(campaign, effect)):
                    self._apply_all(following, verdict)


def _finding(objection: Objection, position: int, event: Event) -> Finding:
    rule, message = objection.rule, str(objection)
    repair = Repair(position, objection.repair) if objection.repair else None
    if rule.waived_by(event):
        severity = Severity.WAIVED
    elif not objection.refuses:
        severity = Severity.WARNING
    else:
        severity = Severity.REFUSED
        if rule.id in event.waive:
            message += " This rule cannot be waived."
        if objection.belongs_before:
            repair = Repair(position, {"before": objection.belongs_before})
            message += f" If this came first: amend {position} before={objection.belongs_before}"
    subjects, missing = objection.subjects, objection.missing
    return Finding(position, severity, rule.id, message, rule.waivable, subjects, missing, repair)
