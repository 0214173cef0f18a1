"""Drawing the map, and the changes of owner that all games on a map share."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ledger.rulebook import (
    PLAYER_JOINED,
    Effect,
    HasSubject,
    Join,
    Objection,
    Rule,
    Ruling,
    listing,
    say,
)
from ledger.rulebook.lifecycle import PLAYER_LEFT, SetOption
from ledger.rulebook.names import Named, did_you_mean
from ledger.rulebook.players import Leave
from rules.territory.aggregates import TERRITORY_UNKNOWN, Landholder, MapCampaign, Territory, rules
from rules.territory.events import THE_MAP, MapDrawn, TerritoryAssigned
from rules.territory.layout import lay_out, size_in_words

AnyMap = MapCampaign[Any, Any, Any]

MAP_DRAWN = rules.refusal("map.drawn", "A second map, or one after a player.", waivable=False)
TERRITORY_HELD = rules.refusal(
    "territory.held", "Joining on held land, or on another's capital or base.", waivable=False
)
MAP_FEATURE = rules.warning(
    "map.feature", "A feature that the rules do not know, or the map lacks."
)
MAP_LAID = rules.effect("map.laid", "The territories and their borders are set out.")
ASSIGNED = rules.effect("territory.assigned", "The organiser gives or takes land by hand.")
rules.point(TERRITORY_HELD, at="territory")
rules.point(MAP_FEATURE, at=["features", "value"])


class DrawMap(Effect):
    drawing: MapDrawn
    territories: Named[Territory]

    def apply(self, campaign: AnyMap) -> None:
        campaign.drawing, campaign.territories = self.drawing, self.territories
        campaign.drawn_at = campaign.position

    def subjects(self) -> Iterable[HasSubject]:
        return [THE_MAP]

    def describe(self) -> str:
        return f"the map has {size_in_words(self.territories)}"


class Transfer(Effect):
    """Land changes hands. With no `taker` it becomes unclaimed."""

    taker: Landholder | None
    holders: Mapping[Territory, Landholder | None]
    """Each territory, with whoever held it until now."""
    about: HasSubject | None = None

    @classmethod
    def of(
        cls,
        rule: Rule,
        taker: Landholder | None,
        land: Iterable[Territory],
        about: HasSubject | None = None,
    ) -> "Transfer":
        return cls(rule, taker, {territory: territory.owner for territory in land}, about)

    @property
    def losers(self) -> list[Landholder]:
        return [holder for holder in dict.fromkeys(self.holders.values()) if holder]

    def apply(self, campaign: AnyMap) -> None:
        for territory, holder in self.holders.items():
            territory.owner = self.taker
            if holder:
                holder.lose(territory)
            if self.taker:
                self.taker.gain(territory)
        if campaign.reopened:
            campaign.reopened -= Counter({(self.about, self.taker): len(self.holders)})

    def subjects(self) -> Iterable[HasSubject]:
        others = [thing for thing in (self.taker, self.about) if thing]
        stakes = (stake for holder in self.holders for stake in holder.stakes)
        holdings = (holder.land_subject for holder in (*self.losers, self.taker) if holder)
        return [*self.holders, *self.losers, *others, *stakes, *holdings]

    def describe(self) -> str:
        by_holder: dict[Landholder | None, list[Territory]] = {}
        for territory, holder in self.holders.items():
            by_holder.setdefault(holder, []).append(territory)
        parts = [(holder, listing(land, most=len(land))) for holder, land in by_holder.items()]
        if self.taker is None:
            return " and ".join(f"{holder} loses {land}" for holder, land in parts)
        taken = (f"{land} from {holder}" if holder else land for holder, land in parts)
        return f"{self.taker} takes {', and '.join(taken)}"


class Seat(Effect):
    """A territory becomes a player's capital or base, or with no player, ordinary land."""

    territory: Territory
    player: Landholder | None
    word: str

    def apply(self, campaign: AnyMap) -> None:
        self.territory.seat_of = self.player

    def subjects(self) -> Iterable[HasSubject]:
        return [self.territory]

    def describe(self) -> str:
        whose = f"{self.player}'s" if self.player else "no longer a"
        return f"{self.territory} is {whose} {self.word}"


