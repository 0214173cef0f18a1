"""Signing a browser in with a link, and out again."""

from flask import Blueprint, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from campaign_web.club import club, is_api

routes = Blueprint("sign_in", __name__)

_COOKIE, _SECONDS = "campaign", 365 * 24 * 3600
# A browser sends one host's cookie to all its ports, so it holds a token for each campaign there.
_MOST_TOKENS = 5


def identify() -> None:
    """Finds who is asking. A bot's write counts only with its own header, never with a cookie."""
    bearer = request.authorization.token if request.authorization else None
    is_bot = is_api() and (bearer or request.method == "POST")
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
