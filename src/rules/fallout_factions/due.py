"""What a Fallout campaign is waiting for, and what a ruling leaves owed."""

from collections.abc import Iterator

from ledger.rulebook import Due, Owed, listing
from rules.fallout_factions.aggregates import Fallout
from rules.fallout_factions.events import CaptiveResolved, Fate, GameEnded, StoryActionTaken
from rules.fallout_factions.story import free_in_words


def what_is_due(campaign: Fallout) -> Iterator[Due]:
    for game in campaign.games:
        if not game.ended_at:
            what = f"{listing(game.sides)} have not reported the end of {game}."
            yield Due(tuple(side.crew for side in game.sides), GameEnded, what, game)
        elif game.unresolved:
            (attacker, _), captives = game.opposed(), listing(game.unresolved)
            what = f"{attacker} has yet to ransom or interrogate {captives}, from {game}."
            yield Due((attacker.crew,), CaptiveResolved, what, game)
    for crew in campaign.players:
        if crew.free_actions and not crew.left:
            what = f"{crew} has {free_in_words(crew.free_actions)} to take before its next game."
            yield Due((crew,), StoryActionTaken, what)


def what_is_owed(before: Fallout, after: Fallout) -> Iterator[Owed]:
    """The outcomes that have changed hands: free Story Actions, and the fate of captives."""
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
