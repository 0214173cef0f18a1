"""The rules of a game that is played in weeks: one is open at a time, until Sunday night."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from ledger.rulebook.due import Due
from ledger.rulebook.events import CampaignStarted, Event, GameOpening, OptionChanged
from ledger.rulebook.fields import AT_THE_START, about
from ledger.rulebook.messages import at_terminal, say
from ledger.rulebook.offers import Offered
from ledger.rulebook.options import Options
from ledger.rulebook.outcomes import Effect, Ruling
from ledger.rulebook.section import Section
from ledger.rulebook.subjects import HasSubject, Subject
from ledger.rulebook.weeks import WeekEnding, WeekExtended, Weeks, WholeWeeks

WEEKS = Section("Weeks")
"""The rules of weeks, to list in the `sections` of a game whose campaign is `Weekly`."""

WEEK_OPEN = WEEKS.refusal(
    "week.open",
    "A game dated outside the open week, or closing or extending another week.",
    waivable=False,
)
WEEK_CLOSED = WEEKS.effect("week.closed", "The open week ends, and the next one opens.")
WEEK_EXTENDED = WEEKS.effect("week.extended", "The open week ends later, and the others follow.")
WEEK_LENGTH = WEEKS.refusal(
    "week.length", "Changing the option week_days after the start.", waivable=False
)
WEEKS.point(WEEK_LENGTH, at="option")
WEEKS.point(WEEK_OPEN, at=["week", "date"])


class WeeklyOptions(Options, frozen=True, kw_only=True):
    """The base of the options of a game that is played in weeks."""

    week_days: Annotated[
        WholeWeeks,
        AT_THE_START,
        about("Days in a week. Give 7, 14 and so on, and only at the start."),
    ] = 7
    auto_close: Annotated[
        bool,
        about(
            "Weeks close by themselves. The site closes each once it is "
            "over, unless that ends the campaign."
        ),
    ] = False


def week_called(number: int) -> Subject:
    return Subject("week", f"week {number}")


@dataclass(eq=False, slots=True, repr=False)
class Week:
    """One week of a campaign. Extend it to count more."""

    number: int
    first_day: dt.date
    sunday: dt.date
    closed_at: int | None = None

    @property
    def subject(self) -> Subject:
        return week_called(self.number)


WeekT = TypeVar("WeekT", bound=Week)


class Weekly(Generic[WeekT]):
    """The first base of a campaign that is played in weeks."""

    week_type: type[WeekT]
    week_closed: type[WeekEnding]
    """The game's own event that closes a week."""

    def __init__(self, started: CampaignStarted, options: Any) -> None:
        super().__init__(started, options)  # type: ignore[call-arg]
        self.weeks = Weeks.of(started)
        self.week = self.week_type(1, started.start, self.weeks.last_day(1))
        """The open week."""
        self.last_closed: WeekT | None = None

    @property
    def keeps_dates(self) -> bool:
        """Whether the game being judged must be dated within the open week."""
        return True

    def sunday_of(self, game: Event) -> dt.date:
        """The end of the open week, or of a later one in which the game is dated."""
        return self.weeks.last_day(self.weeks.holding(game.date or self.week.sunday))

    def automatic_close(self: Any) -> tuple[dt.date, WeekEnding] | None:
        """The open week's last day and its close, if the clock is to record that."""
        if self.options.auto_close and not self.ended:
            return self.week.sunday, self.week_closed(week=self.week.number)
        return None

    def close_due(self) -> Due:
        week = self.week
        what = say("Week {} is to be closed after {}.", week.number, week.sunday)
        return Due((), self.week_closed, what, until=week.sunday, entries=({"week": week.number},))


class CloseWeek(Effect):
    """The effect that ends the open week. What happens at a close goes after it."""

    week: Week

    def apply(self, campaign: Any) -> None:
        number, weeks = self.week.number + 1, campaign.weeks
        self.week.closed_at, campaign.last_closed = campaign.position, self.week
        campaign.week = campaign.week_type(number, weeks.first_day(number), weeks.last_day(number))

    def subjects(self) -> Iterable[HasSubject]:
        return [self.week, week_called(self.week.number + 1)]

    def describe(self) -> str:
        return f"week {self.week.number} closes"


class ExtendWeek(Effect):
    week: Week
    extension: WeekExtended

    def apply(self, campaign: Weekly[Any]) -> None:
        campaign.weeks = campaign.weeks.extended(self.extension)
        self.week.sunday = campaign.weeks.last_day(self.week.number)

    def subjects(self) -> Iterable[HasSubject]:
        return [self.week]

    def describe(self) -> str:
        return f"week {self.week.number} ends {self.extension.days} days later"


@WEEKS.on(GameOpening)
def play_in_open_week(campaign: Weekly[Week], event: GameOpening) -> Ruling:
    week, day = campaign.week, event.date
    if not day or week.first_day <= day <= week.sunday or not campaign.keeps_dates:
        return
    if day > week.sunday:
        remedy = at_terminal(
            f"Close week {week.number} first, or amend the date.",
            f"The organiser has yet to close week {week.number}.",
        )
    elif day < campaign.weeks.start:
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


@WEEKS.on(WeekEnding)
def close(campaign: Weekly[Week], event: WeekEnding) -> Ruling:
    yield CloseWeek(WEEK_CLOSED, _open_week(campaign, event.week))


@WEEKS.on(WeekExtended)
def extend(campaign: Weekly[Week], event: WeekExtended) -> Ruling:
    yield ExtendWeek(WEEK_EXTENDED, _open_week(campaign, event.week), event)


@WEEKS.offers(WeekEnding)
def the_open_week(campaign: Weekly[Week]) -> Offered:
    return {"week": [campaign.week.number]}


@WEEKS.offers(WeekExtended)
def holidays(campaign: Weekly[Week]) -> Offered:
    return {"week": [campaign.week.number], "days": range(7, 57, 7)}


@WEEKS.on(OptionChanged)
def keep_the_length(campaign: Weekly[Week], event: OptionChanged) -> Ruling:
    if event.option == "week_days":
        yield WEEK_LENGTH(
            "The length of a week is fixed at the start. Extend the open week instead.",
            campaign.week,
        )


def _open_week(campaign: Weekly[Week], number: int) -> Week:
    week = campaign.week
    if number != week.number:
        state = "is closed already" if number < week.number else "is not open yet"
        raise WEEK_OPEN(f"Week {number} {state}: the open week is {week.number}.", week)
    return week
