"""What a Fallout campaign is waiting for, and what a ruling leaves owed."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ledger.rulebook import Due, Owed, count, listing, say
from ledger.rulebook.events import EventVoided
from ledger.rulebook.messages import at_terminal
from rules.fallout_factions.aggregates import Battle, Crew, Fallout, FreeAction, Step, TokenState
from rules.fallout_factions.boston import RECUPERATE, Scenario
from rules.fallout_factions.due_in_setup import crews_of, due_in_setup
from rules.fallout_factions.events import (
    CaptiveResolved,
    CrewFormed,
    Fate,
    GameEnded,
    IncomeCollected,
    RoundStarted,
    StoryActionTaken,
)
from rules.fallout_factions.play import last_round


def what_is_due(campaign: Fallout, only: Crew | None) -> Iterator[Due]:
    games = [game for game in campaign.games if not only or only in game.parties]
    for game in games:
        yield from _captives(game) if game.ended_at else _open_game(campaign, game)
    for crew in [only] if only else campaign.players:
        if not crew.left:
            yield from _income(crew, games)
            yield from _free_actions(crew)
    if only and not (only.left or only.roster or only.open_game):
        yield Due((only,), CrewFormed, f"{only} has yet to give a roster.")


def _open_game(campaign: Fallout, game: Battle) -> Iterator[Due]:
    """Its next step and, unless its set-up is being followed and is unfinished, its end."""
    options, crews = campaign.options, crews_of(game.sides)
    if not game.scenario and (gone := [side for side in game.sides if side.crew.left]):
        what = say(
            "{} left before {} had a Scenario. Strike it out, or give it one.", listing(gone), game
        )
        yield Due((), EventVoided, what, game, entries=({"target": game.name},))
        return
    setup = list(due_in_setup(campaign, game))
    yield from setup
    last = last_round(options, game)
    if crews and not setup and (last is None or game.round < last):
        what = say(
            "{} is in Round {}{}. Start the next.", game, game.round, f" of {last}" if last else ""
        )
        yield Due(crews, RoundStarted, what, game, entries=({"round": game.round + 1},))
    if game.scenario and not (setup and (game.entered_by or game.step >= Step.BATTLEFIELD)):
        what = say("{} have not reported the end of {}.", listing(game.sides), game)
        yield Due(crews, GameEnded, what, game, entries=(settled_in_play(game),))


def settled_in_play(game: Battle) -> dict[str, Any]:
    if game.scored_in_play and game.scenario is Scenario.SABOTAGE:
        states = TokenState.PRIMED, TokenState.DETONATED
        return {state.value: game.count_tokens(state) for state in states}
    if game.scored_in_play and game.scenario is Scenario.KIDNAP:
        return {"kidnapped": tuple(map(str, game.captives))}
    return {}


def _captives(game: Battle) -> Iterator[Due]:
    for captive in game.unresolved:
        if not (crew := game.opposed()[0].crew).left:
            what = say("{} has yet to ransom or interrogate {}, from {}.", crew, captive, game)
            yield Due((crew,), CaptiveResolved, what, game, entries=({"model": captive.name},))


def _income(crew: Crew, games: list[Battle]) -> Iterator[Due]:
    """Where an organiser enters the games, the club may well keep income on paper."""
    for game in reversed(games):
        if game.entered_by and game.ended_at and game.owes_income_to(crew):
            earlier = "" if game is crew.last_game else f", an earlier {game.scenario}"
            what = say("{} has yet to collect income from {}{}.", crew, game, earlier)
            if crew.open_game:
                what += " It is kept until the game that is open has ended."
            yield Due((crew,), IncomeCollected, what, game, entries=() if crew.open_game else ({},))


def _free_actions(crew: Crew) -> Iterator[Due]:
    for free, times in Counter(crew.free_actions).items():
        again = f", {count(times, 'time')}," if times > 1 else ""
        what = f"{crew} has a free {free} to take{again} before " + at_terminal("its", "the")
        what += " next game."
        yield Due((crew,), StoryActionTaken, what, entries=(entry_for(crew, free),))


def entry_for(crew: Crew, free: FreeAction) -> dict[str, Any]:
    """The fields of the Story Action that it settles."""
    models = [model.name for model in ([free.model] if free.model else crew.roster)]
    legal = {"action": free.actions, "model": models}
    known: dict[str, Any] = {n: values[0] for n, values in legal.items() if len(values) == 1}
    if RECUPERATE in free.actions and free.model and free.model.absent:
        known["absent"] = False
    return {**known, "free": True}


def what_is_owed(before: Fallout, after: Fallout) -> Iterator[Owed]:
    """The outcomes that have changed hands: free Story Actions, captives and income."""
    for game in after.games:
        earlier = before.games.get(game.name)
        had = {_grant(*granted) for granted in (earlier.granted if earlier else ())}
        for crew, action in game.granted:
            if _grant(crew, action) not in had:
                model = action.model.name if action.model else None
                taken = StoryActionTaken(
                    player=crew.name, action=action.actions[0], model=model, free=True
                )
                yield Owed(say("{} is owed a free {} from {}.", crew, action, game), taken)
        waiting = {captive.names[0] for captive in (earlier.unresolved if earlier else ())}
        for captive in game.unresolved if game.ended_at else ():
            if captive.names[0] not in waiting:
                ransom = CaptiveResolved(game=game.name, model=captive.name, choice=Fate.RANSOM)
                what = say(
                    "{} may ransom or interrogate {}, from {}.", game.attacker, captive, game
                )
                yield Owed(what, ransom)
        yield from _income_in_doubt(earlier, game) if earlier else ()


def _grant(crew: Crew, free: FreeAction) -> tuple[object, ...]:
    """What is the same in two replays, even if only one of them has a model's new name."""
    return crew.name, free.actions, free.model and free.model.names[0]


def _income_in_doubt(earlier: Battle, game: Battle) -> Iterator[Owed]:
    """Income is a reported fact, so only the organiser can say what another result brings."""
    was = {side.crew.name: side.result for side in earlier.sides}
    for side in game.sides:
        if side.income and (result := was.get(side.crew.name)) and result is not side.result:
            words = (
                "{} collected income from {} for a {}, and now has a {}. Amend that if it "
                "depends on the result."
            )
            yield Owed(say(words, side, game, result, side.result), None)
