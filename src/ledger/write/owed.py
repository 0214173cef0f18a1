"""What a ruling leaves a player owed, each with the event that would grant it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from ledger.engine.choices import dated_last
from ledger.engine.queries import query
from ledger.engine.replay import Replay
from ledger.rulebook import Event
from ledger.rulebook.events import Correction, RulingMade
from ledger.rulebook.suggestions import Suggestion


class Debt(NamedTuple):
    now: Suggestion
    """One that nothing can grant now has no events."""
    later: Event | None


def owed(before: Replay[Any], after: Replay[Any]) -> tuple[Suggestion, ...]:
    return tuple(debt.now for debt in debts(before, after))


@query
def debts(before: Replay[Any], after: Replay[Any]) -> list[Debt]:
    new = range(len(before.history) + 1, len(after.history) + 1)
    made = next((at for at in new if isinstance(after.event(at), RulingMade)), None)
    made = made or next(filter(None, map(after.ruling_of, new)), None)
    ruling = made and (after.event(made).id or made)
    found = list(after.ruleset.owed(before.campaign, after.campaign))
    if undone := _first_undone(before, after):
        # What a player had before a ruling, they are not owed when it is undone.
        with (earlier := before.known_at(undone - 1)).reading():
            still = {debt.what for debt in after.ruleset.owed(earlier.campaign, after.campaign)}
        found = [debt for debt in found if debt.what in still]
    return [
        Debt(
            Suggestion.of(debt.what, *_grant(after, debt.event, ruling)),
            next(_grant(after, debt.later, ruling), None) if not after.campaign.ended else None,
        )
        for debt in found
    ]


def _first_undone(before: Replay[Any], after: Replay[Any]) -> int | None:
    """The first of the rulings and corrections that the write strikes out."""
    void = (at for at in after.void if at <= len(before.history) and at not in before.void)
    undone = (at for at in void if isinstance(after.event(at), RulingMade | Correction))
    return min(undone, default=None)


def _grant(replay: Replay[Any], event: Event | None, ruling: int | str | None) -> Iterator[Event]:
    """The event with the waivers that it needs for coming so late, if those are enough."""
    if event is None:
        return
    event = dated_last(replay, replace(event, ruling=ruling))
    if rules := [finding.rule for finding in replay.judge(event) if finding.refuses]:
        event = replace(event, waive=tuple(dict.fromkeys(rules)), note="Owed after a correction")
        if not replay.accepts(event):
            return
    yield event
