"""Which of a file's entries an earlier import has stored already."""

from collections import deque
from collections.abc import Iterator
from functools import cached_property
from itertools import count

from msgspec.structs import replace

from ledger.engine.history import History
from ledger.engine.timeline import Timeline
from ledger.errors import ChangedFileError, Problem
from ledger.files.digests import digest, keyed
from ledger.files.earlier_imports import EarlierImports
from ledger.files.journal import Journal
from ledger.files.stored_rosters import namesakes, stored_roster
from ledger.rulebook import Event, GameOpening
from ledger.rulebook.english import listing
from ledger.rulebook.events import CampaignStarted, Correction
from ledger.rulebook.messages import at_terminal, entry_at, say
from ledger.rulebook.names import name_key
from ledger.rulebook.suggestions import Suggestion
from ledger.values.changes import as_paths, change_in_words
from ledger.values.commands import commands_for
from ledger.values.event_fields import given_fields, naming_fields


class Matching:
    """Pairs entries, by their index in the file, with the positions that already hold them."""

    def __init__(
        self, history: History, journal: Journal, digests: list[str], earlier: EarlierImports
    ) -> None:
        self._history = history
        self._journal = journal
        self._digests = digests
        self._earlier = earlier
        self._stored = self._earlier.digests
        self._matched: dict[int, int] = {}
        self._taken: set[int] = set()
        """The positions in `_matched`, which are looked up once for each new entry."""
        self.remarks: list[str] = []

    def stored_entries(self, name: str, *, named: bool) -> dict[int, int]:
        """Raises ChangedFileError. With `named`, only earlier imports under that name count."""
        hidden = [digest(event) for _, event in self._journal.hidden]
        earlier = sorted(self._earlier.continued_by(name, self._digests, hidden, named=named))
        entries = len(self._digests)
        if self._is_export() and max(earlier, default=0) <= entries:
            for index in range(min(entries, len(self._stored))):
                self._match(index, index + 1)
            return self._matched
        self._match_by_content(earlier)
        self._match_by_id()
        self._match_hidden(earlier, hidden)
        self._refuse([*self._mended(name, named=named)] or [*self._changes(earlier)])
        return self._matched

    def require_amended(self, mended: dict[int, int]) -> None:
        """Each of these entries must read as the event at its position does now."""
        events, stored = self._journal.events, self._history.timeline.event
        changed = (i for i, at in mended.items() if self._differences(stored(at), events[i]))
        self._refuse([self._changed(index, mended[index], True) for index in changed])

    def _refuse(self, problems: list[Problem]) -> None:
        if problems:
            raise ChangedFileError(
                "Nothing was stored. A ledger changes only by corrections: make them, and import "
                "again.\nIf this really is another file, import it "
                + at_terminal("with --source NAME, ")
                + "under a name of its own.",
                self._with_sound_suggestions(problems),
            )

    def _is_export(self) -> bool:
        """Whether the file and the ledger agree from their first events until one of them ends."""
        spelt = map(self._history.ruleset.spell_out, self._journal.events)
        pairs = zip(self._digests, spelt, self._stored, self._history.events, strict=False)
        return isinstance(self._journal.events[0], CampaignStarted) and all(
            entry == stored or entry == digest(event) or plain == event
            for entry, plain, stored, event in pairs
        )

    def _match(self, index: int, position: int) -> None:
        self._matched[index] = position
        self._taken.add(position)

    def _match_by_content(self, earlier: list[int]) -> None:
        """An entry is stored if it reads as it was imported, or as it has been amended since."""
        waiting: dict[str, deque[int]] = {}
        for index, entry in enumerate(self._digests):
            waiting.setdefault(entry, deque()).append(index)
        for position in earlier:
            for reading in self._readings(position):
                if indexes := waiting.get(reading):
                    self._match(indexes.popleft(), position)
                    break

    def _match_hidden(self, earlier: list[int], digests: list[str]) -> None:
        """What the workbook hides is never stored, but what is stored of it is not missed."""
        waiting: dict[str, deque[int | None]] = {}
        for (index, _), entry in zip(self._journal.hidden, digests, strict=True):
            if index not in self._matched:
                waiting.setdefault(entry, deque()).append(index)
        for position in (at for at in earlier if waiting and at not in self._taken):
            if indexes := next(filter(None, map(waiting.get, self._readings(position))), None):
                self._taken.add(position)
                if (index := indexes.popleft()) is not None:
                    self._match(index, position)

    def _mended(self, name: str, *, named: bool) -> Iterator[Problem]:
        """Another version of a stored roster is a correction, unless only its reading differs."""
        if self._matched or len(self._digests) > 1:
            return
        (event,), draft = self._journal.events, self._journal.marked.get(0)
        position = stored_roster(self._history, self._earlier, event, name, named=named)
        if position is None:
            self.remarks += namesakes(self._history, event)
            return
        imported, facts = self._history.events[position - 1], draft.facts if draft else None
        stored = self._history.timeline.event(position)
        # A roster's note has its file's name, and what was guessed.
        changes = self._differences(stored, replace(event, note=stored.note))
        if not self._differences(imported, replace(event, note=imported.note)):
            # The same models may be bought twice, so that is left for a question.
            if facts:
                self._match(0, position)
            return
        old = given_fields(stored)
        told = listing(change_in_words(it, old.get(it), new) for it, new in changes.items())
        suggestion = Suggestion.to_amend("To correct the ledger", position, as_paths(old, changes))
        if not changes:
            self._match(0, position)
        elif facts and facts(imported) == facts(event):
            self._match(0, position)
            (command,) = commands_for(suggestion, "LEDGER")
            self.remarks.append(
                say("This roster is stored as {}, which stays as it is. ", entry_at(position))
                + say("As it is read now, it has {}.", told)
                + at_terminal(f" If that is right: {command}")
            )
        else:
            problem = say("This roster differs from {} in {}.", entry_at(position), told)
            yield Problem(problem, self._journal.name, self._journal.lines[0], None, suggestion)

    def _readings(self, position: int) -> Iterator[str]:
        yield self._stored[position - 1]
        for event in (self._history.timeline.event(position), self._history.events[position - 1]):
            yield digest(event)
            yield digest(replace(event, by=None))
            if self._journal.marked and isinstance(event, GameOpening):
                yield digest(replace(event, id=None, by=None))

    def _match_by_id(self) -> None:
        for index, event in self._unmatched():
            for position in self._holders.get(name_key(event.id or ""), ()):
                if position not in self._taken and self._digests[index] in self._readings(position):
                    self._match(index, position)
                    break

    def _changes(self, earlier: list[int]) -> Iterator[Problem]:
        corrections = self._history.timeline.corrections
        gone = sorted(set(earlier) - self._taken - corrections.void)
        for index, event in self._unmatched():
            position = self._replaced_by(event, gone)
            if position is None:
                continue
            if was_this_files := position in gone:
                gone.remove(position)
            stored = self._history.timeline.event(position)
            if type(stored) is type(event) and not self._differences(stored, event):
                self._match(index, position)
            elif isinstance(stored, Correction) and was_this_files:
                # It cannot be amended: it goes as a removed entry does, and comes back as new.
                gone.append(position)
            else:
                yield self._changed(index, position, was_this_files)
        for position in gone:
            kind = type(self._history.events[position - 1]).__name__
            line = self._history.origin(position).line
            yield Problem(
                f"Event {position}, a {kind} that was on line {line}, is changed or gone.",
                self._journal.name,
                suggestion=Suggestion.to_void("To strike it out", position),
            )

    def _with_sound_suggestions(self, problems: list[Problem]) -> Iterator[Problem]:
        """Drops each suggestion that the ledger would not take, such as a change of its rules."""
        events = [event for p in problems if p.suggestion for event in p.suggestion.events]
        timeline = Timeline(self._history.ruleset, [*self._history.events, *events])
        positions = count(len(self._history) + 1)
        for problem in problems:
            is_refused = problem.suggestion and next(positions) in timeline.corrections.objections
            yield replace(problem, suggestion=None) if is_refused else problem

    def _replaced_by(self, event: Event, gone: list[int]) -> int | None:
        """The stored event of which this entry is a changed version, if there is one."""
        timeline = self._history.timeline
        if event.id:
            holder = timeline.corrections.holder(event.id)
            return None if holder in self._taken or holder in timeline.corrections.void else holder
        alike = [
            position
            for position in gone[:50]
            if type(timeline.event(position)) is type(event)
            and (isinstance(event, GameOpening) or not timeline.event(position).id)
        ]
        return min(
            alike, key=lambda at: len(self._differences(timeline.event(at), event)), default=None
        )

    def _changed(self, index: int, position: int, was_this_files: bool) -> Problem:
        event, place = self._journal.events[index], (self._journal.name, self._journal.lines[index])
        stored = self._history.timeline.event(position)
        if type(stored) is not type(event):
            holder = f"event {position}, a {type(stored).__name__}"
            problem = f"id.duplicate: {holder}, has the id {event.id}. Choose another id."
            return Problem(problem, *place)
        changes = self._differences(stored, event)
        rule, purpose = "id.duplicate: " if event.id else "", "To correct the ledger"
        old = given_fields(stored)
        told = (change_in_words(name, old.get(name), new) for name, new in changes.items())
        problem = say(
            "{}this entry differs from {} in {}.", rule, entry_at(position), listing(told)
        )
        if not was_this_files:
            purpose = "Only if it corrects that one"
            problem += (
                f" That one has the id {event.id} too, and did not come from this file. If they "
                "are two happenings, give this one another id."
            )
        suggestion = Suggestion.to_amend(purpose, position, as_paths(old, changes))
        return Problem(problem, *place, None, suggestion)

    def _differences(self, stored: Event, entry: Event) -> dict[str, object]:
        """An entry's shorthand is spelt out, unless an earlier release stored it as written."""
        spell_out = self._history.ruleset.spell_out
        entry = spell_out(entry) if spell_out(stored) == stored else entry
        return _differences(stored, entry, self._earlier.aliases)

    def _unmatched(self) -> list[tuple[int, Event]]:
        return [pair for pair in enumerate(self._journal.events) if pair[0] not in self._matched]

    @cached_property
    def _holders(self) -> dict[str, list[int]]:
        holders: dict[str, list[int]] = {}
        for position, event in enumerate(self._history.events, 1):
            if event.id:
                holders.setdefault(name_key(event.id), []).append(position)
        return holders


def _differences(stored: Event, entry: Event, aliases: dict[str, str]) -> dict[str, object]:
    """`by` may have come from the command line, so a file that lacks it has not changed."""
    if isinstance(entry, GameOpening):
        entry = replace(entry, id=entry.id or stored.id)
    old, new = given_fields(stored), given_fields(replace(entry, by=entry.by or stored.by))
    kinds = {"id": "id", **naming_fields(type(stored))}

    def meant(fields: dict[str, object], field: str) -> object:
        value = keyed(fields.get(field)) if field in kinds else fields.get(field)
        return aliases.get(str(value), value) if kinds.get(field) == "player" else value

    return {it: new.get(it) for it in old | new if meant(old, it) != meant(new, it)}
