"""The rules of every campaign about confirming a game and raising a dispute."""

from typing import Any

from ledger.rulebook.campaign import GAME_PLAYER, Campaign
from ledger.rulebook.events import DisputeRaised, GameConfirmed
from ledger.rulebook.outcomes import Outcome
from ledger.rulebook.section import Section
from ledger.util.wording import listing

rules = Section("Disputes")


@rules.on(GameConfirmed)
def confirm(campaign: Campaign[Any, Any, Any], event: GameConfirmed) -> Outcome:
    game, player = campaign.game(event.game), campaign.player(event.player)
    parties = [campaign.players[name] for name in game.parties]
    if player not in parties:
        yield GAME_PLAYER(f"Only {listing(parties)} have a part in {game}, and not {player}.", game)


@rules.on(DisputeRaised)
def complain(campaign: Campaign[Any, Any, Any], event: DisputeRaised) -> Outcome:
    campaign.player(event.player)
    yield from ()
