"""A game from outside the project gets everything, with no change to the core."""

import ast
import importlib
import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.support import COMMAND, ROOT, Edge, replayed

EXAMPLE = ROOT / "examples/league"
SEASON = EXAMPLE / "season.yaml"


def test_it_is_found_once_it_is_installed(league_folder):
    show = [*COMMAND, "show", SEASON, "standings", "--format", "json"]
    without = subprocess.run(show, capture_output=True, text=True)
    assert without.returncode == 2
    assert "No rule set called league" in without.stderr

    environment = {**os.environ, "PYTHONPATH": str(league_folder)}
    standings = json.loads(subprocess.check_output(show, env=environment))
    assert standings[0] == {"rank": 1, "player": "Owls", "wins": 2, "coins": 5} | {
        "score": 2,
        "accounts": {},
        "team": None,
    }
    assert [each["rank"] for each in standings] == [1, 2, 2]


def test_it_uses_only_public_names():
    tree = ast.parse((EXAMPLE / "league.py").read_text())
    used = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] in (
            "ledger",
            "projections",
        ):
            used |= {(node.module, each.name) for each in node.names}
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "rb":
            used.add(("ledger.rulebook", node.attr))
    public = {
        (module, name)
        for module in ("ledger", "ledger.rulebook", "projections")
        for name in importlib.import_module(module).__all__
    }
    assert used - public == {("ledger", "rulebook")}


@pytest.mark.usefixtures("league")
class TestItGetsForNothing:
    def test_its_own_rule(self):
        third_win = "- MatchPlayed: {id: m4, player: Owls, opponent: Hares, result: win}"
        fourth_win = third_win.replace("m4", "m5")
        Edge("ladder.reach", SEASON.read_text(), third_win, f"{third_win}\n{fourth_win}").check()

    def test_funds(self):
        prize = "- PrizeBought: {player: Owls, prize: A mug, price: 6}"
        assert [each.rule for each in replayed(SEASON.read_text(), prize).findings] == [
            "balance.funds"
        ]

    def test_a_starter_check_and_audit(self, campaign):
        campaign("new", "mine.yaml", "--rules", "league")
        assert campaign("check", "mine.yaml").status == 0
        lines = campaign("audit", SEASON, "owls", "--format", "json").json
        assert [(each["amount"], each["balance"]) for each in lines] == [
            (10, 10),
            (10, 20),
            (-15, 5),
        ]

    def test_corrections_diff_and_why(self, campaign):
        campaign("import", "league.db", SEASON)
        preview = campaign("void", "league.db", "m1", "--reason", "Never played", "--yes").out
        assert "balance.funds" in preview
        change = {"table": "standings", "row": "Owls", "column": "wins", "before": 2, "after": 1}
        assert change in campaign("diff", "league.db", "--format", "json").json
        assert "Never played" in campaign("why", "league.db", "m1").out

    def test_a_report_and_exports(self, campaign):
        assert campaign("report", SEASON, "site").status == 0
        assert "Owls" in Path("site/index.html").read_text("utf-8")
        for name in ("tables.sqlite", "tables.xlsx", "events.jsonl", "copy.db"):
            assert campaign("export", SEASON, name).status == 0
        assert campaign("show", "copy.db").out == campaign("show", SEASON).out
