"""A thread that the organiser pastes: what is clear is stored, and the rest is settled in turn."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Any

import msgspec
from flask import render_template, request
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.club import club
from campaign_web.forms import unfinished
from campaign_web.forms.feedback import Feedback, status_of
from campaign_web.forms.receipts import short
from campaign_web.forms.ruling_form import Case, ruling_page
from campaign_web.forms.sent_form import submit_form
from campaign_web.visitors import organiser, speak_of
from ledger import Question, Refused, Replay, Stored
from ledger.rulebook import Event, count
from rules.bolt_action import WeekClosed
from rules.bolt_action.posts import Decision, Document, propose_posts, review

_ANSWER = "_answer.thread"
_OUT_OF_DATE = "The thread or the campaign has changed, so it is read again. Check it."


def thread() -> ResponseReturnValue:
    """The page of a pasted thread. The thread is kept until nothing is left to decide."""
    organiser()
    feedback, receipt, status = Feedback(), "", 200
    reviewed, clear = None, []
    outcome = submit_form(_answer, agree=_needs_no_warning) if _ANSWER in request.form else None
    unfinished.keep(request.form)
    match outcome:
        case Stored():
            receipt = short(outcome.receipt)
        case Question(name="settle"):
            return ruling_page(Case.of(outcome.proposal.events, "As the thread has it"), feedback)
        case Question():
            feedback.question = outcome
        case Refused():
            feedback.fail("", outcome.error.message)
            status = status_of(outcome.error)
    try:
        if request.method == "POST":
            reviewed, proposal = propose_posts(club().book, _pasted(), by=organiser().name)
            clear = [projections.entry(proposal.after, at) for at in proposal.positions]
            speak_of(proposal.after)
            if not (clear or reviewed.decisions):
                unfinished.drop()
    except (ledger.UsageError, ledger.MalformedError) as error:
        feedback.errors.pop("", None)
        feedback.fail("", error.message)
        status = 400
    values = {"review": reviewed, "clear": clear, "receipt": receipt, "feedback": feedback}
    if feedback.question and reviewed:
        feedback.preface = [*_about_a_close(feedback.question.proposal, reviewed.decisions)]
    return render_template("games/bolt_action/thread.html", **values, digest_of=_digest_of), status


def _needs_no_warning(proposal: ledger.Proposal) -> bool:
    return not (proposal.cautions or WeekClosed in map(type, proposal.events))


def _about_a_close(proposal: ledger.Proposal, decisions: Sequence[Decision]) -> Iterator[str]:
    for close in (event for event in proposal.events if isinstance(event, WeekClosed)):
        offered = ({type(e) for s in each.suggestions for e in s.events} for each in decisions)
        if left := sum(WeekClosed not in kinds for kinds in offered):
            yield f"Settle {count(left, 'other decision')} below first, or the chance may be lost."
        yield f"This closes week {close.week}."


def _pasted() -> Document:
    return Document("The thread", request.form.get("thread", "").encode(), "utf-8")


def _digest_of(events: Sequence[Event]) -> str:
    return sha256(msgspec.json.encode(events)).hexdigest()[:32]


def _answer(replay: Replay[Any]) -> Sequence[Event]:
    """The events of the button that was pressed. It holds their digest, so it stores no others."""
    # Under a question, the button that raised it is sent too, ahead of any that is pressed now.
    reviewed, answer = review(replay, _pasted()), request.form.getlist(_ANSWER)[-1]
    if reviewed.events and answer == _digest_of(reviewed.events):
        return reviewed.events
    if reviewed.events:
        # Decisions are offered only once all that is clear has been stored.
        raise ledger.UsageError(_OUT_OF_DATE)
    for decision in reviewed.decisions:
        if answer == decision.key and decision.can_be_retyped:
            post = " ".join(request.form.get(f"retyped.{answer}", "").split())
            return decision.retyped(post).events
        for suggestion in decision.suggestions:
            if _digest_of(suggestion.events) == answer:
                return suggestion.events
    raise ledger.UsageError(_OUT_OF_DATE)
