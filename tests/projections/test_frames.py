"""Rows in other people's programs: pandas, polars, `dict`, `asdict` and JSON."""

import copy
import dataclasses
import datetime as dt
import json
import pickle
import pprint
from enum import Enum

import msgspec
import pandas
import polars
import pytest

import ledger
import projections
from projections import Row, table_of
from tests.support import BOARD, ROOT, replayed

STORED = ["bolt-action-1", "fallout-factions-1", "malifaux-1"]


@pytest.fixture(scope="module", params=STORED)
def season(request):
    return ledger.replay(ROOT / f"tests/compatibility/stored/{request.param}.yaml")


def everything(replay):
    """Each list of rows that a program can get."""
    early = replay.until(len(replay.history) // 2)
    yield from (
        table(each) for each in (replay, early) for table in projections.tables(each).values()
    )
    yield from (projections.audit(replay, row.player).lines for row in projections.rows(replay))
    yield projections.compare(early, replay).rows()
    yield projections.club_audit(replay).lines
    yield projections.log_after(replay, 3)
    yield from (
        projections.Rows(projections.RulingRow, r.rows()) for r in projections.rulings(replay)
    )


def types_in(value):
    if isinstance(value, dict):
        return types_in([*value, *value.values()])
    if isinstance(value, list | tuple):
        return {kind for item in value for kind in types_in(item)}
    return set() if isinstance(value, Enum) else {type(value)}


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def test_every_value_reaches_both_frames(season):
    for rows in filter(None, everything(season)):
        expected = as_json(rows)
        frame = pandas.DataFrame(rows)
        cells = frame.astype(object).where(frame.notna(), None).to_dict("records")
        assert as_json(cells) == expected
        assert as_json(polars.DataFrame(rows).to_dicts()) == expected
        assert tuple(frame.columns) == tuple(polars.DataFrame(rows).columns) == rows.columns


def test_a_row_is_a_dict_of_plain_values(season):
    for row in (row for rows in everything(season) for row in rows):
        assert dict(row) == dataclasses.asdict(row) == msgspec.structs.asdict(row)
        assert types_in(dict(row)) <= {str, int, bool, type(None), dt.date}


def test_records_are_what_show_prints(season, campaign):
    shown = campaign("show", season.history.name, "--format", "json").json
    records = {name: projections.records(season, name) for name in projections.tables(season)}
    assert records == shown == json.loads(json.dumps(records))


def test_columns_keep_their_types():
    game = "- GamePlayed: {id: g1, date: 2019-05-14, player: Red, opponent: Blue, result: win}"
    rows = projections.rows(replayed(BOARD, game), "games")
    schema = polars.DataFrame(rows).schema
    assert [schema[name] for name in ("date", "lp", "roll", "venue", "bombardment")] == [
        polars.Date, polars.Int64, polars.Int64, polars.String, polars.Boolean,
    ]  # fmt: skip
    assert pandas.DataFrame(rows).lp.dtype == "int64"


@pytest.mark.parametrize("base", [Row, msgspec.Struct])
def test_a_table_of_one_s_own_loses_no_late_value(base):
    class Late(base, frozen=True):
        note: str | None
        held: dict[str, int]
        either: int | str

    @table_of(Late)
    def late(replay):
        yield from (Late(None, {"a": 1}, 1) for _ in range(150))
        yield Late(ledger.rulebook.say("{}", dt.date(2027, 1, 4)), {"b": 2}, "two")

    rows, last = late(replayed(BOARD)), {"note": "2027-01-04", "held": {"b": 2}, "either": "two"}
    assert polars.DataFrame(rows).to_dicts()[-2:] == [dict(rows[0]), last]
    assert pandas.DataFrame(rows).to_dict("records")[-1] == last
    assert json.loads(json.dumps(dataclasses.asdict(rows[-1]))) == last
    assert type(rows[-1].note) is str


def test_rows_of_another_kind_are_refused_at_once():
    with pytest.raises(TypeError, match=r"must extend projections\.Row"):
        table_of(dataclasses.make_dataclass("Plain", ["player"]))(list)


def test_rows_are_still_a_list():
    replay = replayed(BOARD)
    for name in ("standings", "history"):
        rows = projections.rows(replay, name)
        assert pickle.loads(pickle.dumps(rows)) == copy.deepcopy(rows) == list(rows) != []
    assert "rank=1" in pprint.pformat(rows[0], width=20)
    empty = projections.rows(replay, "totals")
    assert list(pandas.DataFrame(empty, columns=empty.columns).amount) == empty == []
