"""Step 8: the Defender's forward models, and its groups of Reinforcements."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ledger.rulebook import HasSubject, Objection, Ruling, Section, count, listing, say
from rules.fallout_factions.aggregates import Battle, Fallout, Member, Side
from rules.fallout_factions.boston import COVERED, Scenario
from rules.fallout_factions.events import CrewDeployed, ReinforcementsArrived
from rules.fallout_factions.models import Role
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.sitting_out import named, unavailable
from rules.fallout_factions.steps import SCENARIO_ACTION, TakeStep, other_scenario, side_of

rules = Section("Step 8: starting positions")

DEPLOY_FORWARD = rules.refusal(
    "deploy.forward", "Forward models that the Scenario does not allow, or any of the Attacker's."
)
DEPLOY_GROUPS = rules.refusal(
    "deploy.groups", "Reinforcements that are not all the other playing models, evenly divided."
)
MODEL_RESERVE = rules.warning(
    "model.reserve", "A model in play before its group of Reinforcements has arrived."
)
DEPLOYED = rules.effect("deploy.done", "A crew takes its starting positions.")
rules.point(DEPLOY_FORWARD, at="forward")
rules.point(DEPLOY_GROUPS, at="groups")
rules.point(MODEL_RESERVE, at="model")
rules.trim(DEPLOY_FORWARD, of="forward")
rules.trim(DEPLOY_GROUPS, SCENARIO_ACTION, of="groups")


class Deploy(TakeStep):
    side: Side
    forward: list[Member]
    groups: list[list[Member]]

    def apply(self, campaign: Fallout) -> None:
        super().apply(campaign)
        self.side.groups = self.groups

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game, *self.forward]

    def describe(self) -> str:
        return say("{} deploys in {}{}", self.side, self.game, places(self.forward, self.groups))


def places(forward: Sequence[object], groups: Iterable[Iterable[object]]) -> str:
    """Where the models stand, as words to follow `deploys`."""
    told = [f"{listing(forward)} forward"] if forward else []
    told += (f"{listing(group) or 'nobody'} in group {n}" for n, group in enumerate(groups, 1))
    return f", with {', '.join(told)}" if told else ""


@rules.on(CrewDeployed)
def deploy(campaign: Fallout, event: CrewDeployed) -> Ruling:
    game, options = campaign.game(event.game), campaign.options
    side = side_of(campaign, game, event.player)
    forward = named(side, *event.forward)
    groups = [named(side, *group) for group in event.groups or ()]
    listed = [*forward, *(model for group in groups for model in group)]
    yield from unavailable(game, side, dict.fromkeys(listed))

    about = game, side.crew.roster_subject
    if forward and side is game.attacker:
        message = f"{side} is the Attacker, and only a Defender has forward models."
        yield DEPLOY_FORWARD(message, *about, repair={"forward": None})
    is_checked = side is game.defender and game.scenario in COVERED
    if is_checked and (faults := list(_forward_faults(options, game, side, forward))):
        yield DEPLOY_FORWARD(" ".join(faults), *about)
    if groups and game.scenario is not Scenario.SABOTAGE:
        yield other_scenario(game, Scenario.SABOTAGE, "A group of Reinforcements")
    elif groups and (faults := list(_group_faults(options, side, listed, groups))):
        yield DEPLOY_GROUPS(" ".join(faults), *about)
    yield Deploy(DEPLOYED, game, event, side, forward, groups)


def in_reserve(game: Battle, models: list[Member]) -> Iterator[Objection]:
    arrived = {group for group, _ in game.arrivals}
    for number, group in enumerate(game.defender.groups if game.defender else (), 1):
        for model in models:
            if model in group and number not in arrived:
                words = (
                    "{} is in group {}, which has not arrived in {}. "
                    "If it had, record that {} first."
                )
                message = say(words, model.subject, number, game, ReinforcementsArrived)
                yield MODEL_RESERVE(message, game)


def _forward_faults(
    options: FalloutOptions, game: Battle, side: Side, forward: list[Member]
) -> Iterator[str]:
    champions = [model for model in forward if model.role is Role.CHAMPION]
    grunts = [model for model in forward if model.role is Role.GRUNT]
    # A Legend has no profile here, so it is taken on trust as whatever the Scenario asks for.
    legends = len(forward) - len(champions) - len(grunts)
    if game.scenario is Scenario.KIDNAP:
        wanted = min(options.forward_champions, len(side.champions))
        if not len(champions) <= wanted <= len(champions) + legends:
            exactly = f"exactly {count(wanted, 'Champion')}"
            yield f"{side} must put {exactly} forward, and names {listing(champions) or 'none'}."
    elif champions:
        yield f"Only Grunts may be Lookouts, so not {listing(champions, 'or')}."
    if (health := sum(grunt.health for grunt in grunts)) > options.forward_health:
        yield (
            f"The forward Grunts ({listing(grunts)}) have a Health of {health} in all, "
            f"and {options.forward_health} is the most."
        )


def _group_faults(
    options: FalloutOptions, side: Side, listed: list[Member], groups: list[list[Member]]
) -> Iterator[str]:
    times = Counter(listed)
    if left_out := [model for model in side.playing if not times[model]]:
        yield f"Every model that is not forward needs a group: add {listing(left_out)}."
    if twice := [model for model, number in times.items() if number > 1]:
        yield f"A model has one place only: name {listing(twice)} once."
    one, other = map(len, groups)
    if abs(one - other) > options.group_difference:
        yield (
            f"The groups have {one} and {other} models, "
            f"and may differ by {options.group_difference} at most."
        )
