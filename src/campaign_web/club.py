"""What every page shares: the open ledger, who is asking, and the campaign as it stands."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Any, cast
from urllib.parse import quote

from flask import abort, current_app, g, request
from msgspec import Struct

import ledger
import projections
from ledger import Entered, ForbiddenError, Ledger, Outcome, Person, Replay, hosting
from ledger.rulebook import Event

BODY_BYTES, UPLOAD_BYTES = 10**6, 20 * 10**6
MOST_PROBLEMS = 20
"""How many are told in one answer, which must not dwarf what was sent."""
_STATUSES = {
    ForbiddenError: 403,
    hosting.TooLargeError: 413,
    ledger.RefusedError: 422,
    hosting.TooOftenError: 429,
}
_log = logging.getLogger(__name__)


@dataclass
class Club:
    book: Ledger
    url: str | None
    private: bool
    backups: str | Path | None = None
    notify: tuple[str, ...] = ()
    trouble: dict[str, str] = field(default_factory=dict)
    """What the desk must be told, by the chore that could not be done."""
    writing: Lock = field(default_factory=Lock)
    """Writers take turns, which is quicker than judging each other's conflicts again."""

    def catch_up(self) -> int:
        """The ledger's length. One that was restored or replaced meanwhile is opened afresh."""
        book = self.book
        try:
            return len(book)
        except hosting.ReplacedError:
            with self.writing:
                if self.book is book:
                    self.book = hosting.reopened(book)
                    book.close()
                    _log.warning("%s was replaced, and has been opened afresh.", book.name)
            return len(self.book)

    @contextmanager
    def chore(self, name: str) -> Iterator[None]:
        """Work that nobody asked for. If it fails, the site goes on, and the desk is told."""
        try:
            yield
        except ledger.LedgerError as error:
            trouble = f"{name}: " + error.message
            if self.trouble.get(name) != trouble:
                _log.error("%s", ledger.without_passwords(trouble))
            self.trouble[name] = trouble
        else:
            self.trouble.pop(name, None)

    def keep_time(self) -> None:
        with self.chore("The week could not be closed"):
            hosting.close_what_is_over(self.book)


class Outline(Struct, frozen=True):
    """The plain facts of a campaign, which may be kept while its aggregates move on."""

    name: str
    players: tuple[str, ...]
    """Those who have not left."""
    has_ended: bool
    length: int
    """How many events the ledger holds."""


def club() -> Club:
    return cast(Club, current_app.extensions["club"])


def now() -> Replay[Any]:
    """The campaign as this request first saw it."""
    if "replay" not in g:
        g.replay = club().book.replay()
    return cast(Replay[Any], g.replay)


def submit(*entered: Entered, **terms: Any) -> Outcome:
    """The ledger's one write, as the visitor."""
    person = signed_in()
    with club().writing:
        outcome = club().book.submit(*entered, by=person, **terms)
    g.has_started = g.has_started or isinstance(outcome, ledger.Stored)
    for stale in ("replay", "wording"):
        g.pop(stale, None)
    return outcome


def status_of(error: ledger.LedgerError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


def is_api() -> bool:
    return request.path.startswith("/api/")


def this_page(*, query: bool = True) -> str:
    """The address that was asked for, with the site's prefix, which `request.path` leaves out."""
    path = quote(request.root_path + request.path)
    return f"{path}?{request.query_string.decode('latin-1')}".rstrip("?") if query else path


def site_url() -> str:
    """The public address. Without one, the browser's own is truer than what a proxy passes on."""
    origin = request.origin if request.headers.get("Sec-Fetch-Site") == "same-origin" else None
    return club().url or (origin + request.root_path if origin else request.root_url.rstrip("/"))


def wording() -> projections.Wording:
    """How messages are worded for this visitor."""
    return cast(projections.Wording, g.get("wording")) or speak_of(now() if g.has_started else None)


def speak_of(replay: Replay[Any] | None, here: str | None = None) -> projections.Wording:
    """Words the rest of this request's messages by this replay, and as on the page of a game."""
    title_of: Any = current_app.jinja_env.globals["title_of"]
    g.wording = projections.Wording(replay, own_name(), here, title_of, for_bot=is_api())
    return cast(projections.Wording, g.wording)


def outline() -> Outline:
    return now().cached(_outline)


def _outline(replay: Replay[Any]) -> Outline:
    campaign = replay.campaign
    players = tuple(player.name for player in campaign.players if not player.left)
    return Outline(campaign.name, players, campaign.ended, len(replay.history))


def visitor() -> Person | None:
    return cast(Person | None, g.get("person"))


def signed_in() -> Person:
    return visitor() or abort(401, "Open your own link to sign in. The organiser has it for you.")


def bookmarks() -> hosting.Bookmarks:
    return hosting.Bookmarks(club().book, signed_in())


def organiser() -> Person:
    person = signed_in()
    if not person.is_organiser:
        raise ForbiddenError("This page is the organiser's.")
    return person


def own_name() -> str | None:
    """The player who is asking, if one is."""
    person = visitor()
    return person.name if person and not person.is_organiser else None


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
