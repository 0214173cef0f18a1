"""What a game says about the entries that a player makes alone, through their own link.

None of it is judged at replay, so none of it can change the figures of what is stored.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct

from ledger.rulebook.events import Event
from ledger.rulebook.players import Player


class Forbidden(Struct, frozen=True):
    """The entry is not this player's to make. They may ask the organiser for it."""

    why: str


class NeedsConsent(Struct, frozen=True):
    """The entry uses what is another player's, so it waits for their tap."""

    player: Player
    why: str
    unless_finished: bool = False
    """Whether its writer is only asked first, if the game's result comes with it."""


class ShutsOut(Struct, frozen=True):
    """The entry ends another player's chance to make one, so its writer is asked first."""

    player: Player
    why: str


Stake = Forbidden | NeedsConsent | ShutsOut
Guard = Callable[[Any, Any, Any], Iterable[Stake]]
Roller = Callable[[Any, Any, Callable[[], int]], Mapping[str, Any]]


class Secret(Struct, frozen=True):
    """A choice that both sides of a game make unseen. Each function is given the campaign first."""

    event: type[Event]
    against: Callable[[Any, Any], Player | None]
    """The other side of such an event. None once there is nothing to hide."""
    stored_at: Callable[[Any, Any, Any], int | None]
    """Given such an event and either side: where that side's choice for its game is stored."""
    is_opened_by: Callable[[Any, Any, Event], bool]
    """Given such an event and another: whether that one must come after the choices are shown."""
