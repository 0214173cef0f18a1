import ast
import importlib
import re
from collections import defaultdict

import pytest

import ledger
from tests.compatibility.surface import GAMES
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


REFERENCE = (ROOT / "docs/reference/library.md").read_text("utf-8")
SECTIONS = dict(
    re.findall(r"^## `([\w.]+)`\n(.*?)(?=^## |\Z)", REFERENCE, re.MULTILINE | re.DOTALL)
)
PACKAGES = sorted(
    ".".join(file.parent.relative_to(root).parts)
    for root, pattern in ((ROOT / "src", "**"), (ROOT, "projections/**"))
    for file in root.glob(f"{pattern}/__init__.py")
    if "__all__" in file.read_text("utf-8")
)


def shown_for(package):
    rows = (
        line.split("|")[1] for line in SECTIONS.get(package, "").splitlines() if line[:1] == "|"
    )
    names = [name for row in rows for name in re.findall(r"`(\w+)`", row)]
    room, _, game = package.partition(".")
    if game in GAMES:
        page = (ROOT / "docs/reference" / f"{game.replace('_', '-')}.md").read_text("utf-8")
        tables = dict(re.findall(r"^## (\w+)\n(.*?)(?=^## |\Z)", page, re.MULTILINE | re.DOTALL))
        text = tables["Events"] + tables["Parts"] if room == "rules" else tables["Tables"]
        common = {
            "name",
            "table",
            *ledger.__all__,
            "balances",
            "postings",
            "findings",
            "log",
            "due",
            "disputes",
        }
        names += [
            name for name in re.findall(r"^\| (\w+) ", text, re.MULTILINE) if name not in common
        ]
    return names


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_offers_what_the_manual_shows(package):
    assert sorted(importlib.import_module(package).__all__) == sorted(shown_for(package))


def test_the_manual_shows_no_other_package():
    assert set(SECTIONS) <= set(PACKAGES)


def test_nothing_has_two_names_but_what_a_game_s_events_are_made_of():
    names = defaultdict(list)
    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            names[id(getattr(package, name))].append(name)
    twice = {name for found in names.values() if len(found) > 1 for name in found}
    assert twice == {"Document", "Grid", "MapDrawn", "Result", "TerritoryAssigned"}


@pytest.mark.parametrize("room", ["projections", "src/campaign_web", "cli.py"])
def test_only_the_ledger_sees_the_timeline_or_borrows_the_aggregates(room):
    files = [ROOT / room] if room.endswith(".py") else [*(ROOT / room).rglob("*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert used.isdisjoint(["timeline", "_timeline", "_corrections", "_shared"])
    assert not [file for file in files if ".reading()" in file.read_text("utf-8")]
