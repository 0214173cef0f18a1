"""Spelling out a rule set's shorthand in events that are new. Stored events are never respelt."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from ledger.engine.history import History
from ledger.faults import UnreadableError
from ledger.rulebook import Event, RuleSet, name_key
from ledger.rulebook.events import EventAmended
from ledger.schema.shapes import given_fields


def spelt_out(history: History, stored: int = 0) -> History:
    """The same history, with no shorthand in the events past the `stored` ones."""
    new = list(map(history.ruleset.spell_out, history.events[stored:]))
    history = replace(history, events=[*history.events[:stored], *new])
    if EventAmended in map(type, new) and (amendments := dict(_amendments(history, stored))):
        events = [amendments.get(at, event) for at, event in enumerate(history.events, 1)]
        return replace(history, events=events)
    return history


def _amendments(history: History, stored: int) -> Iterator[tuple[int, EventAmended]]:
    """An amendment's values mean nothing until they are put into its target."""
    corrections = history.timeline.corrections
    for target, positions in corrections.amendments.items():
        event = history.events[target - 1]
        for position in positions if positions[-1] > stored else ():
            amendment = history.events[position - 1]
            assert isinstance(amendment, EventAmended)
            # If an earlier spelling has made it malformed, the fold says so.
            with suppress(UnreadableError):
                changes = amendment.set
                if position > stored:
                    reading = corrections.reader.amended(event, changes, amendment.reason)
                    changes = _changes(history.ruleset, event, reading, changes)
                if changes != amendment.set:
                    yield position, msgspec.structs.replace(amendment, set=changes)
                event = corrections.reader.amended(event, changes, amendment.reason)


def _changes(ruleset: RuleSet, old: Event, new: Event, changes: dict[str, Any]) -> dict[str, Any]:
    """Only what is typed now is spelt out: an earlier release's shorthand in `old` stays."""
    typed, spelt = given_fields(new), given_fields(ruleset.spell_out(new))
    is_plain = ruleset.spell_out(old) == old
    for field in spelt:
        paths = [path for path in changes if name_key(path.partition(".")[0]) == name_key(field)]
        is_whole = any("." not in path for path in paths)
        if spelt[field] != typed.get(field) and (is_whole or (paths and is_plain)):
            others = {path: value for path, value in changes.items() if path not in paths}
            changes = {**others, field: spelt[field]}
    return changes
