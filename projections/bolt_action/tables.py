"""The standings, the map, the games and the open claims."""

import datetime as dt
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from ledger import Replay
from ledger.rulebook import PlayerName, Result
from projections.kit.columns import FromGames, FromLand, made_of
from projections.kit.rows import Row
from projections.kit.standings import ClubAccounts, with_house_rules
from projections.kit.table import Table, ranked, table_of
from projections.tables.standings_history import history_of
from projections.tables.territory import ClaimRow, claim_row
from rules.bolt_action.aggregates import LP, Battle, BoltAction, Side
from rules.bolt_action.capitals import POINT_DEFENSE
from rules.bolt_action.claims import Share
from rules.bolt_action.due import open_claims
from rules.territory import TerritoryName


class StandingRow(Row, frozen=True):
    rank: int
    player: str
    score: Annotated[int, made_of("score")]
    territories: FromLand
    lp: Annotated[int, made_of(LP)]
    lp_earned: Annotated[int, made_of(LP)]
    wins: FromGames
    draws: FromGames
    losses: FromGames
    capital_occupied: bool
    winner: bool
    left: bool = False
    accounts: ClubAccounts = {}
    team: str | None = None


class MapRow(Row, frozen=True):
    territory: str
    owner: PlayerName | None
    features: tuple[str, ...]
    capital_of: PlayerName | None
    cut_off_until: int | None


class GameRow(Row, frozen=True, kw_only=True):
    game: str
    week: int
    date: dt.date | None
    player: str
    opponent: PlayerName
    result: Result
    roll: int | None
    lp: int
    claimant: PlayerName
    allowance: int
    claimed: int
    points_limit: int | None
    points_fielded: int | None
    venue: str | None
    mission: str | None
    capital: TerritoryName | None
    role: str | None
    bombardment: bool | None


@with_house_rules("score")
@table_of(StandingRow, key=("player",), compared=True)
def standings(replay: Replay[BoltAction]) -> Iterator[StandingRow]:
    """The players, by score."""
    campaign = replay.campaign
    scores = {player: campaign.score(player) for player in campaign.players}
    for rank, player in ranked(scores, scores.get):
        account = player.account(LP)
        yield StandingRow(
            rank,
            player.name,
            scores[player],
            len(player.land),
            account.balance,
            account.earned,
            player.results[Result.WIN],
            player.results[Result.DRAW],
            player.results[Result.LOSS],
            player.capital_occupied,
            player in campaign.winners,
            player.left,
        )


if TYPE_CHECKING:

    class HistoryRow(StandingRow, frozen=True, kw_only=True):
        period: int


history: "Table[HistoryRow]" = history_of(standings)
"""The standings at the end of each week, and of the open one so far."""


@table_of(MapRow, key=("territory",), compared=True)
def map(replay: Replay[BoltAction]) -> Iterator[MapRow]:
    """Each territory, with its owner and the week at whose close it lapses if it is cut off."""
    deadlines = {
        t: week for player in replay.campaign.players for t, week in player.deadlines.items()
    }
    for territory in replay.campaign.territories:
        owner, capital_of = (
            who.name if who else None for who in (territory.owner, territory.seat_of)
        )
        yield MapRow(
            territory.name, owner, territory.features, capital_of, deadlines.get(territory)
        )


@table_of(GameRow, key=("game", "player"))
def games(replay: Replay[BoltAction]) -> Iterator[GameRow]:
    """Each side of each game."""
    return (_game_row(battle, side) for battle in replay.campaign.games for side in battle.sides)


def _game_row(battle: Battle, side: Side) -> GameRow:
    report, capital = battle.report, battle.capital
    role = "defender" if battle.defender is side.player else "attacker"
    return GameRow(
        game=battle.name,
        week=battle.week.number,
        date=report.date,
        player=side.player.name,
        opponent=battle.against(side).player.name,
        result=side.result,
        roll=battle.roll or None,
        lp=side.lp,
        claimant=side.claimant.name,
        allowance=side.allowance,
        claimed=side.claimed,
        points_limit=side.points_limit,
        points_fielded=side.army.points if side.army else None,
        venue=report.venue,
        mission=report.mission or (POINT_DEFENSE if capital else None),
        capital=capital.name if capital else None,
        role=role if capital else None,
        bombardment=True if capital else None,
    )


@table_of(ClaimRow, key=("game", "player"))
def claims(replay: Replay[BoltAction]) -> Iterator[ClaimRow]:
    """The allowances still open this week, with the territories that could be claimed next."""
    for battle, side, _ in open_claims(replay.campaign):
        yield claim_row(Share(replay.campaign, battle, side))
