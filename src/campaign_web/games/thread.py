"""A thread that the organiser pastes: what is clear is stored, and the rest is settled in turn."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.club import club, look_again, organiser
from campaign_web.entering import status_of, this_request
from campaign_web.feedback import Feedback, digest_of
from campaign_web.receipts import short
from campaign_web.weighing import Case, ruling_page
from campaign_web.writing import store
from ledger import Event, Proposal
from rules.bolt_action.posts import Document, Review, propose_posts

_OUT_OF_DATE = "The thread or the campaign has changed, so it is read again. Check it."


def thread() -> ResponseReturnValue:
    """Each button sends the thread back with it, since nothing waits beside the ledger."""
    organiser()
    feedback, receipt, status = Feedback(), "", 200
    review, clear = None, []
    try:
        if "answer" in request.form:
            falling = list[Event]()
            if stored := _store_answer(falling):
                receipt = short(stored)
            else:
                return ruling_page(Case.of(falling, "As the thread has it"), feedback)
    except (ledger.UsageError, ledger.MalformedError, ledger.RefusedError) as error:
        feedback.fail("", str(error))
        status = status_of(error)
    try:
        if request.method == "POST":
            look_again()
            review, proposal = _read()
            clear = [projections.entry(proposal.after, at) for at in proposal.positions]
    except (ledger.UsageError, ledger.MalformedError) as error:
        feedback.errors.pop("", None)
        feedback.fail("", str(error))
        status = 400
    values = {"review": review, "clear": clear, "receipt": receipt, "feedback": feedback}
    return render_template("games/thread.html", **values, digest_of=digest_of), status


def _read() -> tuple[Review, Proposal]:
    pasted = Document("The thread", request.form.get("thread", "").encode(), "utf-8")
    return propose_posts(club().book, pasted, by=organiser().name)


def _store_answer(falling: list[Event]) -> ledger.Receipt | None:
    """Stores nothing if other entries would fall. `falling` then has the events, for a ruling."""

    def agree(proposal: Proposal) -> bool:
        falling[:] = proposal.events if proposal.fallen else ()
        return not falling

    return store(organiser(), _answer, agree, this_request(organiser()))[0]


def _answer() -> Proposal:
    """A button holds a digest of the events that it showed, and stores no others."""
    (review, clear), answer = _read(), request.form["answer"]
    if review.events and answer == digest_of(review.events):
        return clear
    for decision in () if review.events else review.decisions:
        chosen = [s for s in decision.suggestions if digest_of(s.events) == answer]
        if answer == decision.key and decision.can_be_retyped:
            chosen = [decision.retyped(request.form.get(f"retyped.{answer}", "").strip())]
        if chosen:
            return club().book.propose_as(organiser(), *chosen[0].events)
    raise ledger.UsageError(_OUT_OF_DATE)
