"""Every figure of the rulebook, with its printed value as the default."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from ledger.rulebook import Count, Name, Options, Positive, about, spelt_by
from rules.bolt_action.events import WeekNumber

Percent = Annotated[int, Meta(ge=0, le=100)]


def _time_zone(text: str) -> str:
    from zoneinfo import available_timezones

    from ledger.rulebook import Named, suggestion

    zones = Named((zone, zone) for zone in sorted(available_timezones()))
    if text not in zones:
        near = [zone for zone in zones if text[:3].casefold() in zone.casefold()]
        remedy = suggestion(text, near) or " Give one such as Europe/London."
        raise ValueError(f"{text} is not a time zone.{remedy}")
    return zones[text]


class CaptureLimit(StrEnum):
    PER_GAME = "per-game"
    BEST_ROLL = "best-roll"


class BoltActionOptions(Options, frozen=True, kw_only=True):
    weeks: Annotated[WeekNumber, about("Closing this week ends the campaign.")] = 8
    zone: Annotated[Name, spelt_by(_time_zone), about("The wall clock of Sunday's deadline.")] = (
        "America/Chicago"
    )
    games_per_week: Annotated[Count, about("A player's LP slots, and their land slots.")] = 3

    lp_win: Annotated[Count, about("Logistics Points for a win.")] = 250
    lp_draw: Annotated[Count, about("Logistics Points for a draw.")] = 200
    lp_loss: Annotated[Count, about("Logistics Points for a loss.")] = 150
    lp_port: Annotated[Count, about("Paid each week for a port or an airbase.")] = 25
    lp_port_limit: Annotated[Count, about("The most that ports and airbases pay a week.")] = 100

    territory_dice: Annotated[
        tuple[Positive, ...],
        Meta(min_length=1),
        about("The sides of the die in weeks 1, 2 and so on. The last goes on to the end."),
    ] = (10, 8, 6)
    loser_share: Annotated[Percent, about("The loser's part of the roll, in per cent.")] = 50
    draw_share: Annotated[Percent, about("Each side's part of the roll in a draw.")] = 50
    draw_minimum: Annotated[Count, about("The least allowance from a draw.")] = 1

    early_captures: Annotated[Count, about("Captures a week from one player, at first.")] = 1
    half_roll_week: Annotated[WeekNumber, about("From here, half the roll may be captures.")] = 4
    full_roll_week: Annotated[WeekNumber, about("From here, all the roll may be captures.")] = 7
    capture_limit: Annotated[
        CaptureLimit, about("Whether the roll caps each game's captures, or the whole week's.")
    ] = CaptureLimit.PER_GAME
    occupied_points: Annotated[
        Percent, about("The part of a game's points left to a player whose capital is occupied.")
    ] = 90
    cut_off_weeks: Annotated[Count, about("The weeks after this one to reconnect land.")] = 1

    territory_score: Annotated[Count, about("The score of a territory.")] = 1
    city_score: Annotated[Count, about("The score of a city.")] = 3
    capital_score: Annotated[Count, about("The score of another player's capital.")] = 5
    own_capital: Annotated[Count, about("The score of a player's own capital.")] = 1
