"""Businesses, and who has the monopoly of each."""

from collections.abc import Iterable, Mapping

from ledger.rulebook import Effect, HasSubject, Ruling, Section, count
from ledger.rulebook.lifecycle import SetOption
from rules.malifaux.aggregates import Business, Malifaux, Syndicate
from rules.malifaux.options import MalifauxOptions, Monopoly
from rules.territory import Territory, Transfer
from rules.territory.land import DrawMap

rules = Section("Monopolies")

OPENED = rules.effect("business.opened", "Each feature of the map is a kind of business.")
MONOPOLY = rules.effect("monopoly.held", "Over half of a business's sections is its monopoly.")


class OpenBusiness(Effect):
    business: Business

    def apply(self, campaign: Malifaux) -> None:
        campaign.businesses[self.business.name] = self.business
        for section in self.business.sections:
            section.stakes += (self.business,)

    def subjects(self) -> Iterable[HasSubject]:
        return [self.business]

    def describe(self) -> str:
        return f"the {self.business} business has {count(len(self.business.sections), 'section')}"


class SetMonopoly(Effect):
    business: Business
    gainer: Syndicate | None
    loser: Syndicate | None

    def apply(self, campaign: Malifaux) -> None:
        self.business.monopolist = self.gainer
        if self.gainer:
            self.gainer.monopolies.append(self.business)
        if self.loser:
            self.loser.monopolies.remove(self.business)

    def subjects(self) -> Iterable[HasSubject]:
        return [thing for thing in (self.business, self.gainer, self.loser) if thing]

    def describe(self) -> str:
        if self.gainer is None:
            return f"{self.loser} loses the {self.business} monopoly"
        gains = f"{self.gainer} gains the {self.business} monopoly"
        return f"{gains} from {self.loser}" if self.loser else gains


@rules.after(DrawMap)
def open_businesses(campaign: Malifaux, drawn: DrawMap) -> Ruling:
    for name, sections in drawn.drawing.features.items():
        yield OpenBusiness(
            OPENED, Business(name, tuple(dict.fromkeys(map(campaign.territory, sections))))
        )


@rules.after(Transfer)
def follow_land(campaign: Malifaux, transfer: Transfer) -> Ruling:
    names = dict.fromkeys(name for section in transfer.holders for name in section.features)
    return _reassess(campaign, (campaign.businesses[name] for name in names))


@rules.after(SetOption)
def follow_options(campaign: Malifaux, change: SetOption) -> Ruling:
    return _reassess(campaign, campaign.businesses)


def _reassess(campaign: Malifaux, businesses: Iterable[Business]) -> Ruling:
    for business in businesses:
        leader = monopolist(campaign.options, business, shares(campaign, business))
        if leader is not business.monopolist:
            yield SetMonopoly(MONOPOLY, business, leader, business.monopolist)


def shares(campaign: Malifaux, business: Business) -> dict[Syndicate, int]:
    """How many of its sections each player holds, if any."""
    return {player: held for player in campaign.players if (held := player.features[business.name])}


def monopolist(
    options: MalifauxOptions, business: Business, held: Mapping[Syndicate, int]
) -> Syndicate | None:
    best = max(held.values(), default=0)
    leaders = [player for player in held if held[player] == best]
    enough = options.monopoly is Monopoly.MOST or 2 * best > len(business.sections)
    return leaders[0] if enough and len(leaders) == 1 else None


def completing(campaign: Malifaux, business: Business, player: Syndicate) -> list[Territory]:
    """The sections of which any one would give the player this monopoly. No base can."""
    if business.monopolist is player:
        return []
    held = shares(campaign, business)

    def would_do(holder: object) -> bool:
        after = {other: number - (other is holder) for other, number in held.items()}
        after[player] = held.get(player, 0) + 1
        return monopolist(campaign.options, business, after) is player

    holders = {rival for rival in (None, *held) if rival is not player and would_do(rival)}
    return [
        section for section in business.sections if section.owner in holders and not section.seat_of
    ]
