"""A ledger that a program holds open: read it, propose to it, and write."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from threading import RLock
from typing import Any, Self

import msgspec

from ledger.engine.history import History, Receipt, Request
from ledger.engine.replay import Replay
from ledger.engine.tip import Tip
from ledger.errors import ForbiddenError, UsageError
from ledger.files.batches import copy_of
from ledger.rulebook import Event, RuleSet
from ledger.rulebook.documents import Draft, ReadOptions
from ledger.rulebook.events import CampaignStarted, Correction, EventAmended, EventVoided
from ledger.rulebook.suggestions import Settle
from ledger.store import held
from ledger.store.chain import Chain, no_ledger_at
from ledger.store.invitations import Invitations
from ledger.store.locations import store_at
from ledger.store.people import Person
from ledger.write.dice import with_trial_dice
from ledger.write.entered import Entered, Files, Grant
from ledger.write.head import Head
from ledger.write.held_writes import Release, as_seen_by, held_under, turned_down
from ledger.write.outcomes import Held, Outcome, Question, receipt_of
from ledger.write.proposal import Proposal
from ledger.write.take_backs import TakeBack
from ledger.write.terms import LEAVE, Answers, Terms
from ledger.write.transaction import Transaction, stored_by

Location = str | Path


class Ledger:
    """The stored, append-only, hash-chained events of one campaign. Threads may share it."""

    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self._tip = Tip(chain.events, chain.history)
        self._lock = RLock()
        self._transaction = partial(Transaction, chain, self._tip, self._lock)
        self.invitations = Invitations(chain, self.replay)

    @classmethod
    def open(cls, location: Location, *, create: bool = False) -> Self:
        """Opens a ledger and checks its chain. With `create`, a missing one is made by a write."""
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
            raise no_ledger_at(self.name)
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

    def follow(
        self, after: int | str | Receipt = 0, *, poll: float | None = None
    ) -> Iterator[tuple[int, Event]]:
        """Each position and event past a position or a receipt. With `poll`, it does not end.

        It then looks again every so many seconds. Raises BrokenChainError if the receipt is not
        this ledger's, as after a restore from a backup.
        """
        after = self.history.resume_at(after) if after else 0
        while True:
            for position in range(after + 1, len(self) + 1):
                yield position, self._chain.events[position - 1]
                after = position
            if poll is None:
                return
            time.sleep(poll)

    def submit(
        self,
        *entered: Entered,
        by: Person | str | None = None,
        key: str | Request | None = None,
        answers: Answers | None = None,
        reason: str | None = None,
        dispute: int | str | None = None,
        shown_at: int | None = None,
        options: ReadOptions | None = None,
        agree: Callable[[Proposal], bool] | None = None,
        roll: bool = False,
        is_form: bool = False,
    ) -> Outcome:
        """The one write. It ends as Stored, Refused, a Question or Held, and is all or nothing.

        A Person in `by` is held to their rights. A write with a `key` is stored once, however
        often it is sent. `reason` is that of a ruling, a waiver or a request, and `dispute` is the
        one that a ruling closes. `shown_at` is how long the ledger was when the writer looked at
        what they correct. `agree` is shown the very proposal that would be stored, and may say no.
        With `roll`, the ledger throws the dice as it stores. With `is_form`, a key that comes again
        with other values is a question, and not an error, and no empty box counts as a score of 0.
        """
        for grant in (entry for entry in entered if isinstance(entry, Grant)):
            dispute, reason = grant.dispute, grant.reason
        releases = next((entry.key for entry in entered if isinstance(entry, Release)), None)
        is_own_deed = any(isinstance(e, Release | TakeBack | Correction) for e in entered)
        terms = Terms(
            by=by,
            answers=answers or {},
            reason=reason,
            dispute=dispute,
            shown_at=shown_at,
            roll=roll,
            is_form=is_form,
            may_ask=not (roll or is_own_deed),
            releases=releases,
        )
        # What was held is stored under its own key.
        request = None if releases else _request(key, entered, by)
        entered = tuple(partial(with_trial_dice, entry) for entry in entered) if roll else entered

        def propose(head: Head) -> Proposal:
            is_asked = "ask" in terms.given("refused")
            if is_asked and not terms.may_ask:
                raise ForbiddenError("That is nothing that the organiser could enter for you.")
            asking = (reason or "Please enter this for me.") if is_asked else None
            return head.propose(entered, by, options, asking=asking, is_form=is_form)

        return self._transaction(propose, terms, request, agree).run()

    def held(self, person: Person | None = None) -> list[Held]:
        """What waits beside the chain. A player sees their own, and those that wait for them."""
        with self._lock:
            head = Head.of(self._chain, self._tip)
            writes = head.held()
            return as_seen_by(head.replay, writes, person) if writes else []

    def withdraw(self, key: str, *, by: Person | None = None) -> None:
        """Drops a held write for its author. Anyone whom it waits for turns it down."""
        with self._lock:
            write = held_under(Head.of(self._chain, self._tip).held(), key)
            if answered := turned_down(write, by):
                held.keep(self._chain, answered)
            else:
                held.drop(self._chain, [write])

    def append(
        self,
        *events: Event,
        by: str | None = None,
        settle: Settle = None,
        keep_refused: bool = False,
    ) -> Receipt:
        """As `submit`, but it gives the receipt or raises: a question is a QuestionError."""
        return self._receipt_of(self.submit(*events, by=by, answers=_answers(settle, keep_refused)))

    def void(
        self, target: int | str, reason: str, *, by: str | None = None, settle: Settle = None
    ) -> Receipt:
        """Strikes out the event with this position or id."""
        return self.append(EventVoided(target=target, reason=reason), by=by, settle=settle)

    def amend(
        self,
        target: int | str,
        changes: Mapping[str, Any],
        reason: str,
        *,
        by: str | None = None,
        settle: Settle = None,
    ) -> Receipt:
        """Replaces fields of an event. None removes one, and `options.weeks` changes one key."""
        amendment = EventAmended(target=target, set=dict(changes), reason=reason)
        return self.append(amendment, by=by, settle=settle)

    def import_files(
        self,
        *files: Location,
        source: str | None = None,
        options: ReadOptions | None = None,
        by: str | None = None,
        settle: Settle = None,
        repeats: str | None = None,
        keep_refused: bool = False,
    ) -> Receipt:
        """Stores what these files add. Importing the same files again adds nothing."""
        answers = {**_answers(settle, keep_refused), "repeats": repeats}
        return self._receipt_of(
            self.submit(Files(files, source), by=by, answers=answers, options=options)
        )

    def copy_from(self, source: History) -> Receipt:
        """Stores the records that another ledger has beyond this one, so its receipts hold."""

        def propose(head: Head) -> Proposal:
            return head.proposal(copy_of(source, head.history if head.known else None))

        return self._receipt_of(self._transaction(propose, Terms()).run())

    def propose(self, *entered: Entered, by: Person | str | None = None) -> Proposal:
        """Judges these as the next events, and stores nothing. Raises MalformedError."""
        with self._lock:
            return Head.of(self._chain, self._tip).propose(entered, by)

    def propose_as(self, person: Person, *events: Event) -> Proposal:
        """As `propose`, signed by this person and held to their rights. Raises ForbiddenError."""
        return self.propose(*events, by=person)

    def propose_grant(self, dispute: int | str, reason: str, *, by: str | None = None) -> Proposal:
        """Judges what a dispute asks for. `as_ruling(dispute=...)` makes the ruling of it."""
        return self.propose(Grant(dispute, reason), by=by)

    def commit(
        self, proposal: Proposal, *, keep_refused: bool = False, answers: Answers | None = None
    ) -> Receipt:
        """Stores a proposal, and leaves refused the events that it makes fall.

        Raises as `append` does, or ConflictError if the ledger has moved on. If it is a player's
        and has to wait, it is among the `held`, and the receipt is that of the ledger as it was.
        """
        terms = Terms(answers={**_answers(LEAVE, keep_refused), **(answers or {})})
        return self._receipt_of(self._transaction(lambda _: proposal, terms).run(patience=0))

    def write(
        self,
        propose: Callable[[], Proposal],
        agree: Callable[[Proposal], bool] | None = None,
        *,
        keep_refused: bool = False,
    ) -> Receipt | None:
        """As `commit`, but proposes again after a conflict. None if `agree` says no."""
        terms = Terms(answers=_answers(LEAVE if agree else None, keep_refused))
        outcome = self._transaction(lambda _: propose(), terms, agree=agree).run()
        is_declined = isinstance(outcome, Question) and outcome.name == "seen"
        return None if is_declined else self._receipt_of(outcome)

    def _receipt_of(self, outcome: Outcome) -> Receipt:
        return self._chain.receipt(len(self)) if isinstance(outcome, Held) else receipt_of(outcome)

    def receipt_for(self, request: Request) -> Receipt | None:
        """The receipt of this request, if it was stored before. Raises KeyReusedError."""
        with self._lock:
            self._chain.catch_up()
            position = stored_by(self._chain, request)
            return self._chain.receipt(position) if position else None


def _answers(settle: Settle, keep_refused: bool) -> Answers:
    return {"settle": settle, "refused": "keep" if keep_refused else None}


def _request(
    key: str | Request | None, entered: Sequence[Entered], by: Person | str | None
) -> Request | None:
    """A key with what was entered under it, which tells a repeat from another write."""
    if key is None or isinstance(key, Request):
        return key
    key = str(key)
    sent = [{"event": e.event, **e.fields} if isinstance(e, Draft) else e for e in entered]
    content = msgspec.json.encode(sent, order="sorted", enc_hook=_as_text)
    return by.request(key, content) if isinstance(by, Person) else Request.of(key, content)


def _as_text(value: object) -> str:
    return getattr(value, "__qualname__", None) or str(value)
