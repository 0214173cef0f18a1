"""What house rules add to any game's standings: `score`, `accounts` and `team`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, get_type_hints

from msgspec import Struct, defstruct, inspect
from msgspec.structs import asdict

from ledger import Replay, fields_of, types_within
from projections.kit.columns import made_of, mostly
from projections.kit.table import RowT, Table, ranked

ClubAccounts = Annotated[dict[str, int], made_of("accounts")]
"""The type of the column `accounts`: the balances in the club's own currencies."""

_COLUMNS = ("score", "accounts", "team")


def own_figure(row: type[Struct]) -> str | None:
    """The column that a game ranks by, if it does not say: `score`, or else the first figure."""
    figures = [
        field.name
        for field in fields_of(row)
        for kind in types_within(field.type, items=False)
        if isinstance(kind, inspect.IntType | inspect.FloatType) and field.name != "rank"
    ]
    return "score" if "score" in figures else next(iter(figures), None)


def has_house_rules(standings: Table[Any]) -> bool:
    return set(_COLUMNS) <= set(standings.columns)


def with_house_rules(figure: str) -> Callable[[Table[RowT]], Table[RowT]]:
    """Fills in the club's columns, and ranks by the game's `figure` plus the club's currencies."""
    return lambda standings: _completed_table(standings, figure)


@cache
def _completed_table(standings: Table[Any], figure: str) -> Table[Any]:
    own: type[Struct] = standings.row
    row = _row_type(own, figure)

    def build(replay: Replay[Any]) -> Iterator[Struct]:
        campaign = replay.campaign
        rows = [_completed(campaign, asdict(each), figure) for each in standings.build(replay)]
        first = set(map(str, campaign.winners)) if campaign.won_outright else ()

        def merit(cells: dict[str, Any]) -> tuple[bool, float]:
            return (True, 0) if cells["player"] in first else (False, cells["score"])

        if any(campaign.options.accounts.values()):
            rows = [
                cells | {"rank": rank} if "rank" in cells else cells
                for rank, cells in ranked(rows, merit)
            ]
        return (row(**cells) for cells in rows)

    build.__doc__, build.__module__ = standings.description, standings.build.__module__
    return replace(standings, row=row, build=build)


def _completed(campaign: Any, cells: dict[str, Any], figure: str) -> dict[str, Any]:
    player = campaign.find_player(cells["player"])
    if player is None:
        return {"score": cells[figure], "accounts": {}, "team": None} | cells
    return cells | {
        "score": (cells[figure] or 0) + campaign.club_score(player),
        "accounts": {name: player.balance(name) for name in campaign.options.accounts},
        "team": cells.get("team") or player.team,
    }


@cache
def _row_type(own: type[Struct], figure: str) -> type[Struct]:
    score = Annotated[get_type_hints(own)[figure], mostly(figure)]  # type: ignore[valid-type]
    types: dict[str, Any] = {"score": score, "accounts": ClubAccounts, "team": str | None}
    lacking = [column for column in types.items() if column[0] not in own.__struct_fields__]
    if not lacking:
        return own
    # It is in no module, so pickle has to be told how to make one.
    pickled = {"__reduce__": lambda row: (_unpickled, (own, figure, asdict(row)))}
    return defstruct(own.__name__, lacking, bases=(own,), kw_only=True, namespace=pickled)


def _unpickled(own: type[Struct], figure: str, cells: dict[str, Any]) -> Struct:
    return _row_type(own, figure)(**cells)
