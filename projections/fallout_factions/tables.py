"""The standings, Control of Boston, the games, Sabotage's tokens and the rosters."""

import datetime as dt
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from ledger import Replay
from ledger.rulebook import GameName, PlayerName, Result
from projections.fallout_factions.next_step import next_step
from projections.kit.columns import FromGames, FromRoster, made_of, mostly
from projections.kit.rows import Row
from projections.kit.standings import ClubAccounts, with_house_rules
from projections.kit.table import Table, ranked, table_of
from projections.tables.standings_history import history_of
from rules.fallout_factions import Fallout, Location, Role, Scenario
from rules.fallout_factions.aggregates import Battle, Side, TokenState
from rules.fallout_factions.boston import BOSTON, CAPS, CHEM, PARTS, XP
from rules.fallout_factions.models import ModelName
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.play import ploy_tokens_left
from rules.fallout_factions.reputation import leg_up
from rules.fallout_factions.scenarios import offered


class StandingRow(Row, frozen=True, kw_only=True):
    rank: int
    player: str
    control: Annotated[int, made_of("control")]
    reputation: FromRoster
    tier: FromRoster
    games_played: FromGames
    caps: Annotated[int, made_of(CAPS)]
    parts: Annotated[int, made_of(PARTS)]
    xp: Annotated[int, made_of(XP)]
    chems: Annotated[dict[str, int], made_of(CHEM)]
    free_actions: int
    wins: FromGames
    draws: FromGames
    losses: FromGames
    left: bool = False
    winner: bool = False
    score: Annotated[int, mostly("control")] = 0
    accounts: ClubAccounts = {}
    team: str | None = None


class MapRow(Row, frozen=True):
    location: Location
    player: str
    control: Annotated[int, made_of("control:{location}")]
    scouting: Annotated[int, made_of("scouting:{location}")]
    home_turf: bool


class GameRow(Row, frozen=True, kw_only=True):
    game: str
    date: dt.date | None
    player: str
    opponent: PlayerName
    location: Location | None
    scenario: Scenario | None
    role: str | None
    leader: str | None
    reputation: int
    temporary_reputation: int
    bonus_ploys: int
    chem_budget: int
    ploy_tokens: int
    scenarios: tuple[Scenario, ...] | None
    points: int | None
    result: Result | None
    next: str | None


class TokenRow(Row, frozen=True):
    game: str
    token: int
    state: TokenState
    harm: int


class RosterRow(Row, frozen=True):
    player: str
    model: ModelName
    role: Role | None
    rating: int
    health: int
    natural_leader: bool
    absent: bool
    absent_for: int | None = None
    """The games that an injury still makes it miss."""


class CrewRow(Row, frozen=True):
    player: str
    crew: str | None
    faction: str | None
    home_turf: Location | None
    playing: GameName | None
    free_actions: tuple[str, ...]
    left: bool


@with_house_rules("control")
@table_of(StandingRow, key=("player",), compared=True)
def standings(replay: Replay[Fallout]) -> Iterator[StandingRow]:
    """The crews, by their total Control."""
    for rank, crew in ranked(replay.campaign.players, lambda crew: crew.control):
        yield StandingRow(
            rank=rank,
            player=crew.name,
            control=crew.control,
            reputation=crew.reputation,
            tier=crew.tier,
            games_played=crew.games_played,
            caps=crew.balance(CAPS),
            parts=crew.balance(PARTS),
            xp=crew.balance(XP),
            chems=crew.doses,
            free_actions=len(crew.free_actions),
            wins=crew.results[Result.WIN],
            draws=crew.results[Result.DRAW],
            losses=crew.results[Result.LOSS],
            left=crew.left,
            winner=crew in replay.campaign.winners,
        )


if TYPE_CHECKING:

    class HistoryRow(StandingRow, frozen=True, kw_only=True):
        period: int


history: "Table[HistoryRow]" = history_of(standings)
"""The standings as each game ended, and so before its income."""


@table_of(MapRow, key=("location", "player"), compared=True)
def map(replay: Replay[Fallout]) -> Iterator[MapRow]:
    """Each crew's Control and Scouting Points in each of Boston's five Locations."""
    for location in BOSTON:
        for crew in replay.campaign.players:
            control, scouting = crew.balance(location.control), crew.balance(location.scouting)
            yield MapRow(location, crew.name, control, scouting, crew.home_turf is location)


@table_of(GameRow, key=("game", "player"), compared=True)
def games(replay: Replay[Fallout]) -> Iterator[GameRow]:
    """Each side of each game. Open games come last: they are the cards to play from."""
    for game in sorted(replay.campaign.games, key=lambda game: game.ended_at is None):
        for side in game.sides:
            yield _game_row(replay.campaign.options, game, side)


def _game_row(options: FalloutOptions, game: Battle, side: Side) -> GameRow:
    given = leg_up(options, game, side)
    role = "attacker" if side is game.attacker else "defender"
    return GameRow(
        game=game.name,
        date=game.date,
        player=side.crew.name,
        opponent=game.against(side).crew.name,
        location=game.location,
        scenario=game.scenario,
        role=role if game.attacker else None,
        leader=side.leader.name if side.leader else None,
        reputation=side.reputation,
        temporary_reputation=given.temporary_reputation,
        bonus_ploys=given.bonus_ploys,
        chem_budget=given.chem_budget + side.chem_dice,
        ploy_tokens=ploy_tokens_left(options, game, side),
        scenarios=offered(options, game, side),
        points=side.points,
        result=side.result,
        next=next_step(options, game),
    )


@table_of(TokenRow, key=("game", "token"))
def tokens(replay: Replay[Fallout]) -> Iterator[TokenRow]:
    """The Objective Tokens of each Sabotage, unless only its winner was reported."""
    for game in replay.campaign.games:
        if not game.ended_at or game.sides[0].points is not None:
            for token in game.tokens:
                yield TokenRow(game.name, token.number, token.state, token.harm)


@table_of(RosterRow, key=("player", "model"), compared=True)
def roster(replay: Replay[Fallout]) -> Iterator[RosterRow]:
    """Each crew's models."""
    for crew in replay.campaign.players:
        for model in crew.roster:
            figures = model.role, model.rating, model.health, model.natural_leader, model.absent
            yield RosterRow(crew.name, model.name, *figures, crew.games_to_miss(model))


@table_of(CrewRow, key=("player",))
def crews(replay: Replay[Fallout]) -> Iterator[CrewRow]:
    """Each crew's name and Faction, its open game, and the free Story Actions that it has."""
    for crew in replay.campaign.players:
        playing = crew.open_game.name if crew.open_game else None
        free = tuple(str(action) for action in crew.free_actions)
        yield CrewRow(crew.name, crew.title, crew.faction, crew.home_turf, playing, free, crew.left)
