"""What a Bolt Action campaign is waiting for, and what a ruling leaves owed."""

from collections.abc import Iterator

from ledger.rulebook import Due, Owed, count
from rules.bolt_action.aggregates import Battle, BoltAction, Commander, Side
from rules.bolt_action.events import TerritoryClaimed, WeekClosed
from rules.territory import Territory


def what_is_due(campaign: BoltAction) -> Iterator[Due]:
    sunday = campaign.week.sunday
    for battle, side, left in open_claims(campaign):
        what = f"{side.claimant} has {left} still to claim from {battle}, by {sunday}."
        yield Due((side.claimant,), TerritoryClaimed, what, battle, sunday)
    yield Due(
        (), WeekClosed, f"Week {campaign.week.number} is to be closed after {sunday}.", until=sunday
    )


def open_claims(campaign: BoltAction) -> Iterator[tuple[Battle, Side, int]]:
    """Each allowance of this week that is not used up, with what is left of it."""
    for battle in () if campaign.ended else campaign.games:
        for side in battle.sides if battle.week is campaign.week else ():
            if (left := side.allowance - side.claimed) > 0 and not side.claimant.left:
                yield battle, side, left


def what_is_owed(before: BoltAction, after: BoltAction) -> Iterator[Owed]:
    """The allowances that grew in a week that has closed."""
    had = {(b.name, side.claimant.name): side.allowance for b in before.games for side in b.sides}
    for battle in after.games:
        for side in battle.sides if battle.week.closed_at else ():
            player = side.claimant
            growth = side.allowance - had.get((battle.name, player.name), 0)
            if (owed := min(growth, side.allowance - side.claimed)) > 0 and not player.left:
                more = count(owed, "more territory", "more territories")
                land = tuple(territory.name for territory in _nearest_free(player, owed))
                claim = TerritoryClaimed(game=battle.name, player=player.name, territories=land)
                yield Owed(f"{player} is owed {more} from {battle}.", claim if land else None)


def _nearest_free(player: Commander, wanted: int) -> list[Territory]:
    """Unclaimed land that joins up with theirs."""
    found: list[Territory] = []
    while len(found) < wanted:
        near = player.frontier([*player.land, *found])
        free = [t for t in near if not t.owner and not t.seat_of and t not in found]
        if not free:
            break
        found += free
    return found[:wanted]
