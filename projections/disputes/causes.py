"""Why an event fares differently in two replays: the chain of causes back to a correction."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from ledger import Replay, Status
from ledger.engine.recording import Trace
from ledger.rulebook import Subject, listing
from ledger.rulebook.events import Correction
from ledger.rulebook.findings import by_position
from projections.narration.sentences import Narrator
from projections.wording import full_stop

_LONGEST_CHAIN = 6


class Cause(Struct, frozen=True):
    position: int
    sentence: str


class Causes:
    """Compares two replays of one campaign, effect by effect."""

    def __init__(self, before: Replay[Any], after: Replay[Any]) -> None:
        self._before, self._after = before, after
        self._fuller = after if len(after.history) >= len(before.history) else before
        self._narrator = Narrator(self._fuller)
        self._known = min(len(before.history), len(after.history))
        self._about: dict[int, set[Subject]] = {}
        self._touching: dict[Subject, list[int]] = {}
        self._chosen: dict[int, int | None] = {}
        shared = set(before.positions) & set(after.positions)
        self.altered = [
            position
            for position in self._fuller.positions
            if position in shared and self._differs(position)
        ]
        """The events of both replays whose status or effects differ, in timeline order."""
        self._roots = [position for position in self._fuller.positions if self._is_root(position)]
        for position in sorted({*self.altered, *self._roots}, key=self._index):
            self._about[position] = _keys(self._differing(position))
            for subject in self._about[position]:
                self._touching.setdefault(subject, []).append(position)
        self._refusals = by_position(f for f in (*before.findings, *after.findings) if f.refuses)

    def chain(self, position: int) -> tuple[Cause, ...]:
        """The nearest cause first, and the correction or late entry last."""
        steps = [position]
        while not self._is_root(steps[-1]) and (cause := self._cause_of(steps[-1])):
            steps.append(cause)
        if len(steps) > 1 or not self._is_root(position):
            del steps[0]
        if len(steps) <= _LONGEST_CHAIN:
            return tuple(map(self._worded, steps))
        skipped = steps[_LONGEST_CHAIN - 3 : -2]
        between = Cause(skipped[0], f"of events {listing(skipped)} in turn.")
        head, tail = steps[: _LONGEST_CHAIN - 3], steps[-2:]
        return (*map(self._worded, head), between, *map(self._worded, tail))

    def _index(self, position: int) -> int:
        return self._fuller.timeline.order.index(position)

    def _differs(self, position: int) -> bool:
        before, after = self._before, self._after
        same_effects = before.trail.get(position) == after.trail.get(position)
        return not same_effects or before.status(position) is not after.status(position)

    def _is_root(self, position: int) -> bool:
        """Whether the event is new, or itself reads differently."""
        if isinstance(self._fuller.event(position), Correction):
            return False
        return position > self._known or bool(self._corrections(position))

    def _corrections(self, position: int) -> list[int]:
        """The corrections that one replay has on this event and the other has not."""
        changed = {*self._before.corrections_of(position)} ^ {*self._after.corrections_of(position)}
        return [self._latest_word_on(correction) for correction in sorted(changed)]

    def _latest_word_on(self, correction: int) -> int:
        return max(self._fuller.corrections_of(correction), default=correction)

    def _differing(self, position: int) -> set[Trace]:
        old, new = (set(replay.trail.get(position, ())) for replay in (self._before, self._after))
        return old ^ new or old

    def _cause_of(self, position: int) -> int | None:
        if position not in self._chosen:
            refusals = self._refusals.get(position, ())
            objected_to = {subject.key for finding in refusals for subject in finding.subjects}
            subjects = objected_to or self._about.get(position, set())
            self._chosen[position] = self._latest(subjects, position) or self._root(subjects)
        return self._chosen[position]

    def _latest(self, subjects: set[Subject], position: int) -> int | None:
        """The latest earlier event whose effects on these subjects differ."""
        candidates = []
        for subject in subjects:
            touching = self._touching.get(subject, [])
            if earlier := bisect_left(touching, self._index(position), key=self._index):
                candidates.append(touching[earlier - 1])
        return max(candidates, key=self._index, default=None)

    def _root(self, subjects: set[Subject]) -> int | None:
        """The corrected event to blame when nothing earlier differs, as when a date was changed."""
        related = (root for root in self._roots if self._about[root] & subjects)
        return next(related, self._roots[0] if self._roots else None)

    def _worded(self, position: int) -> Cause:
        narrator, label = self._narrator, self._narrator.label(position)
        if position > self._known:
            words = f"{label} comes in: {narrator.summary(position)}"
        elif corrections := self._corrections(position):
            made = "; ".join(narrator.summary(correction) for correction in corrections)
            words = f"of the correction, event {listing(corrections)}. {made}"
        elif (status := self._after.status(position)) is not self._before.status(position):
            rules = listing(
                dict.fromkeys(refusal.rule for refusal in self._refusals.get(position, ()))
            )
            now = f"is refused ({rules})" if status is Status.REFUSED else "now stands"
            words = f"{label} {now}: {narrator.summary(position)}"
        else:
            old = self._before.trail.get(position, ())
            new = [
                trace.sentence for trace in self._after.trail.get(position, ()) if trace not in old
            ]
            words = f"{label} turns out differently: {'; '.join(new) or 'it does less'}"
        return Cause(position, full_stop(words))


def _keys(traces: Iterable[Trace]) -> set[Subject]:
    return {subject.key for trace in traces for subject in trace.subjects}
