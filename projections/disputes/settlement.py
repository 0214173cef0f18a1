"""What a correction or a ruling would come to: the net result, and what it leaves owed."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger import Event, Replay, RulingMade, Status, Suggestion
from ledger.rulebook.events import Correction
from projections.disputes.figures import NetChange, figures_of
from projections.history.narrator import Narrator
from projections.history.phrases import full_stop


class Touched(Struct, frozen=True):
    """One part of the write."""

    position: int
    target: int | None
    """The event that it corrects, if it is a correction."""
    sentence: str
    note: str | None
    """For a remedy, what the rules said against its target."""

    @property
    def is_remedy(self) -> bool:
        return bool(self.target and self.note)


class Debt(Struct, frozen=True):
    """What a player is owed."""

    sentence: str
    suggestion: Suggestion | None
    """What grants it, if anything can now."""
    grant: str | None = None
    """That event in words."""


class Settlement(Struct, frozen=True):
    ruling: int | None
    """The position of the RulingMade, if the write has one."""
    net: tuple[NetChange, ...]
    touched: tuple[Touched, ...]
    """What was asked for, and then the remedies in timeline order."""
    revived: tuple[Touched, ...]
    """The refused events that would now apply."""
    owed: tuple[Debt, ...]


def settlement(before: Replay[Any], after: Replay[Any]) -> Settlement:
    """What the events that `after` adds to `before` would come to."""
    new = range(len(before.history) + 1, len(after.history) + 1)
    ruling = next((at for at in new if isinstance(after.event(at), RulingMade)), None)
    net = after.cached(figures_of, None).net_since(before.cached(figures_of, None))
    with before.reading(), after.reading():
        narrator = Narrator(after, trail={})
        touched = (_touched(after, narrator, at) for at in new if at != ruling)
        legal = (at for at in sorted(before.refused) if after.status(at) is Status.APPLIED)
        revived = (Touched(at, None, narrator.entry(at), None) for at in legal)
        owed = _owed(before, after, ruling and (after.event(ruling).id or ruling))
        return Settlement(ruling, net, tuple(touched), tuple(revived), tuple(owed))


def _touched(after: Replay[Any], narrator: Narrator, position: int) -> Touched:
    target = after.timeline.corrections.targets.get(position)
    return Touched(position, target, narrator.part(position), after.event(position).note)


def _owed(before: Replay[Any], after: Replay[Any], ruling: int | str | None) -> Iterator[Debt]:
    debts = list(after.ruleset.owed(before.campaign, after.campaign))
    for undone in _undone(before, after):
        # What a player had before a ruling, they are not owed when it is undone.
        with (earlier := before.known_at(undone - 1)).reading():
            still = {owed.what for owed in after.ruleset.owed(earlier.campaign, after.campaign)}
        debts = [owed for owed in debts if owed.what in still]
    for owed in debts:
        event = owed.event and _granted(after, replace(owed.event, ruling=ruling))
        if event:
            grant = Narrator(after, trail={}).told(event)
            yield Debt(full_stop(owed.what), Suggestion("To grant it", (event,)), grant)
        else:
            yield Debt(full_stop(owed.what), None)


def _undone(before: Replay[Any], after: Replay[Any]) -> list[int]:
    """The first of the rulings and corrections that the write strikes out, if there are any."""
    void = after.timeline.corrections.void - before.timeline.corrections.void
    stored = (at for at in void if at <= len(before.history))
    return sorted(at for at in stored if isinstance(after.event(at), RulingMade | Correction))[:1]


def _granted(replay: Replay[Any], event: Event) -> Event | None:
    """The event with the waivers that it needs for coming so late, if those are enough."""
    if not replay.timeline.order.lands_last(event):
        # It was chosen for the campaign as it is now, so it must not follow a late game back.
        event = replace(event, date=replay.timeline.order.earliest_day_at_end)
    if rules := [finding.rule for finding in replay.judge(event) if finding.refuses]:
        event = replace(event, waive=tuple(dict.fromkeys(rules)), note="Owed after a correction")
        if any(finding.refuses for finding in replay.judge(event)):
            return None
    return event
