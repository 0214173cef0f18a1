"""Uploading a roster file."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

import ledger
from campaign_web.club import now, outline, own_name, signed_in
from campaign_web.forms.event_form import (
    form_for,
    form_page,
    may_record,
    unanswered,
)
from campaign_web.forms.feedback import Feedback
from ledger import Document

routes = Blueprint("upload", __name__)


@routes.route("/upload", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    """A roster file fills in its event's form, where it is checked and corrected."""
    signed_in()
    player, feedback = (
        own_name() or request.form.get("player") or request.form.get("newcomer"),
        Feedback(),
    )
    if request.method == "POST" and not player:
        feedback.fail("", "Say whose roster it is.")
    elif file := request.files.get("file"):
        try:
            # The browser's name for the file is never used, not even in a message.
            document, options = (
                Document("The file", file.read()),
                ledger.ReadOptions(player=player),
            )
            return _form_of(ledger.read_journal(document, now().ruleset, options))
        except (ledger.MalformedError, ledger.UsageError, ledger.ForbiddenError) as error:
            feedback.fail("file", error.message)
    elif request.method == "POST":
        feedback.fail("file", "Choose a file.")
    page = render_template("upload.html", feedback=feedback, players=outline().players)
    return page, 400 if feedback.has_failed else 200


def _form_of(journal: ledger.Journal) -> str:
    if len(journal.events) != 1 or "player" not in journal.events[0].__struct_fields__:
        raise ledger.UsageError("This is not one player's roster.")
    kind, typed = type(journal.events[0]), ledger.given_fields(journal.events[0])
    if not may_record(kind):
        raise ledger.ForbiddenError(
            "A roster of this game adds a player, so send it to the organiser."
        )
    known = {name: typed[name] for name in unanswered(kind, {}) if typed[name] in outline().players}
    return form_page(form_for(kind, known, typed), Feedback(), known, remarks=journal.remarks)
