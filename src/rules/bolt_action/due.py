"""What a Bolt Action campaign is waiting for."""

from collections.abc import Iterator

from ledger.rulebook import Due
from rules.bolt_action.aggregates import Battle, BoltAction, Side
from rules.bolt_action.events import TerritoryClaimed


def what_is_due(campaign: BoltAction) -> Iterator[Due]:
    sunday = campaign.week.sunday
    for battle, side, left in open_claims(campaign):
        what = f"{side.claimant} has {left} still to claim from {battle}, by {sunday}."
        yield Due((side.claimant,), TerritoryClaimed, what, battle, sunday)


def open_claims(campaign: BoltAction) -> Iterator[tuple[Battle, Side, int]]:
    """Each allowance of this week that is not used up, with what is left of it."""
    for battle in () if campaign.ended else campaign.games:
        for side in battle.sides if battle.week is campaign.week else ():
            if (left := side.allowance - side.claimed) > 0 and not side.claimant.left:
                yield battle, side, left
