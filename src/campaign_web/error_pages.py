"""How an error is told: as a page, or as JSON to a bot."""

from flask import current_app, g, jsonify, make_response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, MethodNotAllowed

import ledger
from campaign_web.addresses import is_api
from campaign_web.forms import keys
from campaign_web.forms.feedback import status_of
from campaign_web.routes import sign_in
from campaign_web.visitors import wording

_LONGEST_ERROR = 2000
_TITLES = {401: "Not signed in", 403: "Not yours to do", 404: "Not here", 503: "Out of reach"}
_REMEDIES = {
    404: "There is no such page.",
    405: "This address does not take that kind of request.",
    413: "That is too large. The limit is 20 MB for a file, and 1 MB for anything else.",
}


def http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    is_stock = error.description == type(error).description
    message = _REMEDIES.get(status, error.description) if is_stock else error.description
    response = make_response(_told(status, message or error.name))
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    if status == 401 and not is_api():
        sign_in.remember_page(response)
    return response


def ledger_error(error: ledger.LedgerError) -> ResponseReturnValue:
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
