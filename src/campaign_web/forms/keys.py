"""A form's key: it makes the form store once, and shows that it came from our own pages."""

import hmac
import secrets
from urllib.parse import urlsplit

from flask import abort, g, render_template, request
from flask.typing import ResponseReturnValue

from campaign_web.club import club, visitor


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
    keys = [_signed(nonce, token) for token in (g.token, *([""] if origin else []))]
    if not (nonce and any(hmac.compare_digest(sent.encode(), key.encode()) for key in keys)):
        return kept("This form was opened before you last signed in.", 403)
    return None


def kept(reason: str, status: int) -> ResponseReturnValue:
    """A page from which the same form can be sent again."""
    typed = [pair for pair in request.form.items(multi=True) if pair[0] != "_key"]
    key = form_key(nonce_sent())
    return render_template("kept.html", reason=reason, typed=typed, key=key), status
