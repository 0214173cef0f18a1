"""A ruling before it is stored: each policy's outcome, and the events that it would touch."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import msgspec
from flask import render_template, request
from msgspec.structs import replace

import ledger
import projections
from campaign_web.addresses import this_page
from campaign_web.club import club, now
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.sent_form import ANSWER, answers_sent, shown_at, submit_form
from campaign_web.visitors import organiser
from ledger import Entered, Outcome, Question, Refused
from ledger.rulebook import Event

POLICIES = ("trim", "stand")
_CHOICE = "choice."
_NOT_TYPED = ("_key", "_roll", "_why", ANSWER)


@dataclass
class Preview:
    """What one policy would come to, with all that is ticked."""

    policy: str
    outcome: Outcome
    settlement: projections.Settlement | None = None
    granted: list[str] = field(default_factory=list)
    """The sentences of the debts that are ticked."""

    @property
    def cautions(self) -> list[str]:
        if isinstance(self.outcome, Question | Refused) and self.outcome.proposal:
            return self.outcome.proposal.cautions
        return []

    @property
    def obstacles(self) -> list[str]:
        """Why it cannot be stored."""
        return projections.obstacles(self.outcome) if isinstance(self.outcome, Refused) else []


def reason_sent() -> str:
    """The reason as one line. Its box has several, so that Enter presses no button."""
    return " ".join(request.form.get("reason", "").split())


class Case:
    """A ruling that is being weighed: what it enters, and the choices that the form has sent."""

    def __init__(self, entered: Callable[[str], Sequence[Entered]], dispute: int | None) -> None:
        self._entered, self.dispute = entered, dispute
        self.carried: dict[str, Any] = {}
        """The hidden fields that its page must send back."""
        form = request.form
        self.reason = reason_sent()
        self.chosen = {
            n.removeprefix(_CHOICE): v for n, v in form.items() if v and n.startswith(_CHOICE)
        }

    @classmethod
    def of(cls, events: Sequence[Event], reason: str = "") -> "Case":
        """The case for the organiser's own corrections or late entries, which no player sent."""

        def entered(reason: str) -> list[Event]:
            kinds = ledger.EventVoided | ledger.EventAmended
            return [replace(e, reason=reason) if isinstance(e, kinds) else e for e in events]

        case = cls(entered, request.values.get("dispute", type=int))
        case.reason = reason or case.reason
        entries = [{"event": type(e).__name__, **ledger.given_fields(e)} for e in events]
        case.carried = {
            "events": msgspec.json.encode(entries).decode(),
            "dispute": case.dispute or "",
            **_way_back(),
        }
        return case

    def store(self, policy: str) -> Outcome:
        """Stores the ruling only if it is one of those that the page showed."""
        terms = self._terms(policy, request.form.getlist(f"owed.{policy}"))
        terms["answers"]["seen"] = request.form.get(f"_seen.{policy}") or "nothing"
        return submit_form(*self._entered(self.reason), **terms)

    def preview(self, policy: str) -> Preview:
        outcome = self._tried(policy, [])
        if not (isinstance(outcome, Question) and outcome.name == "seen"):
            return Preview(policy, outcome)
        settled = _settlement(outcome.proposal)
        # Two policies that come to the same are shown as one, and share its ticks.
        if shown := [name for name in (policy, *POLICIES) if f"_seen.{name}" in request.form]:
            granted = request.form.getlist(f"owed.{shown[0]}")
        else:
            granted = [debt.suggestion.sentence for debt in settled.owed if debt.has_expired]
        if granted:
            outcome = self._tried(policy, granted)
            if isinstance(outcome, Question):
                whole = _settlement(outcome.proposal)
                settled = replace(settled, net=whole.net, balances=whole.balances)
        return Preview(policy, outcome, settled, granted)

    def _tried(self, policy: str, owed: list[str]) -> Outcome:
        terms = self._terms(policy, owed)
        entered = self._entered(terms["reason"])
        return club().book.submit(*entered, by=organiser(), agree=lambda _: False, **terms)

    def _terms(self, policy: str, owed: list[str]) -> dict[str, Any]:
        settle = [policy, *map("=".join, self.chosen.items())]
        answers = {**answers_sent(), "settle": settle, "owed": owed, "seen": None}
        terms = {"answers": answers, "dispute": self.dispute, "shown_at": shown_at()}
        return terms | {"reason": self.reason or "To be given"}


def _way_back() -> dict[str, str]:
    """The address of the form that led to the ruling, and all that was typed there."""
    form = request.form
    if request.endpoint != "ruling.ruling":
        typed = [pair for pair in form.items(multi=True) if not pair[0].startswith(_NOT_TYPED)]
        return {"_from": this_page(), "_typed": urlencode([*typed, ("_refresh", "")])}
    is_ours = re.match(r"/\w", form.get("_from", ""))
    return {name: form.get(name, "") for name in ("_from", "_typed") if is_ours}


def _settlement(proposal: ledger.Proposal) -> projections.Settlement:
    return projections.settlement(proposal.before or now(), proposal.after)


def ruling_page(case: Case | None, feedback: Feedback, **values: Any) -> str:
    previews = [case.preview(policy) for policy in POLICIES] if case else []
    outcomes = [preview.outcome for preview in previews]
    questions = [outcome for outcome in outcomes if isinstance(outcome, Question)]
    feedback.question = next((each for each in questions if each.name != "seen"), None)
    parts = (p for each in previews if each.settlement for p in each.settlement.touched)
    refusals = (outcome for outcome in outcomes if isinstance(outcome, Refused))
    touched = [
        *(part.target for part in parts if part.is_remedy),
        *(finding.position for refusal in refusals for finding in refusal.findings),
        *(int(at) for at in (case.chosen if case else ()) if at.isdecimal()),
    ]
    stored = range(1, len(now().history) + 1)
    are_alike = len({repr(preview.settlement) for preview in previews}) <= 1
    return render_template(
        "ruling.html",
        **{"complaint": None, "row": None, "target": None, "editing": None, **values},
        case=case,
        feedback=feedback,
        previews=previews[:1] if are_alike else previews,
        fallen=[
            projections.entry(now(), at) for at in dict.fromkeys(touched) if at and at in stored
        ],
    )
