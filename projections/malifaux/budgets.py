"""What an entry would come to before it is made: a crew, models for the pool, or a turn's order."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct

from ledger import Replay
from ledger.engine.queries import query
from rules.malifaux import CrewHired, Malifaux, Model, Picks
from rules.malifaux.crews import crew_of, may_buy
from rules.malifaux.forces import cost_of
from rules.malifaux.shorthand import as_a_name
from rules.malifaux.turns import missions_for


class Hiring(Struct, frozen=True, kw_only=True):
    pool: tuple[tuple[str, str, int], ...]
    """Each model for hire: how a crew must spell it, its name, and its cost."""
    benched: tuple[str, ...]
    leader: str | None
    loot: str | None
    spent: int
    limit: int
    leader_cache: int
    sponsorship: int
    may_buy: int
    cache: int


@query
def hiring(replay: Replay[Malifaux], event: CrewHired) -> Hiring:
    """What this crew would cost and have in its cache, and what there is to hire."""
    campaign = replay.campaign
    crew, options = crew_of(campaign, event), campaign.options
    player, models = crew.player, crew.player.pool.models
    return Hiring(
        pool=tuple((as_a_name(m.name), m.name, m.cost) for m in models if not m.benched),
        benched=tuple(model.name for model in models if model.benched),
        leader=player.leader,
        loot=player.loot,
        spent=crew.spent,
        limit=options.crew_size,
        leader_cache=crew.leader_cache,
        sponsorship=crew.sponsorship,
        may_buy=may_buy(options, player, crew.sponsorship),
        cache=crew.cache,
    )


@query
def pool_with(replay: Replay[Malifaux], player: str, models: Sequence[Model]) -> tuple[int, int]:
    """The cost of a player's pool with these models too, and its limit. A newcomer's is empty."""
    campaign = replay.campaign
    syndicate = campaign.find_player(player)
    if not syndicate:
        return cost_of(models), campaign.options.pool_limits[0]
    pool = syndicate.pool
    return pool.cost + cost_of(models), pool.limit if pool.models else pool.starting_limit


@query
def missions_wanted(replay: Replay[Malifaux], absent: Sequence[str]) -> int:
    """How many missions the next turn is to have, without these players."""
    campaign = replay.campaign
    present = {*campaign.remaining} - {*map(campaign.find_player, absent)}
    return missions_for(campaign, len(present))


@query
def picking_order(replay: Replay[Malifaux], player: str, picks: Picks) -> list[list[str]]:
    """The order if this player chose so. Those in one list are level, and pick in any order."""
    campaign = replay.campaign
    places: dict[object, list[str]] = {}
    if campaign.turn:
        turn = replace(campaign.turn, chooser=campaign.find_player(player), chooser_picks=picks)
        for each in sorted(turn.waiting, key=turn.place):
            places.setdefault(turn.place(each), []).append(each.name)
    return list(places.values())
