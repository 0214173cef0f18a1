"""What day it is for a campaign. A write reads the clock, which the rules never do."""

import datetime as dt
from typing import Any

from ledger.engine.replay import Replay
from ledger.rulebook import Weekly


def local_time(replay: Replay[Any]) -> dt.datetime:
    """Now, on the campaign's own clock."""
    # The zone is cached, since a write may have taken the fold, and reading it would fold again.
    zone = replay.cached(_zone)
    return dt.datetime.now(zone).astimezone(zone)


def _zone(replay: Replay[Any]) -> dt.tzinfo | None:
    zone: dt.tzinfo | None = replay.campaign.zone
    return zone


def as_of_today(replay: Replay[Any]) -> Replay[Any]:
    """The campaign that a game of today meets. A week that was closed early is still open in it."""
    today = local_time(replay).date()
    if today >= replay._timeline.order.earliest_day_at_end:
        return replay
    return replay.until(max(today - dt.timedelta(days=1), replay.campaign.start))


def overdue_since(replay: Replay[Any]) -> dt.date | None:
    """The last day of the open week, if that is past and the week closes by itself."""
    close = replay.campaign.automatic_close() if isinstance(replay.campaign, Weekly) else None
    return close[0] if close and close[0] < local_time(replay).date() else None
