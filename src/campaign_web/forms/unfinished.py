"""A long form is kept until it is stored, and comes back as it was left."""

import datetime as dt
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode

from flask import after_this_request, g, redirect, request
from werkzeug import Response
from werkzeug.datastructures import ImmutableMultiDict, MultiDict

import ledger
from campaign_web.addresses import this_page
from campaign_web.club import club
from campaign_web.forms.sent_form import nonce_kept
from campaign_web.visitors import bookmarks, own_name

_FEW_VALUES, _FEW_CHARACTERS = 6, 80
_LONG, _SHORT = dt.timedelta(days=60), dt.timedelta(hours=1)
_OF_ONE_TRY = ("_key", "_keep", "_roll", "_why", "_answer.")
_NEWS = ("saved", "said")


def was_sent() -> bool:
    """Whether the visitor has sent a form just now, which one that is resumed only seems to be."""
    return request.method == "POST" and "resumed" not in g


def keep(form: MultiDict[str, str]) -> None:
    """Keeps an unsaved form. A short one is kept only briefly, as old values would be a trap."""
    sent = [pair for pair in form.items(multi=True) if not pair[0].startswith(_OF_ONE_TRY)]
    own = [value for name, value in sent if value and not name.startswith("_")]
    is_long = len(own) > _FEW_VALUES or sum(map(len, own)) > _FEW_CHARACTERS
    if was_sent() and (is_long or "_refresh" in form):
        # The page still holds it all, so this is no reason to refuse the request.
        with suppress(ledger.hosting.TooLargeError, ledger.StoreError):
            _shelf().keep(_address(), nonce_kept(), urlencode(sent), _LONG if is_long else _SHORT)


def drop() -> None:
    with suppress(ledger.StoreError):
        _shelf().drop(_address())


def start_afresh() -> Response:
    """Drops the kept form, and leads back to the same page with an empty one."""
    drop()
    return redirect(this_page(), 303)


def resume() -> None:
    """Has the page made as if its unfinished form had just been sent, only to be shown again."""
    if not (form := _shelf().form(_address())):
        return
    pairs = parse_qsl(form.fields, keep_blank_values=True)
    request.form = ImmutableMultiDict([("_key", form.key), ("_refresh", ""), *pairs])
    request.method = "POST"
    g.resumed = form

    @after_this_request
    def never_bar_the_page(response: Response) -> Response:
        if 400 <= response.status_code < 500:
            drop()
        return response


def left_at(address: str) -> ImmutableMultiDict[str, str]:
    """The form that was left unfinished on another page, whose address has no query."""
    form = _shelf().form(f"{address.removeprefix(request.root_path)}?")
    return ImmutableMultiDict(parse_qsl(form.fields) if form else [])


def _shelf() -> ledger.hosting.Bookmarks | ledger.hosting.NewcomersForm:
    return ledger.hosting.NewcomersForm(club().book, g.newcomer) if "newcomer" in g else bookmarks()


def _address() -> str:
    """What a form is kept under: the same for its page and its action, which may name the player.

    A name that begins with `_` is the page's own, and does not make it another form.
    """
    query = request.args.items(multi=True)
    asked = (pair for pair in query if pair[0] not in _NEWS and not pair[0].startswith("_"))
    return f"{request.path}?{urlencode(sorted(set(asked) - {('player', own_name())}))}"
