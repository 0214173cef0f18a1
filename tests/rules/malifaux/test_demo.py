from pathlib import Path

import ledger
from ledger import demo_steps, lay_out_demo
from rules.malifaux import RULES
from tests.support import row, table


def test_the_starter_passes_check(campaign):
    assert campaign("new", "club.yaml", "--rules", "malifaux").status == 0
    replay = ledger.replay("club.yaml")
    assert replay.findings == []
    assert row(replay, "standings", rank=1)["loot"] == "Armour +1"


def test_the_demo_has_five_players_and_a_bye_each_turn_and_ends_on_a_third_monopoly(
    campaign, monkeypatch
):
    monkeypatch.chdir(lay_out_demo(RULES, Path()))
    for step in demo_steps(RULES):
        if isinstance(step, list) and step[0] != "report":
            assert campaign(*step).status == 0, step
    replay = ledger.replay("club.db")
    assert replay.findings == []
    assert len(table(replay, "standings")) == 5
    byes = [each["turn"] for each in table(replay, "missions") if each["bye"]]
    assert byes == list(replay.periods) == list(range(1, 11))
    assert row(replay, "standings", winner=True)["monopolies"] == 3
    assert replay.campaign.ended_at == len(replay.history)
