"""What someone at a screen should be told before a write that is legal is stored."""

from collections.abc import Iterable, Iterator
from typing import Any

from ledger.engine.replay import Replay
from ledger.rulebook import Event, say
from ledger.write.rights import local_time


def cut_short_by(replay: Replay[Any], events: Iterable[Event]) -> Iterator[str]:
    """What the end of a week or turn would end: its last days, and all that is still due in it.

    The rules never read the clock, so they cannot see that a week is closed too early.
    """
    period, marker = replay.ruleset.period, next(iter(events), None)
    if not (period and isinstance(marker, period.marker)):
        return
    last_day = replay._timeline.order.day_closed_by(marker)
    if last_day and last_day >= local_time(replay).date():
        yield say("It runs until {}. A game before then will need your ruling.", last_day)
    with replay.reading():
        lapsing = [due.what for due in replay.ruleset.due(replay.campaign, None) if due.players]
    yield from dict.fromkeys(lapsing)
