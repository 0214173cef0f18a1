"""Uploading a roster, or pasting one."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

import ledger
from campaign_web.club import now, outline
from campaign_web.forms.event_form import form_for, form_page, may_record, unanswered
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.game_pages import game_pages
from campaign_web.forms.pasted_lists import UNREADABLE, list_sent, read_list
from campaign_web.routes.results import has_results, imported
from campaign_web.visitors import own_name, signed_in

routes = Blueprint("upload", __name__)


@routes.route("/upload", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    """A roster fills in its event's form, where it is checked and corrected."""
    signed_in()
    if crew := next(iter(game_pages().crews.values()), None):
        # A crew's own page takes a list.
        return redirect(form_address(crew.event, {}), 303)
    player, feedback = own_name() or request.form.get("player"), Feedback()
    document = list_sent()
    if document and not own_name() and has_results(document):
        return imported(document)
    if request.method == "POST" and not player:
        feedback.fail("", "Say whose roster it is.")
    elif player and document:
        try:
            return _filled_in(read_list(document, player))
        except UNREADABLE as error:
            feedback.fail("text", error.message)
    elif request.method == "POST":
        feedback.fail("text", "Paste the list, or choose its file.")
    page = render_template("upload.html", feedback=feedback, players=outline().players)
    return page, feedback.status


def _filled_in(draft: ledger.Draft) -> str:
    kind, typed = now().ruleset.event_types[draft.event], draft.fields
    if not may_record(kind):
        raise ledger.UsageError("A roster of this game adds a player, so send it to the organiser.")
    known = {name: typed[name] for name in unanswered(kind, {}) if typed[name] in outline().players}
    if "player" in known and (own_form := game_pages().uploads.get(kind.__name__)):
        return own_form(dict(typed), draft.remarks)
    return form_page(form_for(kind, known, typed), Feedback(), known, remarks=draft.remarks)
