import shutil

import pytest

import ledger
from rules.malifaux import RULES, CrewHired
from tests.rules.malifaux.town import TOWN, entry, hire, models
from tests.support import ROOT, replayed, row, said, table


@pytest.mark.parametrize(
    ("typed", "hired"),
    [
        ("Thug x2", ["Thug"] * 2), ("Big Rat X 3", ["Big Rat"] * 3), ("Thug x1", ["Thug"]),
        ("Thug \u00d72", ["Thug"] * 2), ("Rat x99", ["Rat"] * 99),
        *((name, [name]) for name in ("Rex2", "x2", "Thug x0", "Rat x100", "Thug x2 x2")),
    ],
)  # fmt: skip
def test_a_count_after_a_name_is_so_many_copies(typed, hired):
    replay = replayed(TOWN, hire("Green", "Red", "Boss", typed))
    assert row(replay, "crews")["models"] == ["Boss", *hired]
    assert RULES.spell_out(replay.history.events[-1]) == replay.history.events[-1]


def test_the_copies_are_paid_for_and_must_be_in_the_pool():
    assert row(replayed(TOWN, hire("Red", "Blue", "Thug x2")), "crews")["cost"] == 20
    assert said(replayed(TOWN, hire("Red", "Blue", "Thug x2", "Thug"))) == {"crew.pool": "refused"}


def test_a_model_whose_name_ends_like_a_count_can_still_be_hired():
    joined = entry("PlayerJoined", player="Grey", base=16, models=models(**{"Golem X2": 30}))
    replay = replayed(TOWN, joined, hire("Grey", "Red", "Golem-X2"))
    assert row(replay, "crews")["models"] == ["Golem X2"]


def test_counts_never_make_a_list_too_long_to_read_again():
    crew = CrewHired(player="Red", opponent="Blue", models=("Rat x99",) * 1011)
    assert RULES.spell_out(crew) == crew


def test_what_release_1_0_stored_as_a_name_stays_one_until_it_is_amended(campaign):
    shutil.copyfile(ROOT / "tests/compatibility/stored/malifaux-shorthand.db", "club.db")
    assert table(ledger.replay("club.db"), "crews")[0]["models"] == ["Rat x2"]
    campaign("amend", "club.db", "rats", "models=Rat x3", "--reason", "Three", "--yes")
    assert table(ledger.replay("club.db"), "crews")[0]["models"] == ["Rat"] * 3
