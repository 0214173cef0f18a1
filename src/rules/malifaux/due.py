"""What a Malifaux campaign is waiting for, and what a ruling leaves owed."""

from collections.abc import Iterator
from enum import StrEnum

from ledger import BalanceAdjusted
from ledger.rulebook import Due, Owed, count, listing
from rules.malifaux.aggregates import Battle, Malifaux, Side, Syndicate, Turn
from rules.malifaux.cards import RED_JOKER
from rules.malifaux.conquest import open_to
from rules.malifaux.events import (
    GamePlayed,
    LootChosen,
    MissionPicked,
    PickOrderChosen,
    TerritoryClaimed,
)


class Picking(StrEnum):
    CHOOSES = "chooses the order"
    NOW = "picks now"
    WAITS = "waits"
    PICKED = "picked"
    BYE = "bye"
    PLAYED = "played"
    ABSENT = "absent"


def what_is_due(campaign: Malifaux) -> Iterator[Due]:
    if campaign.turn:
        yield from _due_in_turn(campaign, campaign.turn)
    for game, side in open_claims(campaign):
        sections = count(side.unclaimed, "section")
        what = f"{side.player} has {sections} to claim from {game}, before the next turn starts."
        yield Due((side.player,), TerritoryClaimed, what, game)
    for player in campaign.remaining:
        if player.loot == RED_JOKER:
            what = f"{player} has to choose loot for the {RED_JOKER}, before their next game."
            yield Due((player,), LootChosen, what)


def _due_in_turn(campaign: Malifaux, turn: Turn) -> Iterator[Due]:
    def having(*statuses: Picking) -> tuple[Syndicate, ...]:
        players = dict.fromkeys((*turn.picks, *turn.waiting, *campaign.remaining))
        return tuple(player for player in players if picking(campaign, turn, player) in statuses)

    if choosers := having(Picking.CHOOSES):
        what = f"{listing(choosers, 'or')} has to choose whether to pick first or last."
        yield Due(choosers, PickOrderChosen, what)
    elif pickers := having(Picking.NOW):
        yield Due(pickers, MissionPicked, f"The next pick is for {listing(pickers, 'or')}.")
    elif idle := having(Picking.PICKED, Picking.WAITS):
        yield Due(idle, GamePlayed, f"No game yet in {turn}: {listing(idle)}.")


def picking(campaign: Malifaux, turn: Turn, player: Syndicate) -> Picking:
    if player in turn.games:
        return Picking.PLAYED
    if player not in turn.present:
        return Picking.ABSENT
    if mission := turn.picks.get(player):
        return Picking.BYE if campaign.bye_at(mission) else Picking.PICKED
    if turn.chooser is None:
        # With games and no order, the club is not recording its picks.
        chooses = not turn.games and player in turn.smallest
        return Picking.CHOOSES if chooses else Picking.WAITS
    return Picking.WAITS if turn.ahead_of(player) else Picking.NOW


def open_claims(campaign: Malifaux) -> Iterator[tuple[Battle, Side]]:
    """The wins that are unused, and have not expired."""
    for game in () if campaign.ended else campaign.games:
        for side in game.sides if game.turn == len(campaign.turns) else ():
            if side.unclaimed and not side.player.left:
                yield game, side


def what_is_owed(before: Malifaux, after: Malifaux) -> Iterator[Owed]:
    """The claims, loot and soulstones that a player should have had in a game that is past."""
    had = {(game.name, side.player.name): side for game in before.games for side in game.sides}
    for game in after.games:
        for side in (side for side in game.sides if not side.player.left):
            earlier = had.get((game.name, side.player.name))
            has_grown = side.allowance > (earlier.allowance if earlier else 0)
            if has_grown and side.unclaimed and (game.turn < len(after.turns) or after.ended):
                yield _owed_claim(game, side)
            if earlier and side.loot_used not in (None, earlier.loot_used):
                yield _credit(
                    side.player,
                    f"loot:{side.loot_used}",
                    1,
                    f"{side.loot_used}, which they lacked in {game}",
                )
            if side.loot_won == RED_JOKER == side.player.loot and not (
                earlier and earlier.loot_won
            ):
                choice = LootChosen(player=side.player.name, loot=1)
                yield Owed(f"{side.player} is owed a choice of loot from {game}.", choice)
    sponsored = {crew.position: crew.sponsorship for crew in before.crews}
    for crew in after.crews:
        if (more := crew.sponsorship - sponsored.get(crew.position, crew.sponsorship)) > 0:
            stones = f"{count(more, 'soulstone')} of cache against {crew.opponent}"
            yield _credit(
                crew.player, "cache", more, stones + (f" in {crew.turn}" if crew.turn else "")
            )


def _owed_claim(game: Battle, side: Side) -> Owed:
    player = side.player
    near = sorted(open_to(game, player), key=lambda section: section.owner is not None)
    land = tuple(section.name for section in near[: side.unclaimed])
    claim = TerritoryClaimed(game=game.name, player=player.name, territories=land)
    sections = count(side.unclaimed, "section")
    return Owed(f"{player} is owed {sections} from {game}.", claim if land else None)


def _credit(player: Syndicate, account: str, amount: int, what: str) -> Owed:
    """Loot and cache serve for one game only, so what is granted is a credit to use later."""
    credit = BalanceAdjusted(
        player=player.name, account=account, amount=amount, reason=f"Owed {what}"
    )
    return Owed(f"{player} is owed {what}.", credit)
