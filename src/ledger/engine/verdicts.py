"""Asking the rules about one event. Nothing here changes the campaign."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from ledger.rulebook import Campaign, Effect, Event, Objection, Posting, RuleSet, name_key
from ledger.rulebook.accounts import overdrafts
from ledger.rulebook.events import Correction
from ledger.rulebook.findings import Finding, Repair, Severity
from ledger.rulebook.lifecycle import CAMPAIGN_ENDED, THE_END
from ledger.rulebook.messages import at_terminal, entry_at, say
from ledger.values.event_fields import given_fields, naming_fields


class Verdict(Struct, gc=False):
    """What the rules say of one event, and the effects that it would have."""

    position: int
    event: Event
    findings: list[Finding]
    effects: list[Effect]

    @property
    def refusals(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.refuses]


def judge(
    ruleset: RuleSet, campaign: Campaign[Any, Any, Any], position: int, event: Event
) -> Verdict:
    campaign.position = position
    objections: list[Objection] = []
    effects: list[Effect] = []
    if campaign.ended_at and not event.legal_after_end and not isinstance(event, Correction):
        ended = say("The campaign ended at {}.", entry_at(campaign.ended_at))
        objections.append(CAMPAIGN_ENDED(ended, THE_END, belongs_before=campaign.ended_at))
    # Funds are summed by account only if some balance is below all the debits so far.
    debits, may_overdraw = 0, False
    try:
        for rule_function in ruleset.judges[type(event)]:
            for item in rule_function(campaign, event):
                if type(item) is Objection:
                    objections.append(item)
                else:
                    effects.append(item)
                    if isinstance(item, Posting) and item.amount < 0:
                        debits -= item.amount
                        may_overdraw |= item.player.balance(item.account) < debits
    except Objection as raised:
        if raised.rule.waivable:
            raise TypeError(f"{raised.rule.id} can be waived: yield it") from raised
        objections.append(raised)
    else:
        if may_overdraw:
            objections += overdrafts(effects)
    findings = []
    for objection in objections:
        if campaign.options.enforces(objection.rule):
            findings.append(finding_of(ruleset, objection, position, event))
    return Verdict(position, event, findings, effects)


def finding_of(ruleset: RuleSet, objection: Objection, position: int, event: Event) -> Finding:
    rule, message = objection.rule, objection.message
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
            message += at_terminal(
                f" It comes after event {objection.belongs_before} in the timeline."
            )
    if objection.belongs_before and severity is not Severity.WAIVED:
        repair = Repair(objection.misplaced or position, {"before": objection.belongs_before})
    field = _field_at_fault(ruleset.fields_faulted_by(rule), objection, event)
    about = objection.subjects, objection.missing, repair, field
    return Finding(position, severity, rule.id, message, rule.waivable, *about)


def _field_at_fault(faulted: list[str], objection: Objection, event: Event) -> str | None:
    """Of the rule's fields: the last to hold what is objected to, or else the one that is named
    after the account at fault, or else the first given.
    """
    kinds, given = naming_fields(type(event)), given_fields(event)
    fields = [
        name
        for wanted in faulted
        for name in event.__struct_fields__
        if wanted in (name, kinds.get(name))
    ]
    blamed = (
        [objection.value] if objection.value is not None else [s.name for s in objection.subjects]
    )
    holding = [name for name in fields if not _keys(given.get(name)).isdisjoint(_keys(blamed))]
    repaired = [name for name in objection.repair or () if name in given]
    accounts = {s.name.partition(":")[0] for s in objection.subjects if s.kind == "account"}
    present = sorted(filter(given.__contains__, fields), key=lambda name: name not in accounts)
    return next(iter([*repaired, *holding[::-1], *present, *fields]), None)


def _keys(value: object) -> set[str]:
    return {name_key(str(v)) for v in (value if isinstance(value, list | Mapping) else [value])}
