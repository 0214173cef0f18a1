"""The objective: hold the most when the last week has closed."""

from ledger.rulebook import CloseWeek, End, Ruling, Section
from rules.bolt_action.aggregates import BoltAction
from rules.territory import Transfer

rules = Section("Victory")

CAMPAIGN_WON = rules.effect("campaign.won", "After the last week, the highest score wins.")


@rules.after(CloseWeek)
def finish(campaign: BoltAction, closing: CloseWeek) -> Ruling:
    if closing.week.number >= campaign.options.weeks:
        yield _count(campaign)


@rules.after(Transfer)
def recount(campaign: BoltAction, transfer: Transfer) -> Ruling:
    """Land that the organiser lets change hands after the end may change the winner."""
    if campaign.ended and (win := _count(campaign)).winners != campaign.winners:
        yield win


def _count(campaign: BoltAction) -> End:
    return End.by_score(CAMPAIGN_WON, {each: campaign.score(each) for each in campaign.players})
