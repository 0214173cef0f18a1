"""What is wrong with a value, before it is known which file it came from."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from ledger.errors import MalformedError, Problem
from ledger.rulebook import limits
from ledger.rulebook.english import listing
from ledger.rulebook.messages import in_source, joined
from ledger.rulebook.names import Named, did_you_mean, name_key

_QUALIFIERS = frozenset(
    ["b", "two", "second", "opponent", "opponents", "their", "other", "enemy", "away", "no", "not",
     "non", "winning", "losing", "winner", "loser"]
)  # fmt: skip
TOO_DEEP = f"The limit for nesting is {limits.NESTING} deep."
FIELD_TOO_LONG = f"The limit for a field is {limits.FIELD_CHARACTERS:,} characters."
TOO_MANY_EVENTS = f"The limit is {limits.EVENTS:,} events."


class Fault(Struct, frozen=True):
    message: str
    path: tuple[str | int, ...] = ()
    """The keys, as they were typed, and the list indexes that lead to the value."""
    missing: str | None = None
    """The field that was left out, if that is the fault."""

    def field_of(self, event: type[Struct] | None) -> str | None:
        """The declared name of the event's field that is at fault."""
        declared = Named((name, name) for name in (event.__struct_fields__ if event else ()))
        return declared.get(str(self.path[0]) if self.path else self.missing or "")

    def as_problem(self, event: type[Struct] | None) -> Problem:
        """Its message begins with the event and the field, which a form does not repeat."""
        place = f"{event.__name__}: " if event else ""
        steps = [*self.path, self.missing] if self.missing else self.path
        part = Problem(self.message, field=".".join(map(str, steps))) if steps[1:] else None
        if len(self.path) == 1:
            message = in_source(f"{place}{self.path[0]}: ") + self.message
            return Problem(message, field=self.field_of(event), part=part)
        return Problem(in_source(place) + str(self), field=self.field_of(event), part=part)

    def __str__(self) -> str:
        steps = (f"item {step + 1}" if isinstance(step, int) else step for step in self.path)
        return f"{', '.join(steps)}: " + self.message if self.path else self.message


class UnreadableError(Exception):
    """A value has faults. Each container on the way out adds its step to their paths."""

    def __init__(self, *faults: Fault | str) -> None:
        self.faults = [Fault(fault) if isinstance(fault, str) else fault for fault in faults]
        self.message = joined(" ", map(str, self.faults))
        super().__init__(self.message)

    def under(self, *steps: str | int) -> list[Fault]:
        return [Fault(fault.message, (*steps, *fault.path), fault.missing) for fault in self.faults]


def malformed(message: str, file: str | None = None, line: int | None = None) -> MalformedError:
    return MalformedError([Problem(message, file, line)])


def trouble_with_file(error: OSError, remedy: str = "") -> str:
    """The system's reason, and what to do. Windows denies access to a file that is held open."""
    if isinstance(error, PermissionError):
        remedy = "If it is open in Excel or another program, close it. Else check its permissions."
    return f"{error.strerror or error}. {remedy}".rstrip()


def shown(value: Any) -> str:
    """A value as a message quotes it."""
    if isinstance(value, dict | list | tuple):
        return "a set of fields" if isinstance(value, dict) else "a list"
    text = str(value)
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def _is_qualified(typed: str, known: str) -> bool:
    """`Player 2` is near to `player`, and `P2 win` to `win`, but neither means it."""
    added = _words(typed) - _words(known)
    has_figure = any(map(str.isdigit, added)) and not any(map(str.isdigit, known))
    if has_figure or not added.isdisjoint(_QUALIFIERS):
        return True
    # Nor is `Die roll` a slip for `reroll`, as `Game playd` is for `GamePlayed`.
    is_longer = len(name_key(typed)) > len(name_key(known))
    return is_longer and len(_words(typed)) > len(_words(known))


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+|\d+", name[:100].lower()))


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Says that there is no such thing, and gives the nearest one or else all of them."""
    names = list(known)
    hint = did_you_mean(name, (each for each in names if not _is_qualified(name, each)))
    remedy = hint or f" Use {listing(names, 'or', most=30)}."
    return f"{shown(name)} is not {what}.{remedy if names else ''}"
