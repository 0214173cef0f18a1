"""The figures of a game's end: those that can be given, and those that must."""

from collections.abc import Iterable
from contextlib import suppress

from ledger.rulebook import Objection, Offered
from rules.fallout_factions.aggregates import Battle, Fallout, Side, TokenState
from rules.fallout_factions.boston import COVERED, Scenario
from rules.fallout_factions.events import GameEnded, GameStarted
from rules.fallout_factions.games import attacker_named
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.play import PLOY_TOKENS, ploy_tokens_left
from rules.fallout_factions.results import RESULT_PLAY, is_bare_fact
from rules.fallout_factions.scenarios import tokens_of

_LONGEST_LIST = 100


def up_to(most: int) -> range | None:
    """None if there are too many to pick from, so that the number is typed."""
    return range(most + 1) if most < _LONGEST_LIST else None


def as_if_begun(campaign: Fallout, start: GameStarted) -> Battle:
    """It is not judged, since a late game may be legal only where its date will put it."""
    crews = map(campaign.player, (start.player, start.opponent))
    one, other = (Side(crew, crew.reputation) for crew in crews)
    game = Battle(start.id, (one, other), start.date, first_clash=False)
    game.settled_scenario, game.attacker = start.scenario, attacker_named(start, one, other)
    game.tokens = tokens_of(campaign.options, start.scenario)
    return game


def figures(options: FalloutOptions, game: Battle) -> Offered:
    """The values of each that the recorded play has not settled."""
    sides = [str(side) for side in game.sides]
    is_settled = game.scored_in_play and options.enforces(RESULT_PLAY)
    found: dict[str, Iterable[object] | None] = {}
    if game.scenario is Scenario.SABOTAGE and not is_settled:
        tokens = fuses = len(game.tokens)
        if options.enforces(PLOY_TOKENS):
            left = ploy_tokens_left(options, game, game.opposed()[0])
            fuses = min(tokens, left + game.count_tokens(TokenState.DETONATED))
        found = {"primed": up_to(tokens), "detonated": up_to(fuses)}
    elif game.scenario is Scenario.KIDNAP:
        _, defender = game.opposed()
        at_large = [
            each for each in defender.champions if not (is_settled and each in game.captives)
        ]
        standing = [each for each in at_large if each not in defender.out_of_action]
        found = {} if is_settled else {"kidnapped": [each.name for each in at_large]}
        found |= {"bodies_home": up_to(len(at_large)), "champions_out": up_to(len(standing))}
    elif game.scenario not in COVERED:
        found = {"winner": sides}
    return {**found, "retreated": sides}


def counts_wanted(game: Battle) -> tuple[str, ...]:
    """The counts that score, and that no recorded play can stand in for."""
    if game.scenario is Scenario.KIDNAP:
        return "bodies_home", "champions_out"
    is_untold = game.scenario is Scenario.SABOTAGE and not game.scored_in_play
    return ("primed", "detonated") if is_untold else ()


def lacking(campaign: Fallout, end: GameEnded, start: GameStarted | None) -> list[str]:
    """None is needed with a bare winner, or once the others leave no token or Champion over."""
    # A game or a player that is not there is the rules' to refuse.
    with suppress(Objection):
        is_new = start and end.game not in campaign.games
        game = as_if_begun(campaign, start) if start and is_new else campaign.game(end.game)
        counts = {name: getattr(end, name) for name in counts_wanted(game)}
        room = len(game.tokens)
        if game.scenario is Scenario.KIDNAP:
            captives = game.captives if end.kidnapped is None else end.kidnapped
            room = len(game.opposed()[1].champions) - len(captives)
        is_bare = is_bare_fact(game, end) or (game.ended_at and end.winner)
        if room > sum(filter(None, counts.values())) and not is_bare:
            return [name for name, given in counts.items() if given is None]
    return []
