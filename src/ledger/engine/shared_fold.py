"""A replay's fold, which threads read together, and which an open ledger reuses for its next write.

Copying a campaign costs about as much as folding it, so a ledger extends the campaign of its last
replay in place. It may do so only when no reader could notice:

- A reader inside `reading()` has borrowed the campaign, and the ledger waits for it.
- A reader outside may keep any aggregate for ever, so the ledger folds a campaign of its own.
- A replay that is read after it gave its campaign away folds it again, and keeps its recording.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Condition
from typing import Any

from ledger.engine.fold import Fold, Onlooker
from ledger.engine.history import History
from ledger.engine.recording import NOTHING, Detail
from ledger.engine.stages import StageReader
from ledger.engine.timeline import Timeline
from ledger.rulebook import Campaign, Event

_SECONDS_TO_WAIT_FOR_READERS = 0.5
_blocks: ContextVar[tuple[object, ...]] = ContextVar("blocks", default=())
"""The `reading()` blocks that this thread or task has entered."""


class SharedFold:
    def __init__(
        self,
        history: History,
        detail: Detail,
        fold: Fold | None = None,
        positions: Sequence[int] | None = None,
        *,
        earlier: "SharedFold | None" = None,
    ) -> None:
        """Folds the `positions`, or all, when first asked, unless that `fold` is given.

        `earlier` is of the same history at another length. This records no less than it did.
        """
        self._fold: Fold | None = fold
        self._earlier: Fold | None = None
        if earlier and not fold:
            self._earlier = earlier._fold or earlier._earlier
        if self._earlier:
            detail = min(detail, self._earlier.recording.detail)
        if fold:
            history._adopt(fold.timeline)
        self.timeline = fold.timeline if fold else history.timeline
        self._ruleset, self._detail = history.ruleset, detail
        self._positions = positions or self.timeline.order.positions
        self._campaign = fold.campaign if fold else None
        self._stage_readers: set[StageReader[Any]] = set()
        self._is_kept = False
        self._readers: set[object] = set()
        self._lock = Condition()

    @property
    def is_folded(self) -> bool:
        return self._fold is not None

    def fold(self, needed: Detail = NOTHING) -> Fold:
        """For its findings and recording. Its campaign may have moved on: use `campaign`."""
        with self._lock:
            if self._fold is None or needed < self._fold.recording.detail:
                self._detail = min(self._detail, needed)
                return self._run()
            return self._fold

    def stages(self, reader: StageReader[Any]) -> dict[int, Any]:
        with self._lock:
            fold = self._fold
            if fold is None or reader not in fold.recording.stages.read:
                self._stage_readers.add(reader)
                fold = self._run()
            return fold.recording.stages.read[reader]

    def campaign(self, *, keep: bool = False) -> Campaign[Any, Any, Any]:
        with self._lock:
            campaign = self._campaign or self._rebuilt()
            self._is_kept |= keep or not self._is_borrowed_here()
            return campaign

    @contextmanager
    def reading(self) -> Iterator[None]:
        block = object()
        entered = _blocks.set((*_blocks.get(), block))
        with self._lock:
            self._readers.add(block)
        try:
            yield
        finally:
            with self._lock:
                self._readers.remove(block)
                self._lock.notify_all()
            _blocks.reset(entered)

    def _is_borrowed_here(self) -> bool:
        return not self._readers.isdisjoint(_blocks.get())

    def extended(self, events: Sequence[Event], onlooker: Onlooker | None = None) -> Fold | None:
        """The caller's own fold with these events in it, if they go last and it can be spared."""
        fold = self._hand_over() if all(map(self.timeline.lands_last, events)) else None
        return fold if fold and fold.extend(events, onlooker) else None

    def continued(self, timeline: Timeline) -> Fold | None:
        """As `extended`, to a longer timeline that begins with this one.

        The rest may have corrections, as long as they are of the rest.
        """
        known = len(self.timeline)
        fold = self._hand_over() if timeline.alike(self.timeline) == known else None
        if fold:
            fold.timeline = timeline
            fold.run(timeline.order.positions[known:])
        return fold

    def _hand_over(self) -> Fold | None:
        with self._lock:
            if self._is_kept or self._is_borrowed_here():
                return None
            is_idle = self._lock.wait_for(lambda: not self._readers, _SECONDS_TO_WAIT_FOR_READERS)
            if not (is_idle and self._fold and self._campaign) or self._is_kept:
                return None
            self._campaign = None
            return self._fold.successor()

    def _rebuilt(self) -> Campaign[Any, Any, Any]:
        if self._fold is None:
            return self._run().campaign
        bare = Fold(self._ruleset, self.timeline).run(self._positions)
        self._fold.campaign = self._campaign = bare.campaign
        return bare.campaign

    def _run(self) -> Fold:
        fold = Fold(self._ruleset, self.timeline, self._detail, self._stage_readers)
        if self._earlier:
            fold.run_after(self._earlier)
        else:
            fold.run(self._positions)
        # Aggregates compare by identity, so a second fold keeps the campaign that readers have.
        fold.campaign = self._campaign = self._campaign or fold.campaign
        self._fold, self._earlier = fold, None
        return fold
