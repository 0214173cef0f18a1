"""Nothing looks saved without its receipt, which the next page is given and checks."""

from typing import NamedTuple
from urllib.parse import urlencode

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.club import now, signed_in, visitor
from ledger import Held, Receipt, Stored
from ledger.rulebook import GameOpening

_RECEIPT_DIGITS = 16


def short(receipt: Receipt) -> str:
    return f"{receipt.position}:{receipt.hash[:_RECEIPT_DIGITS]}"


def home(**query: str) -> str:
    return f"{url_for('desk.desk' if signed_in().is_organiser else 'mine.mine')}?{urlencode(query)}"


def onward(outcome: Stored | Held, then: str = "") -> ResponseReturnValue:
    """To the page that comes next, which shows the receipt or says why there is none."""
    if isinstance(outcome, Held):
        game = getattr(outcome.events[0], "game", None) if outcome.events else None
        query = {"said": "held"}
    elif outcome.positions:
        game = projections.entry(now(), outcome.receipt.position).game
        query = {"saved": short(outcome.receipt)}
    else:
        game, query = None, {"said": "nothing"}
    if not then and game and now().ruleset.game_end is not GameOpening:
        then = url_for("game.game", game=game) if projections.game_record(now(), game) else ""
    address = f"{then}{'&' if '?' in then else '?'}{urlencode(query)}" if then else home(**query)
    return redirect(address, 303)


class Saved(NamedTuple):
    receipt: str
    entries: list[projections.Entry]
    """The first few."""
    more: int
    may_undo: bool
    is_ruling: bool


def just_saved(text: str) -> Saved | None:
    """What it points at, if it is a receipt for a write that still stands."""
    person = visitor()
    position, _, digits = text.partition(":")
    if not (person and position.isdecimal() and len(digits) == _RECEIPT_DIGITS > len(position)):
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
        return Saved(text, [ruling], 0, False, True) if replay.stands(rulings[0]) else None
    if not all(map(replay.stands, written)):
        return None
    entries = [projections.entry(replay, at) for at in written[:3]]
    return Saved(text, entries, len(written[3:]), ledger.may_undo(replay, person, last), False)


def _is_theirs(position: int) -> bool:
    """They wrote it, or it waited for their tap."""
    author, person = now().history.origin(position).released_by, signed_in()
    return person.wrote(now(), position) or author == person.as_author
