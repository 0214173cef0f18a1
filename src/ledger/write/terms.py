"""All that the caller gives a write besides what is entered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final

from ledger.store.people import Person
from ledger.write.proposal import Proposal

LEAVE: Final = "leave"
Answers = Mapping[str, str | Sequence[str] | None]


@dataclass(frozen=True, kw_only=True)
class Terms:
    """`Ledger.submit` explains the fields that are its parameters."""

    by: Person | str | None = None
    answers: Answers = field(default_factory=dict)
    reason: str | None = None
    dispute: int | str | None = None
    shown_at: int | None = None
    roll: bool = False
    is_form: bool = False
    may_ask: bool = False
    """Whether what is entered could be put to the organiser as a request."""
    releases: str | None = None
    """The key of the held write that this one lets in."""

    @property
    def name(self) -> str | None:
        return self.by.name if isinstance(self.by, Person) else self.by

    def given(self, question: str) -> Sequence[str]:
        """The answers to a question. Most have one, or none yet."""
        answer = self.answers.get(question) or ()
        return [answer] if isinstance(answer, str) else answer

    @property
    def policy(self) -> list[str]:
        """How the events that fall are to be settled in a ruling, if they are."""
        return [word for word in self.given("settle") if word != LEAVE]

    @property
    def keeps_refused(self) -> bool:
        return "keep" in self.given("refused")

    @property
    def allows_refused(self) -> bool:
        """Whether the rules that refuse the write are to be waived."""
        return "allow" in self.given("refused")

    @property
    def is_ruling(self) -> bool:
        return bool(self.policy) or self.dispute is not None

    def ruling(self, proposal: Proposal, *policy: str) -> Proposal:
        """The write as one ruling, which also grants what is owed and was asked for."""
        return proposal.as_ruling(
            [*policy],
            reason=self.reason,
            dispute=self.dispute,
            by=self.name,
            owed=self.given("owed"),
        )
