"""A ruling before it is stored: each policy's outcome, and the events that it would touch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from flask import render_template, request
from msgspec.structs import replace

import ledger
import projections
from campaign_web.club import club, now, organiser
from campaign_web.feedback import Feedback, digest_of
from ledger import Event, Proposal

POLICIES = ("trim", "stand")
_CHOICE = "choice."


@dataclass
class Outcome:
    """What one policy would come to."""

    policy: str
    settlement: projections.Settlement | None = None
    obstacles: list[ledger.Finding] = field(default_factory=list)
    granted: list[str] = field(default_factory=list)
    """The sentences of the debts that are ticked."""


class Case:
    """A ruling that is being weighed: its events, and the choices that the form has sent."""

    def __init__(self, propose: Callable[[str], Proposal], dispute: int | None) -> None:
        self._propose, self.dispute = propose, dispute
        form = request.form
        self._is_allowed = bool(form.get("_allow"))
        self.carried: dict[str, Any] = {"_allow": "yes"} if self._is_allowed else {}
        """What its page must send back."""
        self.reason = form.get("reason", "").strip()
        self.chosen = {
            n.removeprefix(_CHOICE): v for n, v in form.items() if v and n.startswith(_CHOICE)
        }

    @classmethod
    def of(cls, events: Sequence[Event], reason: str = "") -> "Case":
        """For the organiser's own corrections, or late entries."""
        dispute = request.values.get("dispute", type=int)

        def propose(reason: str) -> Proposal:
            if dispute:
                require_open(dispute)
            kinds = ledger.EventVoided | ledger.EventAmended
            given = (replace(e, reason=reason) if isinstance(e, kinds) else e for e in events)
            return club().book.propose_as(organiser(), *given)

        case = cls(propose, dispute)
        case.reason = reason or case.reason
        entries = [{"event": type(e).__name__, **ledger.given_fields(e)} for e in events]
        case.carried |= {"events": msgspec.json.encode(entries).decode(), "dispute": dispute or ""}
        return case

    @property
    def seen(self) -> str:
        """What a preview rests on. The button stores only what was shown."""
        return digest_of([now().history.receipt, self.chosen, self._is_allowed])

    def ruling(self, policy: str) -> Proposal:
        reason, settle = self.reason or "To be given", map("=".join, self.chosen.items())
        how: dict[str, Any] = {"reason": reason, "dispute": self.dispute, "by": organiser().name}
        asked = self._propose(reason)
        while self._is_allowed and (waived := _with_waivers(asked, reason)) != list(asked.events):
            asked = club().book.propose_as(organiser(), *waived)
        return asked.as_ruling(policy, *settle, **how)

    def may_allow(self, outcome: Outcome) -> bool:
        """Whether what stands in the way is only rules that can be waived for the new events."""
        new = len(now().history)
        can_be = [finding.waivable and finding.position > new for finding in outcome.obstacles]
        return bool(can_be) and all(can_be) and not self._is_allowed

    def outcome(self, policy: str) -> Outcome:
        try:
            ruling = self.ruling(policy)
        except ledger.UnsettledError as error:
            return Outcome(policy, obstacles=list(error.findings))
        if ruling.refusals or not ruling.before:
            return Outcome(policy, obstacles=ruling.refusals)
        settlement = projections.settlement(ruling.before, ruling.after)
        granted = request.form.getlist(f"owed.{policy}")
        if policy not in request.form.getlist("_shown"):
            granted = [debt.sentence for debt in settlement.owed if _needs_granting(debt, ruling)]
        return Outcome(policy, settlement, granted=granted)

    def with_what_is_owed(self, policy: str) -> Proposal:
        ruling, ticked = self.ruling(policy), request.form.getlist(f"owed.{policy}")
        if not (ticked and ruling.before):
            return ruling
        debts = projections.settlement(ruling.before, ruling.after).owed
        grants = (
            e for d in debts if d.suggestion and d.sentence in ticked for e in d.suggestion.events
        )
        return club().book.propose_as(organiser(), *ruling.events, *grants)


def _with_waivers(proposal: Proposal, note: str) -> list[Event]:
    events = dict(zip(proposal.positions, proposal.events, strict=True))
    for finding in proposal.findings:
        event = events[finding.position]
        if finding.refuses and finding.waivable and finding.rule not in event.waive:
            events[finding.position] = replace(event, waive=(*event.waive, finding.rule), note=note)
    return list(events.values())


def _needs_granting(debt: projections.Debt, ruling: Proposal) -> bool:
    """It does, unless the player can still enter it, and so make their own choices."""
    due = {(row.event, row.game) for row in projections.due(ruling.after)}
    events = debt.suggestion.events if debt.suggestion else ()
    return not any((type(event).__name__, getattr(event, "game", None)) in due for event in events)


def require_open(position: int) -> None:
    if not any(
        (r.position, r.status) == (position, "open") for r in projections.rows(now(), "disputes")
    ):
        raise ledger.UsageError("This dispute has been ruled on already.")


def ruling_page(case: Case | None, feedback: Feedback, **values: Any) -> str:
    seen = case.seen if case else ""
    outcomes = [case.outcome(policy) for policy in POLICIES] if case else []
    parts = (
        part for o in outcomes if o.settlement for part in o.settlement.touched if part.is_remedy
    )
    blocked = (finding.position for outcome in outcomes for finding in outcome.obstacles)
    chosen = (int(at) for at in case.chosen if at.isdecimal()) if case else ()
    stored = range(1, len(now().history) + 1)
    fallen = [
        at for at in dict.fromkeys([*(p.target for p in parts), *blocked, *chosen]) if at in stored
    ]
    return render_template(
        "ruling.html",
        **{"complaint": None, "row": None, "target": None, "editing": None, **values},
        case=case,
        seen=seen,
        feedback=feedback,
        outcomes=outcomes
        if len({repr(each.settlement) for each in outcomes}) > 1
        else outcomes[:1],
        fallen=[projections.entry(now(), position or 0) for position in fallen],
    )
