"""What players report in a campaign of the club's own."""

from collections.abc import Callable, Iterable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from ledger.rulebook import (
    Count,
    Event,
    GameEvent,
    GameOpening,
    Joining,
    Name,
    PlayerName,
    Positive,
    Result,
    Subject,
    Text,
    WeekEnding,
    labelled,
    names_a,
)
from rules.territory import Territories, TerritoryName

UnitName = Annotated[Name, names_a("unit")]
Value = Annotated[Count | None, labelled("Value", "Its cost or rating, if the club keeps one.")]
Notes = Annotated[Text | None, labelled("Notes", "Its equipment, injuries or honours.")]


class PlayerJoined(Joining, frozen=True, kw_only=True):
    """A player starts, in any week."""

    home: Annotated[
        TerritoryName | None, labelled("Home", "Where the player starts. No claim takes it.")
    ] = None
    faction: Annotated[Text | None, labelled("Faction", "The player's army.")] = None


class GamePlayed(GameOpening, frozen=True, kw_only=True):
    """A game, with its `result` for `player`. An ally has their side's result."""

    result: Annotated[Result, labelled("Result", "How it ended for the first player.")]
    allies: Annotated[
        tuple[PlayerName, ...], labelled("Allies", "Who else played on the first player's side.")
    ] = ()
    opponent_allies: Annotated[
        tuple[PlayerName, ...], labelled("Opponent's allies", "Who else played on the other side.")
    ] = ()
    points: Annotated[Count | None, labelled("Size", "The points that each side fielded.")] = None
    mission: Annotated[Text | None, labelled("Mission", "The scenario that was played.")] = None

    @property
    def line_ups(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return (self.player, *self.allies), (self.opponent, *self.opponent_allies)

    def led_by(self, leads: Callable[[str], bool]) -> Self:
        ours, theirs = (tuple(sorted(side, key=leads, reverse=True)) for side in self.line_ups)
        return replace(
            self, player=ours[0], allies=ours[1:], opponent=theirs[0], opponent_allies=theirs[1:]
        )


class TerritoryClaimed(GameEvent, frozen=True, kw_only=True):
    """Land taken with a game's allowance, which several claims may share."""

    player: Annotated[PlayerName, labelled("Player", "Who takes the land.")]
    territories: Annotated[
        Territories,
        Meta(min_length=1),
        labelled("Territories", "The land to take. It must join up with what is held."),
    ]


class BalanceSpent(Event, frozen=True, kw_only=True):
    """A player buys something."""

    player: Annotated[PlayerName, labelled("Player", "Who pays.")]
    account: Annotated[Name, labelled("Currency", "What the price is paid in.")]
    amount: Annotated[Positive, labelled("Amount", "The price.")]
    item: Annotated[Name, labelled("For", "What is bought. It shows in the statement.")]


class UnitEvent(Event, frozen=True, kw_only=True):
    """The base of the events of a roster, which is in the player's own words."""

    player: Annotated[PlayerName, labelled("Player", "Whose unit it is.")]
    unit: Annotated[UnitName, labelled("Unit", "Its name on the roster.")]


class UnitAdded(UnitEvent, frozen=True, kw_only=True):
    """A unit joins a player's roster."""

    unit: Annotated[Name, labelled("Unit", "A name that no other unit on the roster has.")]
    value: Value = None
    notes: Notes = None

    def introduces(self) -> Iterable[Subject]:
        return [Subject("unit", self.unit, self.player)]


class UnitChanged(UnitEvent, frozen=True, kw_only=True):
    """A unit has a new value or new notes. What is left out stays as it was."""

    value: Value = None
    notes: Notes = None
    clear_notes: Annotated[bool, labelled("Empty its notes", "The old ones are removed.")] = False

    def __post_init__(self) -> None:
        if self.value is None and self.notes is None and not self.clear_notes:
            raise ValueError("give its new value, or new notes")


class UnitRemoved(UnitEvent, frozen=True, kw_only=True):
    """A unit is struck off the roster."""


class WeekClosed(WeekEnding, frozen=True, kw_only=True):
    """Ends the open week: its claims lapse, and its rewards are paid. A club need close none."""


class CampaignEnded(Event, frozen=True, kw_only=True):
    """The organiser calls time, and the highest score wins."""
