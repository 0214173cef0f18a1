"""Claiming land with a game's allowance: how much, where, and from whom."""

import datetime as dt
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ledger.rulebook import (
    Due,
    Event,
    Game,
    Objection,
    Owed,
    Ruling,
    Section,
    Subject,
    Week,
    count,
    listing,
    say,
)
from ledger.rulebook.messages import at_terminal
from rules.territory.aggregates import Landholder, MapCampaign, Territory, reachable
from rules.territory.land import Transfer
from rules.territory.reopening import ClaimReopened

CLAIMS = Section("Claims")
"""The rules that an `Allowance` applies, to list in the `sections` of a `RuleSet`."""

OWN = CLAIMS.refusal("claim.own", "Land that the player holds, or lists twice.", waivable=False)
EXPIRED = CLAIMS.refusal("claim.expired", "A claim after its game's week has closed.")
ALLOWANCE = CLAIMS.refusal("claim.allowance", "Claiming more land than the game allows.")
ADJACENT = CLAIMS.refusal("claim.adjacent", "Claiming land that does not join up with one's own.")
DEFEATED = CLAIMS.refusal(
    "claim.defeated", "Claiming land from a player who did not lose that game."
)
CLAIM_LAND = CLAIMS.effect("claim.land", "A claim takes land, first come, first served.")
"""The rule of a claim's effects."""
CLAIMS.point(OWN, ALLOWANCE, ADJACENT, DEFEATED, at="territories")
CLAIMS.point(EXPIRED, at="game")


