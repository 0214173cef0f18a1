"""The table `history`: the standings as they were at the end of each week, turn or game."""

from collections.abc import Iterator
from functools import cache
from types import SimpleNamespace
from typing import Any, NamedTuple, cast, get_type_hints

from msgspec import Struct, defstruct
from msgspec.structs import asdict, astuple

from ledger import Replay
from ledger.engine.queries import detach
from ledger.engine.stages import read_at_each_stage
from ledger.rulebook import Campaign, RuleSet
from projections.kit.columns import kinds_of
from projections.kit.projection import projection_for
from projections.kit.rows import Row
from projections.kit.table import Table


class _Stage(NamedTuple):
    rows: list[Struct]
    joined_at: dict[str, int]
    """Who each name stood for at the time."""


def standings_of(ruleset: RuleSet) -> Table[Any] | None:
    return next((t for t in projection_for(ruleset).tables if t.name == "standings"), None)


@cache
def history_of(standings: Table[Struct]) -> Table[Any]:
    row = _row_type(standings.row)

    def history(replay: Replay[Any]) -> Iterator[Struct]:
        """The standings at the end of each week or turn, or else game, under today's names."""
        stages = list(_stages(replay, standings))
        today = {player.joined_at: player.name for player in replay.campaign.players}
        naming = [column for column, kind in kinds_of(row).items() if kind == "player"]
        for period, stage in stages:
            names = {name: today[joined] for name, joined in stage.joined_at.items()}
            for cells in map(asdict, stage.rows):
                renamed = {column: _renamed(cells[column], names) for column in naming}
                yield row(**cells | renamed | {"period": period})

    return Table("history", row, history, ("period", *standings.key) if standings.key else ())


@cache
def _row_type(standing: type[Struct]) -> type[Struct]:
    hints = get_type_hints(standing, include_extras=True)
    columns = {"period": int} | {name: hints[name] for name in standing.__struct_fields__}
    # It is in no module, so pickle has to be told how to make one.
    pickled = {"__reduce__": lambda row: (_unpickled, (standing, astuple(row)))}
    return defstruct("HistoryRow", list(columns.items()), bases=(Row,), namespace=pickled)


def _unpickled(standing: type[Struct], cells: tuple[Any, ...]) -> Struct:
    return _row_type(standing)(*cells)


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {names.get(name, name): item for name, item in value.items()}
    if isinstance(value, tuple | list | set | frozenset):
        return type(value)(names.get(name, name) for name in value)
    return names.get(value, value)


def _stages(replay: Replay[Any], standings: Table[Any]) -> Iterator[tuple[int, _Stage]]:
    has_periods, closed = replay.ruleset.period is not None, None
    for number, (position, stage) in enumerate(replay.stages(_read).items(), 1):
        if period := replay.period_of(position) if has_periods else number:
            closed = period
            yield period, stage or _stage_of(replay.until(position).brief(), standings)
    # Until the first turn opens, the period is 0.
    if has_periods and len(replay.periods) != closed:
        yield len(replay.periods), _stage_of(replay, standings)


def _stage_of(replay: Replay[Any], standings: Table[Any]) -> _Stage:
    return _Stage(standings.with_references(replay), _joined_at(replay.campaign))


def _joined_at(campaign: Campaign[Any, Any, Any]) -> dict[str, int]:
    return {player.name: player.joined_at for player in campaign.players}


@read_at_each_stage
def _read(ruleset: RuleSet, campaign: Campaign[Any, Any, Any]) -> _Stage | None:
    """None if the standings cannot be had from the aggregates alone. They then need a replay."""
    midway = cast(Replay[Any], SimpleNamespace(ruleset=ruleset, campaign=campaign))
    try:
        standings = standings_of(ruleset)
        rows = list(standings.build(midway)) if standings else []
    except Exception:
        # A write folds too, and a fault in a table must not stop it. That replay will raise it.
        return None
    return _Stage(rows, _joined_at(campaign)) if detach(rows) else None
