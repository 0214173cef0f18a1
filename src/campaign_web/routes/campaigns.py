"""The page of whoever hosts a folder: its campaigns, and starting another."""

import re
import unicodedata
from typing import Protocol, cast

from flask import Blueprint, Flask, abort, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue

from campaign_web.forms.feedback import Feedback
from campaign_web.visitors import organiser
from ledger.hosting import Pass

routes = Blueprint("campaigns", __name__)

_LONGEST_NAME = 40


class Hosted(Protocol):
    def names(self) -> list[str]: ...
    def is_allowed(self, name: str) -> bool: ...
    def app(self, name: str) -> Flask: ...


@routes.route("/", methods=["GET", "POST"])
def campaigns() -> ResponseReturnValue:
    organiser()
    folder, feedback = cast(Hosted, current_app.extensions["folder"]), Feedback()
    if "open" in request.form:
        name = next((each for each in folder.names() if each == request.form["open"]), None)
        return _as_organiser(folder, name or abort(404))
    if request.method == "POST":
        name = _as_name(request.form.get("name", ""))
        if not folder.is_allowed(name) or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name):
            feedback.fail("name", "That cannot be a campaign's address. Give a word or two.")
        elif name in map(str.lower, folder.names()):
            feedback.fail("name", f"There is a campaign at {name} already.")
        else:
            return _as_organiser(folder, name)
    page = render_template("campaigns.html", names=folder.names(), feedback=feedback)
    return page, feedback.status


def _as_name(typed: str) -> str:
    """A campaign's name of small letters, digits and hyphens, which cannot leave the folder."""
    plain = unicodedata.normalize("NFKD", typed).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain[:_LONGEST_NAME]))


def _as_organiser(folder: Hosted, name: str) -> ResponseReturnValue:
    """Signs the host in to a campaign with a new link, since their own link opens none."""
    invitations = folder.app(name).extensions["club"].book.invitations
    token = invitations.issue(Pass("once", organiser()), replacing=True)
    return redirect(f"{request.root_path}/{name}/join/{token}", 303)
