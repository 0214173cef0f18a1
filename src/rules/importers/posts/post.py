"""A post, first as it was written and then as it is understood."""

import datetime as dt
from dataclasses import dataclass

from ledger.rulebook import Result
from ledger.util import limits

NOTE_BEGINS = "Posted by "


@dataclass(frozen=True, kw_only=True)
class Wording:
    """A result in its parts, each still as its author wrote it."""

    date: str
    venue: str
    opponent: str
    result: str
    roll: str
    territories: str


@dataclass(kw_only=True)
class Message:
    """A comment that looks like a result, or a form's row."""

    line: int
    author: str
    text: str
    stamp: str = ""
    """When the chat or the form says that it was sent."""
    wording: Wording | None = None
    """A form has it in parts already."""
    fault: str | None = None

    def note(self, player: str | None) -> str:
        """How an event keeps it. A game's note has room for two."""
        note = f"{NOTE_BEGINS}{player or self.author}: {' '.join(self.text.split())}"
        return note[: limits.FIELD_CHARACTERS // 2 - 1].strip()


@dataclass(frozen=True, kw_only=True, eq=False)
class Post:
    """One side's account of a game."""

    message: Message
    turn: int
    """Its place in the thread."""
    player: str
    opponent: str
    date: dt.date
    venue: str | None
    result: Result
    roll: int | None
    reroll: int | None
    territories: tuple[str, ...]
    posted: dt.datetime | None

    @property
    def note(self) -> str:
        return self.message.note(self.player)

    @property
    def die(self) -> int:
        """The roll that stands, or 0 for none."""
        return self.reroll or self.roll or 0


class UnclearError(Exception):
    """A message cannot be understood. The text says why."""
