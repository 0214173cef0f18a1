"""A form's key: it makes the form store once, and shows that it came from our own pages."""

import hmac
import secrets
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import abort, g, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import ImmutableMultiDict

from campaign_web.club import club
from campaign_web.visitors import visitor

_MOST_FIELDS = 10_000


def form_key(nonce: str = "") -> str:
    """A key for a form. It is signed with the visitor's token, so no other site can make one."""
    return _signed(nonce or secrets.token_urlsafe(12), g.get("token", ""))


def _signed(nonce: str, token: str) -> str:
    return f"{nonce}.{hmac.new(token.encode(), nonce.encode(), 'sha256').hexdigest()[:32]}"


def nonce_sent() -> str:
    return request.form.get("_key", "").partition(".")[0][:64]


def require_own_site() -> None:
    """Refuses a form that the browser says came from another site. No page can fake that."""
    site, origin = request.headers.get("Sec-Fetch-Site"), request.origin
    if site:
        is_ours = site in ("same-origin", "none")
    else:
        # Over plain HTTP there is only the origin. A proxy may leave the port out of the host.
        ours = {request.host.lower(), urlsplit(club().url or "").netloc} - {""}
        host = (origin or "").partition("://")[2].lower()
        is_ours = origin is None or bool({host, host.rpartition(":")[0]} & ours)
    if not is_ours:
        abort(403, "That form came from another site, so nothing was saved.")


def read_form() -> None:
    """Unpacks a form that was kept, and refuses one with more fields than any of ours has."""
    pairs = list(request.form.items(multi=True))
    if packed := request.form.get("_kept"):
        pairs = [("_key", request.form.get("_key", "")), *parse_qsl(packed, keep_blank_values=True)]
    if len(pairs) > _MOST_FIELDS:
        abort(413, "That form has too many fields.")
    # A browser sends each line break as CR LF, whatever was typed.
    request.form = ImmutableMultiDict([(name, text.replace("\r\n", "\n")) for name, text in pairs])


def guard_form(*, needs_a_person: bool = True) -> ResponseReturnValue | None:
    """None if the form may go on. Otherwise a page that keeps what was typed."""
    if needs_a_person and visitor() is None:
        return kept("You are signed out. Open your link in another tab, and then come back.", 401)
    sent, nonce = request.form.get("_key", ""), nonce_sent()
    # A form that was kept while signed out has no token, so the browser must vouch for its origin.
    keys = [_signed(nonce, token) for token in (g.token, *([""] if request.origin else []))]
    if not (nonce and any(hmac.compare_digest(sent.encode(), key.encode()) for key in keys)):
        return kept("This form was opened before you last signed in.", 403)
    return None


def kept(reason: str, status: int) -> ResponseReturnValue:
    """A page from which the same form can be sent again. It is little larger than the form."""
    typed = [pair for pair in request.form.items(multi=True) if pair[0] != "_key"]
    key = form_key(nonce_sent())
    return render_template("kept.html", reason=reason, key=key, typed=urlencode(typed)), status
