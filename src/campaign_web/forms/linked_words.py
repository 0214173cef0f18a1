"""A message as HTML, in which each game, entry and player leads to its page."""

from flask import url_for
from markupsafe import Markup

from campaign_web.club import wording
from projections import text


def linked(message: str) -> Markup:
    html = Markup()
    for words, reference in wording().pieces(message):
        shown = text.printable(words)
        address = _address(reference.kind, reference.name) if reference else None
        html += (
            Markup('<a class="named" href="{}">{}</a>').format(address, shown) if address else shown
        )
    return html


def sentence(words: str) -> str:
    words = wording()(words)
    return words[:1].upper() + words[1:]


def _address(kind: str, name: str | int) -> str | None:
    """What is not stored yet has no page."""
    replay = wording().replay
    position = replay.history.find(name) if replay and kind in ("game", "entry") else None
    if kind == "entry" and position:
        return url_for("entry.change", position=position)
    if kind == "game" and replay and position and replay.stands(position):
        return None if name == wording().here else url_for("game.game", game=name)
    return url_for("report.find", player=name) if kind == "player" else None
