"""Who is asking: their role, what waits for them, and how messages are worded for them."""

from typing import Any, TypeVar, cast

from flask import abort, current_app, g

import ledger
import projections
from campaign_web.addresses import is_api
from campaign_web.club import club, now
from ledger import Entered, ForbiddenError, Outcome, Person, Replay, hosting
from ledger.rulebook import Event

EventT = TypeVar("EventT", bound=Event)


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
    """The visitor's name if they are a player. None for an organiser or a stranger."""
    person = visitor()
    return person.name if person and not person.is_organiser else None


def bookmarks() -> hosting.Bookmarks:
    return hosting.Bookmarks(club().book, signed_in())


def own_held() -> list[Event]:
    """What the player who is asking has sealed, and what waits for their tap or the other's."""
    writes = club().book.held(visitor()) if own_name() else []
    return [event for held in writes if held.waits_for for event in held.events]


def own_sealed(kind: type[EventT]) -> list[EventT]:
    """The visitor's secret choices of this kind, which they may change until they are shown."""
    writes = club().book.held(visitor()) if own_name() and now().ruleset.secret else []
    events = (event for held in writes if held.is_sealed for event in held.events)
    return [event for event in events if isinstance(event, kind)]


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
    """Words this request's further messages by this replay. `here` is the game of its page."""
    # It is not imported, since the module that has it imports this one.
    title_of: Any = current_app.jinja_env.globals["title_of"]
    g.wording = projections.Wording(replay, own_name(), here, title_of, for_bot=is_api())
    return cast(projections.Wording, g.wording)


def submit(*entered: Entered, **terms: Any) -> Outcome:
    """Sends entries through the ledger's one write, signed by the visitor."""
    person = signed_in()
    with club().writing:
        outcome = club().book.submit(*entered, by=person, **terms)
    g.has_started = g.has_started or isinstance(outcome, ledger.Stored)
    for stale in ("replay", "wording"):
        g.pop(stale, None)
    return outcome
