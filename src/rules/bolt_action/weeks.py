"""Campaign turns: one week is open at a time, until Sunday night."""

import datetime as dt
from collections.abc import Iterable

from ledger.rulebook import Effect, HasSubject, Objection, Offered, Ruling, Section, say
from ledger.rulebook.events import OptionChanged
from ledger.rulebook.messages import at_terminal
from ledger.rulebook.weeks import WeekExtended
from rules.bolt_action.aggregates import BoltAction, Week, week_called
from rules.bolt_action.events import GamePlayed, WeekClosed

rules = Section("Weeks")

WEEK_OPEN = rules.refusal(
    "week.open",
    "A game dated outside the open week, or closing or extending another week.",
    waivable=False,
)
GAME_LATE = rules.refusal("game.late", "A game or claim posted after its game's Sunday.")
WEEK_CLOSED = rules.effect("week.closed", "The open week ends, and the next one opens.")
WEEK_EXTENDED = rules.effect("week.extended", "The open week ends later, and the others follow.")
WEEK_LENGTH = rules.refusal(
    "week.length", "Changing the option week_days after the start.", waivable=False
)
rules.point(WEEK_LENGTH, at="option")
rules.point(WEEK_OPEN, at=["week", "date"])
rules.point(GAME_LATE, at="posted")


class CloseWeek(Effect):
    week: Week

    def apply(self, campaign: BoltAction) -> None:
        self.week.closed_at = campaign.position
        campaign.last_closed, campaign.week = self.week, self.week.following(campaign.weeks)

    def subjects(self) -> Iterable[HasSubject]:
        return [self.week, week_called(self.week.number + 1)]

    def describe(self) -> str:
        return f"week {self.week.number} closes"


class ExtendWeek(Effect):
    week: Week
    extension: WeekExtended

    def apply(self, campaign: BoltAction) -> None:
        campaign.weeks = campaign.weeks.extended(self.extension)
        self.week.sunday = campaign.weeks.last_day(self.week.number)

    def subjects(self) -> Iterable[HasSubject]:
        return [self.week]

    def describe(self) -> str:
        return f"week {self.week.number} ends {self.extension.days} days later"


@rules.on(GamePlayed)
def play_in_open_week(campaign: BoltAction, event: GamePlayed) -> Ruling:
    week, day = campaign.week, event.date
    if day and not week.first_day <= day <= week.sunday:
        if day > week.sunday:
            remedy = f"Close week {week.number} first, or amend the date."
        elif day < campaign.start:
            remedy = "That is before the campaign's start: amend the date."
        else:
            remedy = "Amend its date, or remove its `before`."
        yield WEEK_OPEN(
            say(
                "{} is dated {}, but the open week, {}, runs from {} to {}. {}",
                at_terminal(event.id, "The game"),
                day,
                week.number,
                week.first_day,
                week.sunday,
                remedy,
            ),
            week,
        )
    elif event.posted:
        yield from lateness(campaign, event.posted, week)


def lateness(campaign: BoltAction, posted: dt.datetime, week: Week) -> Iterable[Objection]:
    """A time without an offset is on the campaign's wall clock already."""
    zone = campaign.options.zone
    local = posted.astimezone(campaign.zone) if posted.tzinfo else posted
    if local.date() > week.sunday:
        yield GAME_LATE(
            say(
                "This was posted at {} on {}, {} time. "
                "Posts for week {} were due by the end of {}.",
                f"{local:%H:%M}",
                local.date(),
                zone,
                week.number,
                week.sunday,
            ),
            week,
        )


@rules.on(WeekClosed)
def close(campaign: BoltAction, event: WeekClosed) -> Ruling:
    yield CloseWeek(WEEK_CLOSED, _open_week(campaign, event.week))


@rules.on(WeekExtended)
def extend(campaign: BoltAction, event: WeekExtended) -> Ruling:
    yield ExtendWeek(WEEK_EXTENDED, _open_week(campaign, event.week), event)


@rules.offers(WeekExtended)
def holidays(campaign: BoltAction) -> Offered:
    return {"week": [campaign.week.number], "days": range(7, 57, 7)}


@rules.on(OptionChanged)
def keep_the_length(campaign: BoltAction, event: OptionChanged) -> Ruling:
    if event.option == "week_days":
        yield WEEK_LENGTH(
            "The length of a week is fixed at the start. Extend the open week instead.",
            campaign.week,
        )


def _open_week(campaign: BoltAction, number: int) -> Week:
    week = campaign.week
    if number != week.number:
        state = "is closed already" if number < week.number else "is not open yet"
        raise WEEK_OPEN(f"Week {number} {state}: the open week is {week.number}.", week)
    return week
