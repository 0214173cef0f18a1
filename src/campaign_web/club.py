"""What every page shares: the open ledger, who is asking, and the campaign as it stands."""

import time
from collections import deque
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, cast

from flask import abort, current_app, g
from msgspec import Struct

from ledger import ForbiddenError, Ledger, Person, Replay

BODY_BYTES, UPLOAD_BYTES = 10**6, 20 * 10**6
WRITES_A_MINUTE = 120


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


def club() -> Club:
    return cast(Club, current_app.extensions["club"])


def now() -> Replay[Any]:
    """The campaign as this request first saw it."""
    if "replay" not in g:
        g.replay = club().book.replay()
    return cast(Replay[Any], g.replay)


def look_again() -> None:
    g.pop("replay", None)


def outline() -> Outline:
    return now().cached(_outline)


def _outline(replay: Replay[Any]) -> Outline:
    campaign = replay.campaign
    players = tuple(player.name for player in campaign.players if not player.left)
    return Outline(campaign.name, players, campaign.ended)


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
    with now().reading():
        author = now().campaign.find_player(signature or "")
        return author is not None and author.joined_at == person.joined_at
