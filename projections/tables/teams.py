"""The table `teams`, for any game that has standings."""

from collections.abc import Iterator
from typing import Any

from ledger import Replay
from ledger.rulebook import PlayerName
from projections.kit.rows import Row
from projections.kit.table import ranked, table_of
from projections.tables.standings_history import standings_of


class TeamRow(Row, frozen=True):
    rank: int
    team: str
    players: tuple[PlayerName, ...]
    score: int


@table_of(TeamRow, key=("team",), compared=True)
def teams(replay: Replay[Any]) -> Iterator[TeamRow]:
    """The teams, by the sum of their players' scores."""
    standings = standings_of(replay.ruleset)
    rows = {row.player: row for row in standings(replay)} if standings else {}
    members: dict[str, list[Any]] = {}
    for player in replay.campaign.players:
        if (row := rows.get(player.name)) and row.team:
            members.setdefault(row.team, []).append(row)
    scores = {team: sum(row.score for row in own) for team, own in members.items()}
    for rank, team in ranked(scores, scores.get):
        yield TeamRow(rank, team, tuple(row.player for row in members[team]), scores[team])
