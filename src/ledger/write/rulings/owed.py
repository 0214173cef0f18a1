"""What a ruling leaves a player owed, each with the event that would grant it."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from ledger.engine.choices import dated_last
from ledger.engine.queries import query
from ledger.engine.replay import Replay
from ledger.rulebook import Event
from ledger.rulebook.events import Correction, RulingMade
from ledger.rulebook.suggestions import Suggestion


class Debt(NamedTuple):
    """Something that a ruling gives a player too late for them to have used it."""

    now: Suggestion
    """Its events grant it at once. It has none if nothing can."""
    later: Event | None
    """The event that keeps it due instead, if there is one."""


def owed(before: Replay[Any], after: Replay[Any]) -> tuple[Suggestion, ...]:
    return tuple(debt.now for debt in debts(before, after))


@query
def debts(before: Replay[Any], after: Replay[Any]) -> list[Debt]:
    new = range(len(before.history) + 1, len(after.history) + 1)
    made = next((at for at in new if isinstance(after.event(at), RulingMade)), None)
    made = made or next(filter(None, map(after.ruling_of, new)), None)
    ruling = (after.event(made).id or made) if made else None
    found = list(after.ruleset.owed(before.campaign, after.campaign))
    if undone := _first_undone(before, after):
        # What a player had before a ruling, they are not owed when it is undone.
        earlier = before.known_at(undone - 1)
        with earlier.reading():
            still = {debt.what for debt in after.ruleset.owed(earlier.campaign, after.campaign)}
        found = [debt for debt in found if debt.what in still]
    result = []
    for debt in found:
        now = _grant(after, debt.event, ruling)
        later = None if after.campaign.ended else _grant(after, debt.later, ruling)
        suggestion = Suggestion.of(debt.what, now) if now else Suggestion.of(debt.what)
        result.append(Debt(suggestion, later))
    return result


def _first_undone(before: Replay[Any], after: Replay[Any]) -> int | None:
    """The first of the rulings and corrections that the write strikes out."""
    void = (at for at in after.void if at <= len(before.history) and at not in before.void)
    undone = (at for at in void if isinstance(after.event(at), RulingMade | Correction))
    return min(undone, default=None)


def _grant(replay: Replay[Any], event: Event | None, ruling: int | str | None) -> Event | None:
    """The event with the waivers that it needs for coming so late, if those are enough."""
    if event is None:
        return None
    campaign = replay.campaign
    if campaign.ended and not campaign.won_outright:
        # What comes after the end has no say in who wins.
        event = replace(event, ruling=ruling, before=campaign.ended_at)
    else:
        event = dated_last(replay, replace(event, ruling=ruling))
    if rules := [finding.rule for finding in replay.judge(event) if finding.refuses]:
        event = replace(event, waive=tuple(dict.fromkeys(rules)), note="Owed after a correction")
        if not replay.accepts(event):
            return None
    return event
