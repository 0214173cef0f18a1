"""What a campaign is waiting for."""

import datetime as dt

from msgspec import Struct

from ledger.rulebook.campaign import Game
from ledger.rulebook.events import Event
from ledger.rulebook.players import Player


class Due(Struct, frozen=True):
    """An event that someone still has to record."""

    players: tuple[Player, ...]
    """Any one of them may record it."""
    event: type[Event]
    what: str
    """A sentence that says so."""
    game: Game | None = None
    until: dt.date | None = None
