"""Why an event fares differently in two replays: the chain of causes back to a correction."""

import itertools
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from ledger import Finding, Replay, Status
from ledger.engine.recording import Trace
from ledger.rulebook import Subject, listing
from ledger.rulebook.campaign import GAME_UNKNOWN
from ledger.rulebook.events import Correction, game_of
from ledger.rulebook.findings import by_position
from ledger.values.event_fields import mentions
from projections.history.narrator import Narrator
from projections.kit.phrases import full_stop

_LONGEST_CHAIN = 6
# Putting a cause to the test costs a replay, so in a long history only the first few are named.
_EVENTS_TO_SPEND_ON_TRIALS = 10_000
_FEWEST_TRIALS = 2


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
        self._gains: Counter[tuple[int, Subject]] = Counter()
        """How much more each event now adds to each account."""
        for replay, sign in ((before, -1), (after, +1)):
            for posted in replay.postings:
                account = Subject("account", posted.account, posted.player).key
                self._gains[posted.position, account] += sign * posted.amount
        self._roots = [position for position in self._fuller.positions if self._is_root(position)]
        for position in sorted({*self.altered, *self._roots}, key=self._index):
            self._about[position] = self._changed_by(position)
            for subject in self._about[position]:
                self._touching.setdefault(subject, []).append(position)
        self._refusals = by_position(f for f in (*before.findings, *after.findings) if f.refuses)

        self._trials: dict[tuple[Replay[Any], int], Mapping[int, list[Finding]]] = {}
        self._most_trials = max(_FEWEST_TRIALS, _EVENTS_TO_SPEND_ON_TRIALS // len(after.history))

    def chain(self, position: int) -> tuple[Cause, ...]:
        """The nearest cause first, and the correction or late entry last.

        Suspects are traced through what each rule read. One is named if the refusal rests on it.
        """
        suspects = [position]
        while not self._is_root(suspects[-1]) and (cause := self._cause_of(suspects[-1])):
            suspects.append(cause)
        if self._is_root(position) and self._corrected_by(position):
            return (self._worded(position),)
        links = (at for at in suspects[1:] if not self._is_root(at))
        # What is new and comes later, such as a claim that is reopened, cannot be the cause.
        index = self._index(position)
        possible = (at for at in self._roots if at <= self._known or self._index(at) <= index)
        roots = sorted(possible, key=lambda root: root != suspects[-1])
        steps: list[int] = []
        for link in links:
            refused = [position, *(at for at in steps[-1:] if at in self._refusals)]
            if all(self._rests_on(each, link) for each in refused):
                steps.append(link)
        # A single root is all that differs, so it needs no trial.
        blamed = (root for root in roots if len(roots) == 1 or self._rests_on(position, root))
        steps += itertools.islice(blamed, 1)
        if len(steps) <= _LONGEST_CHAIN:
            return tuple(map(self._worded, steps))
        skipped = steps[_LONGEST_CHAIN - 3 : -2]
        between = Cause(skipped[0], f"of events {listing(skipped)} in turn.")
        head, tail = steps[: _LONGEST_CHAIN - 3], steps[-2:]
        return (*map(self._worded, head), between, *map(self._worded, tail))

    def _rests_on(self, position: int, suspect: int) -> bool:
        """Whether the event's refusal would go, or would come just so, without the suspect."""
        if self._is_origin_of_what_is_missing(position, suspect):
            return True
        replays = sorted((self._before, self._after), key=lambda replay: position in replay.refused)
        rules = {finding.rule for finding in self._refusals.get(position, ())}
        if self._fuller.holder_of(game_of(self._fuller.event(position)) or "") == suspect:
            rules.add(GAME_UNKNOWN.id)
        for replay in replays:
            refusals = self._refusals_without(replay, suspect) if replay.stands(suspect) else None
            if refusals is not None:
                broken = {finding.rule for finding in refusals.get(position, ())}
                # Most events need some earlier one, but only one that breaks these rules explains.
                if not broken if position in replay.refused else broken & rules:
                    return True
        return False

    def _is_origin_of_what_is_missing(self, position: int, suspect: int) -> bool:
        missing = (f.missing for f in self._refusals.get(position, ()) if f.missing)
        return suspect in map(self._origin, missing)

    def _refusals_without(
        self, replay: Replay[Any], suspect: int
    ) -> Mapping[int, list[Finding]] | None:
        """None once the trials are used up."""
        if (replay, suspect) not in self._trials and len(self._trials) < self._most_trials:
            flips = (at for at in self._before.refused ^ self._after.refused if replay.covers(at))
            last = max(flips, key=replay.index_of, default=suspect)
            self._trials[replay, suspect] = by_position(replay.refusals_without(suspect, last))
        return self._trials.get((replay, suspect))

    def _index(self, position: int) -> int:
        return self._fuller.index_of(position)

    def _differs(self, position: int) -> bool:
        before, after = self._before, self._after
        same_effects = before.trail.get(position) == after.trail.get(position)
        return not same_effects or before.status(position) is not after.status(position)

    def _is_root(self, position: int) -> bool:
        """Whether the event is new, or itself reads differently."""
        if isinstance(self._fuller.event(position), Correction):
            return False
        return position > self._known or bool(self._corrected_by(position))

    def _corrected_by(self, position: int) -> list[int]:
        """The corrections that one replay has on this event and the other has not."""
        changed = {*self._before.corrections_of(position)} ^ {*self._after.corrections_of(position)}
        return [self._latest_word_on(correction) for correction in sorted(changed)]

    def _latest_word_on(self, correction: int) -> int:
        return max(self._fuller.corrections_of(correction), default=correction)

    def _changed_by(self, position: int) -> set[Subject]:
        """The subjects on which the event now has another effect."""
        old, new = (set(replay.trail.get(position, ())) for replay in (self._before, self._after))
        if old == new:
            return _keys(old)
        # A claim that takes less has still taken the rest.
        unchanged = {subject for subject in _keys(old) & _keys(new) if subject.kind == "territory"}
        return _keys(old ^ new) - unchanged

    def _cause_of(self, position: int) -> int | None:
        if position not in self._chosen:
            refusals = self._refusals.get(position, ())
            read = [subject.key for finding in refusals for subject in finding.subjects]
            subjects = read or sorted(self._about.get(position, ()))
            # A rule lists first the kind of thing that it most directly depends on.
            kinds = dict.fromkeys(subject.kind for subject in read)
            groups = [[s for s in read if s.kind == kind] for kind in kinds] or [subjects]
            made_by = (self._origin(finding.missing) for finding in refusals if finding.missing)
            origins = (at for at in made_by if at and self._index(at) < self._index(position))
            found = itertools.chain(origins, (self._latest(group, position) for group in groups))
            self._chosen[position] = next(filter(None, found), None) or self._root(set(subjects))
        return self._chosen[position]

    def _origin(self, missing: Subject) -> int | None:
        """The event that made the missing thing, if that event now fares otherwise."""
        for position in self._touching.get(missing.key, ()):
            readings = (
                r.event(position) for r in (self._before, self._after) if r.covers(position)
            )
            if any(missing.key == made.key for event in readings for made in event.introduces()):
                return position
        return None

    def _latest(self, subjects: list[Subject], position: int) -> int | None:
        """The latest earlier event that now affects these subjects in a way that could matter.

        One that also affects the event's own player comes before one that is only about others.
        """
        named = (s for s in mentions(self._fuller.event(position)) if s.kind == "player")
        own = set(map(self._fuller.campaign.key_of, named))
        falls, candidates = position in self._after.refused, []
        for subject in subjects:
            touching = self._touching.get(subject, [])
            earlier = touching[: bisect_left(touching, self._index(position), key=self._index)]
            if subject.kind == "account" and position in self._refusals:
                # An event that leaves more money cannot be why a purchase now fails.
                earlier = [at for at in earlier if (self._gains[at, subject] < 0) == falls]
            candidates += earlier[-1:]
        return max(
            candidates,
            key=lambda at: (not own.isdisjoint(self._about[at]), self._index(at)),
            default=None,
        )

    def _root(self, subjects: set[Subject]) -> int | None:
        """The corrected event to blame when nothing earlier differs, as when a date was changed."""
        related = (root for root in self._roots if self._about[root] & subjects)
        return next(related, self._roots[0] if self._roots else None)

    def _worded(self, position: int) -> Cause:
        narrator, label = self._narrator, self._narrator.label(position)
        if position > self._known:
            words = f"{label} comes in: {narrator.summary(position)}"
        elif corrections := self._corrected_by(position):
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
    """What the effects change. A posting or a claim only mentions the game that it came from."""
    changed = set()
    for trace in traces:
        kinds = {subject.kind for subject in trace.subjects}
        mentioned = (
            kinds - {"account"} if "account" in kinds else {"game"} if "holding" in kinds else set()
        )
        changed |= {subject.key for subject in trace.subjects if subject.kind not in mentioned}
    return changed
