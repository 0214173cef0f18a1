"""How a write ends: stored, refused, or with a question."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ledger.engine.history import Receipt
from ledger.engine.replay import Replay, Status
from ledger.errors import (
    ChangedFileError,
    ForbiddenError,
    LedgerError,
    MalformedError,
    Problem,
    RefusedError,
)
from ledger.rulebook import Event, GameOpening, listing
from ledger.rulebook.campaign import GAME_UNKNOWN
from ledger.rulebook.findings import Finding
from ledger.rulebook.messages import at_terminal
from ledger.write.proposal import Proposal


@dataclass(frozen=True)
class Stored:
    """The write is in the ledger, or its key shows that it was there already."""

    receipt: Receipt
    positions: range
    proposal: Proposal | None
    """What changed, as its `before` and `after`. A repeat has None."""
    _now: Callable[[], Replay[Any]] = field(repr=False)

    @property
    def is_repeat(self) -> bool:
        return self.proposal is None

    @property
    def warnings(self) -> list[Finding]:
        """What the rules say against its events."""
        if self.proposal:
            return self.proposal.findings
        return [finding for finding in self._now().findings if finding.position in self.positions]

    @property
    def lapsed(self) -> dict[int, Status]:
        """For a repeat: those of its events that are void or refused by now."""
        if not self.is_repeat:
            return {}
        standing = ((at, self._now().status(at)) for at in self.positions)
        return {at: status for at, status in standing if status is not Status.APPLIED}

    @property
    def amended(self) -> list[int]:
        """For a repeat: those of its events that have been amended since."""
        return [at for at in self.positions if self.is_repeat and self._now().amendments_of(at)]


@dataclass(frozen=True)
class Refused:
    """The write is malformed, against the rules, or not this person's. Nothing was stored."""

    error: LedgerError
    proposal: Proposal | None = None
    """None if it never got as far as being judged."""
    answers: tuple[str, ...] = ()
    """What this person could still do, as the answer to `refused`: `allow` it, or `ask`."""

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.error.findings if isinstance(self.error, RefusedError) else ()

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Every reason, with the event and the field that it is about, where it has them."""
        if isinstance(self.error, MalformedError | ChangedFileError):
            return self.error.problems or (Problem(self.error.message),)
        new = self.proposal.positions if self.proposal else range(0)
        events = self.proposal.events if self.proposal else ()
        refused = (events[new.index(f.position)] for f in self.findings if f.position in new)
        # The rest of a game that is refused has no fault of its own.
        is_unopened = any(isinstance(event, GameOpening) for event in refused)
        problems = []
        for finding in self.findings:
            if not (is_unopened and finding.rule == GAME_UNKNOWN.id):
                entry = new.index(finding.position) if finding.position in new else None
                problems.append(Problem(finding.message, field=finding.field, entry=entry))
        return tuple(problems) or (Problem(self.error.message),)


@dataclass(frozen=True)
class Answer:
    """One way to answer a question."""

    value: str
    meaning: str
    _take: Callable[[], Proposal] = field(repr=False)

    @cached_property
    def result(self) -> Proposal | Refused:
        """What it would store, or why it cannot."""
        try:
            return self._take()
        except RefusedError as error:
            return Refused(error)


@dataclass(frozen=True)
class Question:
    """The write could give a wrong result. Nothing was stored: send it again with an answer."""

    name: str
    """Its key in `answers`."""
    doubt: str
    answers: tuple[Answer, ...]
    proposal: Proposal
    """The write as it was entered."""


@dataclass(frozen=True)
class Held:
    """A player's write that is legal, and waits beside the chain. It is in no table yet."""

    key: str
    """What `Release` and `Ledger.withdraw` take."""
    player: str
    waits_for: tuple[str, ...]
    """Empty once it has been turned down."""
    why: str
    is_sealed: bool
    """Whether it is a secret choice. If not, it needs the consent of those it waits for."""
    events: tuple[Event, ...]
    """Empty, for anyone but the player whose secret it is."""


Outcome = Stored | Refused | Question | Held
"""How a write ends. Only a write through a player's link can be `Held`."""


class QuestionError(LedgerError):
    """A write needs an answer to its `question`. Nothing was stored."""

    def __init__(self, question: Question) -> None:
        self.question = question
        ways = (f'"{answer.value}" ({answer.meaning})' for answer in question.answers)
        how = f" Answer {question.name} with {listing(ways, 'or')}."
        super().__init__(question.doubt + at_terminal(how))


def receipt_of(outcome: Outcome) -> Receipt:
    """For a program that would rather have an exception than look at the outcome."""
    match outcome:
        case Refused():
            raise outcome.error
        case Question():
            raise QuestionError(outcome)
        case Held():
            raise ForbiddenError(outcome.why)
    return outcome.receipt
