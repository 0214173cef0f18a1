"""From files to the batch of their events that a ledger does not have yet."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ledger.engine.history import History, Import, Origin
from ledger.errors import ChangedFileError, MalformedError, Problem, UsageError
from ledger.files.digests import digest, digest_of_all
from ledger.files.earlier_imports import EarlierImports
from ledger.files.journal import Journal, as_written, read_journal
from ledger.files.picture_files import pictures_of
from ledger.files.repeats import Repeats
from ledger.files.stored_entries import Matching
from ledger.rulebook import Event, GameOpening, RuleSet, limits, name_key
from ledger.rulebook.documents import Document, ReadOptions
from ledger.rulebook.events import CampaignStarted
from ledger.rulebook.messages import at_terminal
from ledger.rulebook.pictures import pictures_in
from ledger.values.refs import with_positions


class Batch(Struct, kw_only=True):
    """Checked events on their way into a ledger."""

    ruleset: RuleSet
    events: list[Event] = []
    origins: list[Origin] = []
    imported: bool = False
    skipped: int = 0
    """How many entries were in the ledger already."""
    remarks: list[str] = []
    repeats: list[str] = []
    """For each earlier file or worksheet that it would store again in part: which lines."""
    without_repeats: "Callable[[], Batch] | None" = None
    sealed: list[bytes] | None = None
    """The records' own bytes, in a copy from another ledger."""
    history: int = 0
    """How many of the events, from the first, are of a campaign's whole history."""
    made_ids: frozenset[str] = frozenset()
    """Those of its games' ids that their writer did not choose."""
    places: dict[int, tuple[int, str | None]] = {}
    """By position, each game of its sheets, stored or new: which file, and which worksheet."""
    pictures: dict[str, bytes] = {}
    """Those that came with it, by their hashes."""


def read_journals(
    paths: Iterable[str | Path | Document], ruleset: RuleSet | None, options: ReadOptions | None
) -> list[Journal]:
    """Reads every file before complaining of any."""
    journals: list[Journal] = []
    problems: list[Problem] = []
    for path in paths:
        try:
            journals.append(read_journal(path, ruleset, options))
            ruleset = journals[-1].ruleset
        except MalformedError as error:
            problems += error.problems
            if ruleset is None:
                break
    if problems:
        raise MalformedError(problems)
    return journals


def batch_of(
    journals: list[Journal],
    history: History | None,
    source: str | None = None,
    by: str | None = None,
    skip_repeats: bool = False,
) -> Batch:
    """The new entries of these files. Raises ChangedFileError."""
    batch = Batch(ruleset=journals[0].ruleset, imported=True)
    for journal in filter(lambda journal: journal.events, journals):
        known = history or History("the new ledger", batch.ruleset, [], lambda _: Origin())
        known = known.followed_by(batch.events, batch.origins[:]) if batch.events else known
        _add(batch, journal, known, source, by, skip_repeats)
        if isinstance(journal.events[0], CampaignStarted):
            batch.history = len(batch.events)
    if batch.repeats:
        batch.without_repeats = partial(batch_of, journals, history, source, by, True)
    return batch


