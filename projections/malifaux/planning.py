"""What players ask each week: whose pick it is, their cache, their claims, who is close."""

from collections.abc import Iterator
from typing import Annotated

from ledger import Replay
from ledger.rulebook import PlayerName
from projections.kit.columns import made_of
from projections.kit.rows import Row
from projections.kit.table import table_of
from rules.malifaux.aggregates import Malifaux
from rules.malifaux.chains import within_reach
from rules.malifaux.conquest import open_to
from rules.malifaux.crews import may_buy, sponsorship
from rules.malifaux.due import Picking, open_claims, picking
from rules.malifaux.monopolies import completing


class PickRow(Row, frozen=True):
    turn: int
    player: str
    territories: Annotated[int | None, made_of("land")]
    status: Picking
    mission: int | None
    opponent: PlayerName | None


class SyndicateRow(Row, frozen=True):
    player: str
    faction: str | None
    leader: str | None
    leader_cache: int
    models: int


class CacheRow(Row, frozen=True):
    player: str
    opponent: PlayerName
    leader_cache: int
    sponsorship: int
    cache: int
    may_buy: int


class ClaimRow(Row, frozen=True):
    game: str
    player: str
    left: int
    legal: tuple[str, ...]


class ProspectRow(Row, frozen=True):
    player: str
    business: str
    any_of: tuple[str, ...]
    in_reach: tuple[str, ...]
    would_win: bool


@table_of(PickRow, key=("player",))
def picks(replay: Replay[Malifaux]) -> Iterator[PickRow]:
    """This turn's picking in order, by the territories that each had when it started."""
    campaign = replay.campaign
    turn = campaign.turn
    if turn is None or campaign.ended:
        return
    for player in dict.fromkeys((*turn.picks, *turn.waiting, *campaign.remaining)):
        game = turn.games.get(player)
        mission = game.mission if game else turn.picks.get(player)
        there = [side.player for side in game.sides] if game else mission.seated if mission else []
        yield PickRow(
            turn.number,
            player.name,
            turn.present.get(player),
            picking(campaign, turn, player),
            mission.number if mission else None,
            next((seated.name for seated in there if seated is not player), None),
        )


@table_of(SyndicateRow, key=("player",))
def syndicates(replay: Replay[Malifaux]) -> Iterator[SyndicateRow]:
    """Each player's Faction and leader, and how many models their pool has."""
    for p in replay.campaign.players:
        yield SyndicateRow(p.name, p.faction, p.leader, p.leader_cache, len(p.pool.models))


@table_of(CacheRow, key=("player", "opponent"))
def caches(replay: Replay[Malifaux]) -> Iterator[CacheRow]:
    """The cache that each would have now against each other, and how much more they may buy."""
    campaign = replay.campaign
    players = [] if campaign.ended else campaign.remaining
    for player in players:
        for opponent in (other for other in players if other is not player):
            own, sponsored = player.leader_cache, sponsorship(player, opponent)
            room = may_buy(campaign.options, player, sponsored)
            yield CacheRow(player.name, opponent.name, own, sponsored, own + sponsored, room)


@table_of(ClaimRow, key=("game", "player"))
def claims(replay: Replay[Malifaux]) -> Iterator[ClaimRow]:
    """The wins that are unused and not expired, with the sections that could be claimed now."""
    for game, side in open_claims(replay.campaign):
        legal = tuple(section.name for section in open_to(replay.campaign, game, side.player))
        yield ClaimRow(game.name, side.player.name, side.unclaimed, legal)


@table_of(ProspectRow, key=("player", "business"))
def prospects(replay: Replay[Malifaux]) -> Iterator[ProspectRow]:
    """Who is one section from a monopoly: the sections that would do, and those they border."""
    campaign = replay.campaign
    for player in () if campaign.ended else campaign.remaining:
        near = set(within_reach(player))
        wins = len(player.monopolies) + 1 >= campaign.options.monopolies_to_win
        for business in campaign.businesses:
            if sections := completing(campaign, business, player):
                any_of = tuple(section.name for section in sections)
                in_reach = tuple(section.name for section in sections if section in near)
                yield ProspectRow(player.name, business.name, any_of, in_reach, wins)
