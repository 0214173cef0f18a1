"""What happens to a form that is sent: it is stored, or comes back as typed with the reasons."""

from collections.abc import Callable, Sequence

import msgspec
from flask import request
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.club import club, now, signed_in
from campaign_web.feedback import Feedback, digest_of
from campaign_web.plain_words import in_plain_words, plainly, spoken
from campaign_web.receipts import onward
from campaign_web.signing_in import nonce_sent
from campaign_web.weighing import Case, ruling_page
from campaign_web.writing import Draft, events_of, request_from, store
from ledger import Event, Finding, Person, Proposal, Request
from ledger.rulebook import GameOpening

_STATUSES = {ledger.ForbiddenError: 403, ledger.RefusedError: 422, ledger.KeyReusedError: 400}
_SENT_BEFORE = "This form was saved once already, with other values. Send it again to add this too."


Show = Callable[[Feedback], str]


def status_of(error: ledger.LedgerError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


def this_request(person: Person) -> Request:
    """The form's key, and all that was typed. A second tap that accepts a warning is no change."""
    typed = sorted(pair for pair in request.form.items(multi=True) if not pair[0].startswith("_"))
    return request_from(person, nonce_sent(), msgspec.json.encode([request.full_path, typed]))


def enter(
    drafts: Callable[[], Sequence[Draft]], show: Show, *, then: str = ""
) -> ResponseReturnValue:
    """Shows the form or, once it is sent, stores its events and goes on to `then`."""
    person, feedback = signed_in(), Feedback()
    if request.method != "POST" or "_refresh" in request.form:
        return show(feedback)
    attempt = _Attempt(person, drafts, feedback)
    try:
        receipt, _ = store(person, attempt.propose, attempt.agree, this_request(person))
    except (ledger.StoreError, ledger.BrokenChainError):
        raise
    except ledger.LedgerError as error:
        attempt.explain(error)
        return show(feedback), status_of(error)
    if attempt.needs_a_ruling and not receipt:
        reason = getattr(attempt.events[0], "reason", "")
        return ruling_page(Case.of(attempt.events, reason), Feedback())
    return onward(receipt, then) if receipt else show(feedback)


class _Attempt:
    def __init__(
        self, person: Person, drafts: Callable[[], Sequence[Draft]], feedback: Feedback
    ) -> None:
        self._person, self._make_drafts, self._feedback = person, drafts, feedback
        self._drafts: Sequence[Draft] = ()
        self._first = 0
        self.events: list[Event] = []
        self.needs_a_ruling = False

    def propose(self) -> Proposal:
        self._drafts, self._first = self._make_drafts(), len(now().history) + 1
        if not self._drafts:
            raise ledger.UsageError("There is nothing to save.")
        why = request.form.get("_why", "").strip()
        if rules := request.form.get("_waive"):
            waiver = {"waive": rules, "note": why}
            self._drafts = [d._replace(fields={**d.fields, **waiver}) for d in self._drafts]
        events = self.events = events_of(self._drafts)
        if "_ask" in request.form or (
            not self._person.is_organiser and any(e.date for e in events)
        ):
            reason = f"Please enter this for me. {why}".strip()
            events = [ledger.as_request(now(), self._person, events, reason)]
        return club().book.propose_as(self._person, *events)

    def agree(self, proposal: Proposal) -> bool:
        feedback, is_organiser = self._feedback, self._person.is_organiser
        twin = None if is_organiser else _twin_of(proposal.events[0])
        feedback.twin = projections.game_record(now(), twin) if twin else None
        if proposal.refusals:
            raise ledger.RefusedError(proposal.refusals)
        if is_organiser and proposal.reaches_back:
            corrects = isinstance(self.events[0], ledger.EventVoided | ledger.EventAmended)
            self.needs_a_ruling = corrects or bool(proposal.fallen)
        self.needs_a_ruling |= is_organiser and "dispute" in request.args
        warnings = (f for f in proposal.findings if f.severity is ledger.Severity.WARNING)
        feedback.warnings = [
            in_plain_words(f.message) for f in warnings if not (twin and f.rule == "game.double")
        ]
        feedback.warnings += _cut_short_by(proposal.events[0])
        feedback.acceptance = digest_of([twin, feedback.warnings])
        is_accepted = request.form.get("_accept") == feedback.acceptance
        return not self.needs_a_ruling and (is_accepted or not (twin or feedback.warnings))

    def explain(self, error: ledger.LedgerError) -> None:
        feedback, is_organiser = self._feedback, self._person.is_organiser
        if isinstance(error, ledger.MalformedError):
            feedback.add_problems(error)
        elif isinstance(error, ledger.RefusedError):
            for finding in error.findings:
                feedback.fail(self._control_of(finding), in_plain_words(finding.message))
            if is_organiser and all(finding.waivable for finding in error.findings):
                feedback.waivable = list(dict.fromkeys(finding.rule for finding in error.findings))
        else:
            feedback.fail(
                "", _SENT_BEFORE if isinstance(error, ledger.KeyReusedError) else str(error)
            )
        is_denied = isinstance(error, ledger.RefusedError | ledger.ForbiddenError)
        feedback.may_ask = is_denied and not is_organiser and "_ask" not in request.form

    def _control_of(self, finding: Finding) -> str:
        index = finding.position - self._first
        place = self._drafts[index].place if 0 <= index < len(self._drafts) else ""
        return place + (finding.field or "")


def _cut_short_by(event: Event) -> list[str]:
    """The rules never read the clock, so only here can a week be seen to close too early."""
    replay, period = now(), now().ruleset.period
    if not (period and isinstance(event, period.marker)):
        return []
    started = replay.event(1)
    assert isinstance(started, ledger.CampaignStarted)
    last_day, owed = event.closes_day(started.start), projections.due(replay)
    early = []
    if last_day and last_day >= ledger.local_time(replay).date():
        early = [f"It runs until {spoken(last_day)}. A game before then will need your ruling."]
    lapsing = (plainly(r) for r in owed if r.player and r.event != ledger.GameConfirmed.__name__)
    return [*early, *dict.fromkeys(lapsing)]


def _twin_of(event: Event) -> str | None:
    """The latest game between the same two that still waits for this player's word."""
    if not isinstance(event, GameOpening):
        return None
    replay = now()
    sides = {projections.player_named(replay, event.player)}
    for row in reversed(projections.due_from(replay, event.player)):
        if row.event == ledger.GameConfirmed.__name__ and row.game:
            game = projections.game_record(replay, row.game)
            if game and {*game.parties[:2]} == {*sides, event.opponent}:
                return game.name
    return None
