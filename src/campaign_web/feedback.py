"""What a form has to say when it comes back."""

import re
from dataclasses import dataclass, field
from hashlib import sha256

import msgspec

import ledger
import projections


@dataclass
class Feedback:
    errors: dict[str, list[str]] = field(default_factory=dict)
    """By the name of the control at fault."""
    warnings: list[str] = field(default_factory=list)
    twin: projections.GameRecord | None = None
    """A game that the other side has reported, and that this may be."""
    acceptance: str = ""
    """Sending this back accepts these very warnings."""
    may_ask: bool = False
    """Whether a player could turn it into a request to the organiser."""
    waivable: list[str] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)
    marked: list[str] = field(default_factory=list)
    """The controls that have shown their errors."""

    @property
    def has_failed(self) -> bool:
        return bool(self.reasons)

    def fail(self, control: str, message: str) -> None:
        self.errors.setdefault(control, []).append(message)
        self.reasons.append(message)

    def add_problems(self, error: ledger.MalformedError) -> None:
        for problem in error.problems:
            self.fail(problem.field or "", _in_a_players_words(problem))

    def take(self, control: str) -> list[str]:
        """A control's own errors. Those that none takes are shown above the form."""
        self.marked += [control] * (control in self.errors)
        return self.errors.pop(control, [])

    def concerns(self, place: str) -> bool:
        return any(control.startswith(place) for control in self.errors)


def _in_a_players_words(problem: ledger.Problem) -> str:
    """Beside its control, a message needs neither the event's name nor the field's."""
    name = (problem.field or "").rpartition(".")[2]
    message = (
        re.sub(rf"^([A-Z]\w+: )?({re.escape(name)}: )?", "", problem.message) or problem.message
    )
    return (
        "This is needed." if message == f"{name} is missing." else message[0].upper() + message[1:]
    )


def digest_of(value: object) -> str:
    return sha256(msgspec.json.encode(value)).hexdigest()[:32]
