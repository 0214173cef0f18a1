"""A pool that goes on into the next season, in which no monopoly is held at first."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec.structs import replace

from ledger.rulebook import (
    Carried,
    Event,
    Ruling,
    Section,
    Subject,
    labelled,
    listing,
)
from rules.malifaux.aggregates import Malifaux, PoolModel, Syndicate
from rules.malifaux.events import Model, PlayerJoined
from rules.malifaux.forces import AddModels

rules = Section("Forces in the next season")

CARRIED = rules.effect("pool.carried", "Benched models stay benched until there is room for them.")


class BenchCarried(Carried, frozen=True, kw_only=True):
    """The models that were benched at the end of the last season."""

    models: Annotated[tuple[Model, ...], labelled("Models", "In the order in which they came.")]

    def introduces(self) -> Iterable[Subject]:
        return [Subject("model", model.name, self.player) for model in self.models]


class Bench(AddModels):
    def describe(self) -> str:
        return f"{self.player} has {listing(self.models, most=len(self.models))} on the bench"


@rules.on(BenchCarried)
def bench(campaign: Malifaux, event: BenchCarried) -> Ruling:
    player = campaign.player(event.player)
    models = [PoolModel(m.name, m.cost, player, starting=False, benched=True) for m in event.models]
    if models:
        yield Bench(CARRIED, player, models)


def rejoin(player: Syndicate, joining: PlayerJoined, carry: bool) -> Iterator[Event]:
    """The active models are the new starting list, so that a lower limit benches none of them."""
    afresh = replace(joining, faction=player.faction, leader=None, leader_cache=0, models=())
    if not carry:
        yield afresh
        return
    active, benched = (
        tuple(Model(name=m.name, cost=m.cost) for m in player.pool.models if m.benched is state)
        for state in (False, True)
    )
    yield replace(afresh, leader=player.leader, leader_cache=player.leader_cache, models=active)
    if benched:
        yield BenchCarried(player=player.name, models=benched)
