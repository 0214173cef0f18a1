"""The standings, the map and its businesses, and the record of missions, crews and games."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from ledger import Replay
from ledger.rulebook import PlayerName, Result
from projections.kit.columns import FromGames, FromLand, FromRoster, mostly
from projections.kit.rows import Row
from projections.kit.standings import ClubAccounts, with_house_rules
from projections.kit.table import Table, ranked, table_of
from projections.malifaux.loot_chart import EFFECTS
from projections.malifaux.planning import prospects
from projections.tables.standings_history import history_of
from rules.malifaux.aggregates import Malifaux, Mission, Syndicate
from rules.malifaux.cards import look_up
from rules.malifaux.events import ModelName
from rules.malifaux.loot import named_by
from rules.malifaux.monopolies import shares


class StandingRow(Row, frozen=True):
    rank: int
    player: str
    territories: FromLand
    monopolies: FromLand
    pool_limit: FromLand
    pool: FromRoster
    loot: str | None
    wins: FromGames
    draws: FromGames
    losses: FromGames
    winner: bool
    left: bool = False
    score: Annotated[int, mostly("territories")] = 0
    accounts: ClubAccounts = {}
    team: str | None = None


class MapRow(Row, frozen=True):
    territory: str
    owner: PlayerName | None
    features: tuple[str, ...]
    base_of: PlayerName | None
    connected: bool | None


class BusinessRow(Row, frozen=True):
    business: str
    sections: int
    monopoly: PlayerName | None
    held: dict[str, int]
    one_away: tuple[str, ...]


class MissionRow(Row, frozen=True, kw_only=True):
    turn: int
    mission: int
    name: str | None
    story: str | None
    story_name: str | None
    schemes: tuple[str, ...]
    scheme_names: tuple[str, ...]
    loot: str | None
    loot_effect: str | None
    players: tuple[str, ...]
    winner: PlayerName | None
    bye: PlayerName | None


class BriefingRow(Row, frozen=True):
    mission: int
    story: str | None
    schemes: tuple[str, ...]
    players: tuple[str, ...]
    loot: str | None
    loot_effect: str | None


class CrewRow(Row, frozen=True):
    position: int
    turn: int | None
    player: str
    opponent: PlayerName
    cost: int
    sponsorship: int
    bought: int
    cache: int
    models: tuple[str, ...]


class GameRow(Row, frozen=True):
    game: str
    turn: int | None
    mission: int | None
    player: str
    opponent: PlayerName
    result: Result
    loot_used: str | None
    loot_won: str | None
    claimed: tuple[str, ...]


class RosterRow(Row, frozen=True):
    player: str
    model: ModelName
    copy: int
    cost: int
    starting: bool
    benched: bool


@with_house_rules("territories")
@table_of(StandingRow, key=("player",), compared=True)
def standings(replay: Replay[Malifaux]) -> Iterator[StandingRow]:
    """The players: a winner by monopolies first, and then by territories."""
    campaign = replay.campaign

    def merit(player: Syndicate) -> tuple[bool, int]:
        outright = campaign.won_outright and player in campaign.winners
        return outright, 0 if outright else len(player.land)

    for rank, player in ranked(campaign.players, merit):
        yield StandingRow(
            rank,
            player.name,
            len(player.land),
            len(player.monopolies),
            player.pool.limit,
            player.pool.active_cost,
            player.loot,
            player.results[Result.WIN],
            player.results[Result.DRAW],
            player.results[Result.LOSS],
            player in campaign.winners,
            player.left,
        )


if TYPE_CHECKING:

    class HistoryRow(StandingRow, frozen=True, kw_only=True):
        period: int


history: "Table[HistoryRow]" = history_of(standings)
"""The standings at the end of each turn, and of the open one so far."""


@table_of(MapRow, key=("territory",), compared=True)
def map(replay: Replay[Malifaux]) -> Iterator[MapRow]:
    """Each section, with its owner and whether it has an unbroken chain to their base."""
    severed = replay.campaign.cut_off()
    for territory in replay.campaign.territories:
        owner, base_of = (who.name if who else None for who in (territory.owner, territory.seat_of))
        connected = territory not in severed if owner else None
        yield MapRow(territory.name, owner, territory.features, base_of, connected)


@table_of(BusinessRow, key=("business",), compared=True)
def businesses(replay: Replay[Malifaux]) -> Iterator[BusinessRow]:
    """Each business: who holds how much of it, and who is one section from its monopoly."""
    campaign, close = replay.campaign, prospects(replay)
    for business in campaign.businesses:
        yield BusinessRow(
            business.name,
            len(business.sections),
            business.monopolist.name if business.monopolist else None,
            {player.name: held for player, held in shares(campaign, business).items()},
            tuple(row.player for row in close if row.business == business.name),
        )


@table_of(MissionRow, key=("turn", "mission"))
def missions(replay: Replay[Malifaux]) -> Iterator[MissionRow]:
    """Each turn's missions: the cards, what the loot does, and who played or picked them."""
    campaign = replay.campaign
    return (_mission_row(campaign, mission) for turn in campaign.turns for mission in turn.missions)


