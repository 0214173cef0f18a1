"""What a club's own campaign is waiting for, and what a ruling leaves owed."""

from collections.abc import Iterator

from ledger.rulebook import Due, Owed
from rules.custom.aggregates import Custom, Member
from rules.custom.claims import Spoils, open_claims
from rules.custom.events import TerritoryClaimed
from rules.territory import Territory


def what_is_due(campaign: Custom, only: Member | None) -> Iterator[Due]:
    for spoils in open_claims(campaign):
        if only in (None, spoils.player):
            sunday = campaign.sunday_of(campaign.game(spoils.game.name).report)
            yield spoils.due(TerritoryClaimed, sunday if campaign.keeps_weeks else None)
    if campaign.keeps_weeks:
        yield campaign.close_due()


def what_is_owed(before: Custom, after: Custom) -> Iterator[Owed]:
    """The allowances that grew in a week that has closed."""
    had = {(b.name, part.player.name): part.allowance for b in before.games for part in b.parts}
    granted: set[Territory] = set()
    for battle in after.games:
        for part in battle.parts if battle.week.closed_at else ():
            growth = part.allowance - had.get((battle.name, part.player.name), 0)
            yield from Spoils(after, battle, part).owed(TerritoryClaimed, growth, granted)
