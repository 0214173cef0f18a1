"""Forces: the starting list, and the pool that grows and shrinks with monopolies."""

from collections.abc import Iterable, Iterator

from ledger.rulebook import (
    PLAYER_JOINED,
    Effect,
    HasSubject,
    Objection,
    Ruling,
    Section,
    count,
    listing,
    name_key,
)
from ledger.rulebook.lifecycle import SetOption
from ledger.rulebook.messages import to_change_it
from rules.malifaux.aggregates import Malifaux, Pool, PoolModel, Syndicate
from rules.malifaux.events import CrewFormed, Model, ModelsAdded, PlayerJoined
from rules.malifaux.monopolies import SetMonopoly
from rules.territory import settle

rules = Section("Forces")

POOL_LIMIT = rules.refusal(
    "pool.limit", "A starting list, or a pool with its benched models, that is over the limit."
)
FORMED = rules.refusal("crew.formed", "A second starting list, or leader.", waivable=False)
LISTED = rules.effect("crew.listed", "A player gives their starting list, or their leader.")
POOL_ADDED = rules.effect("pool.added", "Models join the pool, and are active.")
POOL_RESIZED = rules.effect(
    "pool.resized", "At a new limit, the latest additions are benched until the rest fits."
)
rules.point(FORMED, at="player")
rules.point(POOL_LIMIT, at="models")
rules.trim(POOL_LIMIT, of="models")


class AddModels(Effect):
    player: Syndicate
    models: list[PoolModel]

    def apply(self, campaign: Malifaux) -> None:
        self.player.pool.models += self.models

    def subjects(self) -> Iterable[HasSubject]:
        return [self.player, self.player.pool, *self.models]

    def describe(self) -> str:
        priced = listing(
            (f"{model} ({model.cost})" for model in self.models), most=len(self.models)
        )
        if self.models[0].starting:
            return f"{self.player} starts with {priced}"
        return f"{self.player} adds {priced} to the pool"


class NameLeader(Effect):
    player: Syndicate
    faction: str | None
    leader: str | None
    cache: int

    def apply(self, campaign: Malifaux) -> None:
        self.player.faction = self.faction
        self.player.leader, self.player.leader_cache = self.leader, self.cache

    def subjects(self) -> Iterable[HasSubject]:
        return [self.player]

    def describe(self) -> str:
        led = f"is led by {self.leader or 'a leader'}, with a cache of {self.cache}"
        return f"{self.player} ({self.faction}) {led}" if self.faction else f"{self.player} {led}"


class ResizePool(Effect):
    player: Syndicate
    limit: int
    cause: str
    benched: list[PoolModel]
    returning: list[PoolModel]

    def apply(self, campaign: Malifaux) -> None:
        self.player.pool.limit = self.limit
        for model in self.benched:
            model.benched = True
        for model in self.returning:
            model.benched = False

    def subjects(self) -> Iterable[HasSubject]:
        return [self.player, self.player.pool, *self.benched, *self.returning]

    def describe(self) -> str:
        moves = [
            f"{verb} {listing(models, most=len(models))}"
            for verb, models in (("benches", self.benched), ("brings back", self.returning))
            if models
        ]
        limit = f"{self.player} has a pool limit of {self.limit} {self.cause}"
        return f"{limit}, which {' and '.join(moves)}" if moves else limit


@rules.on(PlayerJoined)
def join(campaign: Malifaux, event: PlayerJoined) -> Ruling:
    campaign.require_newcomer(event)
    limit = campaign.options.pool_limits[0]
    yield from _list_objections(event, limit)
    player = Syndicate(
        event.player,
        event.aliases,
        seat=campaign.territory(event.base),
        faction=event.faction,
        leader=event.leader,
        leader_cache=event.leader_cache,
    )
    player.pool = pool = Pool(player, limit, starting_limit=limit)
    yield from settle(campaign, player)
    if event.models:
        yield AddModels(PLAYER_JOINED, player, _enlisted(pool, event.models, starting=True))


@rules.on(CrewFormed)
def form(campaign: Malifaux, event: CrewFormed) -> Ruling:
    player = campaign.player(event.player)
    pool = player.pool
    if event.models and pool.models:
        raise FORMED(f"{player} has a starting list already." + to_change_it("that one"), pool)
    if player.leader and not event.models and (event.leader or pool.models):
        raise FORMED(f"{player.leader} leads {player} already." + to_change_it("that"), player)
    yield from _list_objections(event, pool.starting_limit)
    if event.faction or event.leader or event.leader_cache:
        faction, leader = event.faction or player.faction, event.leader or player.leader
        cache = event.leader_cache if event.leader else event.leader_cache or player.leader_cache
        yield NameLeader(LISTED, player, faction, leader, cache)
    if event.models:
        yield AddModels(LISTED, player, _enlisted(pool, event.models, starting=True))


def cost_of(models: Iterable[Model]) -> int:
    return sum(model.cost for model in models)


def _list_objections(event: PlayerJoined | CrewFormed, limit: int) -> Iterator[Objection]:
    if (cost := cost_of(event.models)) > limit:
        yield POOL_LIMIT(
            f"{event.player}'s starting list costs {cost}, and the limit is {limit}. "
            f"Take out {cost - limit}."
        )


@rules.on(ModelsAdded)
def add(campaign: Malifaux, event: ModelsAdded) -> Ruling:
    player = campaign.player(event.player)
    pool, added = player.pool, cost_of(event.models)
    if not event.models:
        return
    if pool.cost + added > pool.limit:
        bench = pool.cost - pool.active_cost
        yield POOL_LIMIT(
            f"{player}'s pool costs {pool.cost}{f', with {bench} benched' if bench else ''}. "
            f"Adding {added} makes {pool.cost + added}, and with "
            f"{count(len(player.monopolies), 'monopoly', 'monopolies')} the limit is {pool.limit}.",
            pool,
        )
    yield AddModels(POOL_ADDED, player, _enlisted(pool, event.models, starting=False))


def _enlisted(pool: Pool, models: Iterable[Model], *, starting: bool) -> list[PoolModel]:
    """Each is spelt as its first namesake was."""
    spellings = {name_key(model.name): model.name for model in pool.models}
    return [
        PoolModel(spellings.setdefault(name_key(m.name), m.name), m.cost, pool.owner, starting)
        for m in models
    ]


@rules.after(SetMonopoly)
def follow_monopolies(campaign: Malifaux, change: SetMonopoly) -> Ruling:
    for player, word in ((change.gainer, "with"), (change.loser, "without")):
        if player:
            yield from _resize(campaign, player, f"{word} the {change.business} monopoly")


@rules.after(SetOption)
def follow_options(campaign: Malifaux, change: SetOption) -> Ruling:
    for player in campaign.players:
        yield from _resize(campaign, player, f"under the option {change.option}")


def _resize(campaign: Malifaux, player: Syndicate, cause: str) -> Ruling:
    pool, limits = player.pool, campaign.options.pool_limits
    limit = limits[min(len(player.monopolies), len(limits) - 1)]
    if limit == pool.limit:
        return
    active, cost = len(pool.models), pool.cost
    while cost > limit and not pool.models[active - 1].starting:
        active -= 1
        cost -= pool.models[active].cost
    benched = [model for model in pool.models[active:] if not model.benched]
    returning = [model for model in pool.models[:active] if model.benched]
    yield ResizePool(POOL_RESIZED, player, limit, cause, benched, returning)
