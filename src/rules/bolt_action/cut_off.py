"""Cut off: land parted from its holder's home lapses unless it is reconnected in time."""

from collections import deque
from collections.abc import Collection, Iterable

from ledger.rulebook import Effect, HasSubject, Outcome, Section, listing
from rules.bolt_action.aggregates import BoltAction, Commander
from rules.bolt_action.weeks import CloseWeek
from rules.territory import Territory, Transfer, groups_of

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
def survey(campaign: BoltAction, transfer: Transfer) -> Outcome:
    """Looks for cut-off land, but only if a player had some, was split, or gained land far off."""
    for loser in transfer.losers:
        assert isinstance(loser, Commander)
        if loser.deadlines or not _still_whole(loser, transfer.holders):
            yield from _deadlines(campaign, loser, ())
    taker, gained = transfer.taker, transfer.holders
    if isinstance(taker, Commander) and (taker.deadlines or not taker.adjoins(gained)):
        yield from _deadlines(campaign, taker, gained)


def _still_whole(player: Commander, lost: Iterable[Territory]) -> bool:
    """Whether the edges of the gap still connect. The search spreads only until they do."""
    edges = [near for territory in lost for near in territory.neighbours if near.owner is player]
    waiting, seen, unmet = deque(edges[:1]), set(edges[:1]), set(edges) - set(edges[:1])
    while waiting and unmet:
        for near in waiting.popleft().neighbours:
            if near.owner is player and near not in seen:
                seen.add(near)
                unmet.discard(near)
                waiting.append(near)
    return not unmet


def _deadlines(campaign: BoltAction, player: Commander, gained: Collection[Territory]) -> Outcome:
    groups = list(groups_of(player.land))
    home = _home(player, groups)
    deadlines = player.deadlines
    if reconnected := [territory for territory in deadlines if territory in home]:
        yield SetDeadline(RECONNECTED, player, reconnected, None)
    fresh = campaign.week.number + campaign.options.cut_off_weeks
    due: dict[int, list[Territory]] = {}
    for pocket in groups:
        if pocket is not home:
            earliest = min(
                (deadlines[territory] for territory in pocket if territory in deadlines),
                default=fresh,
            )
            for territory in sorted(
                pocket - deadlines.keys(), key=lambda territory: territory.index
            ):
                due.setdefault(earliest if territory in gained else fresh, []).append(territory)
    for week, land in due.items():
        yield SetDeadline(CUT_OFF, player, land, week)


def _home(player: Commander, groups: list[set[Territory]]) -> set[Territory]:
    """The group with the capital; else the largest, and on a tie the first on the map."""
    for group in groups:
        if player.seat in group:
            return group
    return min(
        groups, key=lambda g: (-len(g), min(territory.index for territory in g)), default=set()
    )


@rules.after(CloseWeek)
def lapse(campaign: BoltAction, closing: CloseWeek) -> Outcome:
    for player in campaign.players:
        if land := [
            territory for territory, week in player.deadlines.items() if week <= closing.week.number
        ]:
            yield Transfer.of(LAPSED, None, land)
