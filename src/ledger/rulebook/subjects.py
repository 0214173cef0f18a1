"""The things that effects and findings are about, named so that replays can be compared."""

from typing import NamedTuple, Protocol

from ledger.rulebook.names import name_key


class Subject(NamedTuple):
    """A player, game, account, territory, unit or the like, by a name that outlasts one replay."""

    kind: str
    name: str
    owner: str = ""

    @property
    def subject(self) -> "Subject":
        return self

    @property
    def key(self) -> "Subject":
        """The form in which two spellings of one subject are equal."""
        return Subject(self.kind, name_key(self.name), name_key(self.owner))

    def __str__(self) -> str:
        return f"{self.owner}'s {self.name}" if self.owner else self.name


class HasSubject(Protocol):
    """An aggregate, or a Subject itself."""

    @property
    def subject(self) -> Subject: ...
