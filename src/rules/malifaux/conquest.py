"""Conquest: the section that a win may claim, and the bases that nobody may."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.rulebook import (
    Effect,
    HasSubject,
    Objection,
    Result,
    Ruling,
    Section,
    count,
    listing,
    say,
)
from ledger.rulebook.lifecycle import PLAYER_LEFT
from ledger.rulebook.players import Leave
from rules.malifaux.aggregates import Battle, Malifaux, Side, Syndicate
from rules.malifaux.chains import out_of_reach, within_reach
from rules.malifaux.events import TerritoryClaimed
from rules.territory import Territory, Transfer
from rules.territory.events import TerritoryAssigned
from rules.territory.land import Seat

rules = Section("Conquest")

ALLOWANCE = rules.refusal("claim.allowance", "A claim by any but the winner, or a second section.")
EXPIRED = rules.refusal("claim.expired", "A claim after a later turn has started.")
OWN = rules.refusal("claim.own", "A section that the player holds, or lists twice.", waivable=False)
ADJACENT = rules.refusal(
    "claim.adjacent", "Claiming a section that borders no land chained to the base."
)
DEFEATED = rules.refusal(
    "claim.defeated", "Claiming a section held by anyone but that game's loser."
)
BASE = rules.refusal("claim.base", "Taking another player's base, even by TerritoryAssigned.")
CLAIM_LAND = rules.effect("claim.land", "A claim takes a section, first come, first served.")
rules.point(ALLOWANCE, OWN, ADJACENT, DEFEATED, BASE, at="territories")
rules.point(EXPIRED, at="game")
rules.trim(ALLOWANCE, OWN, ADJACENT, DEFEATED, BASE, of="territories")


class UseAllowance(Effect):
    game: Battle
    side: Side
    sections: tuple[Territory, ...]

    def apply(self, campaign: Malifaux) -> None:
        self.side.claimed += self.sections

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game.allowance_subject]

    def describe(self) -> str:
        return say("{} uses the claim from {}", self.side.player, self.game)


@rules.on(TerritoryClaimed)
def claim(campaign: Malifaux, event: TerritoryClaimed) -> Ruling:
    game, player = campaign.game(event.game), campaign.player(event.player)
    side = game.side_played_by(player)
    land = [campaign.territory(name) for name in event.territories]
    if game.turn < len(campaign.turns) and len(land) > campaign.reopened[game, player]:
        following = campaign.turns[game.turn]
        yield EXPIRED(
            say("The claim from {} expired when {} started.", game, following),
            game.allowance_subject,
            following,
            belongs_before=following.started_at,
        )
    if len(land) > side.unclaimed:
        fewer = {"territories": event.territories[: side.unclaimed]} if side.unclaimed else None
        yield ALLOWANCE(_too_many(game, side, len(land)), game.allowance_subject, repair=fewer)
    for objection in _land_objections(game, player, land):
        others = open_to(campaign, game, player)
        remedy = f" {player} could take {listing(others, 'or')}." if others else ""
        yield objection.rule(objection.message + remedy, *objection.subjects)
    yield Transfer.of(CLAIM_LAND, player, land, game)
    yield UseAllowance(CLAIM_LAND, game, side, tuple(land))


def open_to(
    campaign: Malifaux, game: Battle, player: Syndicate, chosen: Sequence[Territory] = ()
) -> list[Territory]:
    """The sections that a claim from this game could take now, along with any that are chosen."""
    enforces = campaign.options.enforces
    if len(chosen) >= game.side_played_by(player).unclaimed and enforces(ALLOWANCE):
        return []
    near = dict.fromkeys([*within_reach(player), *player.frontier(chosen)])
    return [
        section
        for section in (near if enforces(ADJACENT) else campaign.territories)
        if not any(enforces(o.rule) for o in _land_objections(game, player, [*chosen, section]))
    ]


def _too_many(game: Battle, side: Side, wanted: int) -> str:
    if side.result is not Result.WIN:
        return say(
            "Only a win allows a claim, and {} was a {} for {}.", game, side.result, side.player
        )
    taken = f", and {side.player} has taken {listing(side.claimed)}" if side.claimed else ""
    claims = "" if side.claimed else f", and {side.player} claims {wanted}"
    return say(
        "The win in {} allows {}{}{}.", game, count(side.allowance, "section"), taken, claims
    )


def _land_objections(game: Battle, player: Syndicate, land: list[Territory]) -> Iterator[Objection]:
    beaten = game.player_with(Result.LOSS)
    listed: set[Territory] = set()
    for section in land:
        if section.owner is player:
            yield OWN(f"{player} holds {section} already.", section)
        elif section in listed:
            yield OWN(f"The claim lists {section} twice.", section)
        else:
            yield from _base_objections(player, section)
            if section.owner not in (None, beaten):
                yield DEFEATED(
                    say("{} holds {}, and did not lose {}.", section.owner, section, game),
                    section,
                    game.allowance_subject,
                )
        listed.add(section)
    if stranded := out_of_reach(player, land):
        near = (neighbour for section in stranded for neighbour in section.neighbours)
        yield ADJACENT(_stranded(player, stranded), *near, player.seat)


def _stranded(player: Syndicate, land: list[Territory]) -> str:
    claims = f"{player} claims {listing(land)}"
    if player.seat.owner is not player:
        return f"{claims}, but has lost the base, {player.seat}, so nothing connects to it."
    borders = "borders" if len(land) == 1 else "border"
    if any(near.owner is player for territory in land for near in territory.neighbours):
        return f"{claims}, which {borders} only land severed from the base, {player.seat}."
    return f"{claims}, which {borders} none of {player}'s land."


def _base_objections(taker: Syndicate | None, section: Territory) -> Iterator[Objection]:
    if section.seat_of not in (None, taker):
        yield BASE(f"{section} is {section.seat_of}'s base, which cannot be taken.", section)


@rules.on(TerritoryAssigned)
def spare_bases(campaign: Malifaux, event: TerritoryAssigned) -> Ruling:
    player = campaign.player(event.player) if event.player else None
    for section in dict.fromkeys(map(campaign.territory, event.territories)):
        if section.owner is not player:
            yield from _base_objections(player, section)


@rules.after(Leave)
def give_up_base(campaign: Malifaux, leaving: Leave) -> Ruling:
    """A base protects only a player who is still playing, even one that a rival holds."""
    base = campaign.players[leaving.player.name].seat
    if base.seat_of is leaving.player:
        yield Seat(PLAYER_LEFT, base, None, campaign.seat_word)
