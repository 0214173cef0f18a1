"""What a correction or a ruling would come to: the net result, and what it leaves owed."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger import Event, Replay, RulingMade, Status, Suggestion
from projections.disputes.figures import NetChange, figures_of
from projections.narration.sentences import Narrator
from projections.wording import full_stop


class Touched(Struct, frozen=True):
    """One part of the write."""

    position: int
    target: int | None
    """The event that it corrects, if it is a correction."""
    sentence: str
    note: str | None
    """For a remedy, what the rules said against its target."""


class Debt(Struct, frozen=True):
    """What a player is owed."""

    sentence: str
    suggestion: Suggestion | None
    """What grants it, if anything can now."""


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
    for owed in after.ruleset.owed(before.campaign, after.campaign):
        event = owed.event and _granted(after, replace(owed.event, ruling=ruling))
        yield Debt(full_stop(owed.what), Suggestion("To grant it", (event,)) if event else None)


def _granted(replay: Replay[Any], event: Event) -> Event | None:
    """The event with the waivers that it needs for coming so late, if those are enough."""
    if rules := [finding.rule for finding in replay.judge(event) if finding.refuses]:
        event = replace(event, waive=tuple(dict.fromkeys(rules)), note="Owed after a correction")
        if any(finding.refuses for finding in replay.judge(event)):
            return None
    return event
