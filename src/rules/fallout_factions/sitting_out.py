"""Step 5: Sitting Out, and which models can be named in a game."""

from collections.abc import Iterable, Iterator

from ledger.rulebook import HasSubject, Objection, Ruling, Section, listing, say
from rules.fallout_factions.aggregates import Battle, Crew, Fallout, Member, Side, Step
from rules.fallout_factions.crews import MODEL_UNKNOWN, model_of
from rules.fallout_factions.events import ModelsSatOut
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.steps import SETUP_ORDER, TakeStep, may_sit_out, side_of

rules = Section("Step 5: Sitting Out")

SITTING_OUT_HALF = rules.refusal(
    "sitting-out.half", "Fewer models would play than half the whole roster, rounded down."
)
SITTING_OUT_LEADER = rules.refusal(
    "sitting-out.leader", "The Leader or, with none nominated, the last available Natural Leader."
)
MODEL_UNAVAILABLE = rules.refusal(
    "model.unavailable", "A model that is Absent, Sitting Out or out of action.", waivable=False
)
SAT_OUT = rules.effect("sitting-out.declared", "Models that sit out add no Reputation.")
rules.point(SITTING_OUT_HALF, SITTING_OUT_LEADER, at="models")
rules.point(MODEL_UNAVAILABLE, at="model")
rules.trim(SITTING_OUT_HALF, SITTING_OUT_LEADER, of="models")
rules.trim(
    MODEL_UNKNOWN,
    MODEL_UNAVAILABLE,
    of=["models", "forward", "groups", "model", "carrier", "kidnapped"],
)


class SitOut(TakeStep):
    side: Side
    models: list[Member]

    def apply(self, campaign: Fallout) -> None:
        super().apply(campaign)
        self.side.sitting_out = self.models
        self.side.reputation -= self._rating

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game, *self.models]

    def describe(self) -> str:
        if not self.models:
            return f"{self.side} sits nobody out"
        names = listing(self.models)
        words = "{} sits {} out of {}, for {} less Reputation"
        return say(words, self.side, names, self.game, self._rating)

    @property
    def _rating(self) -> int:
        return sum(model.rating for model in self.models)


def named(side: Side, *names: str | None) -> list[Member]:
    """The crew's models or hired Legends with these names, each once."""
    models = (side.legends.get(name) or model_of(side.crew, name) for name in names if name)
    return list(dict.fromkeys(models))


def unavailable(game: Battle, side: Side, models: Iterable[Member]) -> Iterator[Objection]:
    reasons = {
        "{} is Sitting Out of {}.": side.sitting_out,
        "{} is out of action in {}.": side.out_of_action,
        "{} has left {} with a captive.": side.carriers,
    }
    for model in models:
        gone = next((words for words, those in reasons.items() if model in those), None)
        if words := "{} is Absent, so has no part in {}." if model.absent else gone:
            yield MODEL_UNAVAILABLE(say(words, model.subject, game), model)


def fewest_playing(options: FalloutOptions, crew: Crew) -> int:
    return len(crew.roster) * options.playing_share // 100


@rules.on(ModelsSatOut)
def sit_out(campaign: Fallout, event: ModelsSatOut) -> Ruling:
    game = campaign.game(event.game)
    side = side_of(campaign, game, event.player)
    crew, models = side.crew, named(side, *event.models)
    if not may_sit_out(game, side):
        words = "{} is the Attacker in {}, so sits models out before {} does."
        message = say(words, side, game, game.defender)
        yield SETUP_ORDER(message, game, belongs_before=game.reached_at[Step.SITTING_OUT])
    yield from unavailable(game, side, models)

    playing = [model for model in crew.available if model not in models]
    least = fewest_playing(campaign.options, crew)
    if models and len(playing) < least:
        yield SITTING_OUT_HALF(
            f"{len(playing)} of the {len(crew.roster)} on {crew}'s roster would play, "
            f"and at least {least} must.",
            crew.roster_subject,
        )
    leaders = side.leaders
    if leaders and all(leader in models for leader in leaders):
        message = f"{crew} needs a Leader, so {listing(leaders, 'or')} must play."
        yield SITTING_OUT_LEADER(message, game, crew.roster_subject)
    yield SitOut(SAT_OUT, game, event, side, models)
