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
    names_a,
)
from rules.malifaux.cards import HIGHEST, Card
from rules.territory import Territories, TerritoryName

ModelName = Annotated[Name, names_a("model")]


class Model(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A model or an upgrade, and its cost in soulstones. Summoned models are not listed."""

    name: Name
    cost: Count


class Flips(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The cards flipped for one mission: one for its story, two for schemes, one for loot."""

    name: Text | None = None
    story: Card | None = None
    schemes: tuple[Card, ...] = ()
    loot: Card

    def __post_init__(self) -> None:
        if len(self.schemes) not in (0, 2):
            raise ValueError(f"schemes takes two cards, not {len(self.schemes)}")


class Picks(StrEnum):
    FIRST = "first"
    LAST = "last"


class PlayerJoined(Joining, frozen=True, kw_only=True):
    """A player starts, in any turn, with their base and the fixed starting list of `models`."""

    base: TerritoryName
    faction: Text | None = None
    leader: Text | None = None
    leader_cache: Count = 0
    models: tuple[Model, ...] = ()


class TurnStarted(Event, frozen=True, kw_only=True):
    """Opens the next turn with its `missions`, numbered from 1. Unused claims expire."""

    missions: tuple[Flips, ...]
    absent: tuple[PlayerName, ...] = ()


class PickOrderChosen(Event, frozen=True, kw_only=True):
    """The player with the fewest sections chooses to pick first or last."""

    player: PlayerName
    picks: Picks


class MissionPicked(Event, frozen=True, kw_only=True):
    """A player takes a seat at one of this turn's missions."""

    player: PlayerName
    mission: Count


class CrewHired(Event, frozen=True, kw_only=True):
    """A crew for one game: `models` from the pool, and the soulstones bought for the `cache`."""

    player: PlayerName
    opponent: PlayerName
    models: tuple[ModelName, ...]
    cache: Count = 0


class GamePlayed(GameOpening, frozen=True, kw_only=True):
    """A game, with its `result` for `player`. Once any turn has started it needs a `mission`."""

    result: Result
    mission: Count | None = None


class TerritoryClaimed(GameEvent, frozen=True, kw_only=True):
    """The winner of a game takes a section, before the next turn starts."""

    player: PlayerName
    territories: Annotated[Territories, Meta(min_length=1)]


class LootChosen(Event, frozen=True, kw_only=True):
    """A player who won the Red Joker names their loot by its number, before their next game."""

    player: PlayerName
    loot: Annotated[int, Meta(ge=1, le=HIGHEST)]


class ModelsAdded(Event, frozen=True, kw_only=True):
    """Models join a player's pool, as far as its limit allows."""

    player: PlayerName
    models: tuple[Model, ...]

    def introduces(self) -> Iterable[Subject]:
        return [Subject("model", each.name, self.player) for each in self.models]


class CampaignEnded(Event, frozen=True, kw_only=True):
    """Time is up, and the most sections win."""
