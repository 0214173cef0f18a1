"""The rules of every campaign about confirming a game and raising a dispute."""

from typing import Any

from ledger.rulebook.campaign import GAME_PLAYER, Campaign
from ledger.rulebook.english import listing
from ledger.rulebook.events import DisputeRaised, GameConfirmed
from ledger.rulebook.messages import say
from ledger.rulebook.outcomes import Ruling
from ledger.rulebook.section import Section

rules = Section("Disputes")


@rules.on(GameConfirmed)
def confirm(campaign: Campaign[Any, Any, Any], event: GameConfirmed) -> Ruling:
    game, player = campaign.game(event.game), campaign.player(event.player)
    if player not in game.parties:
        message = say("Only {} have a part in {}, and not {}.", listing(game.parties), game, player)
        yield GAME_PLAYER(message, game)


@rules.on(DisputeRaised)
def complain(campaign: Campaign[Any, Any, Any], event: DisputeRaised) -> Ruling:
    campaign.player(event.player)
    yield from ()
