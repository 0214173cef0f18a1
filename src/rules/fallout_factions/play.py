"""What every Scenario has: Rounds, Chems, Ploys, and models that go out of action."""

from collections.abc import Iterable

from ledger.rulebook import GameEvent, HasSubject, Posting, Ruling, Section, count, say
from ledger.rulebook.names import did_you_mean
from rules.fallout_factions.aggregates import Battle, Fallout, Member, Side, Step
from rules.fallout_factions.boston import Scenario, chem_account, same_title
from rules.fallout_factions.chems import CHEMS_UNKNOWN
from rules.fallout_factions.deployment import in_reserve
from rules.fallout_factions.events import (
    ChemUsed,
    ModelIncapacitated,
    PloyUsed,
    RoundStarted,
    TokenDetonated,
)
from rules.fallout_factions.models import Role
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.reputation import leg_up
from rules.fallout_factions.sitting_out import named, unavailable
from rules.fallout_factions.steps import PLAY, SCENARIO_ACTION, GameEffect, side_of

rules = Section("Play")

ROUND_LIMIT = rules.refusal(
    "round.limit", "A Round that is not the next, or is past the Scenario's last.", waivable=False
)
PLOY_TOKENS = rules.refusal("ploy.tokens", "A Ploy with no Ploy Token left. They stop at 0.")
PLOY_TIMING = rules.refusal("ploy.timing", "Last Gasp Effort or Short Fuse! at the wrong moment.")
ROUND_STARTED = rules.effect("round.started", "A Round begins.")
CHEM_USED = rules.effect("chems.used", "A dose that a crew holds is used up.")
PLOY_USED = rules.effect("ploy.used", "A Ploy costs a Ploy Token.")
INCAPACITATED = rules.effect(
    "model.incapacitated", "A model is out of action. In Kidnap a defending Champion leaves a body."
)
rules.point(ROUND_LIMIT, at="round")
rules.point(PLOY_TIMING, at="ploy")

LAST_GASP, SHORT_FUSE = "Last Gasp Effort", "Short Fuse!"


class BeginRound(GameEffect):
    round: int

    def apply(self, campaign: Fallout) -> None:
        self.game.reach(Step.PLAY, campaign.position)
        self.game.round = self.round

    def describe(self) -> str:
        return f"Round {self.round} begins"


class UsePloy(GameEffect):
    side: Side
    ploy: str
    paid: int

    def apply(self, campaign: Fallout) -> None:
        self.side.ploys_used += self.paid
        self.side.crew.ploys[self.ploy] = self.ploy

    def describe(self) -> str:
        return f"{self.side} spends {count(self.paid, 'Ploy Token')} on {self.ploy}"


class Incapacitate(GameEffect):
    side: Side
    model: Member
    leaves_body: bool

    def apply(self, campaign: Fallout) -> None:
        self.side.out_of_action.append(self.model)
        if self.leaves_body:
            self.game.bodies.append(self.model)

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game, self.model]

    def describe(self) -> str:
        body = " and leaves a body" if self.leaves_body else ""
        return say("{} is Incapacitated in {}{}", self.model.subject, self.game, body)


def last_round(options: FalloutOptions, game: Battle) -> int | None:
    """None in the Scenarios that our sources do not cover."""
    if game.scenario is Scenario.SABOTAGE:
        return options.sabotage_rounds
    return options.kidnap_rounds if game.scenario is Scenario.KIDNAP else None


def ploy_tokens_left(options: FalloutOptions, game: Battle, side: Side) -> int:
    return leg_up(options, game, side).ploy_tokens - side.ploys_used


def pay_for(options: FalloutOptions, game: Battle, side: Side, ploy: str, times: int = 1) -> Ruling:
    left = ploy_tokens_left(options, game, side)
    if times > left:
        had = leg_up(options, game, side).ploy_tokens
        words = "{} needs {} for {} and has {} left of {} in {}."
        message = say(words, side, count(times, "Ploy Token"), ploy, left, had, game)
        yield PLOY_TOKENS(message, *game.with_rosters)
    yield UsePloy(PLOY_USED, game, side, ploy, min(times, left))


@rules.on(*PLAY)
def keep_rounds(campaign: Fallout, event: GameEvent) -> Ruling:
    """Play begins in Round 1, whether or not that is recorded."""
    game = campaign.game(event.game)
    begun = game.step is Step.PLAY
    if not isinstance(event, RoundStarted):
        if not begun:
            yield BeginRound(ROUND_STARTED, game, 1)
        return
    last = last_round(campaign.options, game)
    if last and event.round > last:
        message = f"A {game.scenario} has {count(last, 'Round')}, so no Round {event.round}."
        raise ROUND_LIMIT(message, game)
    if event.round != game.round + 1 and (begun or event.round != 1):
        raise ROUND_LIMIT(
            say("{} is in Round {}, so Round {} is not the next.", game, game.round, event.round),
            game,
        )
    yield BeginRound(ROUND_STARTED, game, event.round)


@rules.on(ChemUsed)
def use_chem(campaign: Fallout, event: ChemUsed) -> Ruling:
    game = campaign.game(event.game)
    crew = side_of(campaign, game, event.player).crew
    account = campaign.account_name(crew, chem_account(event.chem))
    if account not in crew.accounts and event.chem not in campaign.chem_prices:
        hint = did_you_mean(event.chem, campaign.options.chem_prices)
        yield CHEMS_UNKNOWN.warning(f"{event.chem} is not a Chem of this campaign.{hint}")
    why = f"a dose used in Round {game.round}"
    yield Posting(CHEM_USED, crew, account, -1, why, game, is_loss=True)


@rules.on(PloyUsed)
def use_ploy(campaign: Fallout, event: PloyUsed) -> Ruling:
    game = campaign.game(event.game)
    side = side_of(campaign, game, event.player)
    if same_title(event.ploy, SHORT_FUSE):
        message = say(
            "Record {} as {}, with its token: it pays the Ploy Token.", SHORT_FUSE, TokenDetonated
        )
        raise SCENARIO_ACTION(message)
    if same_title(event.ploy, LAST_GASP):
        if game.scenario is not Scenario.KIDNAP or side is not game.defender:
            yield PLOY_TIMING(f"Only the Defender of a Kidnap may use {LAST_GASP}.", game)
        elif not game.bodies:
            words = (
                "{} moves a body, and there is none on the table in {}. "
                "Record the {} that left one first."
            )
            yield PLOY_TIMING(say(words, LAST_GASP, game, ModelIncapacitated), game)
    yield from pay_for(campaign.options, game, side, event.ploy)


@rules.on(ModelIncapacitated)
def incapacitate(campaign: Fallout, event: ModelIncapacitated) -> Ruling:
    game = campaign.game(event.game)
    side = side_of(campaign, game, event.player)
    (model,) = named(side, event.model)
    yield from unavailable(game, side, [model])
    yield from in_reserve(game, [model])
    is_quarry = game.scenario is Scenario.KIDNAP and side is game.defender
    leaves_body = event.body and is_quarry and model.role is Role.CHAMPION
    yield Incapacitate(INCAPACITATED, game, side, model, leaves_body)
