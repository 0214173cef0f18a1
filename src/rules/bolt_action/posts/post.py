"""A post, first as it was written and then as it is understood."""

import datetime as dt
import hashlib
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ledger.rulebook import Result, limits
from rules.bolt_action.posts.player_names import bare

NOTE_BEGINS = "Posted by "
ANOTHER = "Another game: "
"""How a reading begins, if it makes a post of its own of what looked like a follow-up."""

Guesses = Mapping[str, Mapping[str, Any]]
"""What a message may mean: for each sentence, the fields of the PostSettled that would say so."""


@dataclass(frozen=True, kw_only=True)
class Wording:
    """A result in its parts, each still as its author wrote it."""

    date: str = ""
    venue: str = ""
    opponent: str = ""
    result: str = ""
    roll: str = ""
    territories: str = ""
    reroll: str = ""
    sponsor: str = ""
    opponents_sponsor: str = ""
    capital: str = ""
    """A territory, a player, `mine` or `theirs`."""
    points: str = ""
    mission: str = ""
    week: str = ""
    unplaced: str = ""
    """Words that may bear on the game, and are none of its parts."""

    def __str__(self) -> str:
        """A post that would be read as this, less its unplaced words."""
        hired = self.opponents_sponsor and f" (hired by {self.opponents_sponsor})"
        labelled = {
            "rolled": self.roll,
            "rerolled to": self.reroll,
            "as a mercenary for": self.sponsor,
            "capital:": self.capital,
            "points:": self.points,
            "mission:": self.mission,
            "venue:": self.venue.replace(",", ""),
            "Territories:": self.territories,
        }
        rest = (f"{label} {part}" for label, part in labelled.items() if part)
        return ", ".join([self.date, self.opponent + hired, self.result, *rest])


@dataclass(kw_only=True)
class Comment:
    """A comment that is more than chatter, or a form's row."""

    line: int
    author: str
    text: str
    stamp: str = ""
    """When the chat or the form says that it was sent."""
    wording: Wording | None = None
    """A form has it in parts already."""
    fault: str | None = None
    suspects: tuple[str, ...] = ()
    """Who may have written it, if that is its fault."""
    is_aside: bool = False
    """It names a player, and no part of a game. So it follows up no post."""
    is_ruled: bool = False
    """The organiser has said how to read it."""
    reading: str = ""
    """What the organiser has said that it means."""
    game: str = ""
    """The stored game that the organiser has said it is about."""
    key: str = ""
    """The same in every paste, until the organiser settles something about it."""

    def note(self, player: str | None) -> str:
        """How an event keeps it. A game's note has room for two."""
        room = limits.FIELD_CHARACTERS // 2 - 1
        note = f"{NOTE_BEGINS}{player or self.author}: {' '.join(self.text[: 2 * room].split())}"
        return note[:room].strip()


@dataclass(frozen=True)
class Request:
    """The land that a post lists, as it stands after one of its messages."""

    message: Comment
    turn: int
    """The message's place in the thread."""
    territories: tuple[str, ...]
    posted: dt.datetime | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Post:
    """One side's account of a game, with all its follow-ups taken in."""

    requests: tuple[Request, ...]
    wording: Wording
    player: str
    opponent: str
    date: dt.date
    result: Result
    roll: int | None
    reroll: int | None
    hired_by: str | None
    opponent_hired_by: str | None
    capital: str | None
    points: int | None

    @property
    def messages(self) -> tuple[Comment, ...]:
        return tuple(request.message for request in self.requests)

    @property
    def turn(self) -> int:
        return self.requests[0].turn

    @property
    def territories(self) -> tuple[str, ...]:
        return self.requests[-1].territories

    @property
    def game(self) -> str:
        return self.requests[-1].message.game

    @property
    def notes(self) -> list[str]:
        return [message.note(self.player) for message in self.messages]

    @property
    def die(self) -> int:
        """The roll that stands, or 0 for none."""
        return self.reroll or self.roll or 0


class UnclearError(Exception):
    """A message cannot be understood. The text says why, and `part` where."""

    def __init__(self, part: str, problem: str, guesses: Guesses | None = None) -> None:
        super().__init__(problem)
        self.part, self.problem, self.guesses = part, problem, guesses or {}


def comparable(note: str) -> str:
    """Devices differ in whether an accent is a character of its own."""
    return " ".join(unicodedata.normalize("NFC", note).casefold().split()).replace(", ", ",")


def key_of(*parts: str) -> str:
    text = "\n".join(comparable(part[: limits.FIELD_CHARACTERS]) for part in parts)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def first_key(message: Comment, earlier: str = "") -> str:
    """Before anything is settled. `earlier` is the key of the post that it follows up."""
    # The day tells the same words of two weeks apart. "Today" will read otherwise tomorrow.
    day = re.findall(r"\d+[-./]\d+[-./]\d+", message.stamp)
    return key_of(earlier, bare(message.author), message.text, *day)
