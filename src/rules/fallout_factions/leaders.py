"""Step 1: who leads each crew."""

from collections.abc import Iterable

from ledger.rulebook import HasSubject, Ruling, Section, listing
from ledger.rulebook.messages import at_terminal
from rules.fallout_factions.aggregates import Crew, Fallout, Member, Side
from rules.fallout_factions.crews import ChangeModel, model_of
from rules.fallout_factions.events import LeaderNominated
from rules.fallout_factions.models import Role
from rules.fallout_factions.steps import TakeStep, side_of

rules = Section("Step 1: Leaders")

LEADER_ABSENT = rules.refusal("leader.absent", "An Absent model as Leader.", waivable=False)
LEADER_NATURAL = rules.refusal(
    "leader.natural", "Another model as Leader, when a Natural Leader is available."
)
LEADER_CHAMPION = rules.refusal(
    "leader.champion", "With no Natural Leader available, a Grunt over an available Champion."
)
LEADER_NOMINATED = rules.effect(
    "leader.nominated", "A model leads. If its crew has no Natural Leader at all, it becomes one."
)
rules.point(LEADER_ABSENT, LEADER_NATURAL, LEADER_CHAMPION, at="model")


class Nominate(TakeStep):
    side: Side
    model: Member

    def apply(self, campaign: Fallout) -> None:
        super().apply(campaign)
        self.side.leader = self.model

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game, self.model]

    def describe(self) -> str:
        return at_terminal(
            f"{self.model} leads {self.side} in {self.game}", f"{self.model} is the crew's Leader"
        )


def fit_to_lead(crew: Crew) -> list[Member]:
    champions = [model for model in crew.available if model.role is Role.CHAMPION]
    return crew.natural_leaders or champions or crew.available


@rules.on(LeaderNominated)
def nominate(campaign: Fallout, event: LeaderNominated) -> Ruling:
    game = campaign.game(event.game)
    side = side_of(campaign, game, event.player)
    crew = side.crew
    model = model_of(crew, event.model)
    if model.absent:
        raise LEADER_ABSENT(f"{model} is Absent, so cannot lead the crew.", model)
    fit = fit_to_lead(crew)
    if model not in fit and crew.natural_leaders:
        yield LEADER_NATURAL(
            f"{model} is not a Natural Leader, so {listing(fit, 'or')} must lead the crew.",
            crew.roster_subject,
            repair={"model": fit[0].name},
        )
    elif model not in fit:
        yield LEADER_CHAMPION(
            f"{model} is a Grunt, and a Champion must lead the crew: {listing(fit, 'or')}.",
            crew.roster_subject,
        )
    yield Nominate(LEADER_NOMINATED, game, event, side, model)
    if not any(member.natural_leader for member in crew.roster):
        yield ChangeModel(LEADER_NOMINATED, crew, model, {"natural_leader": True})
