"""What can be entered in a write, and how it becomes checked events with their ids."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger.engine.replay import Replay
from ledger.errors import MalformedError, Problem
from ledger.rulebook import Event, GameEvent, GameOpening, RuleSet, name_key
from ledger.rulebook.documents import Document, Draft
from ledger.rulebook.events import EventVoided
from ledger.rulebook.names import Named
from ledger.rulebook.suggestions import Suggestion
from ledger.values.commands import parse_event
from ledger.values.dates import DateOrder
from ledger.values.event_reader import EventReader
from ledger.write.held_writes import Release
from ledger.write.rulings.parts import requested_by


class Files(Struct, frozen=True):
    """Journals, sheets, maps or rosters, of which only the new entries count. Or one ledger."""

    paths: Sequence[str | Path | Document]
    source: str | None = None
    """A name for a file that is another than any imported before."""


class Grant(Struct, frozen=True):
    """What an open dispute asks for. The write is then the ruling that closes it."""

    dispute: int | str
    reason: str

    def __call__(self, replay: Replay[Any]) -> list[Event]:
        return requested_by(replay, self.dispute, self.reason)


class TurnedDown(Struct, frozen=True):
    """An event that is kept only as evidence: it is struck out as it is stored."""

    event: Event | Draft
    reason: str

    def __call__(self, replay: Replay[Any]) -> list[Event | Draft]:
        return [self.event, EventVoided(target=len(replay.history) + 1, reason=self.reason)]


Entered = (
    Event | Draft | Suggestion | Files | Release | Callable[[Replay[Any]], Iterable[Event | Draft]]
)
"""What a write takes: an event, a draft, a suggestion, files, or a function that gives events.

A function is given the very campaign that its events are judged against, at each try.
"""


def events_of(
    entries: Sequence[Event | Draft], ruleset: RuleSet, free_ids: Iterator[str], dates: DateOrder
) -> list[Event]:
    """A game with no id gets a free one, and the drafts after it are its own unless they say."""
    reader = EventReader(ruleset)
    events: list[Event] = []
    problems: list[Problem] = []
    taken = {name_key(str(id_of(entry))) for entry in entries}
    game = None
    for index, entry in enumerate(entries):
        try:
            if isinstance(entry, Event):
                events.append(reader.checked(entry))
                continue
            kind = ruleset.event_types.get(entry.event) or Event
            fields = dict(entry.fields)
            if issubclass(kind, GameOpening):
                game = id_of(entry)
                if not game:
                    game = next(name for name in free_ids if name not in taken)
                    fields = {n: v for n, v in fields.items() if name_key(n) != "id"} | {"id": game}
            elif issubclass(kind, GameEvent) and game and "game" not in Named(fields.items()):
                fields["game"] = game
            events.append(parse_event(ruleset, entry.event, fields, dates))
        except MalformedError as error:
            problems += (replace(problem, entry=index) for problem in error.problems)
    if problems:
        raise MalformedError(problems)
    return events


def id_of(entry: Event | Draft) -> Any:
    return entry.id if isinstance(entry, Event) else Named(entry.fields.items()).get("id")
