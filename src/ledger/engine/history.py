"""A campaign's events as they were recorded, whether in a ledger or a journal."""

import datetime as dt
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import count
from typing import Protocol

from msgspec import Struct

from ledger.engine.points import PeriodEnd, Point, time_in
from ledger.engine.timeline import Timeline
from ledger.errors import BrokenChainError, UsageError
from ledger.rulebook import Event, RuleSet, name_key
from ledger.rulebook.events import DisputeRaised
from ledger.rulebook.messages import at_terminal
from ledger.values.shell import quoted

_RECEIPT = re.compile(r"([1-9]\d{0,8}):([0-9a-f]{16,64})", re.ASCII)


class Import(Struct, frozen=True, omit_defaults=True):
    """What a whole file held when it was imported. Its first new record carries this."""

    entries: int
    digest: str
    added: int
    skipped: tuple[tuple[int, int], ...] = ()
    """The first and last position of each run of its entries that were stored already."""


class Request(Struct, frozen=True):
    """What makes a write safe to send twice: it is stored once for each key."""

    key: str
    digest: str
    """Of what was sent, which tells a repeat from another write that reuses the key."""

    @classmethod
    def of(cls, key: str, content: bytes = b"") -> "Request":
        """Only hashes are stored, so the key may be any text."""
        return cls(*(sha256(part).hexdigest()[:32] for part in (key.encode(), content)))


class Origin(Struct, frozen=True, omit_defaults=True, gc=False):
    """When an event was recorded, and where it came from."""

    recorded: dt.datetime | None = None
    file: str | None = None
    entry: int | None = None
    line: int | None = None
    digest: str | None = None
    opens: Import | None = None
    request: Request | None = None
    """On the last event of a write that had one."""
    author: int | str | None = None
    """Whose link it came through: the position of a player's joining, or an organiser's name."""
    released_by: int | str | None = None
    """If it was held: whose link let it in."""
    clock: dt.datetime | None = None
    """What the clock showed, if it was behind an earlier record. `recorded` never runs back."""

    @property
    def is_a_players(self) -> bool:
        """Whether it came through a player's link."""
        return isinstance(self.author, int)

    def is_within(self, span: dt.timedelta) -> bool:
        """Whether it was stored that close to now."""
        stored = self.clock or self.recorded
        return stored is not None and abs(dt.datetime.now(dt.UTC) - stored) <= span

    @property
    def place(self) -> str | None:
        return f"{self.file}:{self.line}" if self.file and self.line else self.file


class Receipt(Struct, frozen=True):
    """A record's position and hash. Whoever keeps one can check all that came up to it."""

    position: int
    hash: str

    def __str__(self) -> str:
        return f"{self.position}:{self.hash}"

    @classmethod
    def read(cls, receipt: "Receipt | str") -> "Receipt":
        """From `POSITION:HASH`. Raises UsageError."""
        match = _RECEIPT.fullmatch(str(receipt).strip().lower())
        if match is None:
            raise UsageError(
                f"{receipt} is not a receipt. "
                "Give POSITION:HASH, with 16 or more of the hash's digits."
            )
        return cls(int(match[1]), match[2])


class Records(Protocol):
    """The stored records behind a history."""

    def receipt(self, position: int) -> Receipt: ...

    def states(self, after: int, last: int) -> Iterator[bytes]: ...


