"""Sunday's deadline for posting. The weeks themselves are the kit's."""

import datetime as dt
from collections.abc import Iterable

from ledger.rulebook import Objection, Ruling, Section, Week, say
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.events import GamePlayed

rules = Section("Weeks")

GAME_LATE = rules.refusal("game.late", "A game or claim posted after its game's Sunday.")
rules.point(GAME_LATE, at="posted")


@rules.on(GamePlayed)
def post_in_time(campaign: BoltAction, event: GamePlayed) -> Ruling:
    week, day = campaign.week, event.date
    # A game of another week is refused for that.
    if event.posted and (not day or week.first_day <= day <= week.sunday):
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
