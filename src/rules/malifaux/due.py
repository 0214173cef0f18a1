"""What a Malifaux campaign is waiting for."""

from collections.abc import Iterator
from enum import StrEnum

from ledger.rulebook import Due, count, listing
from rules.malifaux.aggregates import Battle, Malifaux, Side, Syndicate, Turn
from rules.malifaux.cards import RED_JOKER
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
