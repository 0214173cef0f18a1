"""Uploading a roster, or pasting one."""

from collections.abc import Mapping, Sequence
from typing import Any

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
from ledger.rulebook import Event

routes = Blueprint("upload", __name__)


@routes.route("/upload", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    """A roster fills in its event's form, where it is checked and corrected."""
    signed_in()
    player, feedback = (
        own_name() or request.form.get("player") or request.form.get("newcomer"),
        Feedback(),
    )
    if request.method == "POST" and not player:
        feedback.fail("", "Say whose roster it is.")
    elif document := _sent():
        try:
            return _form_of(document, ledger.ReadOptions(player=player))
        except (ledger.MalformedError, ledger.UsageError, ledger.ForbiddenError) as error:
            feedback.fail("file" if request.files.get("file") else "text", error.message)
    elif request.method == "POST":
        feedback.fail("file", "Choose a file, or paste the list.")
    page = render_template("upload.html", feedback=feedback, players=outline().players)
    return page, 400 if feedback.has_failed else 200


def _sent() -> Document | None:
    """The browser's name for a file is never used, not even in a message."""
    if file := request.files.get("file"):
        return Document("The file", file.read())
    text = request.form.get("text", "")
    return Document("The list", text.encode()) if text.strip() else None


def _form_of(document: Document, options: ledger.ReadOptions) -> str:
    ruleset = now().ruleset
    try:
        journal = ledger.read_journal(document, ruleset, options)
    except ledger.MalformedError as error:
        if not (draft := error.draft):
            raise
        return _filled_in(ruleset.event_types[draft.event], draft.fields, draft.remarks)
    if len(journal.events) != 1 or "player" not in journal.events[0].__struct_fields__:
        raise ledger.UsageError("This is not one player's roster.")
    (event,) = journal.events
    return _filled_in(type(event), ledger.given_fields(event), journal.remarks)


def _filled_in(kind: type[Event], typed: Mapping[str, Any], remarks: Sequence[str]) -> str:
    if not may_record(kind):
        raise ledger.ForbiddenError(
            "A roster of this game adds a player, so send it to the organiser."
        )
    known = {name: typed[name] for name in unanswered(kind, {}) if typed[name] in outline().players}
    return form_page(form_for(kind, known, typed), Feedback(), known, remarks=remarks)
