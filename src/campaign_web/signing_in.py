"""Signing a browser in with a link, and making sure that a form came from its own pages."""

import hmac
import secrets
from urllib.parse import urlsplit

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from campaign_web import api
from campaign_web.club import club, visitor

routes = Blueprint("signing_in", __name__)

_COOKIE, _SECONDS = "campaign", 365 * 24 * 3600
# A browser sends one host's cookie to all its ports, so it holds a token for each campaign there.
_MOST_TOKENS = 5


def identify() -> None:
    """Finds who is asking. A bot's write counts only with its own header, never with a cookie."""
    bearer = request.authorization.token if request.authorization else None
    is_bot = api.is_asked() and (bearer or request.method == "POST")
    g.person, g.token = None, ""
    for token in filter(None, [bearer] if is_bot else _tokens()):
        if person := club().book.invitations.holder(token):
            g.person, g.token = person, token
            return


def _tokens() -> list[str]:
    return request.cookies.get(_COOKIE, "").split(".")[:_MOST_TOKENS]


@routes.get("/join/<token>")
def join(token: str) -> ResponseReturnValue:
    """A link can be opened any number of times, so a chat's preview does not use it up."""
    if club().book.invitations.holder(token) is None:
        abort(404, "This link does not work, or has been ended. Ask the organiser for a new one.")
    return _going_home_with(token)


@routes.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    return _going_home_with()


def _going_home_with(*tokens: str) -> ResponseReturnValue:
    others = [
        token for token in _tokens() if token.isascii() and token not in (g.token, *tokens, "")
    ]
    response = redirect(url_for("mine.home"), 303)
    secure = request.is_secure or (club().url or "").startswith("https:")
    value = ".".join([*tokens, *others][:_MOST_TOKENS])
    response.set_cookie(_COOKIE, value, _SECONDS, secure=secure, httponly=True, samesite="Lax")
    response.headers["Cache-Control"] = "no-store"
    return response


def form_key(nonce: str = "") -> str:
    """It makes a form store once. It is signed with the token, so no other site can make one."""
    return _signed(nonce or secrets.token_urlsafe(12), g.get("token", ""))


def _signed(nonce: str, token: str) -> str:
    return f"{nonce}.{hmac.new(token.encode(), nonce.encode(), 'sha256').hexdigest()[:32]}"


def nonce_sent() -> str:
    return request.form.get("_key", "").partition(".")[0]


def guard_form() -> ResponseReturnValue | None:
    """None if the form may go on. Otherwise a page that keeps what was typed."""
    origin, ours = request.headers.get("Origin"), (request.host, urlsplit(club().url or "").netloc)
    if origin is not None and origin.partition("://")[2] not in filter(None, ours):
        abort(403, "That form came from another site, so nothing was saved.")
    if visitor() is None:
        return kept("You are signed out. Open your link in another tab, and then come back.", 401)
    sent, nonce = request.form.get("_key", ""), nonce_sent()
    # A form that was kept while signed out has no token, so the browser must vouch for its origin.
    keys = [_signed(nonce, token) for token in (g.token, *[""] * bool(origin))]
    if not (nonce and any(hmac.compare_digest(sent.encode(), key.encode()) for key in keys)):
        return kept("This form was opened before you last signed in.", 403)
    return None


def kept(reason: str, status: int) -> ResponseReturnValue:
    """A page from which the same form can be sent again."""
    typed = [pair for pair in request.form.items(multi=True) if pair[0] != "_key"]
    key = form_key(nonce_sent())
    return render_template("kept.html", reason=reason, typed=typed, key=key), status
