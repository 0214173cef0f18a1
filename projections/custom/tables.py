"""The standings, the map, the games, the open claims and the rosters."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated

from ledger import Replay
from ledger.rulebook import PlayerName, Result
from projections.kit.columns import FromGames, FromLand, made_of
from projections.kit.rows import Row
from projections.kit.standings import ClubAccounts, with_house_rules
from projections.kit.table import ranked, table_of
from projections.tables.territory import ClaimRow, claim_row
from rules.custom.aggregates import Custom
from rules.custom.claims import open_claims
from rules.custom.events import UnitName
from rules.custom.options import POINTS


class StandingRow(Row, frozen=True, kw_only=True):
    rank: int
    player: str
    score: Annotated[int, made_of("score")]
    territories: FromLand
    points: Annotated[int, made_of(POINTS)]
    accounts: ClubAccounts = {}
    team: str | None = None
    faction: str | None
    wins: FromGames
    draws: FromGames
    losses: FromGames
    winner: bool
    left: bool


class MapRow(Row, frozen=True):
    territory: str
    owner: PlayerName | None
    features: tuple[str, ...]
    home_of: PlayerName | None


class GameRow(Row, frozen=True, kw_only=True):
    game: str
    week: int
    date: dt.date | None
    player: str
    opponent: PlayerName
    result: Result
    allies: tuple[PlayerName, ...]
    opponent_allies: tuple[PlayerName, ...]
    allowance: int
    claimed: int
    points: int | None
    mission: str | None


class RosterRow(Row, frozen=True):
    player: str
    unit: UnitName
    value: int | None
    notes: str | None


@with_house_rules("score")
@table_of(StandingRow, key=("player",), compared=True)
def standings(replay: Replay[Custom]) -> Iterator[StandingRow]:
    """The players, by score."""
    campaign = replay.campaign
    scores = {player: campaign.score(player) for player in campaign.players}
    for rank, player in ranked(scores, scores.get):
        yield StandingRow(
            rank=rank,
            player=player.name,
            score=scores[player],
            territories=len(player.land),
            points=player.balance(POINTS),
            faction=player.faction,
            wins=player.results[Result.WIN],
            draws=player.results[Result.DRAW],
            losses=player.results[Result.LOSS],
            winner=player in campaign.winners,
            left=player.left,
        )


@table_of(MapRow, key=("territory",), compared=True)
def map(replay: Replay[Custom]) -> Iterator[MapRow]:
    """Each territory, with its owner."""
    for land in replay.campaign.territories:
        owner, home_of = (who.name if who else None for who in (land.owner, land.seat_of))
        yield MapRow(land.name, owner, land.features, home_of)


@table_of(GameRow, key=("game", "player"))
def games(replay: Replay[Custom]) -> Iterator[GameRow]:
    """Each player of each game."""
    for battle in replay.campaign.games:
        for part in battle.parts:
            opponent, *their_allies = (player.name for player in part.opponents)
            allies = (each for each in battle.parts if each.opponents == part.opponents)
            yield GameRow(
                game=battle.name,
                week=battle.week.number,
                date=battle.report.date,
                player=part.player.name,
                opponent=opponent,
                result=part.result,
                allies=tuple(ally.player.name for ally in allies if ally is not part),
                opponent_allies=tuple(their_allies),
                allowance=part.allowance,
                claimed=part.claimed,
                points=battle.report.points,
                mission=battle.report.mission,
            )


@table_of(ClaimRow, key=("game", "player"))
def claims(replay: Replay[Custom]) -> Iterator[ClaimRow]:
    """The allowances that are still open, with the territories that could be claimed next."""
    return (claim_row(spoils) for spoils in open_claims(replay.campaign))


@table_of(RosterRow, key=("player", "unit"), compared=True)
def roster(replay: Replay[Custom]) -> Iterator[RosterRow]:
    """Each player's units, in their own words."""
    for player in replay.campaign.players:
        for unit in player.units:
            yield RosterRow(player.name, unit.name, unit.value, unit.notes)
