"""Territories, those who hold them, and how they connect."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar, TypeVar, cast

from ledger import CampaignStarted
from ledger.rulebook import Campaign, Game, HasSubject, Options, Player, Section, Snapshot, Subject
from ledger.rulebook.names import Named, did_you_mean, name_key
from rules.territory.events import THE_MAP, MapDrawn

rules = Section("The map")
"""The rules of the map, to list in the `sections` of a `RuleSet`."""

TERRITORY_UNKNOWN = rules.refusal(
    "territory.unknown", "A territory that is not on the map.", waivable=False
)
rules.point(TERRITORY_UNKNOWN, at=["territory", "features"])
rules.trim(TERRITORY_UNKNOWN, of="territories")


@dataclass(eq=False, slots=True, repr=False)
class Territory:
    """One part of the map, with its neighbours and its owner."""

    name: str
    index: int
    """Its place in the map's own listing."""
    neighbours: tuple["Territory", ...] = ()
    features: tuple[str, ...] = ()
    owner: "Landholder | None" = None
    seat_of: "Landholder | None" = None
    """Whose capital or base it is, whoever holds it."""
    stakes: tuple[HasSubject, ...] = ()
    """What else is touched when it changes hands, such as a business that it is part of."""

    @property
    def subject(self) -> Subject:
        return Subject("territory", self.name)

    def __str__(self) -> str:
        return self.name


@dataclass(eq=False, slots=True, repr=False, kw_only=True)
class Landholder(Player):
    """A player who holds land."""

    seat: Territory | None
    """Their capital or base, if they have one."""
    land: dict[Territory, int] = field(default_factory=dict)
    """Numbered in the order in which it was gained, so that every replay words things alike."""
    _gains: int = 0
    features: Counter[str] = field(default_factory=Counter)

    @property
    def land_subject(self) -> Subject:
        """For a rule that depends on how much they hold, and not on all that happens to them."""
        return Subject("holding", "land", self.name)

    def territories_with(self, feature: str) -> int:
        return sum(n for name, n in self.features.items() if name_key(name) == name_key(feature))

    def gain(self, territory: Territory) -> None:
        self.land[territory] = self._gains = self._gains + 1
        for feature in territory.features:
            self.features[feature] += 1

    def lose(self, territory: Territory) -> None:
        del self.land[territory]
        for feature in territory.features:
            self.features[feature] -= 1

    def adjoins(self, gained: Collection[Territory]) -> bool:
        """Whether all of this newly gained land joins up with what they held before."""
        touching = [
            territory
            for territory in gained
            if any(near.owner is self and near not in gained for near in territory.neighbours)
        ]
        return len(touching) == len(gained) or len(reachable(touching, gained)) == len(gained)

    def frontier(self, land: Iterable[Territory] | None = None) -> list[Territory]:
        """What borders their land, or a part of it, and is not theirs; in the map's order."""
        near = {
            neighbour
            for held in (self.land if land is None else land)
            for neighbour in held.neighbours
        }
        return sorted(
            (territory for territory in near if territory.owner is not self), key=lambda t: t.index
        )


OptionsT = TypeVar("OptionsT", bound=Options)
HolderT = TypeVar("HolderT", bound=Landholder)
GameT = TypeVar("GameT", bound=Game)


class MapCampaign(Campaign[OptionsT, HolderT, GameT]):
    """The state of play of a game on a map."""

    seat_word: ClassVar[str]
    """What the rulebook calls the territory where a player starts."""
    known_features: ClassVar[tuple[str, ...]] = ()
    """The features that the rules know, if they do not take any name."""

    def __init__(self, started: CampaignStarted, options: OptionsT) -> None:
        super().__init__(started, options)
        self.drawing: MapDrawn | None = None
        self.drawn_at: int | None = None
        """The position of that event."""
        self.territories: Named[Territory] = Named()
        self.reopened = Counter[tuple[object, Landholder | None]]()
        """By game and player, how many territories can still be claimed though the claim lapsed."""

    def claimable(self, current: Iterable[GameT]) -> list[GameT]:
        """The games that land can be claimed from: any that are reopened, and then these."""
        reopened = cast(list[GameT], [game for game, _ in self.reopened])
        games = current if self.claims_lapse else self.games
        return [] if self.ended else list(dict.fromkeys([*reopened, *games]))

    @property
    def claims_lapse(self) -> bool:
        """Each game on a map has a rule of this id, which the club may turn off."""
        return "claim.expired" not in self.options.rules_off

    def territory(self, name: str) -> Territory:
        territory = self.territories.get(name)
        if territory is not None:
            return territory
        if self.drawing is None:
            raise TERRITORY_UNKNOWN.missing(f"There is no map yet, and so no {name}.", THE_MAP)
        hint = "" if name.isdigit() else did_you_mean(name, map(str, self.territories))
        raise TERRITORY_UNKNOWN(f"{name} is not on the map.{hint}", THE_MAP)

    def worth(self, territory: Territory) -> int:
        """What a territory scores for its holder."""
        return 1

    def scored_features(self) -> Iterable[str]:
        """The features for which the club's options give something."""
        return (reward.feature for reward in self.options.rewards if reward.feature)

    def cut_off(self) -> Collection[Territory]:
        """The held land that is parted from its holder's home, for a picture to mark."""
        return ()

    def names_of(self, kind: str, owners: Iterable[HolderT]) -> Iterable[str]:
        return map(str, self.territories) if kind == "territory" else ()

    def snapshot(self) -> Snapshot:
        held = sorted((t for player in self.players for t in player.land), key=lambda t: t.index)
        return Snapshot(
            owners={territory.name: str(territory.owner) for territory in held},
            seats={p.seat.name: p.name for p in self.players if p.seat and p.seat.seat_of is p},
            cut_off=frozenset(territory.name for territory in self.cut_off()),
        )


def reachable(starts: Iterable[Territory], within: Container[Territory]) -> set[Territory]:
    """The starts, and all that they connect to through `within`."""
    reached = set(starts)
    waiting = list(reached)
    while waiting:
        for neighbour in waiting.pop().neighbours:
            if neighbour in within and neighbour not in reached:
                reached.add(neighbour)
                waiting.append(neighbour)
    return reached


def groups_of(land: Collection[Territory]) -> Iterator[set[Territory]]:
    """The land's connected parts."""
    seen: set[Territory] = set()
    for territory in land:
        if territory not in seen:
            group = reachable([territory], land)
            seen |= group
            yield group
