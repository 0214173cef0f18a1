"""What every request goes through before its page: who is asking, and may they be here."""

from flask import abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from campaign_web import keyring
from campaign_web.addresses import is_api
from campaign_web.club import UPLOAD_BYTES, club
from campaign_web.forms import keys, unfinished
from campaign_web.routes.joining import is_newcomer
from campaign_web.visitors import visitor
from ledger.hosting import wait_until_free

_TAKE_UPLOADS = ("upload.upload", "results.results", "new_map.draw_map", "record.play")
_NEED_NO_CAMPAIGN = ("sign_in", "invitations", "campaigns")


def admit() -> ResponseReturnValue | None:
    g.has_started = False
    if request.endpoint in ("static", "healthz"):
        return None
    length = club().catch_up()
    club().keep_time()
    keyring.identify()
    may_read = bool(visitor()) or "spectator" in g.passes or not club().private
    # To a stranger there is no campaign, so that no page can let slip even its name.
    g.has_started = bool(length) and may_read
    if request.routing_exception:
        return None
    if request.method == "POST" and (again := _admit_post()):
        return again
    if request.blueprint in _NEED_NO_CAMPAIGN or (length and request.endpoint == "joining.join"):
        return None
    if not may_read:
        if not is_api() and is_newcomer():
            # They choose their home on the map.
            is_the_map = length and request.endpoint == "pictures.picture"
            return None if is_the_map else redirect(url_for("joining.join"), 303)
        abort(401, "This campaign is private. Open your own link to sign in.")
    if length and visitor() and request.method == "GET" and _takes_forms():
        unfinished.resume()
    if length or request.endpoint == "start.start":
        return None
    if is_api() or not visitor():
        abort(404, "The campaign has not begun. The organiser starts it, from their link.")
    return redirect(url_for("start.start"), 303)


def _takes_forms() -> bool:
    return bool(request.url_rule and "POST" in (request.url_rule.methods or ())) and not is_api()


def _admit_post() -> ResponseReturnValue | None:
    person = visitor()
    has_a_list = request.endpoint == "record.record" and request.mimetype == "multipart/form-data"
    if person and (request.endpoint in _TAKE_UPLOADS or has_a_list):
        request.max_content_length = UPLOAD_BYTES
        if person.is_organiser:
            request.max_form_memory_size = UPLOAD_BYTES
    if not is_api():
        keys.require_own_site()
        keys.read_form()
        # A link's own page has no key: its address is the secret.
        if request.endpoint != "sign_in.join":
            needs_a_person = request.endpoint != "joining.join"
            if again := keys.guard_form(needs_a_person=needs_a_person):
                return again
    if person:
        wait_until_free(club().book)
        if not is_api() and "_afresh" in request.form:
            return unfinished.start_afresh()
    return None
