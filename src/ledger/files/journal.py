"""A file as a list of checked events, or as all that is wrong with it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from ledger.engine.progress_bar import tracked
from ledger.errors import MalformedError, Problem, UsageError
from ledger.files.contents import encoding_remarks, hides_something, read_document
from ledger.files.detection import drafts_in
from ledger.files.picture_files import PictureFile, picture_beside
from ledger.files.pictures import is_picture
from ledger.installed import rule_set, rule_set_names
from ledger.rulebook import Event, RuleSet, limits
from ledger.rulebook.documents import Document, Draft, ReadOptions
from ledger.rulebook.english import listing
from ledger.rulebook.messages import at_terminal
from ledger.rulebook.names import did_you_mean, name_key
from ledger.rulebook.pictures import hash_of_picture, picture_in, pictures_in, with_picture
from ledger.values.dates import ASK_FOR_ORDER, ORDER_WORDS, DateOrder, order_shown, readings
from ledger.values.event_reader import EventReader
from ledger.values.faults import TOO_DEEP, TOO_MANY_EVENTS, Fault, UnreadableError, malformed
from ledger.values.lists import ranges_within

_A_PICTURE = "This is a picture. To play on it, choose it when you draw the map on the site" + (
    at_terminal(", or name it as the `picture` of a journal's MapDrawn.", ".")
)


@dataclass
class Journal:
    """The events of one file, with the line on which each begins."""

    name: str
    ruleset: RuleSet
    events: list[Event] = field(default_factory=list)
    lines: list[int | None] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What the reader had to guess, or noticed."""
    marked: dict[int, Draft] = field(default_factory=dict, repr=False)
    """By their index, the drafts that say more of how to match them with stored events."""
    hidden: list[tuple[int | None, Event]] = field(default_factory=list, repr=False)
    """The entries as they read with nothing hidden, each with its index if it is in `events`."""
    pictures: dict[str, PictureFile] = field(default_factory=dict, repr=False)
    """Those that it names, by the hashes that its `events` have for them."""

    def picture(self, name: str) -> bytes | None:
        return self.pictures[name].content if name in self.pictures else None

    def as_given(self, event: Event) -> Event:
        """With the hash of its picture's own file, by which it is known when it comes again."""
        file = self.pictures and self.pictures.get(picture_in(event) or "")
        return with_picture(event, file.as_given) if file else event


def read_journal(
    path: str | Path | Document,
    ruleset: RuleSet | None = None,
    options: ReadOptions | None = None,
    *,
    default: RuleSet | None = None,
) -> Journal:
    """Reads a journal, map or roster, by `ruleset`, or its CampaignStarted, or else `default`."""
    options = options or ReadOptions()
    document = path if isinstance(path, Document) else read_document(path, options.encoding)
    if is_picture(document):
        raise malformed(_A_PICTURE, document.name)
    try:
        journal = _with_what_is_hidden(document, ruleset or default, options)
    except MalformedError as error:
        if ruleset or not default or not any(map(_names_other_rules, error.problems)):
            raise
        journal = _with_what_is_hidden(document, None, options)
    # A document may be an upload, and no text of one is ever taken for a file's name.
    if not isinstance(path, Document):
        for index, name in pictures_in(journal.events, journal.ruleset.events).items():
            file = picture_beside(Path(path), name, journal.lines[index])
            journal.pictures[kept := hash_of_picture(file.content)] = file
            journal.events[index] = with_picture(journal.events[index], kept)
    return journal


def _names_other_rules(problem: Problem) -> bool:
    return problem.field == "rules"


def _with_what_is_hidden(
    document: Document, ruleset: RuleSet | None, options: ReadOptions
) -> Journal:
    if not hides_something(document):
        return _with_dates_settled(document, ruleset, options)
    try:
        journal = _with_dates_settled(document, ruleset, options)
    except MalformedError as error:
        advice = Problem("What this workbook hides is not read. Unhide what counts.", document.name)
        raise MalformedError([*error.problems, advice]) from None
    with suppress(MalformedError):
        journal.hidden += _hidden_entries(document, journal.ruleset, options)
    return journal


def _hidden_entries(
    document: Document, ruleset: RuleSet, options: ReadOptions
) -> Iterator[tuple[int | None, Event]]:
    """What was imported, and has been hidden since, is not gone from the file."""
    shown, whole = (
        [draft for draft in _drafts(each, ruleset, options) if isinstance(draft, Draft)]
        for each in (document, replace(document, unhidden=True))
    )
    indexes = {(draft.place, draft.line): index for index, draft in enumerate(shown)}
    reader = EventReader(ruleset, options.dates or _order_of_dates(whole))
    with ranges_within(len(document.content)):
        for draft in whole:
            with suppress(UnreadableError):
                event = reader.read(draft.event, draft.fields)
                yield indexes.get((draft.place, draft.line)), as_written(event, draft)