@dataclass(eq=False, slots=True)
class Allowance:
    """The land that one game lets one player claim now. Extend it with a game's own rules."""

    campaign: MapCampaign[Any, Any, Any]
    game: Game
    week: Week
    player: Landholder
    size: int
    claimed: int
    beaten: Collection[Landholder]
    """Those whose land it may take."""

    @property
    def subject(self) -> Subject:
        return Subject("allowance", f"allowance from {self.game}", self.player.name)

    @property
    def left(self) -> int:
        return min(self.size - self.claimed, self.reopened or self.size)

    @property
    def reopened(self) -> int:
        """How much can be claimed although its week has closed."""
        return self.campaign.reopened[self.game, self.player] if self.week.closed_at else 0

    def claim(self, land: list[Territory]) -> Ruling:
        """The objections to claiming these territories, and their transfer."""
        yield from self.bars()
        if objections := list(self.objections(land)):
            yield from self._with_remedy(objections, land)
        yield Transfer.of(CLAIM_LAND, self.player, land, self.game)

    def open_land(self, chosen: Sequence[Territory] = ()) -> list[Territory]:
        """The territories that could be claimed next, along with any that are chosen."""
        if not self._allows(self.bars()):
            return []
        near: Iterable[Territory] = self.campaign.territories
        if self.campaign.options.enforces(ADJACENT):
            held = [*self.player.land, *chosen]
            near = self.player.frontier(held) if held else self.footholds() or near
        return [each for each in near if self._allows(self.objections([*chosen, each]))]

    def legal_part(self, land: Sequence[Territory]) -> list[Territory]:
        """As much of a claim as can stand, favouring what it lists first."""
        kept: list[Territory] = []
        while more := next((t for t in land if self._allows(self.objections([*kept, t]))), None):
            kept.append(more)
        return [territory for territory in dict.fromkeys(land) if territory in kept]

    def due(self, event: type[Event], last_day: dt.date | None) -> Due:
        """What is left, as something that is awaited."""
        until = last_day if self.campaign.claims_lapse and not self.reopened else None
        left = at_terminal(str(self.left), count(self.left, "territory", "territories"))
        what = say("{} has {} still to claim from {}", self.player, left, self.game)
        what += say(", by {}.", until) if until else "."
        if self.open_land():
            return Due((self.player,), event, what, self.game, until)
        what += " No land is open to them now."
        return Due((self.player,), event, what, self.game, until, entries=())

    def owed(
        self, event: Callable[..., Event], growth: int, granted: set[Territory]
    ) -> Iterator[Owed]:
        """For an allowance that a ruling made larger when it had lapsed.

        The land that would pay it is added to that `granted`, so that none pays two debts.
        """
        if (owed := min(growth, self.size - self.claimed)) > 0 and not self.player.left:
            granted.update(free := self._nearest_free(owed, granted))
            more, land = count(owed, "more territory", "more territories"), tuple(map(str, free))
            claim = (
                event(game=self.game.name, player=self.player.name, territories=land)
                if land
                else None
            )
            later = ClaimReopened(game=self.game.name, player=self.player.name, amount=owed)
            yield Owed(say("{} is owed {} from {}.", self.player, more, self.game), claim, later)

    def bars(self) -> Iterator[Objection]:
        """The objections that hold whatever is claimed."""
        week = self.week
        if week.closed_at and not self.reopened:
            message = say(
                "The allowance from {} lapsed when week {} closed.", self.game, week.number
            )
            yield EXPIRED(message, self, week, belongs_before=week.closed_at)

    def objections(self, land: Sequence[Territory]) -> Iterator[Objection]:
        player = self.player
        listed: set[Territory] = set()
        captures: dict[Landholder, list[Territory]] = {}
        for territory in land:
            if territory.owner is player:
                yield OWN(f"{player} holds {territory} already.", territory)
            elif territory in listed:
                yield OWN(f"The claim lists {territory} twice.", territory)
            elif territory.owner:
                captures.setdefault(territory.owner, []).append(territory)
            if territory.seat_of and territory.owner is not player:
                yield from self.seat_objections(territory)
            listed.add(territory)
        if len(listed) > self.left:
            wanted = count(len(listed), "territory", "territories")
            yield ALLOWANCE(f"{player} claims {wanted}, but " + self.limit_in_words(), self)
        if unreached := self._unreached(listed):
            stranded = [territory for territory in dict.fromkeys(land) if territory in unreached]
            borders = "borders" if len(stranded) == 1 else "border"
            yield ADJACENT(
                f"{player} claims {listing(stranded)}, which {borders} none of {player}'s land.",
                *(near for territory in stranded for near in territory.neighbours),
            )
        for holder, taken in captures.items():
            yield from self.capture_objections(holder, taken)

    def seat_objections(self, seat: Territory) -> Iterable[Objection]:
        """To taking a capital or a home."""
        return ()

    def capture_objections(self, holder: Landholder, taken: list[Territory]) -> Iterator[Objection]:
        if holder not in self.beaten:
            words = holder, listing(taken), self.player, holder, self.game
            yield DEFEATED(say("{} holds {}, and {} did not beat {} in {}.", *words), *taken, self)

    def footholds(self) -> Sequence[Territory] | None:
        """Where a player with no land may begin. None is anywhere."""
        return None

    def grounds(self) -> str:
        """What gives the allowance, such as `a win in g1`."""
        result = next(result for player, result, _ in self.game.results() if player is self.player)
        return say("a {} in {}", result, self.game)

    def limit_in_words(self) -> str:
        if self.left < self.size - self.claimed:
            return say("the claim from {} was reopened for {}.", self.game, self.left)
        used = f", with {self.claimed} taken already" if self.claimed else ""
        return say("{} allows {}{}.", self.grounds(), self.size, used)

    def _nearest_free(self, wanted: int, granted: set[Territory]) -> list[Territory]:
        found: list[Territory] = []
        while len(found) < wanted:
            near = self.player.frontier([*self.player.land, *found])
            free = [t for t in near if not (t.owner or t.seat_of or t in found or t in granted)]
            if not free:
                break
            found += free
        return found[:wanted]

    def _allows(self, objections: Iterable[Objection]) -> bool:
        return not any(self.campaign.options.enforces(each.rule) for each in objections)

    def _unreached(self, land: set[Territory]) -> set[Territory]:
        if held := self.player.land:
            starts = [t for t in land if t in held or not held.keys().isdisjoint(t.neighbours)]
            return land - reachable(starts, land) if len(starts) < len(land) else set()
        starts = list(self.footholds() or sorted(land, key=lambda territory: territory.index))
        beginnings = (reachable([start], land) for start in starts if start in land)
        return land - max(beginnings, key=len, default=set())

    def _with_remedy(self, objections: list[Objection], land: list[Territory]) -> Ruling:
        kept = [territory.name for territory in self.legal_part(land)]
        for objection in objections:
            message = objection.message
            if objection.rule in (ADJACENT, DEFEATED) and (others := self.open_land()):
                message += f" {self.player} could take {listing(others, 'or')}."
            repair = {"territories": kept} if kept else None
            yield objection.rule(message, *objection.subjects, repair=repair)
