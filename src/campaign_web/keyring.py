"""The tokens that a browser holds in its cookie. The first that is a person's is who is asking."""

import re
from hashlib import sha256

from flask import g, request
from werkzeug import Response

from campaign_web.addresses import is_api, site_url
from campaign_web.club import club
from ledger import Person

_A_YEAR = 365 * 24 * 3600
_MOST_TOKENS = 12
_TOKEN = re.compile(r"[\w-]{1,64}", re.ASCII)


def identify() -> None:
    """Finds who is asking. A bot's write counts only with its own header, never with a cookie."""
    bearer = request.authorization.token if request.authorization else None
    is_bot = is_api() and (bearer or request.method == "POST")
    g.person = None
    g.token = ""
    g.passes = set()
    invitations = club().book.invitations
    for token in filter(None, [bearer] if is_bot else tokens()):
        if person := invitations.holder(token):
            g.person, g.token = person, token
            return
        if held := invitations.pass_of(token):
            g.token = g.token or token
            g.passes.add(held.purpose)


def tokens() -> list[str]:
    held = request.cookies.get(cookie_name(), "").split(".")
    return list(filter(_TOKEN.fullmatch, held))[:_MOST_TOKENS]


def people_held() -> dict[Person, str]:
    """The people whom this browser is signed in as, each with their token."""
    held: dict[Person, str] = {}
    for token in tokens():
        if person := club().book.invitations.holder(token):
            held.setdefault(person, token)
    return held


def others_held() -> list[Person]:
    """Whom this browser can switch to."""
    is_worth_asking = g.get("person") and len(tokens()) > 1
    return [person for person in people_held() if person != g.person] if is_worth_asking else []


def holding(response: Response, first: str | None, without: Person | None = None) -> Response:
    """Sets the cookie with this token first. When it is full, an organiser's is dropped last."""
    holders = {token: club().book.invitations.holder(token) for token in tokens()}
    # One that is unknown here may be that of a campaign on another port, which shares the cookie.
    others = [t for t, who in holders.items() if t != first and not (who and who == without)]
    organisers = {token for token, who in holders.items() if who and who.is_organiser}
    others.sort(key=lambda token: token not in organisers)
    kept = [*filter(None, [first]), *others][:_MOST_TOKENS]
    set_cookie(response, cookie_name(), ".".join(kept), _A_YEAR)
    response.headers["Cache-Control"] = "no-store"
    return response


def cookie_name() -> str:
    """Each prefix has a name of its own, since a site is also sent the cookies of those above."""
    prefix = request.root_path
    return f"campaign-{sha256(prefix.encode()).hexdigest()[:8]}" if prefix else "campaign"


def set_cookie(response: Response, name: str, value: str, seconds: int) -> None:
    secure = site_url().startswith("https:") or request.is_secure
    path = request.root_path or "/"
    response.set_cookie(
        name, value, seconds, path=path, secure=secure, httponly=True, samesite="Lax"
    )
