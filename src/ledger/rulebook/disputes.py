"""The rules of every campaign about confirming a game and raising a dispute."""

from typing import Any

from ledger.rulebook.campaign import GAME_PLAYER, Campaign
from ledger.rulebook.english import listing
from ledger.rulebook.events import DisputeRaised, GameConfirmed
from ledger.rulebook.outcomes import Outcome
from ledger.rulebook.section import Section

rules = Section("Disputes")


@rules.on(GameConfirmed)
def confirm(campaign: Campaign[Any, Any, Any], event: GameConfirmed) -> Outcome:
    game, player = campaign.game(event.game), campaign.player(event.player)
    if player not in game.parties:
        message = f"Only {listing(game.parties)} have a part in {game}, and not {player}."
        yield GAME_PLAYER(message, game)


@rules.on(DisputeRaised)
def complain(campaign: Campaign[Any, Any, Any], event: DisputeRaised) -> Outcome:
    campaign.player(event.player)
    yield from ()
