"""The envelope of every event, and the events that all campaigns have."""

import datetime as dt
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Self

from msgspec import Struct

from ledger.rulebook.fields import (
    NOT_ASKED,
    Amount,
    GameName,
    Id,
    Name,
    PlayerName,
    Ref,
    Text,
    labelled,
)
from ledger.rulebook.subjects import Subject


class Reporter(StrEnum):
    """Who may report an event, besides the organiser."""

    ORGANISER = "organiser"
    PLAYER = "player"
    """The one whom its field `player` names."""
    EITHER_SIDE = "either side"
    """Of its game."""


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

    id: Annotated[
        Id | None, labelled("Id", "A name for this entry, by which later ones can point at it.")
    ] = None
    date: Annotated[
        dt.date | None,
        labelled(
            "Date", "The day on which it happened. An earlier day moves it back in the timeline."
        ),
    ] = None
    before: Annotated[
        Ref | None,
        labelled(
            "Goes before", "The id or position of the entry that this one goes just in front of."
        ),
    ] = None
    by: Annotated[Text | None, labelled("Recorded by", "Who entered it.")] = None
    note: Annotated[Text | None, labelled("Note", "Anything worth keeping with it.")] = None
    waive: Annotated[
        tuple[Name, ...],
        labelled(
            "Waived rules", "The rules that the organiser sets aside for it. This needs a note."
        ),
    ] = ()
    ruling: Annotated[Ref | None, labelled("Ruling", "The RulingMade that this is a part of.")] = (
        None
    )

    is_play: ClassVar[bool] = True
    """Whether it can change a figure by itself, which a correction or a complaint cannot."""
    legal_after_end: ClassVar[bool] = False
    recurs: ClassVar[bool] = False
    """Whether the next season opens with it too, as it does with the map."""
    remarks: ClassVar[tuple[str, ...]] = ("note",)
    """The fields that no figure depends on, so that correcting them costs no replay."""
    reported_by: ClassVar[Reporter | None] = None
    """Set this where `reporter` would not give the right answer by itself."""

    @classmethod
    def reporter(cls) -> Reporter:
        """An event with a `player` is that player's to report, and a game's is either side's."""
        if cls.reported_by:
            return cls.reported_by
        if "player" in cls.__struct_fields__:
            return Reporter.PLAYER
        return Reporter.EITHER_SIDE if "game" in cls.__struct_fields__ else Reporter.ORGANISER

    def introduces(self) -> Iterable[Subject]:
        """What this event brings into being, so that a finding can say why it is missing."""
        return ()


class Joining(Event, frozen=True, kw_only=True):
    """The base of a rule set's PlayerJoined."""

    player: Annotated[PlayerName, labelled("Player", "The name that the standings will show.")]
    aliases: Annotated[
        tuple[Name, ...],
        labelled("Other names", "Nicknames and chat handles that mean this player."),
    ] = ()
    team: Annotated[Name | None, labelled("Team", "The team that their score counts for.")] = None

    reported_by = Reporter.ORGANISER

    def introduces(self) -> Iterable[Subject]:
        return [Subject("player", name) for name in (self.player, *self.aliases)]


