"""The envelope of every event, and the events that all campaigns have."""

import datetime as dt
from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec import Struct

from ledger.rulebook.fields import Amount, GameName, Id, Name, PlayerName, Ref, Text
from ledger.rulebook.subjects import Subject


class Event(
    Struct,
    frozen=True,
    kw_only=True,
    tag=True,
    tag_field="event",
    forbid_unknown_fields=True,
    repr_omit_defaults=True,
    gc=False,
):
    """One immutable happening, as it was reported. The class's name is its stored name."""

    id: Id | None = None
    date: dt.date | None = None
    before: Ref | None = None
    by: Text | None = None
    note: Text | None = None
    waive: tuple[Name, ...] = ()

    legal_after_end: ClassVar[bool] = False

    def introduces(self) -> Iterable[Subject]:
        """What this event brings into being, so that a finding can say why it is missing."""
        return ()

    def closes_day(self, start: dt.date) -> dt.date | None:
        """For a boundary: the day at whose very end it counts as dated, whatever its `date`."""
        return None


class Joining(Event, frozen=True, kw_only=True):
    """The base of a rule set's PlayerJoined."""

    player: PlayerName
    aliases: tuple[Name, ...] = ()

    def introduces(self) -> Iterable[Subject]:
        return [Subject("player", self.player)]


class GameOpening(Event, frozen=True, kw_only=True):
    """The base of the event that opens a game. Its id is the game's name."""

    id: Id
    player: PlayerName
    opponent: PlayerName

    def introduces(self) -> Iterable[Subject]:
        return [Subject("game", self.id)]


class GameEvent(Event, frozen=True, kw_only=True):
    """The base of the events that belong to a game, and follow it when it is entered late."""

    game: GameName


class Correction(Event, frozen=True, kw_only=True):
    """The base of the events that change how an earlier one is read."""

    target: Ref
    reason: Name


class CampaignStarted(Event, frozen=True, kw_only=True):
    """Opens the campaign and names its rules. It comes first, and only once."""

    name: Name
    rules: Name
    start: dt.date
    options: dict[str, Any] = {}


class OptionChanged(Event, frozen=True, kw_only=True):
    """A house rule from here on. To have it from the start, amend CampaignStarted."""

    option: Name
    value: Any


class EventVoided(Correction, frozen=True, kw_only=True):
    """Strikes out an earlier event. Voiding a correction undoes it."""


class EventAmended(Correction, frozen=True, kw_only=True):
    """Replaces fields of an earlier event, each one whole. A null removes the field."""

    set: dict[str, Any]


class BalanceAdjusted(Event, frozen=True, kw_only=True):
    """The organiser adds to an account, or takes from it with a negative amount."""

    player: PlayerName
    amount: Amount
    reason: Name
    account: Name | None = None


class BalanceStated(Event, frozen=True, kw_only=True):
    """A player's own figure for an account. It is checked, and changes nothing."""

    player: PlayerName
    amount: Amount
    account: Name | None = None

    legal_after_end: ClassVar[bool] = True


class PlayerLeft(Event, frozen=True, kw_only=True):
    """A player drops out. They stay in the standings, and later events cannot name them."""

    player: PlayerName


COMMON_EVENTS: tuple[type[Event], ...] = (
    CampaignStarted,
    OptionChanged,
    EventVoided,
    EventAmended,
    BalanceAdjusted,
    BalanceStated,
    PlayerLeft,
)


def game_of(event: Event) -> str | None:
    """The name of the game that this event opens or belongs to."""
    if isinstance(event, GameEvent):
        return event.game
    return event.id if isinstance(event, GameOpening) else None
