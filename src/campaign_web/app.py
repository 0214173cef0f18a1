"""The Flask app: its routes, what every request goes through, and how errors are told."""

import mimetypes
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from flask import (
    Blueprint,
    Flask,
    Response,
    current_app,
    g,
    jsonify,
    make_response,
    render_template,
    request,
)
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup
from werkzeug.exceptions import HTTPException, MethodNotAllowed

import ledger
import projections
from campaign_web import gate, keyring
from campaign_web.chores import chats
from campaign_web.chores.threads import Chores
from campaign_web.club import (
    BODY_BYTES,
    UPLOAD_BYTES,
    Club,
    is_api,
    now,
    outline,
    status_of,
    this_page,
    visitor,
    wording,
)
from campaign_web.forms import form_addresses, game_pages, keys, receipts, sent_form, unfinished
from campaign_web.forms.linked_words import day, linked, sentence, to_you
from campaign_web.prefix import under_prefix
from campaign_web.routes import (
    api,
    arranged,
    desk,
    entry,
    game,
    held,
    invitations,
    joining,
    mine,
    pictures,
    record,
    report,
    results,
    ruling,
    seasons,
    settings,
    sign_in,
    sketch,
    start,
    upkeep,
    upload,
)
from ledger.hosting import site_address
from ledger.rulebook import count, listing
from projections import text

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_PAGES = (
    *(sign_in, joining, report, mine, arranged, game, record, upload, results, entry, held),
    *(desk, invitations, upkeep, ruling, settings, start, sketch, pictures, seasons, api),
)
_LONGEST_ERROR = 2000
_TITLES = {401: "Not signed in", 403: "Not yours to do", 404: "Not here", 503: "Out of reach"}
_REMEDIES = {
    404: "There is no such page.",
    405: "This address does not take that kind of request.",
    413: "That is too large. The limit is 20 MB for a file, and 1 MB for anything else.",
}


def create_app(
    book: ledger.Ledger,
    *,
    url: str | None = None,
    private: bool = True,
    backups: str | Path | None = None,
    notify: Iterable[str] = (),
) -> Flask:
    """A WSGI app, with the options of `campaign serve`. Its chores begin at its first request."""
    told = tuple(map(chats.require_address, notify))
    ours = Club(book, site_address(url) if url else None, private, backups, told)
    app = app_of(ours, [page.routes for page in _PAGES])
    chores = app.extensions["chores"] = Chores(ours)
    first = [lambda: None if app.testing else chores.start(), chores.begin_request]
    app.before_request_funcs[None][:0] = first
    app.teardown_request(chores.end_request)
    return app


def app_of(ours: Club, pages: Iterable[Blueprint]) -> Flask:
    # Windows would take these from its registry, where any program may have changed them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)
    app.extensions["club"] = ours
    app.config.update(
        MAX_CONTENT_LENGTH=BODY_BYTES, MAX_FORM_MEMORY_SIZE=BODY_BYTES, UPLOAD_BYTES=UPLOAD_BYTES
    )
    app.jinja_options = {
        "undefined": StrictUndefined, "finalize": _shown, "trim_blocks": True, "lstrip_blocks": True
    }  # fmt: skip
    helpers: list[Callable[..., Any]] = [
        outline, visitor, keys.form_key, receipts.just_saved, game_pages.title_of,
        game_pages.panel, game_pages.list_builders,
        form_addresses.address_of, sent_form.answers_sent, sent_form.shown_at,
        projections.net_in_words, this_page, keyring.others_held, joining.newcomers,
        upkeep.troubles, held.waiting, sent_form.nonce_kept, unfinished.was_sent, receipts.next_due,
    ]  # fmt: skip
    app.jinja_env.globals.update({helper.__name__: helper for helper in helpers})
    app.jinja_env.filters.update(
        heading=_heading,
        counted=count,
        listing=listing,
        words=text.in_words,
        day=day,
        linked=linked,
        sentence=sentence,
        to_you=to_you,
    )
    for page in pages:
        app.register_blueprint(page)
    app.add_url_rule("/healthz", "healthz", lambda: Response("ok\n", mimetype="text/plain"))
    prefix = urlsplit(ours.url or "").path
    app.wsgi_app = under_prefix(prefix, app.wsgi_app)  # type: ignore[method-assign,assignment]
    app.before_request(gate.admit)
    app.after_request(_with_headers)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(ledger.LedgerError, _ledger_error)
    return app


@pass_context  # Or Jinja would keep a constant's heading from one campaign for the next.
def _heading(context: Context, name: str) -> str:
    own = projections.headings_of(now()) if g.has_started else {}
    return projections.heading(own.get(name, name))


def _shown(value: Any) -> Any:
    is_typed = isinstance(value, str) and not isinstance(value, Markup)
    if not is_typed:
        return value
    return text.printable(value if type(value) is str else wording()(value))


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
    response = make_response(_told(status, message or error.name))
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    if status == 401 and not is_api():
        sign_in.remember_page(response)
    return response


def _ledger_error(error: ledger.LedgerError) -> ResponseReturnValue:
    if isinstance(error, ledger.StoreError | ledger.BrokenChainError):
        g.has_started = False
        g.pop("wording", None)
        # The details say where the ledger is kept, which is for the server's own terminal.
        current_app.logger.error("%s", ledger.without_passwords(str(error)))
        return _told(503, "The ledger cannot be used just now. Try again, or tell the organiser.")
    return _told(status_of(error), wording()(error.message))


def _told(status: int, message: str) -> ResponseReturnValue:
    message = message if len(message) <= _LONGEST_ERROR else f"{message[:_LONGEST_ERROR]}…"
    if is_api():
        challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
        return jsonify(error=message), status, challenge
    if status in (429, 503) and request.method == "POST":
        return keys.kept(message, status)
    title = _TITLES.get(status, "That did not work")
    return render_template("error.html", title=title, message=message, status=status), status
