"""What players report of turns, crews, games and conquest."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from ledger.rulebook import (
    Count,
    Event,
    GameEvent,
    GameOpening,
    Joining,
    Name,
    PlayerName,
    Result,
    Subject,
    Text,
    labelled,
    names_a,
)
from rules.malifaux.cards import Card, Loot
from rules.territory import Territories, TerritoryName

ModelName = Annotated[Name, names_a("model")]


class Model(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A model or an upgrade, and its cost in soulstones. Summoned models are not listed."""

    name: Annotated[Name, labelled("Name", "As on its card.")]
    cost: Annotated[Count, labelled("Cost", "Of one, in soulstones.")]


class Flips(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The cards flipped for one mission: one for its story, two for schemes, one for loot."""

    name: Annotated[Text | None, labelled("Name", "What the club calls this mission.")] = None
    story: Annotated[Card | None, labelled("Story card", "The card flipped for its story.")] = None
    schemes: Annotated[
        tuple[Card, ...], labelled("Scheme cards", "The two cards flipped for its schemes.")
    ] = ()
    loot: Annotated[Card, labelled("Loot card", "The card flipped for what its winner gets.")]

    def __post_init__(self) -> None:
        if len(self.schemes) not in (0, 2):
            raise ValueError(f"the schemes need two cards, not {len(self.schemes)}")


class Picks(StrEnum):
    """Whether a player picks their mission first or last."""

    FIRST = "first"
    LAST = "last"


Faction = Annotated[Text | None, labelled("Faction", "The crew's Faction.")]
Leader = Annotated[Text | None, labelled("Leader", "The model that leads every crew, for free.")]
LeadersCache = Annotated[Count, labelled("Leader's cache", "The soulstones that it brings.")]
StartingList = Annotated[
    tuple[Model, ...], labelled("Starting list", "The models and upgrades to begin with.")
]


class PlayerJoined(Joining, frozen=True, kw_only=True):
    """A player starts, in any turn, with their base and the fixed starting list of `models`."""

    base: Annotated[TerritoryName, labelled("Base", "The section to start from.")]
    faction: Faction = None
    leader: Leader = None
    leader_cache: LeadersCache = 0
    models: StartingList = ()

    def introduces(self) -> Iterable[Subject]:
        models = (Subject("model", model.name, self.player) for model in self.models)
        return [*Joining.introduces(self), *models]


class CrewFormed(Event, frozen=True, kw_only=True):
    """A player who joined without a starting list, or without a leader, gives theirs."""

    player: Annotated[PlayerName, labelled("Player", "Whose crew it is.")]
    faction: Faction = None
    leader: Leader = None
    leader_cache: LeadersCache = 0
    models: StartingList = ()

    def introduces(self) -> Iterable[Subject]:
        return [Subject("model", model.name, self.player) for model in self.models]


class TurnStarted(Event, frozen=True, kw_only=True):
    """Opens the next turn with its `missions`, numbered from 1. Unused claims expire."""

    missions: Annotated[
        tuple[Flips, ...],
        labelled("Missions", "The cards flipped for each: one mission for every two players."),
    ]
    absent: Annotated[
        tuple[PlayerName, ...], labelled("Absent", "The players who miss this turn.")
    ] = ()


class PickOrderChosen(Event, frozen=True, kw_only=True):
    """The player with the fewest sections chooses to pick first or last."""

    player: Annotated[PlayerName, labelled("Player", "One of those with the fewest sections.")]
    picks: Annotated[Picks, labelled("Picks", "Whether to pick first or last.")]


class MissionPicked(Event, frozen=True, kw_only=True):
    """A player takes a seat at one of this turn's missions."""

    player: Annotated[PlayerName, labelled("Player", "Whose pick it is.")]
    mission: Annotated[Count, labelled("Mission", "One of this turn's missions.")]


class CrewHired(Event, frozen=True, kw_only=True):
    """A crew for one game: `models` from the pool, and the soulstones bought for the `cache`.

    `Thug x2` is two models of that name.
    """

    player: Annotated[PlayerName, labelled("Player", "Whose crew it is.")]
    opponent: Annotated[
        PlayerName, labelled("Opponent", "Whom it will face. This sets the Guild's sponsorship.")
    ]
    models: Annotated[tuple[ModelName, ...], labelled("Models", "Those hired from the pool.")]
    cache: Annotated[Count, labelled("Soulstones bought", "How many are added to the cache.")] = 0


class GamePlayed(GameOpening, frozen=True, kw_only=True):
    """A game, with its `result` for `player`. In a turn it takes one of the missions."""

    result: Annotated[Result, labelled("Result", "How it ended for the first player.")]
    mission: Annotated[
        Count | None, labelled("Mission", "The one played. Not needed if both picked it.")
    ] = None


class TerritoryClaimed(GameEvent, frozen=True, kw_only=True):
    """The winner of a game takes a section, before the next turn starts."""

    player: Annotated[PlayerName, labelled("Player", "The winner of the game.")]
    territories: Annotated[
        Territories,
        Meta(min_length=1),
        labelled("Sections", "Each must border land that is chained to the base."),
    ]


class LootChosen(Event, frozen=True, kw_only=True):
    """A player who won the Red Joker names their loot, before their next game.

    `loot` is its name, or its number on the loot chart.
    """

    player: Annotated[PlayerName, labelled("Player", "Who holds the Red Joker.")]
    loot: Annotated[Loot, labelled("Loot", "What the leader has in the next game.")]


class ModelsAdded(Event, frozen=True, kw_only=True):
    """Models join a player's pool, as far as its limit allows."""

    player: Annotated[PlayerName, labelled("Player", "Whose pool it is.")]
    models: Annotated[
        tuple[Model, ...], labelled("Models", "The models and upgrades that join it.")
    ]

    def introduces(self) -> Iterable[Subject]:
        return [Subject("model", model.name, self.player) for model in self.models]


class ModelRenamed(Event, frozen=True, kw_only=True):
    """A model of the pool and its namesakes take another name. Crews may still use the old one."""

    player: Annotated[PlayerName, labelled("Player", "Whose model it is.")]
    model: Annotated[ModelName, labelled("Model", "Any namesakes are renamed with it.")]
    name: Annotated[Name, labelled("New name", "What the pool shows from here on.")]

    def introduces(self) -> Iterable[Subject]:
        return [Subject("model", self.name, self.player)]


class CampaignEnded(Event, frozen=True, kw_only=True):
    """Time is up, and the most sections win."""
