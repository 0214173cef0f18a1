"""The Flask app: its routes, what every request goes through, and how errors are told."""

from collections.abc import Callable
from typing import Any

from flask import (
    Flask,
    Response,
    abort,
    current_app,
    g,
    jsonify,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

import ledger
import projections
from campaign_web.club import (
    BODY_BYTES,
    UPLOAD_BYTES,
    Club,
    club,
    is_api,
    outline,
    status_of,
    this_page,
    visitor,
    wording,
)
from campaign_web.forms import form_addresses, game_pages, keys, receipts, sent_form
from campaign_web.forms.linked_words import linked, sentence
from campaign_web.routes import (
    api,
    desk,
    entry,
    game,
    invitations,
    mine,
    record,
    report,
    ruling,
    sign_in,
    start,
    upload,
)
from ledger.rulebook import count, listing
from projections import text

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_PAGES = (sign_in, report, mine, game, record, upload, entry, desk, invitations, ruling, start, api)
_TAKE_UPLOADS = ("upload.upload", "start.draw_map", "record.play")
_NEED_NO_LEDGER = ("sign_in.join", "sign_in.sign_out", "start.start")
_TITLES = {401: "Not signed in", 403: "Not yours to do", 404: "Not here", 503: "Out of reach"}
_REMEDIES = {
    404: "There is no such page.",
    405: "This address does not take that kind of request.",
    413: "That is too large. The limit is 20 MB for a file, and 1 MB for anything else.",
}


def create_app(book: ledger.Ledger, *, url: str | None = None, private: bool = False) -> Flask:
    """A WSGI app. `url` is its public address, and a `private` one is read only with a link."""
    if url:
        ledger.link_to(url, "")  # A bad address is refused now, and not at the first link.
    app = Flask(__name__)
    app.extensions["club"] = Club(book, url, private)
    app.config.update(MAX_CONTENT_LENGTH=BODY_BYTES, MAX_FORM_MEMORY_SIZE=UPLOAD_BYTES)
    app.jinja_options = {
        "undefined": StrictUndefined, "finalize": _shown, "trim_blocks": True, "lstrip_blocks": True
    }  # fmt: skip
    helpers: list[Callable[..., Any]] = [
        outline, visitor, keys.form_key, receipts.just_saved, game_pages.title_of, game_pages.panel,
        form_addresses.address_of, sent_form.answers_sent, sent_form.shown_at,
        projections.net_in_words, this_page,
    ]  # fmt: skip
    app.jinja_env.globals.update({helper.__name__: helper for helper in helpers})
    app.jinja_env.filters.update(
        heading=projections.heading,
        counted=count,
        listing=listing,
        words=text.in_words,
        linked=linked,
        sentence=sentence,
    )
    for page in _PAGES:
        app.register_blueprint(page.routes)
    app.before_request(_admit)
    app.after_request(_with_headers)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(ledger.LedgerError, _ledger_error)
    return app


def _shown(value: Any) -> Any:
    is_typed = isinstance(value, str) and not isinstance(value, Markup)
    if not is_typed:
        return value
    return text.printable(value if type(value) is str else wording()(value))


def _admit() -> ResponseReturnValue | None:
    g.has_started = False
    if request.endpoint == "static":
        return None
    g.has_started = bool(len(club().book))
    sign_in.identify()
    if request.routing_exception:
        return None
    if request.endpoint in _TAKE_UPLOADS:
        request.max_content_length = UPLOAD_BYTES
    if request.method == "POST" and not is_api() and (again := keys.guard_form()):
        return again
    if request.endpoint in _NEED_NO_LEDGER:
        return None
    if club().private and not visitor():
        abort(401, "This campaign is private. Open your own link to sign in.")
    if not g.has_started and (is_api() or not visitor()):
        abort(404, "The campaign has not begun. The organiser starts it, from their link.")
    return None if g.has_started else redirect(url_for("start.start"), 303)


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "private, no-cache")
    if response.status_code == 429:
        response.headers["Retry-After"] = "60"
    return response


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    is_stock = error.description == type(error).description
    message = _REMEDIES.get(status, error.description) if is_stock else error.description
    return _told(status, message or error.name)


def _ledger_error(error: ledger.LedgerError) -> ResponseReturnValue:
    if isinstance(error, ledger.StoreError | ledger.BrokenChainError):
        g.has_started = False
        g.pop("wording", None)
        # The details say where the ledger is kept, which is for the server's own terminal.
        current_app.logger.error("%s", ledger.without_passwords(str(error)))
        return _told(503, "The ledger cannot be used just now. Try again, or tell the organiser.")
    return _told(status_of(error), wording()(error.message))


def _told(status: int, message: str) -> ResponseReturnValue:
    if is_api():
        challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
        return jsonify(error=message), status, challenge
    if status in (429, 503) and request.method == "POST":
        return keys.kept(message, status)
    title = _TITLES.get(status, "That did not work")
    return render_template("error.html", title=title, message=message), status
