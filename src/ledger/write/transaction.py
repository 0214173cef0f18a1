"""The one write: propose, ask, store, and start again if another writer came first."""

import dataclasses
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from threading import RLock

from msgspec.structs import replace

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
    UsageError,
)
from ledger.rulebook import say
from ledger.rulebook.messages import entry_at
from ledger.store import held
from ledger.store.chain import Chain
from ledger.store.held import HeldWrite
from ledger.store.people import Person
from ledger.store.picture_notes import keep_pictures
from ledger.write.dice import with_real_dice
from ledger.write.head import Head
from ledger.write.held_writes import as_seen_by, require_room_for, to_hold
from ledger.write.outcomes import Answer, Held, Outcome, Question, QuestionError, Refused, Stored
from ledger.write.proposal import Proposal
from ledger.write.questions import QUESTIONS, Ask
from ledger.write.questions.duplicates import it_may_be_refused_as_a_repeat
from ledger.write.questions.renames import it_predates_a_players_name
from ledger.write.questions.resent_forms import its_form_was_sent_before
from ledger.write.questions.second_endings import as_a_second_ending, it_ends_otherwise
from ledger.write.questions.timing import it_may_belong_to_the_last_turn
from ledger.write.rights import require_organiser
from ledger.write.rulings.parts import require_open
from ledger.write.seals import with_seals, word_of_failure
from ledger.write.terms import Terms

RETRY_SECONDS = 60
# A refusal about one of these fields may have a cause that the organiser can remove, such as
# another game that is still open.
_SETTING = (None, "game", "player", "opponent", "date")