class GameOpening(Event, frozen=True, kw_only=True):
    """The base of the event that opens a game. Its id is the game's name."""

    id: Annotated[Id, labelled("Game", "A short name for the game, such as g7.")]
    player: Annotated[PlayerName, labelled("Player", "One side of the game.")]
    opponent: Annotated[PlayerName, labelled("Opponent", "The other side.")]
    rematch: Annotated[
        bool,
        labelled("Rematch", "It is not the game that these two played in the same days."),
        NOT_ASKED,
    ] = False

    @property
    def begins_now(self) -> bool:
        """Whether it is entered as the game begins, and so cannot tell of an earlier one."""
        return False

    @property
    def may_repeat(self) -> bool:
        """Whether it could be a second telling of another game."""
        return not (self.rematch or self.begins_now)

    @property
    def line_ups(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Each side's players. A game with allies adds them."""
        return (self.player,), (self.opponent,)

    def led_by(self, leads: Callable[[str], bool]) -> Self:
        """For a game with allies: the same report, with these as `player` and `opponent`."""
        return self

    def introduces(self) -> Iterable[Subject]:
        return [Subject("game", self.id)]


class GameEvent(Event, frozen=True, kw_only=True):
    """The base of the events that belong to a game, and follow it when it is entered late."""

    game: Annotated[GameName, labelled("Game", "The game that this belongs to.")]

    is_usually_single: ClassVar[bool] = False
    """Whether a second from one player for one game is more likely a slip than an addition."""


class Correction(Event, frozen=True, kw_only=True):
    """The base of the events that change how an earlier one is read."""

    target: Annotated[Ref, labelled("Entry", "The id or position of the entry to correct.")]
    reason: Annotated[Name, labelled("Reason", "Why it is corrected. Players can read this.")]

    is_play: ClassVar[bool] = False


class CampaignStarted(Event, frozen=True, kw_only=True):
    """Opens the campaign and names its rules. It comes first, and only once."""

    name: Annotated[Name, labelled("Campaign", "The title of the campaign.")]
    rules: Annotated[Name, labelled("Game", "The rule set that it is played under.")]
    start: Annotated[dt.date, labelled("First day", "The day on which play begins.")]
    options: Annotated[
        dict[str, Any], labelled("House rules", "The options that differ from the rulebook.")
    ] = {}
    after: Annotated[
        Name | None, labelled("Follows", "The last receipt of the season before this one.")
    ] = None


class OptionChanged(Event, frozen=True, kw_only=True):
    """A house rule from here on. To have it from the start, amend CampaignStarted."""

    option: Annotated[Name, labelled("Option", "The option that changes.")]
    value: Annotated[Any, labelled("Value", "What it is from here on.")]


class EventVoided(Correction, frozen=True, kw_only=True):
    """Strikes out an earlier event. Voiding a correction undoes it."""


class EventAmended(Correction, frozen=True, kw_only=True):
    """Replaces fields of an earlier event, each one whole. A null removes the field."""

    set: Annotated[
        dict[str, Any], labelled("Changes", "Each field to replace, with its new value.")
    ]


class BalanceAdjusted(Event, frozen=True, kw_only=True):
    """The organiser adds to an account, or takes from it with a negative amount."""

    player: Annotated[PlayerName, labelled("Player", "Whose account it is.")]
    amount: Annotated[Amount, labelled("Amount", "What is added. A negative amount is taken away.")]
    reason: Annotated[Name, labelled("Reason", "Why. It shows in the player's statement.")]
    account: Annotated[Name | None, labelled("Account", "The default is the game's currency.")] = (
        None
    )

    reported_by = Reporter.ORGANISER


class BalanceStated(Event, frozen=True, kw_only=True):
    """A player's own figure for an account. It is checked, and changes nothing."""

    player: Annotated[PlayerName, labelled("Player", "Whose figure it is.")]
    amount: Annotated[Amount, labelled("Balance", "What the player thinks that they have.")]
    account: Annotated[Name | None, labelled("Account", "The default is the game's currency.")] = (
        None
    )

    legal_after_end: ClassVar[bool] = True


class Carried(Event, frozen=True, kw_only=True):
    """The base of what a player brings from the last season. No menu offers such an event."""

    player: Annotated[PlayerName, labelled("Player", "Who brings it.")]

    reported_by = Reporter.ORGANISER


class BalancesCarried(Carried, frozen=True, kw_only=True):
    """A player's accounts begin as they ended the last season."""

    balances: Annotated[dict[Name, Amount], labelled("Balances", "What each account then holds.")]


class PlayerLeft(Event, frozen=True, kw_only=True):
    """A player drops out. They stay in the standings, and later events cannot name them."""

    player: Annotated[PlayerName, labelled("Player", "Who drops out.")]

    reported_by = Reporter.ORGANISER


class PlayerRenamed(Event, frozen=True, kw_only=True):
    """A player takes another name, or more aliases. Their old name stays an alias."""

    player: Annotated[PlayerName, labelled("Player", "Who is renamed.")]
    name: Annotated[Name | None, labelled("New name", "What the tables show from here on.")] = None
    aliases: Annotated[
        tuple[Name, ...], labelled("More names", "Further nicknames and chat handles for them.")
    ] = ()

    def __post_init__(self) -> None:
        if self.name is None and not self.aliases:
            raise ValueError("give the new name, or aliases")

    def introduces(self) -> Iterable[Subject]:
        return [Subject("player", name) for name in (self.name, *self.aliases) if name]


class Procedural(Event, frozen=True, kw_only=True):
    """The base of the events about agreeing and disputing. They change no figure and no order."""

    is_play: ClassVar[bool] = False
    legal_after_end: ClassVar[bool] = True


class GameArranged(Procedural, frozen=True, kw_only=True):
    """Two players mean to play. It lapses with its week or turn, and a later one replaces it."""

    player: Annotated[PlayerName, labelled("Player", "One side of the game.")]
    opponent: Annotated[PlayerName, labelled("Opponent", "The other side.")]
    day: Annotated[dt.date, labelled("Day", "When they mean to play.")]

    legal_after_end: ClassVar[bool] = False


class GameCalledOff(Procedural, frozen=True, kw_only=True):
    """Either side calls off the game that two players have arranged."""

    player: Annotated[PlayerName, labelled("Player", "Who calls it off.")]
    opponent: Annotated[PlayerName, labelled("Opponent", "The other side.")]


class GameConfirmed(Procedural, frozen=True, kw_only=True):
    """A side agrees with a game as it now stands. Amending the game ends the agreement."""

    game: Annotated[GameName, labelled("Game", "The game that they agree with.")]
    player: Annotated[PlayerName, labelled("Player", "A side or a sponsor of that game.")]


class DisputeRaised(Procedural, frozen=True, kw_only=True):
    """A player complains, and may say what they ask for. Granting it needs no retyping."""

    player: Annotated[PlayerName, labelled("Player", "Who complains.")]
    reason: Annotated[Name, labelled("Message", "A question, a request or a complaint.")]
    target: Annotated[
        Ref | None, labelled("Entry", "The id or position of the entry in dispute."), NOT_ASKED
    ] = None
    set: Annotated[
        dict[str, Any], labelled("Changes", "The fields that they want replaced in it."), NOT_ASKED
    ] = {}
    void: Annotated[
        bool, labelled("Strike it out", "Whether they want it struck out."), NOT_ASKED
    ] = False
    events: Annotated[
        tuple[dict[str, Any], ...],
        labelled("New entries", "The events that they want added, each as in JSON Lines."),
        NOT_ASKED,
    ] = ()

    def __post_init__(self) -> None:
        if (self.set or self.void) and self.target is None:
            raise ValueError("set and void need the target that they are about")
        if self.set and self.void:
            raise ValueError("ask for either set or void, but not both")


class RulingMade(Procedural, frozen=True, kw_only=True):
    """A decision. Its parts name it in `ruling`, and with none it turns its dispute down."""

    reason: Annotated[Name, labelled("Reason", "Why it is decided so. Players can read this.")]
    dispute: Annotated[Ref | None, labelled("Dispute", "The DisputeRaised that it closes.")] = None


COMMON_EVENTS: tuple[type[Event], ...] = (
    CampaignStarted,
    OptionChanged,
    EventVoided,
    EventAmended,
    BalanceAdjusted,
    BalanceStated,
    BalancesCarried,
    PlayerLeft,
    PlayerRenamed,
    GameArranged,
    GameCalledOff,
    GameConfirmed,
    DisputeRaised,
    RulingMade,
)


def game_of(event: Event) -> str | None:
    """The name of the game that this event opens or belongs to."""
    if isinstance(event, GameEvent | GameConfirmed):
        return event.game
    return event.id if isinstance(event, GameOpening) else None
