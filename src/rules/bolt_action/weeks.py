"""Campaign turns: one week is open at a time, until Sunday night."""

import datetime as dt
from collections.abc import Iterable

from ledger.rulebook import Effect, HasSubject, Objection, Ruling, Section, say
from ledger.rulebook.messages import at_terminal
from rules.bolt_action.aggregates import BoltAction, Week
from rules.bolt_action.events import GamePlayed, WeekClosed

rules = Section("Weeks")

WEEK_OPEN = rules.refusal(
    "week.open", "A game dated outside the open week, or closing another week.", waivable=False
)
GAME_LATE = rules.refusal("game.late", "A game or claim posted after its game's Sunday.")
WEEK_CLOSED = rules.effect("week.closed", "The open week ends, and the next one opens.")
rules.point(WEEK_OPEN, at=["week", "date"])
rules.point(GAME_LATE, at="posted")


class CloseWeek(Effect):
    week: Week

    def apply(self, campaign: BoltAction) -> None:
        self.week.closed_at = campaign.position
        campaign.last_closed, campaign.week = self.week, self.week.following()

    def subjects(self) -> Iterable[HasSubject]:
        return [self.week, self.week.following()]

    def describe(self) -> str:
        return f"week {self.week.number} closes"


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
    week = campaign.week
    if event.week != week.number:
        state = "is closed already" if event.week < week.number else "is not open yet"
        raise WEEK_OPEN(f"Week {event.week} {state}: the open week is {week.number}.", week)
    yield CloseWeek(WEEK_CLOSED, week)
