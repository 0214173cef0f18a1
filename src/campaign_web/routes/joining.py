"""A newcomer asks to join, and the organiser admits them."""

import secrets
from typing import Any, NamedTuple

from flask import (
    Blueprint,
    abort,
    after_this_request,
    g,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from msgspec import inspect
from werkzeug import Response

import ledger
from campaign_web import keyring
from campaign_web.club import club, now
from campaign_web.forms import unfinished
from campaign_web.forms.feedback import Feedback, status_of
from campaign_web.forms.joining_form import FORCE, JoiningForm, not_admitted
from campaign_web.forms.keys import nonce_sent
from campaign_web.forms.receipts import onward
from campaign_web.routes.invitations import link_and_code
from campaign_web.visitors import organiser
from ledger.hosting import Application, Applications, Pass

routes = Blueprint("joining", __name__)

_SECONDS_BETWEEN_LOOKS, _SECONDS_KNOWN = 20, 60 * 24 * 3600
_TURNED_OFF = "Joining is turned off, or needs another link. Ask the organiser."


class Newcomer(NamedTuple):
    key: str
    player: str
    facts: list[tuple[str, Any]]
    lists: list[tuple[str, list[str]]]
    """For each list of models or units: its label, and a line for each item."""
    obstacles: list[str]


def newcomers() -> list[Newcomer]:
    return list(map(_newcomer, Applications(club().book).waiting()))


def _newcomer(application: Application) -> Newcomer:
    obstacles = Applications(club().book).obstacles(application)
    newcomer = Newcomer(application.key, application.player, [], [], obstacles)
    for draft in Applications(club().book).drafts(application):
        for field in ledger.fields_of(now().ruleset.event_types[draft.event]):
            value = draft.fields.get(field.name) if field.name != "player" else None
            if isinstance(value, list) and value and isinstance(value[0], dict):
                newcomer.lists.append((field.label, [_line(item, field) for item in value]))
            elif value is not None:
                newcomer.facts.append((field.label, value))
    return newcomer


def _line(item: dict[str, Any], of: ledger.Field) -> str:
    shapes = (each for each in ledger.types_within(of.type) if isinstance(each, inspect.StructType))
    labels = {field.name: field.label for shape in shapes for field in ledger.fields_of(shape.cls)}
    figures = (f"{labels.get(n, n).lower()} {v}" for n, v in item.items() if type(v) is int)
    return ", ".join([*(value for value in item.values() if isinstance(value, str)), *figures])


def is_newcomer() -> bool:
    applications, tokens = Applications(club().book), keyring.tokens()
    return _may_ask() or any(applications.of(t) or applications.turned_away(t) for t in tokens)


def _may_ask() -> bool:
    return Pass("joining") in map(club().book.invitations.pass_of, keyring.tokens())


@routes.route("/joining", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    applications, tokens = Applications(club().book), keyring.tokens()
    token = next(filter(applications.of, tokens), None)
    own = applications.of(token) if token else None
    if token and own and "change" not in request.args:
        link, _ = link_and_code(token, own.player)
        page = render_template("application.html", newcomer=_newcomer(own), link=link)
        return page, {"Cache-Control": "no-store", "Refresh": str(_SECONDS_BETWEEN_LOOKS)}
    if not own and tokens and club().book.invitations.holder(tokens[0]):
        return redirect(url_for("mine.home"), 303)
    token = token or next(filter(applications.turned_away, tokens), None)
    refused = applications.turned_away(token) if token and not own else None
    if not _may_ask():
        abort(403, not_admitted(refused) if refused else _TURNED_OFF)
    g.has_started = g.keeps_forms = True
    g.newcomer = _own_browser()
    if "_afresh" in request.form:
        return unfinished.start_afresh()
    if request.method == "GET":
        unfinished.resume()
    form, feedback = JoiningForm(applications, own or refused), Feedback()
    if form.is_to_be_checked:
        unfinished.keep(form.as_sent)
        return ("", 204) if "_keep" in request.form else form.page(feedback, refused)
    try:
        form.require_whole()
        seed = f"{g.token} {nonce_sent()}"
        token = applications.apply(form.typed, form.force, seed=seed, changing=token)
    except (ledger.StoreError, ledger.BrokenChainError):
        raise
    except ledger.LedgerError as error:
        unfinished.keep(form.as_sent)
        feedback.add_problems(applications.problems_in(error), ["", FORCE])
        return form.page(feedback), status_of(error)
    unfinished.drop()
    return keyring.holding(redirect(url_for("joining.join"), 303), token)


def _own_browser() -> str:
    """A cookie's mark for this browser. Newcomers share a link, so it tells their forms apart."""
    name = f"{keyring.cookie_name()}-newcomer"
    mark = request.cookies.get(name) or secrets.token_urlsafe(16)

    @after_this_request
    def remember(response: Response) -> Response:
        keyring.set_cookie(response, name, mark, _SECONDS_KNOWN)
        response.headers["Cache-Control"] = "no-store"
        return response

    return mark


@routes.post("/desk/newcomers/<key>")
def decide(key: str) -> ResponseReturnValue:
    person, applications = organiser(), Applications(club().book)
    application = next((each for each in applications.waiting() if each.key == key), None)
    if application and "admit" in request.form:
        match applications.admit(application, person):
            case ledger.Stored() as stored:
                g.pop("replay", None)
                return onward(stored)
            case ledger.Refused() as refused:
                raise refused.error
            case ledger.Question() as question:
                abort(409, question.doubt)
    elif application:
        applications.turn_away(application, person)
    return redirect(url_for("desk.desk"), 303)
