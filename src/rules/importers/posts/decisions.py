"""What the organiser has to settle, and the ways to settle it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from msgspec.structs import replace

from ledger import Event, EventAmended, EventVoided, Finding, Replay, Suggestion
from ledger.engine.suggesting import would_apply
from ledger.schema.words import command_parts, words_from_fields
from rules.importers.posts.post import Message

TO_FILL_IN = "..."


@dataclass(frozen=True)
class Choice:
    """One way to settle a decision, as the command that does it."""

    purpose: str
    verb: str
    arguments: str
    """What follows the ledger's name, quoted for a shell."""
    suggestion: Suggestion | None = None
    """What the command stores. There is none if it has blanks to fill in, or stores nothing."""

    @classmethod
    def of(cls, purpose: str, event: Event, *, turned_down: bool = False) -> Self:
        suggestion = Suggestion(purpose, (event,), turned_down)
        return cls(purpose, *command_parts(event, turned_down), suggestion)

    def command(self, ledger: str) -> str:
        return f"campaign {self.verb} {ledger} {self.arguments}"


@dataclass(frozen=True)
class Decision:
    messages: tuple[Message, ...]
    problem: str
    choices: tuple[Choice, ...]
    rules: tuple[str, ...] = ()
    """The ids of the rules that stand against it."""


def rules_of(findings: Iterable[Finding]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(finding.rule for finding in findings))


def to_fill_in(purpose: str, event: str, fields: Mapping[str, object]) -> Choice:
    return Choice(purpose, "record", f"{event} {words_from_fields(fields)}")


def waive(event: Event, findings: list[Finding]) -> list[Choice]:
    """The waiver, if every one of these rules allows it."""
    if not findings or not all(finding.waivable for finding in findings):
        return []
    waived = replace(event, waive=rules_of(findings), note=event.note or "Allowed by the organiser")
    return [Choice.of("To allow it all the same", waived)]


def amend(purpose: str, target: int | str, changes: Mapping[str, object], reason: str) -> Choice:
    return Choice.of(purpose, EventAmended(target=target, set=dict(changes), reason=reason))


def void(purpose: str, target: int | str, reason: str) -> Choice:
    return Choice.of(purpose, EventVoided(target=target, reason=reason))


def works(replay: Replay[Any], *choices: Choice) -> bool:
    """Whether the ledger would accept what these choices store, one after another."""
    suggestions = [choice.suggestion for choice in choices if choice.suggestion]
    events = [event for s in suggestions if not s.turned_down for event in s.events]
    if len(events) == 1 and replay.timeline.lands_last(events[0]):
        return not any(finding.refuses for finding in replay.judge(events[0]))
    return not events or would_apply(replay.history, events)
