"""Spelling out a rule set's shorthand in events that are new. Stored events are never respelt."""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from ledger.engine.corrections import Corrections
from ledger.engine.history import History
from ledger.rulebook import Event, RuleSet, name_key
from ledger.rulebook.events import CampaignStarted, EventAmended, OptionChanged
from ledger.values.dates import is_abbreviated, on_wall_clock
from ledger.values.descriptions import fields_of, types_within
from ledger.values.event_fields import given_fields
from ledger.values.faults import UnreadableError


def needs_history(event: Event) -> bool:
    """Whether the rule set's `spell_out` is not enough for it."""
    return isinstance(event, EventAmended) or bool(_abbreviated(event))


def spelt_out(history: History, stored: int = 0) -> History:
    """The same history, with no shorthand in the events past the `stored` ones."""
    new = list(map(history.ruleset.spell_out, history.events[stored:]))
    zone = None
    for index, event in enumerate(new):
        if (times := _abbreviated(event)) and (zone := zone or _zone(history)):
            local = {field: on_wall_clock(time, zone) for field, time in times.items()}
            new[index] = msgspec.structs.replace(event, **local)
    history = replace(history, events=[*history.events[:stored], *new])
    if EventAmended in map(type, new) and (amendments := dict(_amendments(history, stored))):
        events = [amendments.get(at, event) for at, event in enumerate(history.events, 1)]
        return replace(history, events=events)
    return history


@cache
def _time_fields(event: type[Event]) -> list[str]:
    kinds = {field.name: types_within(field.type, items=False) for field in fields_of(event)}
    return [name for name in kinds if inspect.DateTimeType in map(type, kinds[name])]


def _abbreviated(event: Event) -> dict[str, dt.datetime]:
    times = ((field, getattr(event, field)) for field in _time_fields(type(event)))
    return {field: time for field, time in times if time and is_abbreviated(time)}


def _zone(history: History) -> str | None:
    """As the options have it by the end."""
    zone, corrections = history.ruleset.options().zone, history.timeline.corrections
    for position, event in enumerate(corrections.events, 1):
        if isinstance(event, CampaignStarted):
            zone = event.options.get("zone", zone)
        elif isinstance(event, OptionChanged) and position not in corrections.void:
            zone = event.value if event.option == "zone" else zone
    return zone


def _amendments(history: History, stored: int) -> Iterator[tuple[int, EventAmended]]:
    """An amendment's values mean nothing until they are put into its target."""
    corrections = Corrections(history.ruleset, history.events)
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
                    changes = _with_local_times(history, reading, changes)
                if changes != amendment.set:
                    yield position, msgspec.structs.replace(amendment, set=changes)
                event = corrections.reader.amended(event, changes, amendment.reason)


def _with_local_times(history: History, new: Event, changes: dict[str, Any]) -> dict[str, Any]:
    if not ((times := _abbreviated(new)) and (zone := _zone(history))):
        return changes
    local = {name_key(field): str(on_wall_clock(times[field], zone)) for field in times}
    return {path: local.get(name_key(path), value) for path, value in changes.items()}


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
