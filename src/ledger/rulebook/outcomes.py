"""What a rule is, and what it yields: objections and effects."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Any, final

from msgspec import Struct

from ledger.rulebook.events import Event
from ledger.rulebook.messages import Reference
from ledger.rulebook.subjects import HasSubject, Subject


class RuleKind(StrEnum):
    REFUSAL = "refusal"
    WARNING = "warning"
    EFFECT = "effect"


class Rule(Struct, frozen=True):
    """A rule id and its meaning. Calling it makes an objection, to yield or to raise."""

    id: str
    description: str
    kind: RuleKind
    waivable: bool
    serious: bool = False

    def __call__(
        self,
        message: str,
        *about: HasSubject,
        repair: Mapping[str, object] | None = None,
        belongs_before: int | None = None,
        value: object = None,
        misplaced: int | None = None,
    ) -> "Objection":
        """Objects to the event being judged.

        `about` is all that the objection depends on: a correction's knock-on effects are traced
        through it. `repair` is the fields that would make the event legal. `belongs_before` is
        the position of the event that this one came too late for, or that the event at `misplaced`
        did. `value` is the value at fault, where more than one field could hold it.
        """
        objection = Objection(self, message, about)
        objection.repair, objection.belongs_before = repair, belongs_before
        objection.value, objection.misplaced = value, misplaced
        return objection

    def missing(self, message: str, subject: Subject) -> "Objection":
        """Objects that the subject is not there. The finding will say what became of it."""
        objection = Objection(self, message, [subject])
        objection.missing = subject
        return objection

    def warning(self, message: str, *about: HasSubject) -> "Objection":
        """Only warns, under a rule that elsewhere refuses."""
        objection = Objection(self, message, about)
        objection.refuses = False
        return objection

    @property
    def reference(self) -> Reference:
        return Reference("rule", self.id, self.id)

    def waived_by(self, event: Event) -> bool:
        return self.waivable and self.id in event.waive


@final
class Objection(Exception):  # noqa: N818 - it is yielded as often as raised
    """What a rule says against an event. Raise one that cannot be waived to end the judging."""

    def __init__(self, rule: Rule, message: str, about: Iterable[HasSubject]) -> None:
        super().__init__(message)
        self.rule, self.message = rule, message
        self.subjects = tuple(thing.subject for thing in about)
        self.refuses = rule.kind is RuleKind.REFUSAL
        self.repair: Mapping[str, object] | None = None
        self.belongs_before: int | None = None
        self.misplaced: int | None = None
        self.value: object = None
        self.missing: Subject | None = None


class Effect(Struct, gc=False):
    """One change to the aggregates, under a rule. Only the fold applies it."""

    rule: Rule

    def apply(self, campaign: Any) -> None:
        raise NotImplementedError

    def subjects(self) -> Iterable[HasSubject]:
        """The players, games, territories and so on that it changes."""
        raise NotImplementedError

    def describe(self) -> str:
        """A clause in the present tense, with no full stop, asked for just after `apply`.

        Two replays are compared by these words. So they give the change and not a running
        total, and they cite no position.
        """
        raise NotImplementedError


Ruling = Iterator[Objection | Effect]
"""What a rule function yields: its objections to an event, and the event's effects."""
