"""Sabotage: explosives, Reinforcements, the points and the Story Outcomes."""

from collections.abc import Iterable
from itertools import zip_longest

from ledger.rulebook import HasSubject, Posting, Ruling, Section, count, say
from rules.fallout_factions import results
from rules.fallout_factions.aggregates import Battle, Fallout, FreeAction, Member, Token, TokenState
from rules.fallout_factions.boston import MODIFICATIONS, PARTS, Scenario
from rules.fallout_factions.deployment import in_reserve
from rules.fallout_factions.events import (
    ExplosivesTested,
    GameEnded,
    ReinforcementsArrived,
    RoundStarted,
    TokenDetonated,
    TokenPrimed,
)
from rules.fallout_factions.play import PLOY_TIMING, SHORT_FUSE, pay_for
from rules.fallout_factions.results import RESULT_CONFLICT, RESULT_PLAY, Finish, Score
from rules.fallout_factions.sitting_out import named, unavailable
from rules.fallout_factions.steps import GameEffect, game_of
from rules.fallout_factions.story import Grant

rules = Section("Sabotage")

TOKEN_STATE = rules.refusal(
    "token.state",
    "No such token; priming one that is not safe; testing or detonating one that is not primed.",
    waivable=False,
)
REINFORCEMENTS_ROUND = rules.refusal(
    "reinforcements.round", "A group in Round 1, a second group in a Round, or one group twice."
)
PRIMED = rules.effect("token.primed", "The Attacker primes a token.")
TESTED = rules.effect("token.tested", "An Explosives Test makes a token safe, or adds Harm.")
DETONATED = rules.effect("token.detonated", "Short Fuse! removes a primed token.")
STATED = rules.effect("token.stated", "Stated tokens are numbered from 1, the detonated first.")
ARRIVED = rules.effect("reinforcements.arrived", "A group of Reinforcements is set up.")
OUTCOME = rules.effect("sabotage.outcome", "Control, Parts or a free action for a Sabotage.")
rules.point(TOKEN_STATE, at="token")
rules.point(REINFORCEMENTS_ROUND, at="group")

_MODIFY = FreeAction(MODIFICATIONS)


class Handle(GameEffect):
    """A token is primed or tested."""

    token: Token
    state: TokenState
    harm: int
    models: list[Member]
    deed: str

    def apply(self, campaign: Fallout) -> None:
        self.token.state = self.state
        self.token.harm += self.harm
        self.game.tokens_handled_in = self.game.round

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game, *self.models]

    def describe(self) -> str:
        return self.deed


class Detonate(GameEffect):
    token: Token

    def apply(self, campaign: Fallout) -> None:
        self.token.state = TokenState.DETONATED

    def describe(self) -> str:
        return f"the charge on token {self.token.number} detonates"


class StateTokens(GameEffect):
    primed: int
    detonated: int

    def apply(self, campaign: Fallout) -> None:
        stated = [TokenState.DETONATED] * self.detonated + [TokenState.PRIMED] * self.primed
        for token, state in zip_longest(self.game.tokens, stated):
            token.state = state or TokenState.SAFE

    def describe(self) -> str:
        return f"the stated tokens are {self.primed} primed and {self.detonated} detonated"


class Arrive(GameEffect):
    group: int

    def apply(self, campaign: Fallout) -> None:
        self.game.arrivals.append((self.group, self.game.round))

    def describe(self) -> str:
        return f"{self.game.defender} brings on group {self.group}"


def _token(game: Battle, number: int, state: TokenState, deed: str) -> Token:
    if not 1 <= number <= len(game.tokens):
        raise TOKEN_STATE(
            say("{} has tokens 1 to {}, and no {}.", game, len(game.tokens), number), game
        )
    token = game.tokens[number - 1]
    if token.state is not state:
        message = say(
            "Token {} of {} is {}, and must be {} to be {}.", number, game, token.state, state, deed
        )
        raise TOKEN_STATE(message, game)
    return token


@rules.on(TokenPrimed)
def prime(campaign: Fallout, event: TokenPrimed) -> Ruling:
    game = game_of(campaign, event, Scenario.SABOTAGE)
    attacker, _ = game.opposed()
    models = named(attacker, event.model)
    yield from unavailable(game, attacker, models)
    token = _token(game, event.token, TokenState.SAFE, "primed")
    deed = f"{models[0].subject if models else attacker} primes token {token.number}"
    yield Handle(PRIMED, game, token, TokenState.PRIMED, 0, models, deed)


