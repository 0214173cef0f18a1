"""What a Bolt Action campaign is waiting for, and what a ruling leaves owed."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.rulebook import Due, Owed, count, listing, say
from rules.bolt_action.aggregates import Battle, BoltAction, Commander, Side, Week
from rules.bolt_action.claims import open_to
from rules.bolt_action.company import RosterUnit
from rules.bolt_action.events import ExperienceEarned, TerritoryClaimed, WeekClosed
from rules.bolt_action.fielding import absence
from rules.bolt_action.sequence import is_later_recruit
from rules.territory import Territory


def what_is_due(campaign: BoltAction, only: Commander | None) -> Iterator[Due]:
    week = campaign.week
    for battle, side, left in open_claims(campaign):
        if only not in (None, side.claimant):
            continue
        what = say(
            "{} has {} still to claim from {}, by {}.", side.claimant, left, battle, week.sunday
        )
        claim = Due((side.claimant,), TerritoryClaimed, what, battle, week.sunday)
        if open_to(campaign.options, battle, side):
            yield claim
        else:
            yield replace(claim, what=what + " No land is open to them now.", entries=())
    for battle, player, units in unrewarded(week, only):
        what = say(
            "{} has yet to report experience from {} for {}.",
            player,
            battle,
            listing(units, most=5),
        )
        entries = tuple({"unit": unit} for unit in units)
        yield Due((player,), ExperienceEarned, what, battle, week.sunday, entries)
    what = say("Week {} is to be closed after {}.", week.number, week.sunday)
    yield Due((), WeekClosed, what, until=week.sunday, entries=({"week": week.number},))


def open_claims(campaign: BoltAction) -> Iterator[tuple[Battle, Side, int]]:
    """Each allowance of this week that is not used up, with what is left of it."""
    for battle in () if campaign.ended else campaign.week.battles:
        for side in battle.sides:
            if (left := side.allowance - side.claimed) > 0 and not side.claimant.left:
                yield battle, side, left


def unrewarded(
    week: Week, only: Commander | None = None
) -> Iterator[tuple[Battle, Commander, list[str]]]:
    """For each side of the week's games, the living units that lack their experience for it."""
    for battle in week.battles:
        for side in (side for side in battle.sides if only in (None, side.player)):
            player = side.player
            units = [u.name for u in player.company.units if _lacks_experience(battle, side, u)]
            if units and not player.left and player.company.formed_in <= week.number:
                yield battle, player, units


def _lacks_experience(battle: Battle, side: Side, unit: RosterUnit) -> bool:
    if is_later_recruit(battle, unit) or absence(battle, side, unit):
        return False
    return not (side.army and (unit in side.army.experience or side.army.casualties.get(unit)))


def what_is_owed(before: BoltAction, after: BoltAction) -> Iterator[Owed]:
    """The allowances that grew in a week that has closed."""
    had = {(b.name, side.claimant.name): side.allowance for b in before.games for side in b.sides}
    granted: set[Territory] = set()
    for battle in after.games:
        for side in battle.sides if battle.week.closed_at else ():
            player = side.claimant
            growth = side.allowance - had.get((battle.name, player.name), 0)
            if (owed := min(growth, side.allowance - side.claimed)) > 0 and not player.left:
                more = count(owed, "more territory", "more territories")
                granted.update(free := _nearest_free(player, owed, granted))
                land = tuple(territory.name for territory in free)
                claim = TerritoryClaimed(game=battle.name, player=player.name, territories=land)
                yield Owed(
                    say("{} is owed {} from {}.", player, more, battle), claim if land else None
                )


def _nearest_free(player: Commander, wanted: int, granted: set[Territory]) -> list[Territory]:
    """Unclaimed land that joins up with theirs, and is not `granted` for another debt."""
    found: list[Territory] = []
    while len(found) < wanted:
        near = player.frontier([*player.land, *found])
        free = [t for t in near if not (t.owner or t.seat_of or t in found or t in granted)]
        if not free:
            break
        found += free
    return found[:wanted]
