"""What follows a game, by rules that our sources do not give: income and injuries."""

from collections.abc import Iterable
from operator import attrgetter

from ledger.rulebook import HasSubject, Posting, Ruling, Section, count, game_called, say
from ledger.rulebook.accounts import FUNDS
from rules.fallout_factions.aggregates import Battle, Fallout, Member, Side
from rules.fallout_factions.boston import CAPS, CONTROL, PARTS, SCOUTING, XP
from rules.fallout_factions.crews import ChangeModel, Remove, RosterEffect, changes_of, model_of
from rules.fallout_factions.events import GameEnded, IncomeCollected, ModelInjured
from rules.fallout_factions.results import Finish
from rules.fallout_factions.steps import GAME_OPEN, GameEffect, between_games, side_of

rules = Section("After a game")

INCOME_FIELDS = (CAPS, PARTS, XP, CONTROL, SCOUTING)

INCOME = rules.effect("story.income", "A game's income changes accounts as it was reported.")
INCOME_DOUBLE = rules.warning(
    "income.double", "The crew has already collected the same income from that game.", serious=True
)
INJURED = rules.effect("model.injured", "A model misses some games, has a new Rating, or dies.")
RECOVERED = rules.effect(
    "model.recovered", "An injured model is back when it has missed its games."
)
# A loss that the crew cannot bear is cut down, and its gains stand. A purchase has no such part.
rules.trim(FUNDS, of=list(INCOME_FIELDS), only_in=IncomeCollected)


class Collect(GameEffect):
    side: Side
    event: IncomeCollected

    def apply(self, campaign: Fallout) -> None:
        self.side.income.append(self.event)

    def subjects(self) -> Iterable[HasSubject]:
        location = self.game.location if self.event.control else None
        return [thing for thing in (self.game, self.side.crew, location) if thing]

    def describe(self) -> str:
        return say("{} collects income from {}", self.side, self.game)


class Injure(GameEffect):
    side: Side
    model: Member
    event: ModelInjured

    def apply(self, campaign: Fallout) -> None:
        self.side.injuries.append((self.model, self.event))

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game, self.model, self.side.crew]

    def describe(self) -> str:
        return f"{self.model.subject} " + harm_in_words(self.event, self.game.name)


class LayOff(RosterEffect):
    games: int
    game: Battle | None
    """None for an injury that is carried over, which takes the place of any other."""

    def apply(self, campaign: Fallout) -> None:
        model, earlier = self.model, (self.game and self.model.back_after) or 0
        model.absent, model.back_after = True, max(earlier, self.crew.games_played + self.games)

    def subjects(self) -> Iterable[HasSubject]:
        return [*super().subjects(), *filter(None, [self.game])]

    def describe(self) -> str:
        return f"{self.model.subject} is Absent for {count(self.games, 'game')}"


def harm_in_words(event: ModelInjured, game: str) -> str:
    """A predicate, such as `is injured in g1 (Broken Leg)`."""
    named = f" ({event.injury})" if event.injury else ""
    return say("is {} in {}{}", "killed" if event.dead else "injured", game_called(game), named)


def _after_its_game(
    campaign: Fallout, event: IncomeCollected | ModelInjured
) -> tuple[Battle, Side]:
    game = campaign.game(event.game)
    side = side_of(campaign, game, event.player)
    if not game.ended_at:
        message = say("{} has not ended, and {} comes after its {}.", game, type(event), GameEnded)
        raise GAME_OPEN(message, game)
    between_games(campaign, event.player)
    return game, side


@rules.on(IncomeCollected)
def collect(campaign: Fallout, event: IncomeCollected) -> Ruling:
    game, side = _after_its_game(campaign, event)
    assert game.location
    figures = attrgetter(*INCOME_FIELDS)
    if figures(event) in map(figures, side.income):
        message = say("{} has already collected the same income from {}.", side, game)
        yield INCOME_DOUBLE(message + " If both stand, it counts twice.", game)
    yield Collect(INCOME, game, side, event)
    local = {CONTROL: game.location.control, SCOUTING: game.location.scouting}
    why = f"income from a {game.scenario} against {game.against(side)}"
    for name in INCOME_FIELDS:
        account, amount = local.get(name, name), getattr(event, name)
        yield Posting(INCOME, side.crew, account, amount, why, game, is_loss=True)


@rules.on(ModelInjured)
def injure(campaign: Fallout, event: ModelInjured) -> Ruling:
    game, side = _after_its_game(campaign, event)
    crew, model = side.crew, model_of(side.crew, event.model)
    yield Injure(INJURED, game, side, model, event)
    if event.dead:
        yield Remove(INJURED, crew, model)
        return
    if changes := changes_of(event):
        yield ChangeModel(INJURED, crew, model, changes)
    if event.absent_for:
        yield LayOff(INJURED, crew, model, event.absent_for, game)


@rules.after(Finish)
def recover(campaign: Fallout, end: Finish) -> Ruling:
    for crew in (side.crew for side in end.game.sides):
        for model in crew.roster:
            if model.back_after == crew.games_played:
                yield ChangeModel(RECOVERED, crew, model, {"absent": False})
