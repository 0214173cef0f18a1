"""Who is asking: their role, what waits for them, and how messages are worded for them."""

from typing import Any, cast

from flask import abort, current_app, g

import ledger
import projections
from campaign_web.addresses import is_api
from campaign_web.club import club, now
from ledger import Entered, ForbiddenError, Outcome, Person, Replay, hosting
from ledger.rulebook import Event


def visitor() -> Person | None:
    return cast(Person | None, g.get("person"))


def signed_in() -> Person:
    return visitor() or abort(401, "Open your own link to sign in. The organiser has it for you.")


def organiser() -> Person:
    person = signed_in()
    if not person.is_organiser:
        raise ForbiddenError("This page is the organiser's.")
    return person


def own_name() -> str | None:
    """The player who is asking, if one is."""
    person = visitor()
    return person.name if person and not person.is_organiser else None


def bookmarks() -> hosting.Bookmarks:
    return hosting.Bookmarks(club().book, signed_in())


def own_held() -> list[Event]:
    """What the player who is asking has sealed, and what waits for their tap or the other's."""
    writes = club().book.held(visitor()) if own_name() else []
    return [event for held in writes if held.waits_for for event in held.events]


def own_due() -> list[projections.DueRow]:
    """What is due from the player who is asking. What is held is entered already."""
    name = own_name()
    due = projections.due_from(now(), name, with_references=True) if name else ()
    held = {(type(event).__name__, getattr(event, "game", None)) for event in own_held()}
    return [row for row in due if (row.event, row.game) not in held]


def wording() -> projections.Wording:
    """How messages are worded for this visitor."""
    if "wording" not in g:
        speak_of(now() if g.has_started else None)
    return cast(projections.Wording, g.wording)


def speak_of(replay: Replay[Any] | None, here: str | None = None) -> projections.Wording:
    """Words the rest of this request's messages by this replay, and as on the page of a game."""
    # It is not imported, since the module that has it imports this one.
    title_of: Any = current_app.jinja_env.globals["title_of"]
    g.wording = projections.Wording(replay, own_name(), here, title_of, for_bot=is_api())
    return cast(projections.Wording, g.wording)


def submit(*entered: Entered, **terms: Any) -> Outcome:
    """The ledger's one write, as the visitor."""
    person = signed_in()
    with club().writing:
        outcome = club().book.submit(*entered, by=person, **terms)
    g.has_started = g.has_started or isinstance(outcome, ledger.Stored)
    for stale in ("replay", "wording"):
        g.pop(stale, None)
    return outcome
