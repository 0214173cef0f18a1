"""What the organiser has to settle, and the commands that would settle it."""

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ledger import Event, Finding
from ledger.schema.shapes import given_fields
from ledger.schema.words import words_from_fields
from rules.importers.posts.post import Message

TO_FILL_IN = "..."


@dataclass(frozen=True)
class Choice:
    """One way to settle a decision."""

    purpose: str
    verb: str
    arguments: str
    """What follows the ledger's name, quoted for a shell."""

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
    return tuple(dict.fromkeys(each.rule for each in findings))


def record(purpose: str, event: Event, *options: str, **changes: object) -> Choice:
    """`changes` need not be of the fields' types, and None leaves a field out."""
    fields = {k: v for k, v in (given_fields(event) | changes).items() if v is not None}
    return Choice(
        purpose, "record", " ".join([type(event).__name__, words_from_fields(fields), *options])
    )


def waive(event: Event, findings: list[Finding]) -> list[Choice]:
    """The waiver, if every one of these rules allows it."""
    if not findings or not all(each.waivable for each in findings):
        return []
    note = event.note or "Allowed by the organiser"
    return [record("To allow it all the same", event, waive=rules_of(findings), note=note)]


def amend(purpose: str, target: int | str, changes: Mapping[str, object], reason: str) -> Choice:
    words = shlex.quote(str(target)), words_from_fields(changes), "--reason", shlex.quote(reason)
    return Choice(purpose, "amend", " ".join(words))


def void(purpose: str, target: int | str, reason: str) -> Choice:
    return Choice(purpose, "void", shlex.join([str(target), "--reason", reason]))
