"""The campaigns on which the benchmarks run."""

import json
from collections import Counter
from itertools import islice

import ledger
from benchmarks import stock
from benchmarks.campaigns import campaign
from benchmarks.workloads import write_journal
from ledger.store import chain


def test_a_generated_campaign_is_legal_varied_and_repeatable(tmp_path):
    path = tmp_path / "summer.jsonl"
    write_journal(2000, 7, path)
    played = ledger.replay(path)

    assert played.findings == []
    assert (len(played.history), len(played.campaign.players), len(played.periods)) == (2000, 10, 8)
    kinds = Counter(type(each).__name__ for each in played.history.events)
    for kind in ("TerritoryClaimed", "ArmyFielded", "CasualtyRolled", "RecruitRolled"):
        assert kinds[kind] >= 20
    again = "".join(ledger.journal_text(campaign(2000, 7), "jsonl"))
    assert again == path.read_text("utf-8")
    assert list(campaign(200, 7)) != list(campaign(200, 8))

    stock.save(map(json.loads, again.splitlines()), tmp_path / "stock.db")
    assert stock.replay(tmp_path / "stock.db") == 2000


def test_a_game_that_looks_like_a_double_is_left_out():
    ids = {event.id for event in islice(campaign(100_000), 6_100)}

    assert {"g362", "g363", "g364"} - ids == {"g363"}


def test_a_long_ledger_keeps_each_name_once_and_reads_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(chain, "_FEW_EVENTS", 0)
    with ledger.Ledger.open(tmp_path / "summer.db", create=True) as book:
        receipt = book.append(*campaign(1_200))
    verified = ledger.verify(tmp_path / "summer.db", receipt)
    events = verified.replay.history.events

    assert list(events) == list(book.replay().history.events)
    for field in ("player", "game"):
        names = [getattr(event, field) for event in events if hasattr(event, field)]
        assert len(set(map(id, names))) == len(set(names)) < len(names)
