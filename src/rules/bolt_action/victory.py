"""The objective: hold the most when the last week has closed."""

from ledger.rulebook import End, Outcome, Section
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.weeks import CloseWeek
from rules.territory import Transfer

rules = Section("Victory")

CAMPAIGN_WON = rules.effect("campaign.won", "After the last week, the highest score wins.")


@rules.after(CloseWeek)
def finish(campaign: BoltAction, closing: CloseWeek) -> Outcome:
    if closing.week.number >= campaign.options.weeks:
        yield _count(campaign)


@rules.after(Transfer)
def recount(campaign: BoltAction, transfer: Transfer) -> Outcome:
    """Land that the organiser lets change hands after the end may change the winner."""
    if campaign.ended and (win := _count(campaign)).winners != campaign.winners:
        yield win


def _count(campaign: BoltAction) -> End:
    scores = {each: campaign.score(each) for each in campaign.players if not each.left}
    best = max(scores.values(), default=0)
    winners = tuple(each for each in scores if scores[each] == best)
    return End(CAMPAIGN_WON, winners, f"a score of {best}")
