"""Plays a campaign by doing what the table `due` offers, and nothing else but start games."""

import random
from collections import Counter

from msgspec import inspect

import ledger
import projections
from ledger.values.descriptions import types_within


def answers(replay, row, rng, typed, limited=lambda replay, row, fields: fields):
    """The events of one row, with a random legal choice in each field that is left open."""
    kind = replay.ruleset.event_types[row.event]
    lists = {
        field.name
        for field in ledger.fields_of(kind)
        for shape in types_within(field.type, items=False)
        if isinstance(shape, inspect.CollectionType)
    }
    for entry in row.entries:
        picked = {name: rng.choice(values) for name, values in row.choices.items()}
        picked = {name: [value] if name in lists else value for name, value in picked.items()}
        fields = limited(replay, row, {**typed(row, rng), **picked, **entry})
        yield ledger.parse_event(replay.ruleset, row.event, fields)


def play(
    book,
    seed,
    steps,
    initiative=lambda replay, rng: (),
    typed=lambda row, rng: {},
    rarely=(),
    **more,
):
    """Counts the events that `due` led to. Any refusal raises.

    `initiative` gives the events that nobody is asked for, such as a new game. `typed` gives the
    fields of a row that no list can offer, such as a reason or the cards that were flipped.
    `limited` cuts down choices that are each legal, but share a limit. The events in `rarely`
    are seldom picked, since they would cut a game's steps short.
    """
    rng, done = random.Random(seed), Counter()
    for _ in range(steps):
        if events := list(initiative(book.replay(), rng)):
            book.append(*events)
        replay = book.replay()
        if rows := projections.rows(replay, "due"):
            row = rng.choice(rows)
            for _ in range(2):
                row = rng.choice(rows) if row.event in rarely else row
            book.append(*answers(replay, row, rng, typed, **more))
            done[row.event] += 1
    return done
