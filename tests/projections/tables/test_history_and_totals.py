"""The tables `history` and `totals`."""

import dataclasses
import sqlite3
from collections import Counter
from contextlib import closing

import openpyxl
import pytest

import ledger
import projections
from ledger.engine import stages
from ledger.engine.fold import Fold
from projections import Row, table_of
from projections.tables import standings_history
from rules.bolt_action import GamePlayed, WeekClosed
from tests.support import BOARD, ROOT, replayed

STORED = ROOT / "tests/compatibility/stored"
WITHOUT_TURNS = STORED / "malifaux-2.yaml"
JOURNALS = sorted({*STORED.glob("*-[12].yaml")} - {WITHOUT_TURNS})
TWO_WEEKS = """
- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win}
- WeekClosed: {week: 1}
- PlayerRenamed: {player: Red, name: Pink}
- GamePlayed: {id: g2, player: Pink, opponent: Blue, result: win}
"""


def lp_of(replay, player):
    return {r.period: r.lp for r in projections.rows(replay, "history") if r.player == player}


def ends_of(replay):
    if period := replay.ruleset.period:
        return [f"{period.name}:{number}" for number in replay.periods]
    standing = filter(replay.stands, replay.positions)
    return [at for at in standing if isinstance(replay.event(at), replay.ruleset.game_end)]


@pytest.mark.parametrize("journal", JOURNALS, ids=lambda path: path.stem)
def test_history_is_the_standings_at_each_end(journal):
    replay = ledger.replay(journal)
    expected = [
        {"period": number, **row, "player": projections.player_named(replay, row["player"])}
        for number, end in enumerate(ends_of(replay), 1)
        for row in projections.records(replay.until(end))
    ]
    assert projections.records(replay, "history") == expected != []
    assert projections.records(ledger.replay(journal).brief(), "history") == expected


def test_before_the_first_turn_the_period_is_0():
    replay = ledger.replay(WITHOUT_TURNS)
    now = [{"period": 0, **row} for row in projections.records(replay)]
    assert projections.records(replay, "history") == now != []


def test_a_player_has_today_s_name_throughout_and_the_open_week_counts():
    replay = replayed(BOARD, TWO_WEEKS)
    assert (lp_of(replay, "Pink"), lp_of(replay, "Red")) == ({1: 250, 2: 500}, {})
    assert lp_of(replay.until("week:1"), "Red") == {1: 250}


@pytest.fixture
def folds(monkeypatch):
    started, begin = [], Fold.__init__
    monkeypatch.setattr(Fold, "__init__", lambda *a, **k: started.append(begin(*a, **k)))
    return started


def test_history_costs_no_fold_of_its_own(folds, campaign, club):
    with ledger.Ledger.open(club) as book:
        before = book.replay()
        projections.rows(before)
        folds.clear()
        for week in (1, 2):
            game = GamePlayed(id=f"g{week}", player="Red", opponent="Blue", result="win")
            book.append(game, WeekClosed(week=week))
            assert lp_of(book.replay(), "Red") == {n: 250 * n for n in range(1, week + 1)}
        assert folds == []
        assert lp_of(before, "Red") == {1: 0}
    folds.clear()
    assert campaign("show", club, "history").status == 0
    assert len(folds) == 1


def test_a_history_too_long_to_keep_unasked_takes_one_more_fold(folds, monkeypatch):
    monkeypatch.setattr(stages, "_MOST_ROWS_UNASKED", 0)
    replay = replayed(BOARD, TWO_WEEKS, "- WeekClosed: {week: 2}\n- WeekClosed: {week: 3}")
    projections.rows(replay)
    assert lp_of(replay, "Pink") == {1: 250, 2: 500, 3: 500}
    assert len(folds) == 2


class Paid(Row, frozen=True):
    player: str
    lp: int


def history_with(monkeypatch, build):
    standings = dataclasses.replace(table_of(Paid)(build), name="standings")
    monkeypatch.setattr(standings_history, "standings_of", lambda ruleset: standings)
    return standings_history.history_of(standings)


def test_standings_that_read_more_than_the_aggregates_have_a_history_too(monkeypatch):
    def from_postings(replay):
        return [Paid(p.player, p.balance) for p in replay.postings if p.amount == 250][-1:]

    rows = history_with(monkeypatch, from_postings)(replayed(BOARD, TWO_WEEKS))
    assert [dataclasses.astuple(row) for row in rows] == [(1, "Pink", 250), (2, "Pink", 500)]


def test_a_fault_in_the_standings_reaches_only_who_asks_for_them(monkeypatch):
    history = history_with(monkeypatch, lambda replay: [Paid("Red", 1 // 0)])
    replay = replayed(BOARD, TWO_WEEKS)
    assert replay.refused == set()
    with pytest.raises(ZeroDivisionError):
        history(replay)


@pytest.mark.parametrize("journal", JOURNALS, ids=lambda path: path.stem)
def test_totals_add_up_to_the_balances(journal):
    replay, sums = ledger.replay(journal), Counter()
    for row in projections.totals(replay):
        sums[row.player, row.account] += row.amount
    assert sums == Counter({(r.player, r.account): r.balance for r in projections.balances(replay)})
    assert sum(row.count for row in projections.totals(replay)) == len(replay.postings)


def test_both_are_exported(tmp_path):
    replay = replayed(BOARD, TWO_WEEKS)
    for name in ("t.sqlite", "t.xlsx"):
        projections.export(replay, tmp_path / name)
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    with closing(sqlite3.connect(tmp_path / "t.sqlite")) as database:
        for name in ("history", "totals"):
            rows = list(map(dataclasses.astuple, projections.rows(replay, name)))
            # A club with no currencies of its own has an empty `accounts`.
            stored, cells = (
                [tuple(e if c == {} else c for c in r) for r in rows] for e in ("{}", None)
            )
            assert database.execute(f"SELECT * FROM {name}").fetchall() == stored
            assert list(book[name].values)[1:] == cells != []
