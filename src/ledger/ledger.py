"""A ledger that a program holds open: read it, propose to it, and append."""

import random
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, Self

from msgspec.structs import replace

from ledger.engine.fold import Fold
from ledger.engine.hindsight import with_hindsight
from ledger.engine.history import History, Origin, Receipt
from ledger.engine.replay import Replay
from ledger.engine.timeline import Timeline
from ledger.errors import ConflictError, RefusedError, UsageError
from ledger.imports.batches import Batch, batch_of, copy_of, read_journals, require_room
from ledger.installed import rule_set
from ledger.proposal import Proposal
from ledger.rulebook import Event, Finding, ReadOptions, RuleSet
from ledger.rulebook.events import CampaignStarted, Correction, EventAmended, EventVoided
from ledger.schema.event_reader import EventReader
from ledger.store import store_at
from ledger.store.chain import Chain

Location = str | Path
_RETRY_SECONDS = 60


class Ledger:
    """The stored, append-only, hash-chained events of one campaign. Use one from one thread."""

    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self._history: History | None = None
        self._tip: Fold | None = None

    @classmethod
    def open(cls, location: Location, *, create: bool = False) -> Self:
        """Checks the whole chain. With `create`, the first write makes a missing ledger."""
        ledger = cls(Chain(store_at(location)))
        try:
            ledger._chain.catch_up()
            if not create:
                _ = ledger.ruleset
        except BaseException:
            ledger.close()
            raise
        return ledger

    @classmethod
    def create(cls, location: Location, started: CampaignStarted) -> Self:
        """Makes a new ledger with this first event."""
        with cls.open(location, create=True) as ledger:
            if len(ledger):
                raise UsageError(f"{ledger.name} holds a campaign already. Open it instead.")
            ledger.append(started)
        return ledger

    def close(self) -> None:
        self._chain.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        self._chain.catch_up()
        return len(self._chain.events)

    @property
    def name(self) -> str:
        """The location, without any password."""
        return self._chain.store.name

    @property
    def ruleset(self) -> RuleSet:
        if self._chain.ruleset is None:
            raise UsageError(
                f"There is no ledger at {self.name}. "
                "`campaign import LEDGER JOURNAL` makes one from a journal."
            )
        return self._chain.ruleset

    @property
    def history(self) -> History:
        """All that is recorded now, other writers' events included."""
        return self._history_to(len(self), self.ruleset)

    def replay(self) -> Replay[Any]:
        """The campaign as it stands. Later writes do not change the replay."""
        return Replay(self.history)

    def follow(self, after: int = 0, *, poll: float | None = None) -> Iterator[tuple[int, Event]]:
        """Each position and event past `after`. With `poll`, looks again every so many seconds."""
        while True:
            for position in range(after + 1, len(self) + 1):
                yield position, self._chain.events[position - 1]
                after = position
            if poll is None:
                return
            time.sleep(poll)

    def propose(self, *events: Event, by: str | None = None) -> Proposal:
        """Judges these events as the next ones, and stores nothing. Raises MalformedError."""
        first = events[0] if events and not len(self) else None
        ruleset = rule_set(first.rules) if isinstance(first, CampaignStarted) else self.ruleset
        reader = EventReader(ruleset)
        checked = [reader.checked(replace(each, by=each.by or by)) for each in events]
        return self._proposal(
            Batch(ruleset=ruleset, events=checked, origins=[Origin()] * len(checked))
        )

    def propose_import(
        self,
        *files: Location,
        source: str | None = None,
        options: ReadOptions | None = None,
        by: str | None = None,
    ) -> Proposal:
        """Judges what these journals, maps or rosters add, or what one other ledger does."""
        history = self.history if len(self) else None
        if not files or any(store_at(each).is_database() for each in files):
            if len(files) != 1:
                raise UsageError("Import one ledger alone, or else one or more journals.")
            with Ledger.open(files[0]) as other:
                return self.propose_copy(other.history)
        journals = read_journals(files, self._chain.ruleset, options)
        return self._proposal(batch_of(journals, history, source, by))

    def propose_copy(self, source: History) -> Proposal:
        """Judges a copy of another ledger's records, with which its receipts still hold."""
        return self._proposal(copy_of(source, self.history if len(self) else None))

    def commit(self, proposal: Proposal, *, keep_refused: bool = False) -> Receipt:
        """Stores a proposal. Raises RefusedError, or ConflictError if the ledger has moved on."""
        chain = self._chain
        if proposal.positions.start != len(self) + 1:
            raise ConflictError(f"{self.name} has changed since this was judged. Propose it again.")
        if not keep_refused and (refusals := proposal.refusals):
            raise RefusedError(refusals)
        batch = proposal.to_store()
        if batch.sealed:
            chain.append_sealed(batch.ruleset, batch.events, batch.sealed)
        elif batch.events:
            chain.append(batch.ruleset, batch.events, batch.origins)
        return chain.receipt(len(chain.events))

    def write(
        self,
        propose: Callable[[], Proposal],
        agree: Callable[[Proposal], bool] = lambda _: True,
        *,
        keep_refused: bool = False,
    ) -> Receipt | None:
        """Proposes, asks `agree`, and commits; all over again if another writer came first."""
        lost = 0.0
        while True:
            proposal = propose()
            if not agree(proposal):
                return None
            try:
                return self.commit(proposal, keep_refused=keep_refused)
            except ConflictError:
                if lost > _RETRY_SECONDS:
                    raise
                pause = random.uniform(0, 0.02 + min(lost, 1) / 4)
                time.sleep(pause)
                lost += pause

    def append(self, *events: Event, by: str | None = None, keep_refused: bool = False) -> Receipt:
        """Stores the events, all or none. Raises MalformedError or RefusedError."""
        return self._written(lambda: self.propose(*events, by=by), keep_refused)

    def void(self, target: int | str, reason: str, *, by: str | None = None) -> Receipt:
        return self.append(EventVoided(target=target, reason=reason), by=by)

    def amend(
        self, target: int | str, changes: Mapping[str, Any], reason: str, *, by: str | None = None
    ) -> Receipt:
        """Replaces fields of an event. None removes one, and `options.weeks` changes one key."""
        return self.append(EventAmended(target=target, set=dict(changes), reason=reason), by=by)

    def import_files(
        self,
        *files: Location,
        source: str | None = None,
        options: ReadOptions | None = None,
        by: str | None = None,
        keep_refused: bool = False,
    ) -> Receipt:
        """Stores what `propose_import` finds. Importing the same files again adds nothing."""
        return self._written(
            lambda: self.propose_import(*files, source=source, options=options, by=by), keep_refused
        )

    def _written(self, propose: Callable[[], Proposal], keep_refused: bool) -> Receipt:
        receipt = self.write(propose, keep_refused=keep_refused)
        assert receipt
        return receipt

    def _history_to(self, last: int, ruleset: RuleSet) -> History:
        if self._history is None or len(self._history) != last or not last:
            chain = self._chain
            self._history = History(self.name, ruleset, chain.events[:last], chain.origin, chain)
        return self._history

    def _proposal(self, batch: Batch) -> Proposal:
        known = len(self._chain.events)
        require_room(known, batch)
        history = partial(self._history_to, known, batch.ruleset)
        return Proposal(batch, known, history, partial(self._judge_at_end, batch.events, known))

    def _judge_at_end(self, events: list[Event], known: int) -> list[Finding] | None:
        """The findings on one event that only extends the timeline, without a replay."""
        if len(events) != 1 or not 0 < known == len(self._chain.events):
            return None
        (event,) = events
        if isinstance(event, Correction):
            return None
        tip = self._caught_up_tip()
        if not tip.timeline.lands_last(event):
            return None
        return with_hindsight(tip.judge(len(tip.timeline) + 1, event).findings, tip)

    def _caught_up_tip(self) -> Fold:
        """The fold of all known events, kept from one write to the next."""
        # A fold that is interrupted half way must not be used again.
        events, tip, self._tip = self._chain.events, self._tip, None
        while tip and len(tip.timeline) < len(events):
            event = events[len(tip.timeline)]
            if tip.timeline.lands_last(event):
                tip.timeline.append(event)
                tip.run([len(tip.timeline)])
            else:
                tip = None
        if tip is None:
            tip = Fold(self.ruleset, Timeline(self.ruleset, events))
            tip.run(tip.timeline.order.positions)
        self._tip = tip
        return tip
