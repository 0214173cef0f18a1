"""What a campaign is waiting for, and what a ruling leaves owed."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from ledger.rulebook.campaign import Game
from ledger.rulebook.events import Event
from ledger.rulebook.players import Player


class Due(Struct, frozen=True):
    """An event that someone still has to record."""

    players: tuple[Player, ...]
    """Any one of them may record it. With none, it is for the organiser."""
    event: type[Event]
    what: str
    """A sentence that says so."""
    game: Game | None = None
    until: dt.date | None = None
    entries: tuple[Mapping[str, Any], ...] = ({},)
    """For each event that is wanted, the fields that are known, besides `player` and `game`.

    There are none while nothing legal could be recorded, as for a claim with no land in reach.
    """


class Owed(Struct, frozen=True):
    """Something that a correction gives a player too late for them to have used it."""

    what: str
    """A sentence that names the player."""
    event: Event | None
    """What would grant it now. Any waivers that it needs are added for it."""
    later: Event | None = None
    """What keeps it due if it is not granted, so that the player can choose for themselves."""
