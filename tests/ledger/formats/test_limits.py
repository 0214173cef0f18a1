import json

import pytest

from ledger.util import limits
from tests.ledger.formats.saving import problems, read

CLAIM = "- TerritoryClaimed: {{game: g, player: Red, territories: {}}}\n"
CLOSINGS = {
    "yaml": ("", "- WeekClosed: {week: 1}\n"),
    "jsonl": ("", '{"event": "WeekClosed", "week": 1}\n'),
    "csv": ("event,week\n", "WeekClosed,1\n"),
}


@pytest.mark.parametrize(("head", "entry"), CLOSINGS.values(), ids=CLOSINGS)
def test_events(monkeypatch, head, entry):
    monkeypatch.setattr(limits, "EVENTS", 5)
    assert len(read(head + entry * 5).events) == 5
    assert "The limit is" in problems(head + entry * 6)[0]


def test_a_list():
    assert len(read(CLAIM.format("1-100000")).events[0].territories) == 100_000
    for territories in ("1-100001", "1-999999999", "[1-60000, 1-60000]"):
        assert "100,000 items" in problems(CLAIM.format(territories))[0]


def test_the_ranges_of_a_whole_file(monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION", 5000)
    assert len(read(CLAIM.format("1-1000") * 5).events) == 5
    assert "ranges expand" in problems(CLAIM.format("1-1000") * 6)[0]


@pytest.mark.parametrize(
    "form", ["- WeekClosed: {week: 1, note: TEXT}", "event,week,note\nWeekClosed,1,TEXT"]
)
def test_a_field(form):
    assert len(read(form.replace("TEXT", "x" * 10_000)).events[0].note) == 10_000
    for length in (10_001, 200_000):
        assert "10,000 characters" in problems(form.replace("TEXT", "x" * length))[0]


@pytest.mark.parametrize("depth", [40, 100_000])
@pytest.mark.parametrize(
    "form", ["- WeekClosed: {week: DEEP}", json.dumps({"event": "WeekClosed", "week": "DEEP"})]
)
def test_nesting(form, depth):
    text = form.replace('"DEEP"', "DEEP").replace("DEEP", "[" * depth + "]" * depth)
    assert "32 deep" in problems(text)[0]


@pytest.mark.parametrize(("leaf", "levels"), [("x", 9), ("x" * 9000, 5)])
def test_aliases(leaf, levels):
    lists = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, levels + 1)]
    bomb = f"- EventAmended: {{target: 1, reason: r, set: {{a0: &a0 {leaf}, {', '.join(lists)}}}}}"
    assert "aliases expand" in problems(bomb)[0]
