"""The chain to the base. Land without one stays owned and counts, but nothing grows from it."""

from collections.abc import Iterable

from ledger.rulebook import Effect, HasSubject, Ruling, Section, listing
from rules.malifaux.aggregates import Malifaux, Syndicate
from rules.territory import Territory, Transfer, reachable

rules = Section("The chain to the base")

SEVERED = rules.effect("land.severed", "Land with no unbroken chain to the base supports no claim.")
RECONNECTED = rules.effect("land.reconnected", "Severed land has its chain to the base again.")


class Sever(Effect):
    player: Syndicate
    land: list[Territory]

    def apply(self, campaign: Malifaux) -> None:
        self.player.severed.update(dict.fromkeys(self.land))

    def subjects(self) -> Iterable[HasSubject]:
        return [*self.land, self.player]

    def describe(self) -> str:
        return f"{self.player} has {listing(self.land, most=len(self.land))} severed from the base"


class Reconnect(Sever):
    def apply(self, campaign: Malifaux) -> None:
        for section in self.land:
            del self.player.severed[section]

    def describe(self) -> str:
        return f"{self.player} has {listing(self.land, most=len(self.land))} connected again"


@rules.after(Transfer)
def survey(campaign: Malifaux, transfer: Transfer) -> Ruling:
    """Looks for severed land, but only if a player lost land, had some, or gained land far off."""
    for player in (*transfer.losers, transfer.taker):
        if not isinstance(player, Syndicate):
            continue
        if player is transfer.taker and not player.severed and player.adjoins(transfer.holders):
            continue
        chained = reachable([player.seat], player.land) if player.seat in player.land else set()
        if joined := [section for section in player.severed if section in chained]:
            yield Reconnect(RECONNECTED, player, joined)
        if parted := [t for t in player.land if t not in chained and t not in player.severed]:
            yield Sever(SEVERED, player, parted)


def within_reach(player: Syndicate) -> list[Territory]:
    """What borders their connected land and is not theirs."""
    return player.frontier(filter(player.connects, player.land))


def out_of_reach(player: Syndicate, land: list[Territory]) -> list[Territory]:
    """The part of a claim that would have no chain to the base, even by way of the rest of it."""
    wanted = [territory for territory in dict.fromkeys(land) if territory.owner is not player]
    starts = [section for section in wanted if any(map(player.connects, section.neighbours))]
    if len(starts) == len(wanted):
        return []
    reached = reachable(starts, {*wanted, *player.severed})
    return [section for section in wanted if section not in reached]
