import runpy
import sys
from pathlib import Path

import pytest

from tests.support import BOARD, ROOT

SEASON = """
- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win}
- WeekClosed: {week: 1}
- PlayerRenamed: {player: Red, name: "<b>$^$"}
- LogisticsSpent: {player: Red, amount: 70}
"""


@pytest.fixture
def report(campaign, write, monkeypatch):
    def report(*parts):
        monkeypatch.setattr(sys, "argv", ["", write("season.yaml", *parts), "season.html"])
        runpy.run_path(str(ROOT / "examples/season_report.py"), run_name="__main__")
        return Path("season.html").read_text("utf-8")

    return report


def test_it_has_a_line_for_each_player_and_their_totals(report):
    chart, _, tables = report(BOARD, SEASON).partition("</svg>")
    assert all(f">{name}</text>" in chart for name in ("&lt;b&gt;$^$", "Blue", "Green", "Gold"))
    assert ">Red<" not in chart
    assert "<td>-70</td>" in tables
    assert "<b>" not in tables


def test_it_runs_before_the_first_game(report):
    assert "<td>Gold</td>" in report(BOARD)
