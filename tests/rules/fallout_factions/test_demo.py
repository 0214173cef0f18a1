import ledger
from rules.fallout_factions import RULES
from tests.rules.fallout_factions.support import side
from tests.support import table


def test_the_starter_passes_check(campaign):
    assert campaign("new", "ours.yaml", "--rules", "fallout-factions").status == 0
    assert campaign("check", "ours.yaml", "--format", "json").json == []


def test_the_demos_disputed_test_changes_a_winner_and_the_ruling_leaves_no_finding(campaign):
    run = campaign("demo", "--rules", RULES.name)
    assert run.status == 0
    assert "the most at the end" in run.out
    ruled = ledger.replay("demo/fallout-factions/club.db")
    recorded = ledger.replay(RULES.demo / "campaign.yaml")
    assert [side(each, "Tower Mob", "g4")["result"] for each in (recorded, ruled)] == [
        "loss",
        "win",
    ]
    assert recorded.findings == ruled.findings == []
    assert len(table(ruled, "standings")) == 4
