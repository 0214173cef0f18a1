"""What `mypy --strict` makes of a user's program."""

import doctest
import re
import subprocess
import sys

import pytest

from tests.examples import BLOCK
from tests.support import ROOT

SLIPS = """
import ledger
import projections
from projections import bolt_action, fallout_factions
from rules.bolt_action import BoltAction

replay = ledger.replay("club.db").of(BoltAction)
loss = ledger.EventAmended(target="g1", set={"result": "loss"}, reason="If")
club = ledger.Ledger.open("club.db")

bolt_action.standings(replay)[0].score
bolt_action.standings(replay)[0].scor  # slip
bolt_action.history(replay)[0].period + bolt_action.history(replay)[0].lp
bolt_action.history(replay)[0].week  # slip
fallout_factions.history(replay)[0].lp  # slip
projections.totals(replay)[0].amont  # slip
projections.audit(replay, "Red").lines[0].amont  # slip
replay.campaign.playres  # slip
replay.until("week:1").campaign.player("Red").compny  # slip
replay.with_events(loss, settle="trim").campaign.weak  # slip
replay.with_events(loss, settle="trmi")  # slip
club.append(loss, settle=["trim", "g3=void"])
club.append(loss, settle="trmi")  # slip
club.propose(loss).as_ruling("trim", "g3=void").before.findings
club.propose(loss).as_ruling("trmi")  # slip
club.propose(loss).before.findngs  # slip
"""


def programs():
    """Each page's Python as one program, and each file that a page shows."""
    for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        parts = []
        for language, title, text in BLOCK.findall(page.read_text("utf-8")):
            if language == "python" and title:
                yield title, text
            elif language == "python":
                parts.append(text)
            elif language == "pycon":
                parts += (each.source for each in doctest.DocTestParser().get_examples(text))
        yield "page_" + re.sub(r"\W", "_", str(page.relative_to(ROOT))) + ".py", "".join(parts)


@pytest.mark.slow
def test_the_manual_passes_and_each_planted_slip_is_found(tmp_path):
    files = {**dict(programs()), "slips.py": SLIPS}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", *(tmp_path / name for name in files)]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    found = {(name, int(line)) for name, line in re.findall(r"(\w+)\.py:(\d+): error", report)}
    planted = (n for n, line in enumerate(SLIPS.splitlines(), 1) if line.endswith("# slip"))
    assert found == {("slips", line) for line in planted}, report
