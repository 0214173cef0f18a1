"""A post, first as it was written and then as it is understood."""

import datetime as dt
import hashlib
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from ledger.rulebook import Event, limits
from rules.bolt_action.events import GamePlayed, PostSettled
from rules.bolt_action.posts.player_names import bare

NOTE_BEGINS = "Posted by "
ANOTHER = "Another game: "
"""How a reading begins, if it makes a post of its own of what looked like a follow-up."""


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
    turn: int = 0
    """Its place in the thread."""
    land: tuple[str, ...] = ()
    """What its post lists as it stands after it, or else all that it may mean."""
    posted: dt.datetime | None = None

    def note(self, player: str | None) -> str:
        """How an event keeps it. A game's note has room for two."""
        room = limits.FIELD_CHARACTERS // 2 - 1
        note = f"{NOTE_BEGINS}{player or self.author}: {' '.join(self.text[: 2 * room].split())}"
        return note[:room].strip()


class Post:
    """One side's account of a game, with all its follow-ups taken in."""

    def __init__(self, messages: tuple[Comment, ...], wording: Wording, report: GamePlayed) -> None:
        assert report.date
        self.messages, self.wording, self.report = messages, wording, report
        self.player, self.opponent, self.date = report.player, report.opponent, report.date
        self.turn, self.land, self.game = messages[0].turn, messages[-1].land, messages[-1].game
        self.notes = [message.note(report.player) for message in messages]


class UnclearError(Exception):
    """A message cannot be understood. The text says why, and `part` where."""

    def __init__(self, part: str, problem: str, guesses: dict[str, Event] | None = None) -> None:
        """A guess is a sentence, and the event that would settle it so."""
        super().__init__(problem)
        self.part, self.problem, self.guesses = part, problem, guesses or {}


def read_as(reading: Wording | str = "", **fields: Any) -> Event:
    """A guess at a message. It gets its key when the decision is made."""
    return PostSettled(decision="", reading=str(reading) or None, **fields)


def die_of(game: GamePlayed) -> int:
    """The roll that stands, or 0 for none."""
    return game.reroll or game.roll or 0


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
