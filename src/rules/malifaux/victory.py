"""Victory: a third monopoly at once, or else the most sections when the time is up."""

import calendar
import datetime as dt

from ledger.rulebook import Effect, End, Event, Ruling, Section, Subject, count, listing, say
from ledger.rulebook.lifecycle import CAMPAIGN_ENDED, SetOption
from rules.malifaux.aggregates import Malifaux
from rules.malifaux.events import (
    CampaignEnded,
    CrewHired,
    GamePlayed,
    MissionPicked,
    PickOrderChosen,
    TurnStarted,
)
from rules.malifaux.monopolies import SetMonopoly

_LENGTH = Subject("option", "months")

rules = Section("Victory")

EARLY = rules.refusal(
    "campaign.early",
    "A CampaignEnded dated before the last day. Undated, a warning if no date has reached it.",
)
BY_MONOPOLIES = rules.effect("victory.monopolies", "A third monopoly wins at once.")
BY_SECTIONS = rules.effect("victory.sections", "At the end the most sections win, shared on a tie.")
rules.point(EARLY, at="date")


def last_day(campaign: Malifaux) -> dt.date:
    """The day before the start comes round again, so many calendar months on."""
    start = campaign.start
    year, month = divmod(start.year * 12 + start.month - 1 + campaign.options.months, 12)
    if year > dt.MAXYEAR:
        return dt.date.max
    day = min(start.day, calendar.monthrange(year, month + 1)[1])
    return dt.date(year, month + 1, day) - dt.timedelta(days=1)


def last_day_has_come(campaign: Malifaux) -> bool:
    """As far as the events' dates tell, since replay never reads the clock."""
    return campaign.latest_date >= last_day(campaign)


@rules.on(TurnStarted, PickOrderChosen, MissionPicked, CrewHired, GamePlayed)
def play_in_time(campaign: Malifaux, event: Event) -> Ruling:
    if event.date and not campaign.ended and event.date > last_day(campaign):
        yield CAMPAIGN_ENDED(
            say(
                "This is dated {}, and the campaign's last day was {}. To play on, raise the "
                "option months.",
                event.date,
                last_day(campaign),
            ),
            _LENGTH,
        )


@rules.on(CampaignEnded)
def call_time(campaign: Malifaux, event: CampaignEnded) -> Ruling:
    if event.date and event.date < last_day(campaign):
        message = say("This is dated {}, but the last day is {}.", event.date, last_day(campaign))
        yield EARLY(message, _LENGTH)
    elif not (event.date or campaign.ended or last_day_has_come(campaign)):
        yield EARLY.warning(
            say(
                "This ends the campaign early, unless its last day, {}, has come. If it has, give "
                "this a date.",
                last_day(campaign),
            ),
            _LENGTH,
        )
    if not campaign.ended:
        most = max((len(player.land) for player in campaign.remaining), default=0)
        winners = tuple(player for player in campaign.remaining if len(player.land) == most)
        yield End(BY_SECTIONS, winners, f"{count(most, 'section')}, the most at the end")


@rules.after(SetMonopoly, SetOption)
def crown(campaign: Malifaux, change: Effect) -> Ruling:
    needed = campaign.options.monopolies_to_win
    winners = tuple(player for player in campaign.remaining if len(player.monopolies) >= needed)
    if winners and not campaign.ended:
        businesses = [business for winner in winners for business in winner.monopolies]
        kind = "monopoly" if len(businesses) == 1 else "monopolies"
        yield End(BY_MONOPOLIES, winners, f"the {listing(businesses)} {kind}", outright=True)
