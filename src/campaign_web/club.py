"""What every page shares: the open ledger, and the campaign as it stands."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Any, cast

from flask import current_app, g
from msgspec import Struct

import ledger
from ledger import Ledger, Replay, hosting
from ledger.rulebook import GameOpening

BODY_BYTES, UPLOAD_BYTES = 10**6, 20 * 10**6
_log = logging.getLogger(__name__)


@dataclass
class Club:
    book: Ledger
    url: str | None
    private: bool
    backups: str | Path | None = None
    notify: tuple[str, ...] = ()
    trouble: dict[str, str] = field(default_factory=dict)
    """For each chore that is failing, the message that the organiser's desk shows."""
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
        """Runs background work. If it fails, the site goes on, and the desk shows why."""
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
    """The names of the players who have not left."""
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


def outline() -> Outline:
    return now().cached(_outline)


def _outline(replay: Replay[Any]) -> Outline:
    campaign = replay.campaign
    players = tuple(player.name for player in campaign.players if not player.left)
    return Outline(campaign.name, players, campaign.ended, len(replay.history))


def games_have_steps() -> bool:
    """Whether a game is entered step by step, and not as one report of its result."""
    return now().ruleset.game_end is not GameOpening
