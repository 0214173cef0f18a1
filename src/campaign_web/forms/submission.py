"""A form is shown until it is sent. Then the outcome of its write is."""

from collections.abc import Callable, Sequence

from flask import g, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

import ledger
from campaign_web.forms import unfinished
from campaign_web.forms.feedback import Feedback, status_of
from campaign_web.forms.receipts import onward
from campaign_web.forms.ruling_form import Case, ruling_page
from campaign_web.forms.sent_form import answers_sent, shown_at, submit_form
from campaign_web.visitors import own_name, signed_in
from ledger import Draft, Entered, Held, Outcome, Proposal, Question, Refused, Stored

Show = Callable[[Feedback], str]


def enter(
    entered: Callable[[], Sequence[Entered]],
    show: Show,
    *,
    then: str = "",
    form: MultiDict[str, str] | None = None,
) -> ResponseReturnValue:
    """Shows the form or, once it is sent, stores its events and goes on to `then`.

    `form` is what was sent as it now stands, if the page has added to it, as from a pasted list.
    """
    signed_in()
    g.keeps_forms = True
    feedback = Feedback()
    form = form or request.form
    if request.method != "POST":
        return show(feedback)
    if "_refresh" in form:
        unfinished.keep(form)
        return ("", 204) if "_keep" in request.form else show(feedback)
    entries: Sequence[Entered] = ()
    try:
        entries = entered()
        outcome = _written(entries)
    except (ledger.MalformedError, ledger.UsageError) as error:
        outcome = Refused(error)
    match outcome:
        case Stored() | Held():
            unfinished.drop()
            return onward(outcome, then)
        case Question() if _goes_to_a_ruling(outcome):
            unfinished.drop()
            g.keeps_forms = False
            events = outcome.proposal.events
            return ruling_page(Case.of(events, getattr(events[0], "reason", "")), Feedback())
    unfinished.keep(form)
    if isinstance(outcome, Question):
        feedback.question = outcome
        return show(feedback)
    places = [(each.place or "") if isinstance(each, Draft) else "" for each in entries]
    feedback.add_problems(outcome.problems, places)
    feedback.ways_on = outcome.answers
    return show(feedback), status_of(outcome.error)


def _written(entries: Sequence[Entered]) -> Outcome:
    if not entries:
        raise ledger.UsageError("There is nothing to save.")
    answers, why = answers_sent(), request.form.get("_why", "").strip()
    # A player's form offers a date only as a way to ask for a late entry.
    if own_name() and any(isinstance(e, Draft) and e.fields.get("date") for e in entries):
        answers["refused"] = ["ask"]
    if answers.get("refused") == ["ask"]:
        why = f"Please enter this for me. {why}".strip()
    return submit_form(
        *entries,
        answers=answers,
        reason=why or None,
        shown_at=shown_at(),
        roll="_roll" in request.form,
        is_form=True,
        agree=lambda proposal: not (proposal.cautions or _is_a_ruling(proposal)),
    )


def _goes_to_a_ruling(question: Question) -> bool:
    is_its_business = question.name in ("settle", "seen") or "dispute" in request.args
    return is_its_business and _is_a_ruling(question.proposal)


def _is_a_ruling(proposal: Proposal) -> bool:
    """Whether an organiser's write is a ruling, which has a page with all that follows from it."""
    if own_name() or not proposal.events:
        return False
    corrects = isinstance(proposal.events[0], ledger.EventVoided | ledger.EventAmended)
    # A corrected name may have become a renaming.
    corrects = corrects or "rename" in answers_sent()
    return corrects or "dispute" in request.args or bool(proposal.fallen)
