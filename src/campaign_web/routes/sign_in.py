"""Signing a browser in with a link, switching between its people, and signing out."""

from urllib.parse import quote, unquote

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from campaign_web import keyring
from campaign_web.addresses import this_page
from campaign_web.club import club
from campaign_web.forms.joining_form import not_admitted
from campaign_web.visitors import signed_in
from ledger.hosting import Applications

routes = Blueprint("sign_in", __name__)

_AN_HOUR = 3600
_ENDED = "This link does not work, or has been ended. Ask the organiser for a new one."


@routes.route("/join/<token>", methods=["GET", "POST"])
def join(token: str) -> ResponseReturnValue:
    """The page of a link. Only its button signs in, so a chat's preview of it does nothing."""
    invitations = club().book.invitations
    person, held = invitations.holder(token), invitations.pass_of(token)
    is_waiting = not (person or held) and Applications(club().book).of(token)
    if not (person or held or is_waiting):
        refused = Applications(club().book).turned_away(token)
        abort(404, not_admitted(refused) if refused else _ENDED)
    purpose = held.purpose if held else None
    if is_waiting:
        purpose = "joining"
    if request.method != "POST":
        person = held.person if held else person
        page = render_template("sign_in.html", person=person, purpose=purpose)
        return page, {"Cache-Control": "no-store"}
    if purpose == "once":
        token = invitations.redeem(token) or abort(404, _ENDED)
    wanted = unquote(request.cookies.get(_wanted_cookie(), ""))
    response = redirect(url_for("joining.join") if purpose == "joining" else _ours(wanted), 303)
    keyring.holding(response, token, without=person)
    keyring.set_cookie(response, _wanted_cookie(), "", 0)
    return response


@routes.route("/people", methods=["GET", "POST"])
def people() -> ResponseReturnValue:
    signed_in()
    if request.method != "POST":
        return render_template("people.html")
    held = {f"{who.joined_at} {who.name}": token for who, token in keyring.people_held().items()}
    token = held.get(request.form.get("person", ""))
    if token is None:
        abort(400, "This browser is no longer signed in as them. Open their link again.")
    return keyring.holding(redirect(_ours(request.form.get("then", "")), 303), token)


@routes.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    return keyring.holding(redirect(_ours(""), 303), None, without=g.person)


def remember_page(response: Response) -> None:
    """Notes the page that was asked for in a cookie, so that signing in leads back to it."""
    is_a_page = request.headers.get("Sec-Fetch-Dest", "document") == "document"
    if request.method == "GET" and is_a_page and len(this_page()) < 1000:
        keyring.set_cookie(response, _wanted_cookie(), quote(this_page()), _AN_HOUR)


def _wanted_cookie() -> str:
    return f"{keyring.cookie_name()}-wanted"


def _ours(address: str) -> str:
    """The address if it is one of this site's, and otherwise the first page."""
    home = f"{request.root_path}/"
    is_ours = address.startswith(home) and address[len(home) :][:1].isalnum()
    return address if is_ours and address.isprintable() else home
