"""A ledger in which release 1.0 stored today's shorthand as it was written keeps its figures."""

import json
import shutil
from pathlib import Path

import pytest

import ledger

STORED = Path(__file__).with_name("stored") / "bolt-action-as-written"
FIGURES = ("standings", "map", "games", "roster", "balances", "postings")


@pytest.fixture
def unchanged(campaign):
    """Lays out `club.db` and `club.yaml`, and tells whether the figures are still those of 1.0."""
    for suffix in (".db", ".yaml"):
        shutil.copyfile(STORED.with_suffix(suffix), f"club{suffix}")
    expected = json.loads(STORED.with_suffix(".json").read_text("utf-8"))["tables"]

    def unchanged(source="club.db"):
        tables = campaign("show", source, "--format", "json").json
        return all(
            [[row[column] for column in expected[name][0]] for row in tables[name]]
            == expected[name][1:]
            for name in FIGURES
        )

    return unchanged


def amend(campaign, *words):
    assert campaign("amend", "club.db", *words, "--reason", "Tidying", "--yes").status == 0


def test_its_journal_would_be_read_otherwise_today(unchanged):
    assert unchanged()
    assert not unchanged("club.yaml")


@pytest.mark.parametrize(
    "words",
    [
        ("map", "note=Redrawn"),
        ("map", "features.airbase=12"),
        ("reds", "units.A.cost=130"),
        ("blues", "units.A.cost=90"),
        ("blues", "note=Sent in again"),
    ],
    ids=" ".join,
)
def test_an_amendment_respells_nothing_else(campaign, unchanged, words):
    amend(campaign, *words)
    assert unchanged()
    assert campaign("import", "club.db", "club.yaml").status == 0
    assert len(ledger.replay("club.db").history) == 16


def test_its_journal_its_export_and_a_single_entry_add_nothing(campaign, unchanged):
    campaign("export", "club.db", "export.yaml")
    blues = ledger.replay("club.db").history.events[6]
    Path("blues.yaml").write_text("".join(ledger.journal_text([blues])), "utf-8")
    for file in ("club.yaml", "export.yaml", "blues.yaml"):
        assert campaign("import", "club.db", file).status == 0
    assert len(ledger.replay("club.db").history) == 15
    assert unchanged()


def test_a_copy_keeps_its_figures(campaign, unchanged):
    assert campaign("import", "copy.db", "club.db").status == 0
    assert unchanged("copy.db")


def test_the_organiser_may_take_up_the_shorthand_by_typing_the_field_again(campaign, unchanged):
    amend(campaign, "map", "features={Sea Port: [1]}")
    assert campaign("show", "club.db", "--format", "json").json["standings"][0]["lp"] == 275
