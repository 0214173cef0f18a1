"""Small journals as tests: write the entries, replay them, and look at what the rules said."""

import re
import sys
import tempfile
import textwrap
from dataclasses import dataclass
from pathlib import Path

import msgspec

import ledger
import projections
from ledger.engine.history import Origin

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, str(ROOT / "cli.py")]

JARGON = re.compile(r"\bg\d+\b|(?<!\w)--[a-z]+|\b[Ee]vent \d+|\w\.[a-z-]+ waived|`campaign ")

#  1 .. 10   Red's capital is 1 and Blue's 10,
# 41 .. 50   Green's 41 and Gold's 50. Week 1 is Monday 13 to Sunday 19 May 2019.
BOARD = """
- CampaignStarted: {name: Test, rules: bolt-action, start: 2019-05-13}
- MapDrawn:
    grid: square
    columns: 10
    rows: 5
    features: {city: [35], port: [21, 22, 23], airbase: [31, 32], depot: [24]}
- PlayerJoined: {player: Red, capital: 1}
- PlayerJoined: {player: Blue, capital: 10}
- PlayerJoined: {player: Green, capital: 41}
- PlayerJoined: {player: Gold, capital: 50}
"""


def journal(*parts):
    """Pieces of YAML, however they are indented, as one journal's text."""
    return "".join(textwrap.dedent(part).strip("\n") + "\n" for part in parts if part.strip())


def replayed(*parts, **points):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "test.yaml")
        path.write_text(journal(*parts), "utf-8")
        return ledger.replay(path, **points)


def said(replay, ref=None):
    """`{rule: severity}` for an event; by default the last one recorded."""
    position = len(replay.history) if ref is None else replay.history.position(ref)
    return {each.rule: each.severity for each in replay.findings if each.position == position}


def suggested(replay):
    """The commands that are suggested for all refused events, on a ledger called L."""
    suggestions = (each for offers in replay.suggestions().values() for each in offers)
    return "\n".join(line for each in suggestions for line in ledger.commands_for(each, "L"))


def table(replay, name, **where):
    """The rows with these values, as JSON has them."""
    rows = msgspec.json.decode(msgspec.json.encode(projections.rows(replay, name)))
    return [row for row in rows if all(row[column] == value for column, value in where.items())]


def row(replay, name, **where):
    (only,) = table(replay, name, **where)
    return only


NOT_ALWAYS_ONE_FIELD = {"setup.first-clash"}


@dataclass(frozen=True)
class Edge:
    """Two entries on either side of a rule's limit, and the journal that leads up to them."""

    rule: str
    setup: str
    passes: str
    trips: str
    severity: str | None = None
    """Only where a rule that refuses elsewhere merely warns here."""

    def __str__(self):
        return self.rule

    def check(self):
        passing = replayed(self.setup, self.passes)
        assert passing.refused == set()
        assert said(passing) == {}
        tripped = replayed(self.setup, self.trips)
        warns = tripped.ruleset.rules[self.rule].kind == "warning"
        assert said(tripped).get(self.rule) == (
            self.severity or ("warning" if warns else "refused")
        )
        self._check_its_field_and_suggestions(tripped)

    def _check_its_field_and_suggestions(self, tripped):
        position = len(tripped.history)
        finding = next(f for f in tripped.findings if (f.position, f.rule) == (position, self.rule))
        assert not JARGON.search(projections.Wording(tripped)(finding.message)), finding.message
        faulted = tripped.ruleset.fields_faulted_by(tripped.ruleset.rules[self.rule])
        if faulted and self.rule not in NOT_ALWAYS_ONE_FIELD:
            assert finding.field in tripped.event(position).__struct_fields__
        for suggestion in tripped.suggestions().get(position, ()):
            mended = tripped.history.followed_by(suggestion.events, [Origin()])
            assert ledger.Replay(mended).refused == set(), suggestion


def without_an_edge(sections, edges):
    """The ids of the refusals and warnings in these sections that no edge tests."""
    declared = {rule.id for each in sections for rule in each.declared if rule.kind != "effect"}
    # Two games share this one, and its edge is in test_doubles.py.
    return declared - {"game.double", *(edge.rule for edge in edges)}
