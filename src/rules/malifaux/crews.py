"""Hiring a crew from the pool, and the Guild's sponsorship of the smaller syndicate."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ledger.rulebook import (
    Effect,
    Event,
    HasSubject,
    Objection,
    Ruling,
    Secret,
    Section,
    Subject,
    count,
    name_key,
    require_different,
)
from ledger.rulebook.names import did_you_mean
from rules.malifaux.aggregates import Crew, Malifaux, PoolModel, Syndicate
from rules.malifaux.events import CampaignEnded, CrewHired, GamePlayed, TurnStarted
from rules.malifaux.options import MalifauxOptions
from rules.malifaux.shorthand import as_a_name

rules = Section("Crews")

CREW_POOL = rules.refusal(
    "crew.pool", "A model not in the active pool, or more copies than it has."
)
CREW_SIZE = rules.refusal(
    "crew.size", "Models and bought soulstones that cost more than a crew may."
)
CREW_CACHE = rules.refusal("crew.cache", "Buying soulstones, if the cache ends above its limit.")
CREW_HIRED = rules.effect(
    "crew.hired", "The cache is the leader's, sponsorship and what is bought."
)
rules.point(CREW_POOL, CREW_SIZE, at="models")
rules.point(CREW_CACHE, at="cache")
rules.trim(CREW_POOL, CREW_SIZE, of="models")

Namesakes = dict[str, list[PoolModel]]


class Hire(Effect):
    crew: Crew

    def apply(self, campaign: Malifaux) -> None:
        campaign.crews.append(self.crew)
        self.crew.player.crew = self.crew

    def subjects(self) -> Iterable[HasSubject]:
        return [self.crew.player]

    def describe(self) -> str:
        crew = self.crew
        return (
            f"{crew.player} hires a crew of {crew.cost} against {crew.opponent}, "
            f"with a cache of {crew.cache} ({_cache_parts(crew)})"
        )


def sponsorship(player: Syndicate, opponent: Syndicate) -> int:
    return max(len(opponent.land) - len(player.land), 0)


def may_buy(options: MalifauxOptions, player: Syndicate, sponsored: int) -> int:
    """How many soulstones the cache has room for."""
    return max(options.cache_limit - player.leader_cache - sponsored, 0)


@rules.on(CrewHired)
def hire(campaign: Malifaux, event: CrewHired) -> Ruling:
    crew = crew_of(campaign, event)
    require_different(crew.player, crew.opponent)
    if crew.player.pool.models:
        yield from _pool_objections(crew.player, crew.models)
    yield from _spending_objections(campaign.options, crew)
    yield Hire(CREW_HIRED, crew)


def crew_of(campaign: Malifaux, event: CrewHired) -> Crew:
    player, opponent = campaign.player(event.player), campaign.player(event.opponent)
    models = list(_hired(player, event.models))
    return Crew(
        campaign.position,
        campaign.turn,
        player,
        opponent,
        tuple(model.name for model in models),
        sum(model.cost for model in models),
        player.leader_cache,
        sponsorship(player, opponent),
        event.cache,
    )


def _opponent(campaign: Malifaux, event: CrewHired) -> Syndicate | None:
    has_played = campaign.turn and campaign.player(event.player) in campaign.turn.games
    return None if has_played else campaign.player(event.opponent)


def _hired_at(campaign: Malifaux, event: CrewHired, player: Syndicate) -> int | None:
    crew, pair = player.crew, campaign.pair(event.player, event.opponent)
    is_for_it = crew and crew.turn is campaign.turn and {player, crew.opponent} == pair
    return crew.position if crew and is_for_it else None


def _ends_the_hiring(campaign: Malifaux, crew: CrewHired, event: Event) -> bool:
    if isinstance(event, GamePlayed):
        is_theirs = campaign.player(crew.player) in campaign.pair(event.player, event.opponent)
        return is_theirs and event.before is None
    return isinstance(event, TurnStarted | CampaignEnded)


CREWS = Secret(CrewHired, _opponent, _hired_at, _ends_the_hiring)


def _for_hire(player: Syndicate) -> Namesakes:
    """By name, the earliest first and the benched last. A leader who is not listed is free."""
    namesakes: Namesakes = {}
    for model in sorted(player.pool.models, key=lambda model: model.benched):
        namesakes.setdefault(name_key(model.name), []).append(model)
    if player.leader:
        namesakes.setdefault(name_key(player.leader), [_free(player, player.leader)])
    return namesakes


def _free(player: Syndicate, name: str) -> PoolModel:
    return PoolModel(name, 0, player, starting=False)


def _hired(player: Syndicate, names: Iterable[str]) -> Iterator[PoolModel]:
    """A copy beyond those in the pool costs what the earliest does."""
    namesakes, taken = _for_hire(player), Counter[str]()
    for name in map(player.present_name, names):
        key = name_key(name)
        copies = namesakes.get(key) or [_free(player, name)]
        yield copies[taken[key] if taken[key] < len(copies) else 0]
        taken[key] += 1


def _pool_objections(player: Syndicate, names: tuple[str, ...]) -> Iterator[Objection]:
    namesakes, spellings = _for_hire(player), {name_key(name): name for name in names}
    for key, wanted in Counter(map(name_key, names)).items():
        copies, name = namesakes.get(key), spellings[key]
        if copies is None:
            hint = did_you_mean(name, (as_a_name(each[0].name) for each in namesakes.values()))
            message = f"{player}'s pool has no {name}.{hint}"
            yield CREW_POOL.missing(message, Subject("model", name, player.name))
        elif wanted > (active := sum(not copy.benched for copy in copies)):
            yield CREW_POOL(_too_few(player, copies, wanted, active), copies[0])


def _too_few(player: Syndicate, copies: list[PoolModel], wanted: int, active: int) -> str:
    if not active:
        return f"{player}'s {copies[0]} is benched, since the pool limit is {player.pool.limit}."
    benched = f", and {len(copies) - active} benched" if active < len(copies) else ""
    return f"{player} hires {wanted} of {copies[0]}, but has {active} to hire{benched}."


def _spending_objections(options: MalifauxOptions, crew: Crew) -> Iterator[Objection]:
    player = crew.player
    if (spent := crew.spent) > options.crew_size:
        stones = f" ({crew.cost} on models, {crew.bought} on soulstones)" if crew.bought else ""
        sponsored = " Sponsorship never pays for models." if crew.sponsorship else ""
        yield CREW_SIZE(
            f"{player} spends {spent}{stones}, and a crew may cost {options.crew_size}.{sponsored}",
            player.pool,
        )
    if crew.bought > (room := may_buy(options, player, crew.sponsorship)):
        yield CREW_CACHE(
            f"{player}'s cache would be {crew.cache} ({_cache_parts(crew)}), and buying stops at "
            f"{options.cache_limit}. {player} may buy {count(room, 'soulstone')}.",
            player.land_subject,
            crew.opponent.land_subject,
            repair={"cache": room},
        )


def _cache_parts(crew: Crew) -> str:
    return f"leader {crew.leader_cache}, sponsorship {crew.sponsorship}, bought {crew.bought}"
