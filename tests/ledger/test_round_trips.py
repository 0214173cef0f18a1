"""Whatever a campaign's names are, each export of its events reads back as the same events."""

import random

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import ledger
import projections
from ledger.engine.history import Origin
from ledger.values.event_fields import given_fields
from rules.territory.events import MapDrawn
from tests import simulations
from tests.ledger.files.saving import read

SPLINTERS = [
    *"\n\r\t\0\x1a\x85\u00a0\u2028\ufeff,;:#&*!|>%@`?'\"\\[]{}-~é😀",
    *["null", "no", "<<", "010", "1:30", "2019-05-13", "\n- ", "\n---\n", "\n```", ": ", " #1"],
    *[":\u00a0", ", '", "event", '"Polygon"', "#REF!", " (9)", "x" * 120],
]
awkward = st.lists(st.sampled_from(SPLINTERS) | st.text(max_size=2), min_size=1, max_size=5).map(
    "".join
)
NAMED = ("player", "opponent", "id", "game", "name", "model", "unit")


def renamed(value, names):
    if isinstance(value, dict):
        return {names.get(key, key): renamed(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [renamed(item, names) for item in value]
    return names.get(value, value) if isinstance(value, str) else value


def names_in(value):
    if isinstance(value, dict):
        yield from (value[key] for key in NAMED if isinstance(value.get(key), str))
        yield from names_in(list(value.values()))
    elif isinstance(value, list):
        yield from (name for item in value for name in names_in(item))


@pytest.mark.parametrize("game", ["bolt_action", "fallout_factions", "malifaux"])
@settings(max_examples=4)
@given(seed=st.integers(0, 999), splinters=st.lists(awkward, min_size=5, max_size=9))
def test_a_random_campaign(game, seed, splinters, tmp_path_factory):
    dice, ruleset = random.Random(seed), ledger.rule_set(game.replace("_", "-"))
    plain = getattr(simulations, game)(dice)[:60]
    fields = [given_fields(event) for event in plain]
    names = {
        name: f"{dice.choice(splinters)}{name}{dice.choice(splinters)}" for name in names_in(fields)
    }
    events = [
        ledger.parse_event(ruleset, type(event).__name__, {**renamed(own, names), "note": note})
        for event, own, note in zip(plain, fields, dice.choices(splinters, k=60), strict=False)
    ]
    assert events != plain
    played = ledger.Replay(ledger.History("club", ruleset, events, lambda _: Origin()))
    for form in ("yaml", "jsonl", "db"):
        path = tmp_path_factory.mktemp("export") / f"club.{form}"
        projections.export(played, path)
        back = ledger.verify(path).replay.history if form == "db" else ledger.read_journal(path)
        assert list(back.events) == events


@pytest.mark.parametrize("form", ["yaml", "jsonl"])
@given(splinters=st.lists(awkward, min_size=1, max_size=12))
@example(splinters=["Old\nTown"] * 12)
def test_a_map_whose_territories_have_any_names(form, splinters):
    names = [f"a{number}{name}z" for number, name in zip("abcdefghijkl", splinters, strict=False)]
    fields = {"borders": dict.fromkeys(names, names[:2]), "features": {names[0]: names}}
    drawing = msgspec.convert(fields, MapDrawn)
    assert read("".join(ledger.journal_text([drawing], form))).events == [drawing]
