import ast
import importlib
import re
from collections import defaultdict

import pytest

from tests.library_reference import PACKAGES, PAGE, page
from tests.public_names import private_names
from tests.support import ROOT


@pytest.mark.parametrize(
    ("source", "private"),
    [
        ("import ledger\nledger.replay, ledger.Ledger.open", []),
        ("from projections import text\ntext.render", []),
        ("from ledger.engine.fold import Fold", ["ledger.engine.fold.Fold"]),
        ("from projections import common_tables", ["projections.common_tables"]),
        ("import ledger\nledger.store.store_at", ["ledger.store"]),
        ("from projections import text\ntext.tables", ["projections.text.tables"]),
    ],
)
def test_the_import_check_tells_private_names_from_public_ones(source, private):
    assert private_names(source) == private


def test_the_reference_is_not_stale():
    assert PAGE.read_text("utf-8") == page(), "run `make reference`"


@pytest.mark.parametrize("package", PACKAGES)
def test_the_reference_has_each_name_of_a_package_once(package):
    section = PAGE.read_text("utf-8").partition(f"## `{package}`\n")[2].partition("\n## ")[0]
    own = re.findall(r"^\| `(\w+)[`(]", section, re.MULTILINE)
    borrowed = re.findall(r"\.(\w+)`", section.partition("\nIt also has ")[2])
    assert sorted(own + borrowed) == sorted(importlib.import_module(package).__all__)


def test_the_reference_has_each_package_with_public_names():
    found = (
        ".".join(file.parent.relative_to(root).parts)
        for root, pattern in ((ROOT / "src", "**"), (ROOT, "projections/**"))
        for file in root.glob(f"{pattern}/__init__.py")
        if "__all__" in file.read_text("utf-8")
    )
    assert sorted(found) == sorted(PACKAGES)


def test_nothing_has_two_names_but_what_a_game_s_events_are_made_of():
    names = defaultdict(list)
    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            names[id(getattr(package, name))].append(name)
    twice = {name for found in names.values() if len(found) > 1 for name in found}
    assert twice == {"Document", "Grid", "MapDrawn", "Result", "TerritoryAssigned", "WeekExtended"}


@pytest.mark.parametrize("room", ["projections", "src/campaign_web", "cli.py"])
def test_only_the_ledger_sees_the_timeline_or_borrows_the_aggregates(room):
    files = [ROOT / room] if room.endswith(".py") else [*(ROOT / room).rglob("*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert used.isdisjoint(["timeline", "_timeline", "_corrections", "_shared"])
    assert not [file for file in files if ".reading()" in file.read_text("utf-8")]
