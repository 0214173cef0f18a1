"""Replays that need no file: a list of events, and `with_events`."""

import datetime as dt

import pytest

import ledger
import projections
from rules.bolt_action import BoltAction, GamePlayed, LogisticsSpent
from rules.malifaux import Malifaux
from tests.campaigns import tables
from tests.support import BOARD, ROOT, replayed

PLAYED = """
- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 3}
- TerritoryClaimed: {game: g1, player: Red, territories: [2, 3]}
- WeekClosed: {week: 1}
"""
LOSS = ledger.EventAmended(target="g1", set={"result": "loss"}, reason="What if")


@pytest.mark.parametrize("settle", [None, "leave", "trim", "stand", ["trim", "8=void"]])
def test_it_is_what_the_write_would_store(settle, campaign, write):
    campaign("import", "club.db", write("season.yaml", BOARD, PLAYED))
    with ledger.Ledger.open("club.db") as club:
        replay = club.replay()
        was, what_if = tables(replay), replay.with_events(LOSS, settle=settle)
        assert (len(club), tables(replay), what_if.history.receipt) == (9, was, None)
        club.append(LOSS, settle=settle or "leave")
        assert tables(what_if) == tables(club.replay()) != was


def test_an_event_that_a_rule_refuses_is_a_finding_and_a_malformed_one_an_error():
    replay = replayed(BOARD, PLAYED)
    assert replay.with_events(LogisticsSpent(player="Red", amount=900)).refused == {10}
    with pytest.raises(ledger.MalformedError, match="Did you mean win"):
        replay.with_events(GamePlayed(id="g2", player="Red", opponent="Blue", result="wins"))
    with pytest.raises(ledger.UsageError, match="Cannot settle by trmi"):
        replay.with_events(LOSS, settle="trmi")


def test_a_replay_that_is_cut_short_stays_so():
    week = replayed(BOARD, PLAYED, "- LogisticsSpent: {player: Red, amount: 5}").until("week:1")
    lp = {row.player: row.lp for row in projections.rows(week.with_events(LOSS, settle="trim"))}
    assert (lp["Red"], lp["Blue"]) == (150, 250)
    with pytest.raises(ledger.UsageError, match="would come after week:1"):
        week.with_events(LogisticsSpent(player="Red", amount=1))


@pytest.mark.parametrize("game", ["bolt-action-2", "fallout-factions-2", "malifaux-2"])
def test_a_list_of_events_replays_as_its_journal_does(game):
    replay = ledger.replay(ROOT / f"tests/compatibility/stored/{game}.yaml")
    events = replay.history.events
    assert tables(ledger.replay(list(events))) == tables(replay)
    assert tables(ledger.replay(iter(events), until=9)) == tables(replay.until(9))


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ([], "must begin with CampaignStarted"),
        ([LOSS], "must begin with CampaignStarted"),
        (["a.yaml"], "Cannot replay this str"),
        (None, "Cannot replay this NoneType"),
        ([ledger.CampaignStarted(name="A", rules="bolt", start=dt.date(2027, 1, 4))], "No rule"),
    ],
)
def test_what_is_no_campaign_is_refused(source, error):
    with pytest.raises(ledger.UsageError, match=error):
        ledger.replay(source)


def test_a_replay_is_only_of_its_own_game():
    replay = replayed(BOARD)
    assert replay.of(BoltAction) is replay
    with pytest.raises(ledger.UsageError, match=r"of Bolt Action.*, not of Malifaux"):
        replay.of(Malifaux)
    with pytest.raises(ledger.UsageError, match="by its class"):
        replay.of("bolt-action")
