"""The objective: hold the most when the last week has closed."""

from collections.abc import Iterable

from ledger.rulebook import THE_END, End, HasSubject, Ruling, Section, listing
from rules.bolt_action.aggregates import BoltAction, Commander
from rules.bolt_action.weeks import CloseWeek

rules = Section("Victory")

CAMPAIGN_WON = rules.effect("campaign.won", "After the last week, the highest score wins.")


class Win(End):
    winners: tuple[Commander, ...]
    score: int

    def apply(self, campaign: BoltAction) -> None:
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
        scores = {each: campaign.score(each) for each in campaign.players if not each.left}
        best = max(scores.values(), default=0)
        yield Win(CAMPAIGN_WON, tuple(each for each in scores if scores[each] == best), best)