def as_written(event: Event, draft: Draft | None) -> Event:
    """A game that the file gave no id has none, whichever it has for the time being."""
    return msgspec.structs.replace(event, id=None) if draft and draft.needs_id else event


def _with_dates_settled(
    document: Document, ruleset: RuleSet | None, options: ReadOptions
) -> Journal:
    try:
        return _journal(document, ruleset, options)
    except MalformedError as error:
        in_doubt = any(ASK_FOR_ORDER in problem.message for problem in error.problems)
        order = _order_of_dates(_drafts(document, ruleset, options)) if in_doubt else None
        if order is None:
            raise
    journal = _journal(document, ruleset, replace(options, dates=order))
    journal.remarks.append(
        f"{document.name}: dates are read {ORDER_WORDS[order]}, as some of them can only be."
    )
    return journal


def _journal(document: Document, ruleset: RuleSet | None, options: ReadOptions) -> Journal:
    with ranges_within(len(document.content)):
        drafts = iter(_drafts(document, ruleset, options))
        if ruleset is None:
            first = next(drafts, None)
            if isinstance(first, Problem):
                raise MalformedError(
                    [first, *(item for item in drafts if isinstance(item, Problem))]
                )
            ruleset = _rule_set_named_by(first, document.name)
            drafts = chain([first] if first else [], drafts)
        journal = Journal(document.name, ruleset, remarks=encoding_remarks(document))
        size = document.content.count(b"\n")
        _fill(journal, tracked(drafts, size, "Reading"), EventReader(ruleset, options.dates))
    return journal


def _order_of_dates(drafts: Iterable[Draft | Problem]) -> DateOrder:
    values = (
        value for draft in drafts if isinstance(draft, Draft) for value in draft.fields.values()
    )
    texts = {value for value in values if isinstance(value, str) and len(value) < 40}
    return order_shown(map(readings, texts))


def _drafts(
    document: Document, ruleset: RuleSet | None, options: ReadOptions
) -> Iterable[Draft | Problem]:
    for reader in ruleset.all_readers if ruleset else ():
        if (drafts := reader(document, options)) is not None:
            return drafts
    return drafts_in(document, ruleset, options)


def _rule_set_named_by(first: Draft | None, file: str) -> RuleSet:
    if first is None or name_key(first.event) != "campaignstarted":
        hint = did_you_mean(first.event, ["CampaignStarted"]) if first else ""
        raise malformed(
            f"A campaign begins with CampaignStarted.{hint}"
            + at_terminal(
                " `campaign new` writes one; "
                "a file of later events is imported into a ledger that has one."
            ),
            file,
            first.line if first else None,
        )
    name = next((value for key, value in first.fields.items() if name_key(key) == "rules"), None)
    if name is None:
        choices = listing(rule_set_names(), "or")
        raise malformed(f"CampaignStarted: rules is missing. Use {choices}.", file, first.line)
    try:
        return rule_set(str(name))
    except UsageError as error:
        raise malformed(f"CampaignStarted: rules: {error}", file, first.line) from None


def _fill(journal: Journal, drafts: Iterable[Draft | Problem], reader: EventReader) -> None:
    problems: list[Problem] = []
    for number, draft in enumerate(drafts, 1):
        if number > limits.EVENTS:
            raise malformed(TOO_MANY_EVENTS, journal.name)
        if isinstance(draft, Problem):
            problems.append(draft)
            continue
        try:
            journal.events.append(reader.read(draft.event, draft.fields))
        except UnreadableError as error:
            problems += _problems(draft, error.faults, journal)
            if _names_other_rules(problems[-1]):
                break  # The rest would be wrong only by this game's fields.
        if draft.needs_id or draft.facts or draft.repeats:
            journal.marked[len(journal.lines)] = draft
        journal.lines.append(draft.line)
        journal.remarks += draft.remarks
    if problems:
        raise MalformedError(problems)


def _problems(draft: Draft, faults: list[Fault], journal: Journal) -> Iterator[Problem]:
    event = journal.ruleset.event_types.get(draft.event)
    for fault in [Fault(TOO_DEEP)] if _is_too_deep(draft.fields) else faults:
        file, line = draft.place or journal.name, _line_of(fault, draft)
        yield msgspec.structs.replace(fault.as_problem(event), file=file, line=line)


def _is_too_deep(value: Any, depth: int = 1) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return depth > limits.NESTING or any(_is_too_deep(item, depth + 1) for item in items)


def _line_of(fault: Fault, draft: Draft) -> int | None:
    """The line of the faulty value, as far as the format kept track of lines."""
    line = draft.line
    value: Any = draft.fields
    for step in fault.path:
        try:
            line, value = value.lines[step], value[step]
        except (AttributeError, LookupError, TypeError):
            break
    return line
