"""Cut off: land parted from its holder's home lapses unless it is reconnected in time."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ledger.rulebook import CloseWeek, Effect, HasSubject, Ruling, Section, listing
from rules.bolt_action.aggregates import BoltAction, Commander
from rules.territory import Territory, Transfer, reachable
from rules.territory.aggregates import groups_of
from rules.territory.splits import Where, parted_by

rules = Section("Cut off")

CUT_OFF = rules.effect("land.cut-off", "Land parted from home has until next week's close.")
RECONNECTED = rules.effect("land.reconnected", "Land that is part of home has no deadline.")
LAPSED = rules.effect("land.lapsed", "Land still cut off at its deadline becomes unclaimed.")


class SetDeadline(Effect):
    player: Commander
    land: list[Territory]
    week: int | None

    def apply(self, campaign: BoltAction) -> None:
        for territory in self.land:
            if self.week is None:
                del self.player.deadlines[territory]
            else:
                self.player.deadlines[territory] = self.week

    def subjects(self) -> Iterable[HasSubject]:
        return [*self.land, self.player]

    def describe(self) -> str:
        land = listing(self.land, most=len(self.land))
        if self.week is None:
            return f"{self.player} has {land} in the home group again"
        return f"{self.player} has {land} cut off, to lapse at the close of week {self.week}"


@rules.after(Transfer)
def survey(campaign: BoltAction, transfer: Transfer) -> Ruling:
    """Keeps a deadline on all the land that is not in its holder's home group, and on no other."""
    for loser in transfer.losers:
        assert isinstance(loser, Commander)
        lost = {territory: None for territory, was in transfer.holders.items() if was is loser}
        yield from _deadlines(campaign, loser, lost=lost)
    taker, gained = transfer.taker, transfer.holders
    if isinstance(taker, Commander) and (taker.deadlines or not taker.adjoins(gained)):
        yield from _deadlines(campaign, taker, gained=gained)


def _deadlines(
    campaign: BoltAction,
    player: Commander,
    *,
    lost: Collection[Territory] = (),
    gained: Collection[Territory] = (),
) -> Ruling:
    at_home, pockets = _near_the_change(player, lost, gained) or _all_over(player)
    deadlines = player.deadlines
    if any(territory in deadlines for territory in at_home):
        reconnected = [territory for territory in deadlines if territory in at_home]
        yield SetDeadline(RECONNECTED, player, reconnected, None)
    fresh = campaign.week.number + campaign.options.cut_off_weeks
    due: dict[int, list[Territory]] = {}
    for pocket in sorted(pockets, key=lambda pocket: min(player.land[held] for held in pocket)):
        earliest = min((deadlines[held] for held in pocket if held in deadlines), default=fresh)
        for territory in sorted(pocket, key=lambda territory: territory.index):
            if territory not in deadlines:
                due.setdefault(earliest if territory in gained else fresh, []).append(territory)
    for week, land in due.items():
        yield SetDeadline(CUT_OFF, player, land, week)


class Survey(NamedTuple):
    """What was looked at. The rest of the player's land is as it was."""

    at_home: set[Territory]
    pockets: list[set[Territory]]


def _near_the_change(
    player: Commander, lost: Collection[Territory], gained: Collection[Territory]
) -> Survey | None:
    """Walks only what may have left or joined the home group. None if home may have moved."""
    land, deadlines = player.land, player.deadlines
    old_home = Where(lambda t: t in land and t not in deadlines and t not in gained)
    parted = parted_by(lost, old_home)
    in_doubt = Where(lambda t: t in land and (t in deadlines or t in gained or t in parted))
    found = Survey(set(), [])
    for group in groups_of(reachable([*parted, *gained], in_doubt)):
        if any(near in land and near not in group for held in group for near in held.neighbours):
            found.at_home.update(group)
        else:
            found.pockets.append(group)
    if player.seat in land:
        home_stays = player.seat not in in_doubt or player.seat in found.at_home
    else:
        home_stays = 2 * (len(deadlines) + len(gained) + len(parted)) < len(land)
    return found if home_stays else None


def _all_over(player: Commander) -> Survey:
    groups = list(groups_of(player.land))
    home = _home(player, groups)
    return Survey(home, [group for group in groups if group is not home])


def _home(player: Commander, groups: list[set[Territory]]) -> set[Territory]:
    """The group with the capital; else the largest, and on a tie the first on the map."""
    for group in groups:
        if player.seat in group:
            return group
    return min(
        groups, key=lambda g: (-len(g), min(territory.index for territory in g)), default=set()
    )


@rules.after(CloseWeek)
def lapse(campaign: BoltAction, closing: CloseWeek) -> Ruling:
    for player in campaign.players:
        if land := [
            territory for territory, week in player.deadlines.items() if week <= closing.week.number
        ]:
            yield Transfer.of(LAPSED, None, land)
