"""The addresses of forms, and of the page on which each thing that is due can be done."""

from urllib.parse import urlencode

from flask import request, url_for

import ledger
import projections
from campaign_web.club import games_have_steps
from campaign_web.forms.game_pages import Known
from campaign_web.forms.sent_fields import flat
from campaign_web.visitors import own_name


def address_of(row: projections.DueRow) -> str | None:
    """The page on which what is due can be done."""
    if not row.entries:
        return None
    first = row.entries[0]
    if row.event == ledger.RulingMade.__name__:
        return url_for("ruling.dispute", position=first["dispute"])
    is_a_step = row.game and row.player == own_name() and games_have_steps()
    if row.event == ledger.GameConfirmed.__name__ or (
        is_a_step and request.endpoint == "mine.mine"
    ):
        return url_for("game.game", game=row.game)
    shared = {
        n: v for n, v in first.items() if n != "id" and all(e.get(n) == v for e in row.entries)
    }
    return form_address(row.event, shared)


def form_address(event: str, known: Known) -> str:
    query = urlencode(flat(known), doseq=True)
    return f"{url_for('record.record', event=event)}?{query}".rstrip("?")
