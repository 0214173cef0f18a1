"""Claiming land. The map's own rules do most of it, and no claim takes a home."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.rulebook import Effect, HasSubject, Objection, Offered, Result, Ruling, Section, say
from rules.custom.aggregates import Battle, Custom, Part
from rules.custom.events import TerritoryClaimed
from rules.territory import CLAIM_LAND, Allowance, Territory

rules = Section("Claims")

HOME = rules.refusal("claim.home", "Claiming another player's home.")
rules.point(HOME, at="territories")


class Spoils(Allowance):
    def __init__(self, campaign: Custom, battle: Battle, part: Part) -> None:
        beaten = part.opponents if part.result is Result.WIN else ()
        size = part.allowance, part.claimed
        super().__init__(campaign, battle, battle.week, part.player, *size, beaten)

    def seat_objections(self, seat: Territory) -> Iterator[Objection]:
        if seat.seat_of is not self.player:
            yield HOME(f"{seat} is {seat.seat_of}'s home, which cannot be taken.", seat)


class UseAllowance(Effect):
    battle: Battle
    part: Part
    claimed: int

    def apply(self, campaign: Custom) -> None:
        self.part.claimed += self.claimed

    def subjects(self) -> Iterable[HasSubject]:
        return [self.battle.allowance_of(self.part)]

    def describe(self) -> str:
        return say(
            "{} uses {} of the allowance from {}", self.part.player, self.claimed, self.battle
        )


@rules.on(TerritoryClaimed)
def claim(campaign: Custom, event: TerritoryClaimed) -> Ruling:
    battle = campaign.game(event.game)
    part = battle.part_of(campaign.player(event.player))
    land = [campaign.territory(name) for name in event.territories]
    yield from Spoils(campaign, battle, part).claim(land)
    yield UseAllowance(CLAIM_LAND, battle, part, len(land))


@rules.offers(TerritoryClaimed)
def land(campaign: Custom, game: str, player: str, territories: Sequence[str] = ()) -> Offered:
    battle, chosen = campaign.game(game), list(map(campaign.territory, territories))
    spoils = Spoils(campaign, battle, battle.part_of(campaign.player(player)))
    return {"territories": map(str, spoils.open_land(chosen))}


def open_claims(campaign: Custom) -> Iterator[Spoils]:
    """Each allowance of this week that is not used up."""
    for battle in campaign.claimable(campaign.week.games):
        for spoils in (Spoils(campaign, battle, part) for part in battle.parts):
            is_open = spoils.reopened or not (battle.week.closed_at and campaign.claims_lapse)
            if is_open and spoils.left > 0 and not spoils.player.left:
                yield spoils
