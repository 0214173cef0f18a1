"""The ledger's sentences as players would say them: with no ids, positions or code names."""

import datetime as dt
import re

from flask import request

import projections
from campaign_web.club import now, own_name
from campaign_web.game_pages import title_of

_JARGON = re.compile(r"\b(([A-Z][a-z]+){2,}|[a-z]+(_[a-z]+)+|g\d+)\b| (at|in) event \d+\b")


def spoken(day: dt.date) -> str:
    return f"{day:%A} {day.day} {day:%B}"


def plainly(row: projections.DueRow) -> str:
    """The sentence of something that is due."""
    words = row.what.replace(str(row.until), spoken(row.until)) if row.until else row.what
    if row.game:
        game = _game(row.game, row.player)
        words = re.sub(rf"(?<!\w){re.escape(row.game)}(?!\w)", lambda _: game, words, count=1)
    return _begun_as(row.what, words)


def in_plain_words(message: str) -> str:
    """A rule's message, with games, events and fields called what the pages call them."""
    kinds = now().ruleset.event_types

    def plain(found: re.Match[str]) -> str:
        word = found[1] or ""
        if word in kinds:
            return f"“{title_of(word)}”"
        if "_" in word and any(word in kind.__struct_fields__ for kind in kinds):
            return word.replace("_", " ")
        return _game(word, own_name())

    return _begun_as(message, _JARGON.sub(plain, message))


def by_name(sentence: str, position: object) -> str:
    """A sentence about "event 49", with that entry's own words in place of its number."""
    if not (isinstance(position, int) and 0 < position <= len(now().history)):
        return sentence
    quoted = f"“{projections.entry(now(), position).summary}”"
    return re.sub(rf"\b[Ee]vent {position}\b( \([^()]*\))?", lambda _: quoted, sentence, count=1)


def _game(name: str, player: str | None) -> str:
    """As this player would call it. A word that is no game's id stays as it is."""
    with now().reading():
        game = now().campaign.games.get(name)
        others = [side.name for side in game.parties[:2] if side.name != player] if game else []
    if others and request.endpoint == "mine.game" and request.args.get("game") == name:
        return "this game"
    return (
        f"the game {'of' if others[1:] else 'against'} {' and '.join(others)}" if others else name
    )


def _begun_as(original: str, words: str) -> str:
    """A name at the start keeps its own spelling."""
    return words if words[:1] == original[:1] else words[:1].upper() + words[1:]
