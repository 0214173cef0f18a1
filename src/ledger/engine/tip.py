"""The fold that an open ledger keeps from one read or write to the next."""

from collections.abc import Callable, Sequence
from threading import RLock
from typing import Any

from ledger.engine.fold import Fold, Onlooker
from ledger.engine.history import History
from ledger.engine.missing import with_missing_explained
from ledger.engine.recording import Detail, usual_detail
from ledger.engine.replay import Memory, Replay
from ledger.engine.shared_fold import SharedFold
from ledger.engine.timeline import Timeline
from ledger.rulebook import Event, RuleSet
from ledger.rulebook.events import Correction
from ledger.rulebook.findings import Finding


class Tip:
    """Each `known` is the length that the caller saw. Another thread may have stored more since."""

    def __init__(self, stored: list[Event], history: Callable[[RuleSet, int], History]) -> None:
        self.history = history
        self._stored = stored
        self._held: Fold | SharedFold | None = None
        """Shared once a replay has been made of it."""
        self._replay: Replay[Any] | None = None
        self._memory: Memory = {}
        self._lock = RLock()

    def replay(self, ruleset: RuleSet, known: int) -> Replay[Any]:
        """The same replay for as long as nothing is stored."""
        with self._lock:
            if self._replay and len(self._replay.history) == known:
                return self._replay
            history = self.history(ruleset, known)
            shared = self.shared(known, history, usual_detail(known), self.take(known))
            replay = Replay[Any](history, shared=shared, memory=self._memory)
            if known == len(self._stored):
                self._held, self._replay = shared, replay
            return replay

    def shared(self, known: int, history: History, detail: Detail, fold: Fold | None) -> SharedFold:
        """For so many stored events and any more. If it has to fold, it reuses what is recorded."""
        held = self._held
        earlier = held if isinstance(held, SharedFold) and len(held.timeline) <= known else None
        return SharedFold(history, detail, fold, earlier=earlier)

    def judge(self, ruleset: RuleSet, known: int, event: Event) -> list[Finding] | None:
        """The findings on one event at the timeline's end. None if it belongs elsewhere."""
        with self._lock:
            if isinstance(event, Correction) or not 0 < known == len(self._stored):
                return None
            if self._replay and len(self._replay.history) == known:
                return (
                    self._replay.judge(event) if self._replay._timeline.lands_last(event) else None
                )
            fold = self.take(known)
            if fold is None:
                timeline = Timeline(ruleset, self._stored[:known])
                if not timeline.lands_last(event):
                    return None
                fold = Fold(ruleset, timeline, detail=known + 1).run(timeline.order.positions)
            self._held = fold
            if not fold.timeline.lands_last(event):
                return None
            return with_missing_explained(fold.judge(known + 1, event).findings, fold)

    def take(
        self, known: int, new: Sequence[Event] = (), onlooker: Onlooker | None = None
    ) -> Fold | None:
        """The fold, extended to the stored events and then the new ones. The caller owns it."""
        with self._lock:
            held = self._held
            if held is None or known != len(self._stored):
                return None
            events = [*self._stored[len(held.timeline) : known], *new]
            if isinstance(held, SharedFold):
                return held.extended(events, onlooker)
            if not all(map(held.timeline.lands_last, events)):
                return None
            self._held = None
            return held if held.extend(events, onlooker) else None

    def keep(self, fold: Fold | SharedFold) -> None:
        """Takes back a fold whose events are all stored now."""
        with self._lock:
            self._held = fold
