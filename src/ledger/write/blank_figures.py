"""A form that ends a game must give each figure that scores, since a blank would count as 0."""

from collections.abc import Iterator, Sequence
from typing import Any

from ledger.engine.replay import Replay
from ledger.errors import MalformedError, Problem
from ledger.rulebook import Event, GameEvent, GameOpening, name_key, say
from ledger.rulebook.events import game_of
from ledger.rulebook.messages import field_called


def require_figures(replay: Replay[Any], events: Sequence[Event]) -> None:
    """Call it before the rules judge, since a refused end may go on as a request or a dispute."""
    if problems := list(_left_out(replay, events)):
        raise MalformedError(problems)


def _left_out(replay: Replay[Any], events: Sequence[Event]) -> Iterator[Problem]:
    for at, end in enumerate(events):
        if not (isinstance(end, GameEvent) and type(end) is replay.ruleset.game_end):
            continue
        earlier = [e for e in events[:at] if name_key(game_of(e) or "") == name_key(end.game)]
        opening = next((e for e in earlier if isinstance(e, GameOpening)), None)
        has_steps = any(each is not opening for each in earlier)
        met = replay.with_events(*earlier) if has_steps else replay
        with met.reading():
            names = list(replay.ruleset.lacking(met.campaign, end, opening))
        for name in names:
            why = say("Give {}, even if that is 0.", field_called(name))
            yield Problem(why, field=name, entry=at)
