"""A message as HTML, in which each game, entry and player leads to its page."""

import datetime as dt

from flask import url_for
from markupsafe import Markup, escape

from campaign_web.visitors import own_name, wording
from ledger.rulebook import say
from projections import addressed, text

# It stands for a link, and is in no text that has been made printable.
_GAP = "\0"


def linked(message: str) -> Markup:
    links, words = [], ""
    for piece, reference in wording().pieces(message):
        is_to_another = reference and (reference.kind, reference.name) != ("player", own_name())
        shown = text.printable(piece)
        if reference and is_to_another and (address := _address(reference.kind, reference.name)):
            links.append(Markup('<a class="named" href="{}">{}</a>').format(address, shown))
            shown = _GAP
        words += shown
    pieces = addressed(words, own_name()).split(_GAP)
    return Markup().join(
        escape(piece) + link for piece, link in zip(pieces, [*links, ""], strict=True)
    )


def day(date: dt.date) -> str:
    return wording()(say("{}", date))


def to_you(words: str) -> str:
    """Rewords a sentence about the player who is asking, so that it says "you"."""
    return addressed(wording()(words), own_name())


def sentence(words: str) -> str:
    return capitalised(wording()(words))


def _address(kind: str, name: str | int) -> str | None:
    """The address of a game's, an entry's or a player's page. What is not stored has none."""
    replay = wording().replay
    position = replay.history.find(name) if replay and kind in ("game", "entry") else None
    if kind == "entry" and position:
        return url_for("entry.change", position=position)
    if kind == "game" and replay and position and replay.stands(position):
        return None if name == wording().here else url_for("game.game", game=name)
    return url_for("report.find", player=name) if kind == "player" else None


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
