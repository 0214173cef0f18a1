"""What a Fallout campaign is waiting for."""

from collections.abc import Iterator

from ledger.rulebook import Due, listing
from rules.fallout_factions.aggregates import Fallout
from rules.fallout_factions.events import CaptiveResolved, GameEnded, StoryActionTaken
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
