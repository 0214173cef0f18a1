"""What a Fallout campaign is waiting for, and what a ruling leaves owed."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ledger.rulebook import Due, Owed, count, listing
from ledger.rulebook.events import EventVoided
from rules.fallout_factions.aggregates import Battle, Crew, Fallout, TokenState
from rules.fallout_factions.boston import Scenario
from rules.fallout_factions.due_in_setup import crews_of, due_in_setup, names, numbers
from rules.fallout_factions.events import (
    CaptiveResolved,
    Fate,
    GameEnded,
    RoundStarted,
    StoryActionTaken,
)
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.play import last_round, ploy_tokens_left


def what_is_due(campaign: Fallout, only: Crew | None) -> Iterator[Due]:
    for game in campaign.games:
        if not only or only in game.parties:
            yield from _captives(game) if game.ended_at else _open_game(campaign, game)
    for crew in [only] if only else campaign.players:
        if not crew.left:
            yield from _free_actions(crew)


def _open_game(campaign: Fallout, game: Battle) -> Iterator[Due]:
    """Its next step and, since any step may be skipped once it has a Scenario, its end."""
    options, crews = campaign.options, crews_of(game.sides)
    if not game.scenario and (gone := [side for side in game.sides if side.crew.left]):
        what = f"{listing(gone)} left before {game} had a Scenario. Strike it out, or give it one."
        yield Due((), EventVoided, what, game, entries=({"target": game.name},))
        return
    setup = list(due_in_setup(campaign, game))
    yield from setup
    last = last_round(options, game)
    if crews and not setup and (last is None or game.round < last):
        what = f"{game} is in Round {game.round}{f' of {last}' if last else ''}. Start the next."
        yield Due(crews, RoundStarted, what, game, entries=({"round": game.round + 1},))
    if game.scenario:
        what = f"{listing(game.sides)} have not reported the end of {game}."
        known, choices = _figures(options, game)
        choices["retreated"] = names(game.sides)
        yield Due(crews, GameEnded, what, game, None, (known,), choices)


def _figures(
    options: FalloutOptions, game: Battle
) -> tuple[dict[str, Any], dict[str, tuple[Any, ...]]]:
    """Those that the recorded play has settled, and what each of the others can be."""
    if game.scenario is Scenario.SABOTAGE:
        if game.scored_in_play:
            states = TokenState.PRIMED, TokenState.DETONATED
            return {state.value: game.count_tokens(state) for state in states}, {}
        tokens, fuses = len(game.tokens), ploy_tokens_left(options, game, game.opposed()[0])
        return {}, {"primed": numbers(0, tokens), "detonated": numbers(0, min(tokens, fuses))}
    if game.scenario is Scenario.KIDNAP:
        _, defender = game.opposed()
        at_large = [champion for champion in defender.champions if champion not in game.captives]
        standing = [champion for champion in at_large if champion not in defender.out_of_action]
        rescues: dict[str, tuple[Any, ...]] = {
            "bodies_home": numbers(0, len(at_large)),
            "champions_out": numbers(0, len(standing)),
        }
        if game.scored_in_play:
            return {"kidnapped": names(game.captives)}, rescues
        return {}, {"kidnapped": names(at_large), **rescues}
    return {}, {"winner": names(game.sides)}


def _captives(game: Battle) -> Iterator[Due]:
    for captive in game.unresolved:
        if not (crew := game.opposed()[0].crew).left:
            what = f"{crew} has yet to ransom or interrogate {captive}, from {game}."
            yield Due((crew,), CaptiveResolved, what, game, entries=({"model": captive.name},))


def _free_actions(crew: Crew) -> Iterator[Due]:
    for free, times in Counter(crew.free_actions).items():
        again = f", {count(times, 'time')}," if times > 1 else ""
        what = f"{crew} has a free {free} to take{again} before its next game."
        models = names([free.model] if free.model else crew.roster)
        legal = {"action": free.actions, "model": models}
        known = {name: values[0] for name, values in legal.items() if len(values) == 1}
        choices = {name: values for name, values in legal.items() if name not in known}
        yield Due((crew,), StoryActionTaken, what, None, None, ({**known, "free": True},), choices)


def what_is_owed(before: Fallout, after: Fallout) -> Iterator[Owed]:
    """The outcomes that have changed hands: free Story Actions, captives and income."""
    for game in after.games:
        earlier = before.games.get(game.name)
        had = {(crew.name, str(action)) for crew, action in (earlier.granted if earlier else ())}
        for crew, action in game.granted:
            if (crew.name, str(action)) not in had:
                model = action.model.name if action.model else None
                taken = StoryActionTaken(
                    player=crew.name, action=action.actions[0], model=model, free=True
                )
                yield Owed(f"{crew} is owed a free {action} from {game}.", taken)
        waiting = {captive.name for captive in (earlier.unresolved if earlier else ())}
        for captive in game.unresolved if game.ended_at else ():
            if captive.name not in waiting:
                ransom = CaptiveResolved(game=game.name, model=captive.name, choice=Fate.RANSOM)
                what = f"{game.attacker} may ransom or interrogate {captive}, from {game}."
                yield Owed(what, ransom)
        yield from _income_in_doubt(earlier, game) if earlier else ()


def _income_in_doubt(earlier: Battle, game: Battle) -> Iterator[Owed]:
    """Income is a reported fact, so only the organiser can say what another result brings."""
    was = {side.crew.name: side.result for side in earlier.sides}
    for side in game.sides:
        if side.income and (result := was.get(side.crew.name)) and result is not side.result:
            yield Owed(
                f"{side} collected its income from {game} for a {result}, and now has a "
                f"{side.result}. Amend that if it depends on the result.",
                None,
            )