@rules.on(ExplosivesTested)
def defuse(campaign: Fallout, event: ExplosivesTested) -> Ruling:
    game, options = game_of(campaign, event, Scenario.SABOTAGE), campaign.options
    _, defender = game.opposed()
    models = named(defender, event.model)
    yield from unavailable(game, defender, models)
    yield from in_reserve(game, models)
    token = _token(game, event.token, TokenState.PRIMED, "tested")
    state, harm, fate = TokenState.PRIMED, 0, "stays primed"
    if event.hits >= options.defuse_hits:
        state, fate = TokenState.SAFE, "is safe again"
    elif event.hits >= options.harm_hits:
        harm, fate = 1, "takes a Harm Token and stays primed"
    tester = models[0].subject if models else defender
    deed = f"{tester} scores {count(event.hits, 'Hit')} on token {token.number}, which {fate}"
    yield Handle(TESTED, game, token, state, harm, models, deed)


@rules.on(TokenDetonated)
def detonate(campaign: Fallout, event: TokenDetonated) -> Ruling:
    game, options = game_of(campaign, event, Scenario.SABOTAGE), campaign.options
    if game.round < options.short_fuse_round:
        words = (
            "{} must wait until Round {}, and {} is in Round {}. If it was later, record {} first."
        )
        message = say(words, SHORT_FUSE, options.short_fuse_round, game, game.round, RoundStarted)
        yield PLOY_TIMING(message, game)
    elif game.tokens_handled_in == game.round:
        words = (
            "{} comes at the start of a Round, and a token has been primed or tested in Round "
            "{} of {}."
        )
        yield PLOY_TIMING(say(words, SHORT_FUSE, game.round, game), game)
    yield from pay_for(options, game, game.opposed()[0], SHORT_FUSE)
    yield Detonate(DETONATED, game, _token(game, event.token, TokenState.PRIMED, "detonated"))


@rules.on(ReinforcementsArrived)
def reinforce(campaign: Fallout, event: ReinforcementsArrived) -> Ruling:
    game = game_of(campaign, event, Scenario.SABOTAGE)
    first = campaign.options.reinforcements_round
    if game.round < first:
        message = say(
            "Reinforcements arrive from Round {}, and {} is in Round {}.", first, game, game.round
        )
        yield REINFORCEMENTS_ROUND(message, game)
    for group, arrived_in in game.arrivals:
        if group == event.group or arrived_in == game.round:
            rule = "A group arrives only once" if group == event.group else "One arrives a Round"
            message = say("Group {} arrived in Round {} of {}. {}.", group, arrived_in, game, rule)
            yield REINFORCEMENTS_ROUND(message, game)
            break
    yield Arrive(ARRIVED, game, event.group)


@rules.on(GameEnded)
def score(campaign: Fallout, event: GameEnded) -> Ruling:
    game, options = campaign.game(event.game), campaign.options
    if game.scenario is not Scenario.SABOTAGE or results.is_bare_fact(game, event):
        return
    attacker, defender = game.opposed()
    were_primed = game.count_tokens(TokenState.PRIMED)
    were_detonated = game.count_tokens(TokenState.DETONATED)
    primed = were_primed if event.primed is None else event.primed
    detonated = were_detonated if event.detonated is None else event.detonated
    figures = f"{primed} primed and {detonated} detonated"
    differs = (primed, detonated) != (were_primed, were_detonated)
    if differs and game.scored_in_play:
        words = "The result has {}, but the play recorded in {} leaves {} primed and {} detonated."
        message = say(words, figures, game, were_primed, were_detonated)
        yield RESULT_PLAY(message, game, repair={"primed": None, "detonated": None})
    if (safe := len(game.tokens) - primed - detonated) < 0:
        raise RESULT_CONFLICT(
            say("{} has {} tokens, so not {}.", game, len(game.tokens), figures), game
        )
    if detonated > were_detonated:
        yield from pay_for(options, game, attacker, SHORT_FUSE, detonated - were_detonated)
    if differs:
        yield StateTokens(STATED, game, primed, detonated)

    fled = results.side_named(campaign, game, event.retreated) is attacker
    attack = {
        count(primed, "primed token"): primed * options.primed_points,
        count(detonated, "detonated token"): detonated * options.primed_points,
    }
    defence = {
        count(safe, "safe token"): safe * options.safe_points,
        "the retreat": fled * options.sabotage_retreat_points,
    }
    scores = {attacker: Score(attack), defender: Score(defence)}
    yield from results.finish(campaign, game, event, scores)


@rules.after(Finish)
def reward(campaign: Fallout, end: Finish) -> Ruling:
    game, options = end.game, campaign.options
    if game.scenario is not Scenario.SABOTAGE or not end.winner:
        return
    attacker, defender = game.opposed()
    yield from results.shift_control(OUTCOME, game, end.winner, options.sabotage_control)
    if end.winner is attacker:
        detonated = game.count_tokens(TokenState.DETONATED)
        why = f"{count(detonated, 'token')} detonated in a Sabotage against {defender}"
        parts = detonated * options.detonation_parts
        yield Posting(OUTCOME, attacker.crew, PARTS, parts, why, game)
        yield from results.shift_control(OUTCOME, game, defender, -options.sabotage_control_lost)
    elif options.free_modifications:
        yield Grant(OUTCOME, game, defender.crew, [_MODIFY] * options.free_modifications)
