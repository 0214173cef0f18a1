"""Nothing looks saved without its receipt, which the next page is given and checks."""

from typing import NamedTuple
from urllib.parse import urlencode

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

import ledger
import projections
from campaign_web.club import is_theirs, now, signed_in, visitor
from ledger import Receipt
from ledger.rulebook import GameOpening

_RECEIPT_DIGITS = 16


def short(receipt: Receipt) -> str:
    return f"{receipt.position}:{receipt.hash[:_RECEIPT_DIGITS]}"


def onward(receipt: Receipt, then: str = "") -> ResponseReturnValue:
    """To the page that comes next, which shows the receipt."""
    saved, replay = {"saved": short(receipt)}, now()
    game = projections.entry(replay, receipt.position).game
    if not then and game and replay.ruleset.game_end is not GameOpening:
        then = url_for("game.game", game=game)
    then = then or url_for("desk.desk" if signed_in().is_organiser else "mine.mine")
    return redirect(f"{then}{'&' if '?' in then else '?'}{urlencode(saved)}", 303)


class Saved(NamedTuple):
    receipt: str
    entries: list[projections.Entry]
    """The first few."""
    more: int
    may_undo: bool
    is_ruling: bool


def just_saved(text: str) -> Saved | None:
    """What it points at, if it really is a receipt for the visitor's own write."""
    person = visitor()
    position, _, digits = text.partition(":")
    if not (person and position.isdecimal() and len(digits) == _RECEIPT_DIGITS > len(position)):
        return None
    replay, last = now(), int(position)
    if not (0 < last <= len(replay.history) and replay.history.origin(last).request):
        return None
    receipt = replay.history.known_at(last).receipt
    written = replay.history.written_with(last)
    is_own = any(is_theirs(replay.event(at).by) for at in written)
    if not (receipt and receipt.hash.startswith(digits) and is_own):
        return None
    if rulings := [at for at in written if isinstance(replay.event(at), ledger.RulingMade)]:
        return Saved(text, [projections.entry(replay, rulings[0])], 0, False, True)
    entries = [projections.entry(replay, at) for at in written[:3]]
    return Saved(text, entries, len(written[3:]), ledger.may_undo(replay, person, last), False)