@rules.on(MapDrawn)
def draw(campaign: AnyMap, event: MapDrawn) -> Ruling:
    if campaign.drawing:
        raise MAP_DRAWN(
            say("The map is drawn already. To change it, amend that {}.", MapDrawn), THE_MAP
        )
    if campaign.players:
        first = next(iter(campaign.players))
        message = f"The map is drawn before the first player joins, and {first} has."
        raise MAP_DRAWN(message, THE_MAP, belongs_before=first.joined_at)
    territories = lay_out(event)
    yield from _strangers(event, territories)
    known = Named((feature, feature) for feature in campaign.known_features)
    scored = Named((feature, feature) for feature in campaign.scored_features())
    for feature, names in event.features.items():
        if known and feature not in known and feature not in scored:
            remedy = did_you_mean(feature, known) or f" They know {listing(known)}."
            yield MAP_FEATURE(f"The rules give nothing for a {feature}.{remedy}", THE_MAP)
        for territory in filter(None, dict.fromkeys(map(territories.get, names))):
            territory.features += (known.get(feature) or feature,)
    yield DrawMap(MAP_LAID, event, territories)


@rules.after(DrawMap, SetOption)
def check_features(campaign: AnyMap, change: DrawMap | SetOption) -> Ruling:
    """A misspelt feature would pay nothing, and nobody would know why."""
    if not campaign.drawing:
        return
    drawn = Named((feature, feature) for feature in campaign.drawing.features)
    for feature in dict.fromkeys(campaign.scored_features()):
        if feature not in drawn and (isinstance(change, DrawMap) or feature in str(change.value)):
            hint = did_you_mean(feature, drawn)
            yield MAP_FEATURE(f"The map has no {feature}, so nothing is given for one.{hint}")


def _strangers(event: MapDrawn, territories: Named[Territory]) -> Iterator[Objection]:
    cells = (event.columns or 0) * (event.rows or 0)
    named = [*event.features.items(), ("outlines", event.outlines), ("positions", event.positions)]
    unknown = [(field, [n for n in names if n not in territories]) for field, names in named]
    unknown.append(("without", [n for n in event.without if not _is_cell(n, cells)]))
    for field, names in unknown:
        if names:
            yield TERRITORY_UNKNOWN(
                f"Under {field}, the map has no {listing(names, 'or')}.", THE_MAP
            )


def _is_cell(name: str, cells: int) -> bool:
    return name.isascii() and name.isdigit() and name[0] != "0" and float(name) <= cells


def settle(campaign: AnyMap, player: Landholder) -> Ruling:
    """A new player joins, holding their capital or base."""
    seat, word = player.seat, campaign.seat_word
    if seat and (seat.owner or seat.seat_of):
        whose = f"held by {seat.owner}" if seat.owner else f"{seat.seat_of}'s {word}"
        raise TERRITORY_HELD(f"{seat} is {whose}. {player} needs another {word}.", seat)
    yield Join(PLAYER_JOINED, player)
    if seat:
        yield Seat(PLAYER_JOINED, seat, player, word)
        yield Transfer.of(PLAYER_JOINED, player, [seat])


@rules.on(TerritoryAssigned)
def assign(campaign: AnyMap, event: TerritoryAssigned) -> Ruling:
    player = campaign.player(event.player) if event.player else None
    land = [
        territory
        for territory in map(campaign.territory, event.territories)
        if territory.owner is not player
    ]
    if land:
        yield Transfer.of(ASSIGNED, player, land)


@rules.after(Leave)
def abandon(campaign: AnyMap, leaving: Leave) -> Ruling:
    """Their land is unclaimed, and their seat ordinary land unless another player holds it."""
    player = leaving.player
    assert isinstance(player, Landholder)
    if player.seat and player.seat.owner in (player, None):
        yield Seat(PLAYER_LEFT, player.seat, None, campaign.seat_word)
    if player.land:
        yield Transfer.of(PLAYER_LEFT, None, player.land)