@dataclass
class Transaction:
    """One write, through as many tries as it takes."""

    chain: Chain
    tip: Tip
    lock: RLock
    propose: Callable[[Head], Proposal]
    terms: Terms
    request: Request | None = None
    agree: Callable[[Proposal], bool] | None = None
    _judged: Proposal | None = None
    """The latest proposal, which a refusal carries with it."""
    _seals: Sequence[HeldWrite] = ()
    _resent: int | None = None
    """The last position of what the same form stored before, with other values or in vain."""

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
            if repeat := self._repeat(head):
                return repeat
            self._seals = head.seals()
            proposal = self._judged = self.propose(head)
            self.request = self.request or proposal.request
            if outcome := self._repeat(head) or self._still_held(proposal, head):
                return outcome
            self._require_seal_legal(proposal)
            try:
                decided = self._decided(proposal)
            except QuestionError as unanswered:
                return unanswered.question
            seen = self.terms.given("seen")
            is_agreed = decided.digest in seen if seen else self.agree is None
            if is_agreed:
                return self._finish(decided, head)
        # Other threads read and write while someone makes up their mind.
        if not (self.agree and self.agree(decided)):
            if seen:
                return _preview(decided, "This is not what was shown, so check it again.")
            return _preview(decided, "Nothing is stored until this is agreed to.")
        with self.lock:
            return self._finish(decided, head)

    def _repeat(self, head: Head) -> Stored | None:
        """What was stored under this write's key, if the write is a repeat.

        A form that is sent again with other values, or after a take-back, is no repeat. It goes on
        under a key that is made from the last.
        """
        if self.terms.releases and (spent := self.chain.keys.get(self.terms.releases)):
            self.request = Request(self.terms.releases, spent[1])
        while self.request and (stored := self.chain.keys.get(self.request.key)):
            position, digest = stored
            if position > head.known:
                break
            written = head.history.written_with(position)
            repeat = Stored(self.chain.receipt(position), written, None, lambda: head.replay)
            if not self.terms.is_form:
                return repeat if stored_by(self.chain, self.request) else None
            if digest == self.request.digest and not repeat.lapsed:
                return repeat
            self.request = Request(Request.of(self.request.key).key, self.request.digest)
            self._resent = position
        return None

    def _still_held(self, proposal: Proposal, head: Head) -> Held | None:
        """A write that two players must agree to goes on waiting for the second."""
        agreeing = proposal._joined_at
        if not (agreeing and self.terms.releases):
            return None
        for write in head.held():
            others = tuple(player for player in write.waits_for if player != agreeing)
            if proposal.carries(write.request) and others:
                return self._hold(replace(write, waits_for=others), head)
        return None

    def _require_seal_legal(self, proposal: Proposal) -> None:
        """A seal that is let in is refused without the rules' words, which would give it away."""
        released = [seal for seal in self._seals if seal.request.key == self.terms.releases]
        if released and proposal.refusals:
            self._leave_out(released)
            raise UsageError("The rules no longer allow that choice. Its player has been told.")

    def _decided(self, proposal: Proposal) -> Proposal:
        """The proposal as the answers have it. The first question without one is raised."""
        terms = self.terms
        if terms.is_ruling or terms.keeps_refused or terms.allows_refused:
            require_organiser(proposal.person, "rule on an entry")
        if terms.dispute is not None and proposal.before:
            require_open(proposal.before, terms.dispute)
        proposal = self._resting_on_own_seal(proposal)
        proposal = self._answered(partial(its_form_was_sent_before, self._resent), proposal)
        proposal = self._past_refusals(proposal)
        # A write that is still refused gets no more questions, unless a ruling may cure it.
        if not terms.policy:
            self._require_legal(proposal)
        for ask in QUESTIONS:
            proposal = self._answered(ask, proposal)
        if terms.is_ruling:
            proposal = terms.ruling(proposal, *terms.policy)
        elif "due" in terms.given("owed"):
            proposal = proposal._with_late_claims(terms.name)
        self._require_legal(proposal)
        return proposal

    def _past_refusals(self, proposal: Proposal) -> Proposal:
        """Asks the questions whose answers may make a refused write legal, or waives its rules."""
        proposal = self._answered(it_predates_a_players_name, proposal)
        if proposal.refusals and not proposal.by_organiser:
            if merged := as_a_second_ending(proposal):
                # It rests on its writer's own figures, and not on what their page showed.
                self.terms = dataclasses.replace(self.terms, shown_at=None)
                proposal = self._answered(it_ends_otherwise, merged)
            else:
                # The rules may refuse the game only because it belongs to the last turn.
                proposal = self._answered(it_may_belong_to_the_last_turn, proposal)
        if self.terms.allows_refused:
            return proposal.waiving(self.terms.reason)
        if proposal.refusals:
            return self._answered(it_may_be_refused_as_a_repeat, proposal)
        return proposal

    def _answered(self, ask: Ask, proposal: Proposal) -> Proposal:
        """The proposal as the answer to this question has it. Raises QuestionError without one."""
        question = ask(proposal, self.terms)
        if question is None:
            return proposal
        if isinstance(question, Proposal):
            return question
        given = self.terms.given(question.name)
        answer = next((each for each in question.answers if each.value in given), None)
        if answer is None:
            raise QuestionError(question)
        if isinstance(answer.result, Refused):
            raise answer.result.error
        return answer.result

    def _resting_on_own_seal(self, proposal: Proposal) -> Proposal:
        """A step may use what its player has sealed. The other's seal opens only on storing."""
        own = [seal for seal in self._seals if seal.author == proposal._joined_at]
        if not (own and proposal.refusals):
            return proposal
        opened, _ = with_seals(proposal, own)
        return proposal if opened.refusals else opened

    def _require_legal(self, proposal: Proposal) -> None:
        self._judged = proposal
        if not self.terms.keeps_refused and (refusals := proposal.refusals):
            raise RefusedError(refusals)

    def _finish(self, decided: Proposal, head: Head) -> Stored | Held:
        """Stores the write with the seals that it opens, or holds it if it has to wait."""
        self.chain.catch_up()
        if decided._head.hash != self.chain.head:
            raise ConflictError(
                f"This was not judged against {self.chain.store.name} as it is now. "
                "Propose it again."
            )
        whole, ended = with_seals(decided, self._seals)
        failed = [seal for seal in ended if not whole.carries(seal.request)]
        waiting = to_hold(decided, self.request)
        if waiting and not waiting.is_sealed:
            return self._hold(waiting, head)
        # A secret choice waits too, unless it has just opened the other side's.
        if waiting and whole is decided:
            self._leave_out(failed)
            return self._hold(waiting, head)
        if self.terms.roll:
            whole = with_real_dice(whole)
            self._require_legal(whole)
        if self.terms.releases:
            ended += (write for write in head.held() if write.request == self.request)
        stored = self._store(whole)
        held.drop(self.chain, ended)
        self._leave_out(failed)
        return stored

    def _leave_out(self, seals: list[HeldWrite]) -> None:
        """Drops seals that the rules now refuse, and leaves word for their players."""
        held.drop(self.chain, seals)
        for seal in seals:
            held.keep(self.chain, word_of_failure(seal))

    def _hold(self, write: HeldWrite, head: Head) -> Held:
        require_room_for(write, head.held())
        held.keep(self.chain, write)
        by = self.terms.by if isinstance(self.terms.by, Person) else None
        return as_seen_by(head.replay, [write], by if write.is_sealed else None)[0]

    def _store(self, proposal: Proposal) -> Stored:
        chain, batch = self.chain, proposal.to_store()
        with chain.lock:
            keep_pictures(chain.store, batch.pictures.values())
        if batch.sealed:
            chain.append_sealed(batch.ruleset, batch.events, batch.sealed)
        elif batch.events:
            chain.append(batch.ruleset, batch.events, batch.origins, self.request)
        proposal._give_fold_to(self.tip)
        receipt = chain.receipt(len(chain.events))
        return Stored(receipt, proposal.positions, proposal, lambda: proposal.after)

    def _ways_past(self, error: LedgerError) -> tuple[str, ...]:
        """What the writer can still do about a refusal: a player may ask, an organiser allow."""
        by, judged = self.terms.by, self._judged
        if self.terms.given("refused") or not isinstance(error, RefusedError | ForbiddenError):
            return ()
        findings = error.findings if isinstance(error, RefusedError) else ()
        if isinstance(by, Person) and not by.is_organiser:
            # A wrong value that no ruling can allow is for the player to mend.
            is_a_slip = any(not f.waivable and f.field not in _SETTING for f in findings)
            return ("ask",) if self.terms.may_ask and not is_a_slip else ()
        if not (findings and judged):
            return ()
        can_be_waived = all(f.waivable and f.position >= judged.positions.start for f in findings)
        return ("allow",) if can_be_waived else ()


def stored_by(chain: Chain, request: Request) -> int | None:
    """The last position that this request stored, if it was stored. Raises KeyReusedError."""
    position, digest = chain.keys.get(request.key, (None, request.digest))
    if position and digest != request.digest:
        stored = say("That key was used for other content, now {}.", entry_at(position))
        raise KeyReusedError(stored)
    return position


def _preview(proposal: Proposal, doubt: str) -> Question:
    answer = Answer(proposal.digest, "that is right, so store it", lambda: proposal)
    return Question("seen", doubt, (answer,), proposal)
