"""What every page shares: the open ledger, who is asking, and the campaign as it stands."""

import time
from collections import deque
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, cast
from urllib.parse import quote

from flask import abort, current_app, g, request
from msgspec import Struct

import ledger
import projections
from ledger import Entered, ForbiddenError, Ledger, Outcome, Person, Replay

BODY_BYTES, UPLOAD_BYTES = 10**6, 20 * 10**6
WRITES_A_MINUTE = 120
_STATUSES = {ForbiddenError: 403, ledger.RefusedError: 422}


@dataclass
class Club:
    book: Ledger
    url: str | None
    private: bool
    writing: Lock = field(default_factory=Lock)
    """Writers take turns, which is quicker than judging each other's conflicts again."""
    _writes: dict[int | None, deque[float]] = field(default_factory=dict)

    def count_write(self, person: Person) -> None:
        times = self._writes.setdefault(person.joined_at, deque(maxlen=WRITES_A_MINUTE))
        now = time.monotonic()
        if len(times) == WRITES_A_MINUTE and now - times[0] < 60 and not person.is_organiser:
            abort(429, "That is too many entries for one minute. Wait a little, and send it again.")
        times.append(now)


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
        club().count_write(person)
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


def organiser() -> Person:
    person = signed_in()
    if not person.is_organiser:
        raise ForbiddenError("This page is the organiser's.")
    return person


def own_name() -> str | None:
    """The player who is asking, if one is."""
    person = visitor()
    return person.name if person and not person.is_organiser else None


def is_theirs(signature: str | None) -> bool:
    """Whether an entry's `by` is the visitor, who may have had another name then."""
    person = signed_in()
    if person.is_organiser:
        return signature == person.name
    return now().cached(_joined_at, signature or "") == person.joined_at


def _joined_at(replay: Replay[Any], name: str) -> int | None:
    player = replay.campaign.find_player(name)
    return int(player.joined_at) if player else None