def _add(
    batch: Batch,
    journal: Journal,
    known: History,
    source: str | None,
    by: str | None,
    skip_repeats: bool,
) -> None:
    name = source or Path(journal.name).name
    if journal.marked:
        written = [as_written(e, journal.marked.get(at)) for at, e in enumerate(journal.events)]
        journal = dataclasses.replace(journal, events=written)
    digests = [digest(journal.as_given(event)) for event in journal.events]
    stored: dict[int, int] = {}
    left_out = 0
    if known.events:
        earlier, named = EarlierImports(known), source is not None
        matching = Matching(known, journal, digests, earlier)
        stored = matching.stored_entries(name, named=named)
        left_out = earlier.copies_left_out(name) if stored else 0
        batch.remarks += matching.remarks
        repeats = Repeats(known, journal, digests, earlier, stored)
        for message, twins in repeats.found(name, named=named):
            if skip_repeats:
                stored |= twins
            else:
                batch.repeats.append(message)
        mended = repeats.mended(name, named=named)
        matching.require_amended(mended)
        stored |= mended
        batch.remarks += repeats.of_namesake(name, stored) if not batch.repeats else ()
    new = [index for index in range(len(digests)) if index not in stored]
    copies = {at: it for at in new if at in journal.marked and (it := journal.marked[at].repeats)}
    if skip_repeats or len(copies) <= left_out:
        new = [index for index in new if index not in copies]
    else:
        batch.repeats += dict.fromkeys(copies.values())
    positions = stored | {index: position for position, index in enumerate(new, len(known) + 1)}
    # A position that the file lacks becomes 0, so that it finds no other event of the ledger.
    translate = isinstance(journal.events[0], CampaignStarted) and bool(known.events)
    header = Import(len(digests), digest_of_all(digests), len(new), _runs(stored.values()))
    ids, made = _free_ids(known, journal), set[str]()
    batch.places |= {
        positions[index]: (len(known), draft.place)
        for index, draft in journal.marked.items()
        if draft.needs_id and index in positions
    }
    for index in new:
        event = journal.events[index]
        if isinstance(event, GameOpening) and not event.id:
            event = replace(event, id=next(ids))
            made.add(event.id)
        event = with_positions(event, lambda own: positions.get(own - 1, 0)) if translate else event
        batch.events.append(replace(event, by=by) if by and not event.by else event)
        opens = header if index == new[0] else None
        line = journal.lines[index]
        batch.origins.append(Origin(None, name, index + 1, line, digests[index], opens))
    pictures = pictures_in((journal.events[index] for index in new), batch.ruleset.events)
    batch.pictures |= {name: journal.pictures[name].content for name in pictures.values()}
    batch.made_ids |= made
    batch.skipped += len(digests) - len(new)
    batch.remarks += journal.remarks


def _free_ids(known: History, journal: Journal) -> Iterator[str]:
    own = {name_key(event.id) for event in journal.events if event.id}
    yield from (free for free in known.free_ids() if free not in own)


def _runs(positions: Iterable[int]) -> tuple[tuple[int, int], ...]:
    runs: list[tuple[int, int]] = []
    for position in sorted(positions):
        first = runs.pop()[0] if runs and runs[-1][1] == position - 1 else position
        runs.append((first, position))
    return tuple(runs)


def copy_of(source: History, history: History | None) -> Batch:
    """The records that another ledger has beyond this one, byte for byte."""
    assert source.records
    known = len(history) if history else 0
    shared = min(known, len(source))
    if (
        history
        and history.records
        and history.records.receipt(shared) != source.records.receipt(shared)
    ):
        raise ChangedFileError(
            f"{source.name} and {history.name} are not one chain, so neither can continue the "
            "other. Copy into a new ledger, or export the events as a journal and import that."
        )
    return Batch(
        ruleset=source.ruleset,
        events=list(source.events[known:]),
        origins=[Origin(file=source.name)] * (len(source) - shared),
        imported=True,
        skipped=shared,
        history=len(source),
        sealed=list(source.records.states(known, len(source))),
        pictures=pictures_of(source),
    )


def require_pictures(batch: Batch, kept: Callable[[str], bytes | None]) -> None:
    """No new event may name a picture that the ledger would not have."""
    for index, name in pictures_in(batch.events, batch.ruleset.events).items():
        if name not in batch.pictures and not kept(name):
            message = "The ledger has no such picture. " + at_terminal(
                "Name its file in a journal, in MapDrawn or an EventAmended, and import that.",
                "Choose it on the page that draws the map.",
            )
            raise MalformedError([Problem(message, field="picture", entry=index)])


def require_room(known: int, batch: Batch) -> None:
    if known + len(batch.events) > limits.EVENTS:
        raise UsageError(f"The limit for a ledger is {limits.EVENTS:,} events.")
