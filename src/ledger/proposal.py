"""Events that have been judged against a ledger, and are not stored yet."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

from ledger.engine.history import History
from ledger.engine.replay import Replay
from ledger.imports.batches import Batch
from ledger.rulebook import Event, Finding
from ledger.rulebook.events import Correction, EventAmended
from ledger.util.names import Named


class Proposal:
    """What a write would do. `Ledger.commit` stores it, if the ledger has not changed since."""

    def __init__(
        self,
        batch: Batch,
        known: int,
        history: Callable[[], History],
        judge_at_end: Callable[[], list[Finding] | None],
    ) -> None:
        """`judge_at_end` spares a replay, where the events only extend the timeline."""
        self._batch = batch
        self._history = history
        self._judge_at_end = judge_at_end
        self.positions = range(known + 1, known + len(batch.events) + 1)
        """The positions that the events would take."""
        self.imported = batch.imported
        self.skipped = batch.skipped
        """How many entries of the files were in the ledger already."""
        self.remarks: Sequence[str] = batch.remarks
        """What a reader had to guess, or noticed."""

    @cached_property
    def before(self) -> Replay[Any] | None:
        """The campaign as it is, unless this write would create it."""
        return Replay(self._history()) if self.positions.start > 1 else None

    @cached_property
    def after(self) -> Replay[Any]:
        """The campaign as it would be."""
        history = self.before.history if self.before else self._history()
        return Replay(history.followed_by(self._batch.events, self._batch.origins))

    @cached_property
    def findings(self) -> list[Finding]:
        """What the rules say against the new events."""
        if "after" not in vars(self) and (findings := self._judge_at_end()) is not None:
            return findings
        return [each for each in self.after.findings if each.position in self.positions]

    @property
    def refusals(self) -> list[Finding]:
        """What stops the write: a refused new event, or any event that an import makes refused."""
        if self._batch.sealed is not None or not self.positions:
            return []
        findings = self.findings
        if self.imported and self.before and self.reaches_back:
            already = self.before.refused
            findings = [each for each in self.after.findings if each.position not in already]
        return [each for each in findings if each.refuses]

    @cached_property
    def reaches_back(self) -> bool:
        """Whether it corrects an earlier event or goes before one, and so may change outcomes."""
        known, targets = self.positions.start - 1, self.after.timeline.corrections.targets
        return max(self.after.positions[:known], default=0) > known or any(
            target <= known < correction for correction, target in targets.items()
        )

    def to_store(self) -> Batch:
        """The batch, with each amendment's `set` in the types of its target."""
        events = self._batch.events
        if self._batch.sealed is None and any(isinstance(each, Correction) for each in events):
            for position, reading in self.after.timeline.corrections.readings.items():
                if position in self.positions:
                    index = position - self.positions.start
                    events[index] = _typed(events[index], reading, whole=not self.imported)
        return self._batch


def _typed(amendment: Event, reading: Event, *, whole: bool) -> Event:
    """With `whole`, one key's change is stored as its whole field. A file's stays as written."""
    assert isinstance(amendment, EventAmended)
    declared = Named((name, name) for name in reading.__struct_fields__)
    changes = {}
    for name, value in amendment.set.items():
        head, dot, key = name.partition(".")
        field = declared[head]
        typed = getattr(reading, field)
        if dot and not whole:
            changes[name] = Named(typed.items()).get(key) if isinstance(typed, dict) else value
        else:
            changes[field] = typed if dot or value is not None else None
    return replace(amendment, set=msgspec.json.decode(msgspec.json.encode(changes)))
