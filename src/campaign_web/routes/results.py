"""The organiser imports the club's sheet of results, after a look at what it adds."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.club import now
from campaign_web.forms.feedback import Feedback, status_of
from campaign_web.forms.game_pages import game_pages
from campaign_web.forms.pasted_lists import UNREADABLE, list_sent, placed
from campaign_web.forms.receipts import onward
from campaign_web.forms.sent_form import submit_form
from campaign_web.visitors import organiser, speak_of
from ledger import Document, Question, ReadOptions, Refused
from ledger.rulebook import GameOpening

routes = Blueprint("results", __name__)

_NAME = "the sheet"
"""Every upload is given this name, so a sheet that has grown continues the last."""
_MOST_SHOWN = 100


def event_of_results() -> str | None:
    """The event that tells of a whole game, if this game has one."""
    games = (kind for kind in now().ruleset.events if issubclass(kind, GameOpening))
    return next((kind.__name__ for kind in games if "result" in kind.__struct_fields__), None)


def has_results(document: Document) -> bool:
    with suppress(*UNREADABLE):
        return bool(event_of_results() and _read_options(document))
    return False


@routes.route("/results", methods=["GET", "POST"])
def results() -> ResponseReturnValue:
    organiser()
    if not event_of_results():
        abort(404, "A game of this campaign is more than a result, so it is entered on its page.")
    if sheet := _sheet_sent():
        return imported(sheet)
    feedback = Feedback()
    if request.method == "POST":
        feedback.fail("", "Choose the sheet's file, or paste its rows.")
    return _page(feedback), feedback.status


def imported(document: Document) -> ResponseReturnValue:
    """Previews the sheet, or stores it once that is agreed. Each button sends it back."""
    sheet, feedback = replace(document, name=_NAME), Feedback()
    digest = sha256(sheet.content).hexdigest()[:8]
    files = ledger.Files([sheet], f"{_NAME} {digest}" if "another" in request.form else None)
    try:
        outcome = submit_form(files, options=_read_options(sheet), agree=lambda it: not it.events)
    except UNREADABLE as error:
        outcome = Refused(error)
    if isinstance(outcome, Question):
        feedback.question = outcome
        proposal = outcome.proposal
        feedback.preface = [it for it in proposal.remarks if it not in proposal.repeats]
        speak_of(proposal.after)
        shown = [projections.entry(proposal.after, at) for at in proposal.positions[:_MOST_SHOWN]]
        return _page(feedback, sheet, proposal=proposal, shown=shown)
    if not isinstance(outcome, Refused):
        return onward(outcome)
    feedback.add_problems(map(placed, _problems(outcome)))
    is_changed = isinstance(outcome.error, ledger.ChangedFileError)
    return _page(feedback, sheet if is_changed else None), status_of(outcome.error)


def _page(feedback: Feedback, sheet: Document | None = None, **values: object) -> str:
    values["sheet"] = sheet and urlsafe_b64encode(sheet.content).decode()
    values["takes_threads"] = "thread" in game_pages().pages
    return render_template("results.html", feedback=feedback, **values)


def _problems(refused: Refused) -> Sequence[ledger.Problem]:
    if not (refused.proposal and refused.findings):
        return getattr(refused.error, "problems", refused.problems)
    after = refused.proposal.after
    speak_of(after)
    lines = {each.position: after.history.origin(each.position).line for each in refused.findings}
    return [ledger.Problem(each.message, _NAME, lines[each.position]) for each in refused.findings]


def _sheet_sent() -> Document | None:
    with suppress(ValueError):
        if content := urlsafe_b64decode(request.form.get("sheet", "")):
            return Document(_NAME, content, is_upload=True)
    return list_sent()


def _read_options(document: Document) -> ReadOptions:
    """The options with which a sheet reads as games, even if no row says so. Raises UNREADABLE."""
    read, options = partial(ledger.read_journal, document, now().ruleset), ReadOptions()
    try:
        journal = read(options)
    except ledger.MalformedError:
        options = ReadOptions(event=event_of_results())
        journal = read(options)
    if not any(isinstance(event, GameOpening) for event in journal.events):
        raise ledger.UsageError("This holds no results.")
    return options
