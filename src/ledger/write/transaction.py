"""The one write: propose, ask, store, and start again if another writer came first."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from threading import RLock

from ledger.engine.history import Request
from ledger.engine.tip import Tip
from ledger.errors import (
    BrokenChainError,
    ConflictError,
    ForbiddenError,
    KeyReusedError,
    LedgerError,
    RefusedError,
    StoreError,
)
from ledger.rulebook import say
from ledger.rulebook.messages import entry_at
from ledger.store.chain import Chain
from ledger.store.people import Person
from ledger.write.head import Head
from ledger.write.outcomes import Answer, Outcome, Question, Refused, Stored
from ledger.write.proposal import Proposal
from ledger.write.questions import QUESTIONS
from ledger.write.rights import require_organiser
from ledger.write.ruling_parts import require_open
from ledger.write.terms import Terms

RETRY_SECONDS = 60


@dataclass
class Transaction:
    chain: Chain
    tip: Tip
    lock: RLock
    propose: Callable[[Head], Proposal]
    terms: Terms
    request: Request | None = None
    agree: Callable[[Proposal], bool] | None = None
    _judged: Proposal | None = None

    def run(self, patience: float = RETRY_SECONDS) -> Outcome:
        """Raises only if the database cannot be used, or stays busy for `patience` seconds."""
        waited = 0.0
        while True:
            try:
                return self._attempt()
            except ConflictError:
                if waited >= patience:
                    raise
            except (StoreError, BrokenChainError):
                raise
            except LedgerError as error:
                return Refused(error, self._judged, self._ways_past(error))
            pause = random.uniform(0, 0.02 + min(waited, 1) / 4)
            time.sleep(pause)
            waited += pause

    def _attempt(self) -> Outcome:
        with self.lock:
            head = Head.of(self.chain, self.tip)
            if repeat := self._repeat(self.request, head):
                return repeat
            proposal = self._judged = self.propose(head)
            self.request = self.request or proposal.request
            if repeat := self._repeat(self.request, head):
                return repeat
            decided = self._decided(proposal)
            if isinstance(decided, Question):
                return decided
            if seen := self.terms.given("seen"):
                if decided.digest not in seen:
                    return _preview(decided, "This is not what was shown, so check it again.")
                return self._store(decided)
            if self.agree is None:
                return self._store(decided)
        # Other threads read and write while someone makes up their mind.
        if not self.agree(decided):
            return _preview(decided, "Nothing is stored until this is agreed to.")
        with self.lock:
            return self._store(decided)

    def _repeat(self, request: Request | None, head: Head) -> Stored | None:
        position = stored_by(self.chain, request) if request else None
        if position is None or position > head.known:
            return None
        written = head.history.written_with(position)
        return Stored(self.chain.receipt(position), written, None, lambda: head.replay)

    def _decided(self, proposal: Proposal) -> Proposal | Question:
        """The proposal as the answers have it, or the first question that has none."""
        terms = self.terms
        is_allowed = "allow" in terms.given("refused")
        if terms.policy or terms.dispute is not None or terms.keeps_refused or is_allowed:
            require_organiser(proposal.person, "rule on an entry")
        if terms.dispute is not None and proposal.before:
            require_open(proposal.before, terms.dispute)
        if is_allowed:
            proposal = proposal.waiving(terms.reason)
        # What the rules refuse is not asked about. A ruling's remedies may still cure it.
        if not terms.policy:
            self._require_legal(proposal)
        for ask in QUESTIONS:
            if question := ask(proposal, terms):
                given = terms.given(question.name)
                answer = next((each for each in question.answers if each.value in given), None)
                if answer is None:
                    return question
                if isinstance(answer.result, Refused):
                    raise answer.result.error
                proposal = answer.result
        if terms.policy or terms.dispute is not None:
            proposal = terms.ruling(proposal, *terms.policy)
        self._require_legal(proposal)
        return proposal

    def _require_legal(self, proposal: Proposal) -> None:
        self._judged = proposal
        if not self.terms.keeps_refused and (refusals := proposal.refusals):
            raise RefusedError(refusals)

    def _store(self, proposal: Proposal) -> Stored:
        chain = self.chain
        chain.catch_up()
        if proposal._head.hash != chain.head:
            raise ConflictError(
                f"This was not judged against {chain.store.name} as it is now. Propose it again."
            )
        batch = proposal.to_store()
        if batch.sealed:
            chain.append_sealed(batch.ruleset, batch.events, batch.sealed)
        elif batch.events:
            chain.append(batch.ruleset, batch.events, batch.origins, self.request)
        proposal._give_fold_to(self.tip)
        receipt = chain.receipt(len(chain.events))
        return Stored(receipt, proposal.positions, proposal, lambda: proposal.after)

    def _ways_past(self, error: LedgerError) -> tuple[str, ...]:
        by, judged = self.terms.by, self._judged
        if self.terms.given("refused") or not isinstance(error, RefusedError | ForbiddenError):
            return ()
        if isinstance(by, Person) and not by.is_organiser:
            return ("ask",)
        findings = error.findings if isinstance(error, RefusedError) else ()
        can_be = [f.waivable and judged and f.position >= judged.positions.start for f in findings]
        return ("allow",) if can_be and all(can_be) else ()


def stored_by(chain: Chain, request: Request) -> int | None:
    """The last position that this request stored, if it was stored. Raises KeyReusedError."""
    position, digest = chain.keys.get(request.key, (None, request.digest))
    if position and digest != request.digest:
        raise KeyReusedError(say("That key stored {}, with other content.", entry_at(position)))
    return position


def _preview(proposal: Proposal, doubt: str) -> Question:
    answer = Answer(proposal.digest, "that is right, so store it", lambda: proposal)
    return Question("seen", doubt, (answer,), proposal)
