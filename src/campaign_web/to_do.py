"""What is due, as a list to tap, and the ledger's sentences without their ids and positions."""

import re
from urllib.parse import urlencode

from flask import request, url_for

import ledger
import projections
from campaign_web.club import now, own_name
from campaign_web.game_pages import Known
from campaign_web.typed import flat
from ledger.rulebook import GameOpening


def address_of(row: projections.DueRow) -> str | None:
    """The page on which what is due can be done."""
    if not row.entries:
        return None
    first = row.entries[0]
    if row.event == ledger.RulingMade.__name__:
        return url_for("rulings.dispute", position=first["dispute"])
    is_a_step = row.game and row.player == own_name() and now().ruleset.game_end is not GameOpening
    if row.event == ledger.GameConfirmed.__name__ or (
        is_a_step and request.endpoint == "mine.mine"
    ):
        return url_for("mine.game", game=row.game)
    shared = {
        n: v for n, v in first.items() if n != "id" and all(e.get(n) == v for e in row.entries)
    }
    return form_address(row.event, shared)


def form_address(event: str, known: Known) -> str:
    return f"/record/{event}?{urlencode(flat(known), doseq=True)}".rstrip("?")


def plainly(row: projections.DueRow) -> str:
    """The row's sentence, with a game called by its players and a day as people say it."""
    replay, words = now(), row.what
    if row.until:
        words = words.replace(str(row.until), f"{row.until:%A} {row.until.day} {row.until:%B}")
    with replay.reading():
        game = replay.campaign.games.get(row.game or "")
        others = [side.name for side in game.parties[:2] if side.name != row.player] if game else []
    if row.game and others:
        name = f"the game {'against' if len(others) == 1 else 'of'} {' and '.join(others)}"
        name = "this game" if request.endpoint == "mine.game" else name
        words = re.sub(rf"(?<!\w){re.escape(row.game)}(?!\w)", lambda _: name, words, count=1)
    return words if words[0] == row.what[0] else words[0].upper() + words[1:]


def by_name(sentence: str, position: object) -> str:
    """A sentence about "event 49", with that entry's own words in place of its number."""
    if not (isinstance(position, int) and 0 < position <= len(now().history)):
        return sentence
    quoted = f"“{projections.entry(now(), position).summary}”"
    return re.sub(rf"\b[Ee]vent {position}\b( \([^()]*\))?", lambda _: quoted, sentence, count=1)
