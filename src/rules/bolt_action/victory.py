"""The objective: hold the most when the last week has closed."""

from collections.abc import Iterable

from ledger.rulebook import THE_END, End, HasSubject, Ruling, Section, listing
from rules.bolt_action.aggregates import BoltAction, Commander
from rules.bolt_action.weeks import CloseWeek
from rules.territory import Transfer

rules = Section("Victory")

CAMPAIGN_WON = rules.effect("campaign.won", "After the last week, the highest score wins.")


class Win(End):
    winners: tuple[Commander, ...]
    score: int

    def apply(self, campaign: BoltAction) -> None:
        if not campaign.ended:
            super().apply(campaign)
        campaign.winners = self.winners

    def subjects(self) -> Iterable[HasSubject]:
        return [THE_END, *self.winners]

    def describe(self) -> str:
        if not self.winners:
            return super().describe()
        wins = "wins" if len(self.winners) == 1 else "share"
        return f"{listing(self.winners)} {wins} the campaign with a score of {self.score}"


@rules.after(CloseWeek)
def finish(campaign: BoltAction, closing: CloseWeek) -> Ruling:
    if closing.week.number >= campaign.options.weeks:
        yield _count(campaign)


@rules.after(Transfer)
def recount(campaign: BoltAction, transfer: Transfer) -> Ruling:
    """Land that the organiser lets change hands after the end may change the winner."""
    if campaign.ended and (win := _count(campaign)).winners != campaign.winners:
        yield win


def _count(campaign: BoltAction) -> Win:
    scores = {each: campaign.score(each) for each in campaign.players if not each.left}
    best = max(scores.values(), default=0)
    return Win(CAMPAIGN_WON, tuple(each for each in scores if scores[each] == best), best)
