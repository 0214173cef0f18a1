"""A newcomer asks to join, and the organiser admits them."""

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web import keyring
from campaign_web.club import club, now, organiser, status_of
from campaign_web.forms.controls import controls
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.game_pages import game_pages
from campaign_web.forms.keys import nonce_sent
from campaign_web.forms.receipts import onward
from campaign_web.forms.sent_fields import nested
from campaign_web.routes.invitations import link_and_code
from ledger.hosting import Application, Applications, Pass
from ledger.rulebook import Event

routes = Blueprint("joining", __name__)


def newcomers() -> list[Application]:
    return Applications(club().book).waiting()


def is_newcomer() -> bool:
    return _may_ask() or any(map(Applications(club().book).of, keyring.tokens()))


def _may_ask() -> bool:
    return Pass("joining") in map(club().book.invitations.pass_of, keyring.tokens())


@routes.route("/joining", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    applications, tokens = Applications(club().book), keyring.tokens()
    for token in tokens:
        if waiting := applications.of(token):
            link, _ = link_and_code(token, waiting.player)
            page = render_template("waiting.html", name=waiting.player, link=link)
            return page, {"Cache-Control": "no-store"}
    if tokens and club().book.invitations.holder(tokens[0]):
        return redirect(url_for("mine.home"), 303)
    if not _may_ask():
        abort(403, "Joining is turned off, or needs another link. Ask the organiser.")
    g.has_started = True
    feedback, typed, status = Feedback(), nested(request.form), 200
    if request.method == "POST":
        try:
            token = applications.apply(typed, seed=f"{g.token} {nonce_sent()}")
            return keyring.holding(redirect(url_for("joining.join"), 303), token)
        except (ledger.StoreError, ledger.BrokenChainError):
            raise
        except ledger.LedgerError as error:
            feedback.add_problems(ledger.Refused(error).problems)
            status = status_of(error)
    kind = applications.event
    fields = [f for f in ledger.fields_of(kind) if f.name not in Event.__struct_fields__]
    upfront = game_pages().upfront.get(kind.__name__, ())
    first = [field for field in fields if field.required or field.name in upfront]
    choices = projections.choices(now(), kind, {})
    shown = controls(first, typed, choices)
    more = controls((field for field in fields if field not in first), typed, choices)
    land = projections.map_to_tap(now()) if any(each.takes_land for each in shown) else None
    page = render_template("joining.html", shown=shown, more=more, land=land, feedback=feedback)
    return page, status


@routes.post("/desk/newcomers/<key>")
def decide(key: str) -> ResponseReturnValue:
    person, applications = organiser(), Applications(club().book)
    application = next((each for each in newcomers() if each.key == key), None)
    if application and "admit" in request.form:
        match applications.admit(application, person):
            case ledger.Stored() as stored:
                g.pop("replay", None)
                return onward(stored)
            case ledger.Refused() as refused:
                raise refused.error
            case ledger.Question() as question:
                abort(409, question.doubt)
    elif application:
        applications.turn_away(application, person)
    return redirect(url_for("desk.desk"), 303)
