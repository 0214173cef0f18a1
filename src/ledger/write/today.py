"""What day it is for a campaign. A write reads the clock, which the rules never do."""

import datetime as dt
from typing import Any, NamedTuple, Protocol, runtime_checkable

from msgspec.structs import replace

from ledger.engine.replay import Replay
from ledger.rulebook import Event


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


@runtime_checkable
class KeepsTime(Protocol):
    """A campaign whose periods can close by themselves."""

    def automatic_close(self) -> tuple[dt.date, Event] | None:
        """The open period's last day and its close. None if that is the organiser's to do."""


class Close(NamedTuple):
    last_day: dt.date
    event: Event


def overdue(replay: Replay[Any]) -> Close | None:
    """The close that the clock is to record now, if the open week is over."""
    close = replay.cached(_automatic_close)
    return close if close and close.last_day < local_time(replay).date() else None


def _automatic_close(replay: Replay[Any]) -> Close | None:
    campaign = replay.campaign
    found = campaign.automatic_close() if isinstance(campaign, KeepsTime) else None
    # A close that was struck out is the organiser's to make again.
    struck_out = (replace(replay.event(at), by=None, date=None) for at in replay.void)
    return Close(*found) if found and found[1] not in struck_out else None