@dataclass(frozen=True, repr=False)
class History:
    """The events in recorded order, uncorrected. It never changes."""

    name: str
    """The journal's or ledger's location, fit to print."""
    ruleset: RuleSet
    events: Sequence[Event]
    origin: Callable[[int], Origin]
    """The origin of the event at a position. A ledger reads it only when asked."""
    records: Records | None = None
    damage: str | None = None
    """What is wrong with the ledger past these events, if anything."""
    remarks: Sequence[str] = ()
    """What the reader of a journal had to guess."""
    picture: Callable[[str], bytes | None] = lambda name: None
    """The JPEG with this hash, if an event names it."""

    def __len__(self) -> int:
        return len(self.events)

    def __repr__(self) -> str:
        return f"<History of {self.name!r}: events 1 to {len(self):,}>"

    @property
    def as_argument(self) -> str:
        """The location as it is typed in a command."""
        return quoted(self.name)

    @property
    def receipt(self) -> Receipt | None:
        """The receipt of the last event. A journal has none."""
        return self.records.receipt(len(self)) if self.records else None

    def receipt_at(self, position: int) -> Receipt:
        if self.records is None:
            raise UsageError(f"{self.name} is not a stored ledger, so it has no receipts.")
        return self.records.receipt(position)

    def resume_at(self, after: int | str | Receipt) -> int:
        """The last position that a follower has seen. Raises if they saw what is not here."""
        given = after if isinstance(after, Receipt) else _typed(after)
        if isinstance(given, int):
            if given < 0:
                raise UsageError(f"There is no position {given}. Give 0 to begin at the start.")
            return given
        receipt = Receipt.read(given)
        at = receipt.position
        if at > len(self) or not self.receipt_at(at).hash.startswith(receipt.hash):
            raise BrokenChainError(
                min(at, len(self) + 1),
                "That receipt is not part of this ledger. It was restored from an older copy, or "
                "it is another ledger. Drop what was read from it, and follow from the start.",
            )
        return at

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.ruleset, self.events)

    def _adopt(self, timeline: Timeline) -> None:
        """Spares it a pass over the events, where a fold has its timeline already."""
        vars(self).setdefault("timeline", timeline)

    def find(self, ref: int | str) -> int | None:
        """The position that a REF means now, if there is one."""
        return self.timeline.corrections.find(_typed(ref))

    def position(self, ref: int | str) -> int:
        """As `find`, but raises UsageError."""
        position = self.find(ref)
        if position is None:
            raise UsageError(self.timeline.corrections.no_such(_typed(ref)))
        return position

    def event_named(self, ref: int | str) -> Event | None:
        """The event that a REF means now, as amended, if there is one."""
        position = self.find(ref)
        return self.timeline.event(position) if position else None

    def free_ids(self, first: int = 1) -> Iterator[str]:
        """Ids for new games: each of `g1`, `g2` and so on that no event has had or asked for."""
        used = {name_key(event.id) for event in self.events if event.id}
        for dispute in [event for event in self.events if type(event) is DisputeRaised]:
            used.update(name_key(entry.get("id", "")) for entry in dispute.events)
        return (f"g{number}" for number in count(first) if f"g{number}" not in used)

    def written_with(self, position: int) -> range:
        """The positions of all that was stored in one write with this event."""

        def goes_on_after(at: int) -> bool:
            this, then = self.origin(at), self.origin(at + 1)
            return not this.request and (this.recorded, this.author) == (then.recorded, then.author)

        first = last = position
        while first > 1 and goes_on_after(first - 1):
            first -= 1
        while last < len(self) and goes_on_after(last):
            last += 1
        return range(first, last + 1)

    def locate(self, point: Point) -> int | dt.date | PeriodEnd:
        """A point as a position, a date or time, or the end of a period. An id comes first."""
        if isinstance(point, dt.date):
            return point
        return (not self.event_named(point) and time_in(str(point))) or self.position(point)

    def known_at(self, point: Point) -> "History":
        """Only what was recorded up to an event, a date or a time."""
        at = self.locate(point)
        if isinstance(at, PeriodEnd):
            advice = "{0} takes an event, date or time. Use {1} for {2}."
            at_a_terminal = advice.format("--known-at", "--until", point)
            raise UsageError(at_terminal(at_a_terminal, advice.format("known_at", "until", point)))
        last = at if isinstance(at, int) else self._recorded_by(at)
        return self if last == len(self) else replace(self, events=self.events[:last])

    def followed_by(self, events: Sequence[Event], origins: Sequence[Origin]) -> "History":
        """This history as it would be with more events recorded."""
        known = len(self)

        def origin(position: int) -> Origin:
            return self.origin(position) if position <= known else origins[position - known - 1]

        return replace(self, events=[*self.events, *events], origin=origin, records=None)

    def _recorded_by(self, when: dt.date) -> int:
        if self.origin(1).recorded is None:
            raise UsageError(
                f"{self.name} is a journal, and keeps no times of recording. "
                "Give an id or a position, or use --until for the dates of the events."
            )
        moment = when if isinstance(when, dt.datetime) else dt.datetime.combine(when, dt.time.max)
        moment = moment.astimezone()
        positions = range(1, len(self) + 1)
        last = bisect_right(positions, moment, key=lambda at: self.origin(at).recorded or moment)
        if not last:
            raise UsageError(
                f"Nothing was recorded by {when}"
                + at_terminal(": see `campaign log --records`.", ".")
            )
        return last


def _typed(ref: int | str) -> int | str:
    return int(ref) if isinstance(ref, str) and ref.isdecimal() and len(ref) < 19 else ref