@table_of(BriefingRow, key=("mission",))
def briefing(replay: Replay[Malifaux]) -> Iterator[BriefingRow]:
    """This turn's missions, to pick from. Stories and schemes go by name, where charts give one."""
    campaign = replay.campaign
    for mission in campaign.turn.missions if campaign.turn and not campaign.ended else ():
        row = _mission_row(campaign, mission)
        story, schemes = row.name or row.story_name or row.story, row.scheme_names or row.schemes
        yield BriefingRow(row.mission, story, schemes, row.players, row.loot, row.loot_effect)


def _mission_row(campaign: Malifaux, mission: Mission) -> MissionRow:
    flips, options = mission.flips, campaign.options
    played = [side.player for game in mission.games for side in game.sides]
    winner = mission.games[-1].player_with(Result.WIN) if mission.games else None
    prize, bye = named_by(flips.loot), campaign.bye_at(mission)
    stories = look_up(flips.story, options.story_chart) if flips.story else []
    return MissionRow(
        turn=mission.turn,
        mission=mission.number,
        name=flips.name,
        story=flips.story,
        story_name=", ".join(stories) or None,
        schemes=flips.schemes,
        scheme_names=tuple(
            dict.fromkeys(n for card in flips.schemes for n in look_up(card, options.scheme_chart))
        ),
        loot=prize,
        loot_effect=EFFECTS[prize] if prize else None,
        players=tuple(player.name for player in dict.fromkeys(played or mission.seated)),
        winner=winner.name if winner else None,
        bye=bye.name if bye else None,
    )


@table_of(CrewRow, key=("position",))
def crews(replay: Replay[Malifaux]) -> Iterator[CrewRow]:
    """Each crew that was hired, with the cost of its models and how its cache is made up."""
    for crew in replay.campaign.crews:
        yield CrewRow(
            crew.position,
            crew.turn.number if crew.turn else None,
            crew.player.name,
            crew.opponent.name,
            crew.cost,
            crew.sponsorship,
            crew.bought,
            crew.cache,
            crew.models,
        )


@table_of(GameRow, key=("game", "player"))
def games(replay: Replay[Malifaux]) -> Iterator[GameRow]:
    """Each side of each game."""
    for game in replay.campaign.games:
        for side in game.sides:
            yield GameRow(
                game.name,
                game.turn or None,
                game.mission.number if game.mission else None,
                side.player.name,
                game.against(side).player.name,
                side.result,
                side.loot_used,
                side.loot_won,
                tuple(section.name for section in side.claimed),
            )


@table_of(RosterRow, key=("player", "model", "copy"), compared=True)
def roster(replay: Replay[Malifaux]) -> Iterator[RosterRow]:
    """Each player's pool, in the order in which it grew. `copy` numbers the namesakes."""
    for player in replay.campaign.players:
        copies: Counter[str] = Counter()
        for model in player.pool.models:
            copies[model.name] += 1
            yield RosterRow(
                player.name,
                model.name,
                copies[model.name],
                model.cost,
                model.starting,
                model.benched,
            )
