"""What can go wrong, as exceptions whose text is fit to show a user."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.rulebook.documents import Draft
from ledger.rulebook.findings import Finding
from ledger.rulebook.messages import in_source, joined
from ledger.rulebook.suggestions import Suggestion


class LedgerError(Exception):
    """The base of every error that the library raises on purpose."""

    @property
    def message(self) -> str:
        """Its text, with the references that `projections.Wording` needs."""
        return self.args[0] if self.args else ""


class UsageError(LedgerError):
    """The request names something that is not there: a file, a player, a table, a point."""


class Problem(Struct, frozen=True):
    """One thing wrong with the input, and where it is."""

    message: str
    file: str | None = None
    line: int | None = None
    field: str | None = None
    """The event's field that is at fault, if one is."""
    suggestion: Suggestion | None = None
    entry: int | None = None
    """Which of a write's events it is about, from 0."""
    part: "Problem | None" = None
    """The same, as told beside a part of the field. Its own `field` is such as `units.0.cost`."""

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return f"{place}: " + self.message if place else self.message


class MalformedError(LedgerError):
    """The input cannot be read as events. Nothing was stored.

    Where a list only lacks some values, `draft` has the rest, for a form to ask for them.
    """

    def __init__(self, problems: Iterable[Problem], draft: Draft | None = None) -> None:
        self.problems, self.draft = tuple(problems), draft
        super().__init__(joined("\n", map(str, self.problems)))


class RefusedError(LedgerError):
    """The events are well formed, but a rule stands against them. Nothing was stored."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        lines = (in_source(f"{finding.rule}: ") + finding.message for finding in self.findings)
        super().__init__(joined("\n", lines))


class ChangedFileError(LedgerError):
    """A file contradicts what an earlier import stored. Nothing was stored."""

    def __init__(self, advice: str, problems: Iterable[Problem] = ()) -> None:
        self.advice, self.problems = advice, tuple(problems)
        super().__init__(joined("\n", [*map(str, self.problems), advice]))


class ForbiddenError(LedgerError):
    """It is not this person's to write. Nothing was stored."""


class TooLargeError(UsageError):
    """It is more than a player may store in one write. Nothing was stored."""


class TooOftenError(UsageError):
    """It is more than a player may store in a minute. Nothing was stored."""


class KeyReusedError(UsageError):
    """A request has the key of an earlier one, but other content. Nothing was stored."""


class BrokenChainError(LedgerError):
    """The stored records are not the ones that were written, from `position` on."""

    def __init__(self, position: int, message: str) -> None:
        self.position = position
        super().__init__(message)


class ReplacedError(BrokenChainError):
    """The database no longer holds what an open ledger has read from it."""


class StoreError(LedgerError):
    """The database cannot be used: it is not a ledger, or is locked, full or out of reach."""


class ConflictError(StoreError):
    """Someone else wrote first, so the proposal must be judged again."""


class UnsettledError(RefusedError):
    """A ruling would leave an event refused, and was given no way to settle it."""

    def __init__(self, message: str, findings: Iterable[Finding]) -> None:
        super().__init__(findings)
        self.args = (message + "\n" + self.message,)
