import json
import sqlite3
from contextlib import closing

import pytest

import projections
from tests.projections.samples import NAMES, RULING, TWO_WEEKS, entries, hostile, started
from tests.support import replayed, table


@pytest.fixture
def ask(tmp_path):
    def ask(replay, sql):
        projections.export(replay, tmp_path / "tables.sqlite")
        with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as connection:
            return connection.execute(sql).fetchall()

    return ask


def test_every_table_has_the_rows_that_show_gives(ask):
    replay = replayed(TWO_WEEKS, RULING)
    for name in projections.tables(replay):
        expected = [list(row.values()) for row in table(replay, name)]
        stored = [
            [json.loads(cell) if str(cell).startswith(("[", "{")) else cell for cell in row]
            for row in ask(replay, f"select * from {name} order by rowid")
        ]
        assert stored == expected


@pytest.mark.parametrize("rules", ["bolt-action", "custom", "fallout-factions", "malifaux"])
def test_types_and_keys_are_declared_even_with_no_rows(ask, rules):
    replay = replayed(entries(started(rules=rules)))
    assert ask(replay, "select name, type, pk from pragma_table_info('balances')") == [
        ("player", "TEXT", 1),
        ("account", "TEXT", 2),
        ("balance", "INTEGER", 0),
    ]


def test_references_are_declared_indexed_and_hold(ask):
    replay = replayed(TWO_WEEKS, RULING)
    references = ask(replay, """select "from", "table" from pragma_foreign_key_list('postings')""")
    assert sorted(references) == [("player", "standings"), ("position", "log")]
    assert ask(replay, "pragma foreign_key_check") == []
    plan = ask(replay, "explain query plan select * from postings where player = 'Red'")
    assert "USING INDEX" in plan[0][-1]


def test_the_log_can_be_searched(ask):
    found = ask(replayed(TWO_WEEKS, RULING), "select rowid from log_fts('photos') order by 1")
    assert found == [(7,), (15,)]


def test_names_are_stored_as_typed(ask):
    assert {name for (name,) in ask(replayed(hostile()), "select player from standings")} == {
        *NAMES
    }


@pytest.mark.parametrize("file", ["nowhere/tables.sqlite", "nowhere/tables.xlsx"])
def test_a_missing_folder_is_bad_input(campaign, club, file):
    run = campaign("export", club, file)
    assert run.status == 2
    assert f"Cannot write {file}" in run.err
