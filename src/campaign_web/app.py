"""The Flask app: its routes, and what every request and response goes through."""

import mimetypes
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit

from flask import Blueprint, Flask, Response
from werkzeug.exceptions import HTTPException

import ledger
from campaign_web import gate
from campaign_web.addresses import under_prefix
from campaign_web.chores import chats
from campaign_web.chores.threads import Chores
from campaign_web.club import BODY_BYTES, UPLOAD_BYTES, Club
from campaign_web.error_pages import http_error, ledger_error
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
    new_map,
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
from campaign_web.template_helpers import set_up_templates
from ledger.hosting import site_address

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_PAGES = (
    *(sign_in, joining, report, mine, arranged, game, record, upload, results, entry, held),
    *(desk, invitations, upkeep, ruling, settings, start, new_map, sketch, pictures, seasons),
    api,
)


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

    def start_chores() -> None:
        if not app.testing:
            chores.start()

    # These come before the gate, which may answer a request by itself.
    app.before_request_funcs[None][:0] = [start_chores, chores.begin_request]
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
    set_up_templates(app)
    for page in pages:
        app.register_blueprint(page)
    app.add_url_rule("/healthz", "healthz", lambda: Response("ok\n", mimetype="text/plain"))
    prefix = urlsplit(ours.url or "").path
    app.wsgi_app = under_prefix(prefix, app.wsgi_app)  # type: ignore[method-assign,assignment]
    app.before_request(gate.admit)
    app.after_request(_with_headers)
    app.register_error_handler(HTTPException, http_error)
    app.register_error_handler(ledger.LedgerError, ledger_error)
    return app


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "private, no-cache")
    if response.status_code == 429:
        response.headers["Retry-After"] = "60"
    return response
