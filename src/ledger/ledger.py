"""A ledger that a program holds open: read it, propose to it, and append."""

import random
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from threading import RLock
from typing import Any, Self

from msgspec.structs import replace

from ledger.engine.history import History, Origin, Receipt, Request
from ledger.engine.replay import Replay
from ledger.engine.shorthand import needs_history, spelt_out
from ledger.engine.tip import Tip
from ledger.errors import ConflictError, KeyReusedError, RefusedError, UsageError
from ledger.files.batches import Batch, batch_of, copy_of, read_journals, require_room
from ledger.installed import rule_set
from ledger.rulebook import Event, ReadOptions, RuleSet
from ledger.rulebook.events import CampaignStarted, DisputeRaised, EventAmended, EventVoided
from ledger.store import store_at
from ledger.store.chain import Chain
from ledger.store.invitations import Invitations
from ledger.values.event_reader import EventReader
from ledger.write.proposal import Proposal
from ledger.write.rights import Person, require_others_unchanged, signed
from ledger.write.ruling_parts import requested_by, require_grantable

Location = str | Path
_RETRY_SECONDS = 60


class Ledger:
    """The stored, append-only, hash-chained events of one campaign. Threads may share it."""

    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self._tip = Tip(chain.events, chain.history)
        self._lock = RLock()
        self.invitations = Invitations(chain, self.replay)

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
        self._chain.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        with self._lock:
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
        known = len(self)
        return self._chain.history(self.ruleset, known)

    def replay(self) -> Replay[Any]:
        """The campaign as it stands. Later writes do not change the replay."""
        with self._lock:
            known = len(self)
            return self._tip.replay(self.ruleset, known)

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
        with self._lock:
            first = events[0] if not len(self) and events else None
            ruleset = rule_set(first.rules) if isinstance(first, CampaignStarted) else self.ruleset
            reader = EventReader(ruleset)
            checked = [reader.checked(replace(event, by=event.by or by)) for event in events]
            for event in checked:
                if isinstance(event, DisputeRaised) and event.set:
                    require_grantable(self.history, event)
            origins = [Origin()] * len(checked)
            return self._proposal(Batch(ruleset=ruleset, events=checked, origins=origins))

    def propose_as(self, person: Person, *events: Event) -> Proposal:
        """As `propose`, signed by this person and held to what they may do. Raises ForbiddenError.

        A player writes only their own events. Those are dated now, and change no other outcome.
        """
        with self._lock:
            while True:
                known = len(self)
                proposal = self.propose(*signed(self.replay(), person, events))
                if proposal.positions.start == known + 1:
                    break
            if not (person.is_organiser or proposal.refusals) and proposal.reaches_back:
                assert proposal.before
                require_others_unchanged(proposal.before, proposal.after)
            return proposal

    def propose_grant(self, dispute: int | str, reason: str, *, by: str | None = None) -> Proposal:
        """Judges what a dispute asks for. `as_ruling(dispute=...)` makes the ruling of it."""
        with self._lock:
            return self.propose(*requested_by(self.replay(), dispute, reason), by=by)

    def propose_turning_down(self, event: Event, reason: str, *, by: str | None = None) -> Proposal:
        """Judges an event that is kept only as evidence: it is struck out as it is stored."""
        with self._lock:
            while True:
                position = len(self) + 1
                proposal = self.propose(event, EventVoided(target=position, reason=reason), by=by)
                if proposal.positions.start == position:
                    return proposal

    def propose_import(
        self,
        *files: Location,
        source: str | None = None,
        options: ReadOptions | None = None,
        by: str | None = None,
    ) -> Proposal:
        """Judges what these journals, maps or rosters add, or what one other ledger does."""
        if not files or any(store_at(file).is_database() for file in files):
            if len(files) != 1:
                raise UsageError("Import one ledger alone, or else one or more journals.")
            with Ledger.open(files[0]) as other:
                return self.propose_copy(other.history)
        with self._lock:
            history = self.history if len(self) else None
            journals = read_journals(files, self._chain.ruleset, options)
            return self._proposal(batch_of(journals, history, source, by))

    def propose_copy(self, source: History) -> Proposal:
        """Judges a copy of another ledger's records, with which its receipts still hold."""
        with self._lock:
            return self._proposal(copy_of(source, self.history if len(self) else None))

    def receipt_for(self, request: Request) -> Receipt | None:
        """The receipt of this request, if it was stored before. Raises KeyReusedError."""
        with self._lock:
            self._chain.catch_up()
            if request.key not in self._chain.keys:
                return None
            position, digest = self._chain.keys[request.key]
            if digest != request.digest:
                raise KeyReusedError(f"That key stored event {position}, with other content.")
            return self._chain.receipt(position)

    def commit(self, proposal: Proposal, *, keep_refused: bool = False) -> Receipt:
        """Stores a proposal. Raises RefusedError, or ConflictError if the ledger has moved on."""
        with self._lock:
            request = proposal.request
            if request and (receipt := self.receipt_for(request)):
                return receipt
            chain = self._chain
            chain.catch_up()
            if proposal._head != chain.head:
                raise ConflictError(
                    f"This was not judged against {self.name} as it is now. Propose it again."
                )
            if not keep_refused and (refusals := proposal.refusals):
                raise RefusedError(refusals)
            batch = proposal.to_store()
            if batch.sealed:
                chain.append_sealed(batch.ruleset, batch.events, batch.sealed)
            elif batch.events:
                chain.append(batch.ruleset, batch.events, batch.origins, request)
            proposal._give_fold_to(self._tip)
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
        # Nobody is asked, so this ledger's threads can take turns instead of racing.
        with self._lock:
            receipt = self.write(propose, keep_refused=keep_refused)
        assert receipt
        return receipt

    def _spelt_out(self, batch: Batch, known: int) -> list[Event]:
        if not any(map(needs_history, batch.events)):
            # An ordinary write must not pay for the history.
            return list(map(batch.ruleset.spell_out, batch.events))
        history = self._tip.history(batch.ruleset, known).followed_by(batch.events, batch.origins)
        return list(spelt_out(history, known).events[known:])

    def _proposal(self, batch: Batch) -> Proposal:
        known = len(self._chain.events)
        require_room(known, batch)
        if batch.sealed is None:
            batch.events = self._spelt_out(batch, known)
        return Proposal(batch, known, self._chain.head, self._tip)
