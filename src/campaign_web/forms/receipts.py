"""The page after a write is given its receipt, and says Saved only if that receipt holds."""

from typing import NamedTuple
from urllib.parse import urlencode

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.addresses import this_page
from campaign_web.club import games_have_steps, now
from campaign_web.forms.form_addresses import address_of
from campaign_web.visitors import own_due, signed_in, visitor
from ledger import Held, Receipt, Stored

_RECEIPT_DIGITS, _MOST_ENTRIES_TOLD = 16, 200


def short(receipt: Receipt) -> str:
    return f"{receipt.position}:{receipt.hash[:_RECEIPT_DIGITS]}"


def home(**query: str) -> str:
    page = url_for("desk.desk" if signed_in().is_organiser else "mine.mine")
    return f"{page}?{urlencode(query)}".rstrip("?")


def onward(outcome: Stored | Held, then: str = "") -> ResponseReturnValue:
    """Redirects to the next page, which shows the receipt or says why there is none."""
    if isinstance(outcome, Held):
        game = getattr(outcome.events[0], "game", None) if outcome.events else None
        query = {"said": "held"}
    elif outcome.positions:
        game = projections.entry(now(), outcome.receipt.position).game
        query = {"saved": short(outcome.receipt)}
    else:
        game, query = None, {"said": "nothing"}
    if not then and game and games_have_steps():
        then = url_for("game.game", game=game) if projections.game_record(now(), game) else ""
    if not then:
        return redirect(home(**query), 303)
    separator = "&" if "?" in then else "?"
    return redirect(then + separator + urlencode(query), 303)


class Saved(NamedTuple):
    receipt: str
    entries: list[projections.Entry]
    may_undo: bool
    is_ruling: bool


def just_saved(text: str) -> Saved | None:
    """The write that a receipt is for, if it is the visitor's and still stands."""
    person = visitor()
    position, _, digits = text.partition(":")
    is_a_position = position.isdecimal() and len(position) < _RECEIPT_DIGITS
    if not (person and is_a_position and len(digits) == _RECEIPT_DIGITS):
        return None
    replay, last = now(), int(position)
    if not (0 < last <= len(replay.history) and replay.history.origin(last).request):
        return None
    receipt = replay.history.known_at(last).receipt
    written = replay.history.written_with(last)
    if not (receipt and receipt.hash.startswith(digits) and _is_theirs(last)):
        return None
    if rulings := [at for at in written if isinstance(replay.event(at), ledger.RulingMade)]:
        ruling = projections.entry(replay, rulings[0])
        return (
            Saved(text, [ruling], may_undo=False, is_ruling=True)
            if replay.stands(rulings[0])
            else None
        )
    if not all(map(replay.stands, written)):
        return None
    entries = [projections.entry(replay, at) for at in written[:_MOST_ENTRIES_TOLD]]
    return Saved(text, entries, ledger.may_undo(replay, person, last), is_ruling=False)


def next_due(saved: Saved) -> projections.DueRow | None:
    """What the player should do next, if this page is not where they do it. Their game is first."""
    game = saved.entries[0].game
    rows = sorted(filter(address_of, own_due()), key=lambda row: row.game != game)
    if not rows:
        return None
    is_on_its_game = request.endpoint == "game.game" and rows[0].game == request.args.get("game")
    forms = ((address_of(row) or "").partition("?")[0] for row in rows)
    return None if is_on_its_game or this_page(query=False) in forms else rows[0]


def _is_theirs(position: int) -> bool:
    """Whether the visitor wrote this entry, or agreed to it while it was held."""
    author, person = now().history.origin(position).released_by, signed_in()
    return person.wrote(now(), position) or author == person.as_author
