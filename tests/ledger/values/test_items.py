"""Amending one item of a list, and telling a change by what changed."""

import pytest

import ledger
from tests.support import BOARD, row

NAMES = ["Rifles", "Sgt. Bob", *(f"Squad {number}" for number in range(6))]
AMEND = ("amend", "club.db", "co", "--reason", "A slip", "--yes")


def company(rifles="regular"):
    qualities = dict.fromkeys(NAMES, "regular") | {"Rifles": rifles}
    units = ", ".join(
        f"{{name: {n}, kind: squad, quality: {q}, cost: 50, men: 5, painted: yes}}"
        for n, q in qualities.items()
    )
    waiver = "waive: [company.hq], note: Yes"
    return f"- CompanyFormed: {{id: co, player: Red, units: [{units}], {waiver}}}"


@pytest.fixture(autouse=True)
def formed(campaign, write):
    assert campaign("import", "club.db", write("club.yaml", BOARD, company())).status == 0


def roster(unit):
    return row(ledger.replay("club.db"), "roster", unit=unit)


@pytest.mark.parametrize(
    ("item", "unit"), [("rifles", "Rifles"), ("1", "Rifles"), ("Sgt. Bob", "Sgt. Bob")]
)
def test_one_item_is_amended_by_its_name_or_number_and_told_by_what_changed(campaign, item, unit):
    run = campaign(*AMEND, f"units.{item}.quality=veteran")
    assert f"{unit}: quality veteran, was regular" in run.out
    assert (roster(unit)["quality"], roster("Squad 0")["quality"]) == ("veteran", "regular")
    assert len(ledger.replay("club.db").history.events[-1].set["units"]) == len(NAMES)


def test_an_item_is_removed(campaign):
    assert "drops Rifles" in campaign(*AMEND, "--unset", "units.Rifles").out


def test_an_item_that_is_not_there_is_refused_with_the_nearest(campaign):
    run = campaign(*AMEND, "units.Rifle.men=4")
    assert (run.status, "Did you mean Rifles?" in run.err) == (1, True)


def test_an_item_that_was_listed_by_name_can_be_given_fields(campaign):
    campaign(
        "record", "club.db", "GamePlayed", "id=g1", "player=Red", "opponent=Blue", "result=win"
    )
    campaign("record", "club.db", "ArmyFielded", "id=a", "game=g1", "player=Red", "units=Rifles")
    assert (
        campaign("amend", "club.db", "a", "units.Rifles.men=3", "--reason", "Yes", "-y").status == 0
    )
    assert ledger.replay("club.db").event(9).units[0].men == 3


def test_a_mended_file_is_told_by_what_changed_and_its_command_works(campaign, write):
    run = campaign("import", "club.db", write("club.yaml", BOARD, company("veteran")))
    assert "Rifles: quality veteran, was regular" in run.err
    assert "campaign amend club.db 7 units.Rifles.quality=veteran " in run.err
    campaign(*AMEND, "units.Rifles.quality=veteran")
    assert "0 new events" in campaign("import", "club.db", "club.yaml").out
