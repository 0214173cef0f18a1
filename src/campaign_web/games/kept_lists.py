"""An army list waits for its game in a cookie, where the opponent cannot read it."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import sha256
from urllib.parse import parse_qsl, urlencode

from flask import Response, after_this_request, request
from werkzeug.datastructures import MultiDict

from campaign_web.club import own_name
from campaign_web.keyring import set_cookie

_SECONDS_KEPT = 60 * 24 * 60 * 60
_OF_A_LIST = ("unit.", "platoons", "patrol")


def list_in_hand(player: str, opponent: str) -> MultiDict[str, str]:
    """The form that was sent, which is kept until it is stored. Or else the one that was kept."""
    if player != own_name():
        return request.form
    name = "list-" + sha256(f"{request.root_path}\n{player}\n{opponent}".encode()).hexdigest()[:12]
    if request.method != "POST":
        return _unpacked(request.cookies.get(name, ""))

    @after_this_request
    def keep(response: Response) -> Response:
        is_stored = response.status_code == 303
        set_cookie(response, name, _packed(request.form), 0 if is_stored else _SECONDS_KEPT)
        return response

    return request.form


def _packed(form: MultiDict[str, str]) -> str:
    pairs = [
        (n, value) for n, value in form.items(multi=True) if value and n.startswith(_OF_A_LIST)
    ]
    return urlsafe_b64encode(zlib.compress(urlencode(pairs).encode())).decode()


def _unpacked(cookie: str) -> MultiDict[str, str]:
    try:
        return MultiDict(parse_qsl(zlib.decompress(urlsafe_b64decode(cookie)).decode()))
    except (ValueError, zlib.error):
        return MultiDict()
