"""What a Bolt Action campaign is waiting for, and what a ruling leaves owed."""

from collections.abc import Iterable, Iterator

from ledger.rulebook import Due, Owed, listing, say
from rules.bolt_action.aggregates import Battle, BoltAction, Commander, Side
from rules.bolt_action.claims import WEEKLY_LIMIT, Share
from rules.bolt_action.company import RosterUnit
from rules.bolt_action.events import CompanyFormed, ExperienceEarned, TerritoryClaimed
from rules.bolt_action.fielding import took_part
from rules.territory import Territory


def what_is_due(campaign: BoltAction, only: Commander | None) -> Iterator[Due]:
    week = campaign.week
    for battle, side, _ in open_claims(campaign):
        if only in (None, side.claimant):
            yield Share(campaign, battle, side).due(TerritoryClaimed, battle.week.sunday)
    # A player is reminded of all their games, and the organiser only of the open week's.
    for battle, player, units in unrewarded(only.battles if only else week.battles, only):
        what = say(
            "{} has yet to report experience from {} for {}.",
            player,
            battle,
            listing(units, most=5),
        )
        entries = tuple({"unit": unit} for unit in units)
        until = week.sunday if battle.week is week else None
        yield Due((player,), ExperienceEarned, what, battle, until, entries)
    if only and not (only.company.formed or only.has_paper_roster or only.left):
        yield Due((only,), CompanyFormed, f"{only} has yet to form a Company.")
    yield campaign.close_due()


def open_claims(campaign: BoltAction) -> Iterator[tuple[Battle, Side, int]]:
    """Each allowance of this week that is not used up, with what is left of it."""
    for battle in campaign.claimable(campaign.week.battles):
        for side in battle.sides:
            size = side.allowance if campaign.options.enforces(WEEKLY_LIMIT) else side.share
            left = size - side.claimed
            if battle.week.closed_at and campaign.claims_lapse:
                left = min(left, campaign.reopened[battle, side.claimant])
            if left > 0 and not side.claimant.left:
                yield battle, side, left


def unrewarded(
    battles: Iterable[Battle], only: Commander | None = None
) -> Iterator[tuple[Battle, Commander, list[str]]]:
    """For each side of these games, the living units that lack their experience for it.

    Nothing is asked about a game from before their Company.
    """
    for battle in battles:
        for side in (side for side in battle.sides if only in (None, side.player)):
            player = side.player
            units = [u.name for u in player.company.units if lacks_experience(battle, side, u)]
            if units and not player.left and player.company.games_missed <= battle.number:
                yield battle, player, units


def lacks_experience(battle: Battle, side: Side, unit: RosterUnit) -> bool:
    if not took_part(battle, side, unit):
        return False
    return not (side.army and (unit in side.army.experience or side.army.casualties.get(unit)))


def what_is_owed(before: BoltAction, after: BoltAction) -> Iterator[Owed]:
    """The allowances that grew in a week that has closed."""
    had = {(b.name, side.claimant.name): side.allowance for b in before.games for side in b.sides}
    granted: set[Territory] = set()
    for battle in after.games:
        for side in battle.sides if battle.week.closed_at else ():
            if side.has_land_slot:
                growth = side.allowance - had.get((battle.name, side.claimant.name), 0)
                yield from Share(after, battle, side).owed(TerritoryClaimed, growth, granted)
