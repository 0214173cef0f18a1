"""What waits beside the ledger: letting it in, turning it down, or withdrawing it."""

from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.club import club, now
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.forms.receipts import home
from campaign_web.forms.submission import enter
from campaign_web.visitors import own_name, signed_in, visitor

routes = Blueprint("held", __name__, url_prefix="/held/<key>")


class Waiting(NamedTuple):
    held: ledger.Held
    summaries: list[str]
    is_own: bool
    form: str | None
    """For a secret choice, where the visitor makes or changes theirs."""


def waiting() -> list[Waiting]:
    """The held writes that concern the visitor."""
    found = club().book.held(visitor()) if visitor() else []
    return [
        Waiting(
            held, projections.summaries(now(), held.events), held.player == own_name(), _form(held)
        )
        for held in found
    ]


def _form(held: ledger.Held) -> str | None:
    secret, name = now().ruleset.secret, own_name()
    if not (secret and held.is_sealed and name):
        return None
    known = {"player": name}
    if "opponent" in secret.event.__struct_fields__:
        known["opponent"] = held.waits_for[0] if name == held.player else held.player
    return form_address(secret.event.__name__, known)


@routes.post("")
def release(key: str) -> ResponseReturnValue:
    if "withdraw" in request.form:
        club().book.withdraw(key, by=signed_in())
        return redirect(home(said="withdrawn"), 303)

    def show(feedback: Feedback) -> str:
        shown = [each for each in waiting() if each.held.key == key]
        return render_template("held.html", shown=shown, feedback=feedback)

    return enter(lambda: [ledger.Release(key)], show)
