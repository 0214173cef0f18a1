"""The end of the campaign, and who wins it."""

from ledger.rulebook import End, Ruling, Section, say
from rules.fallout_factions.aggregates import Fallout
from rules.fallout_factions.events import CampaignEnded, GameEnded
from rules.fallout_factions.steps import GAME_OPEN

rules = Section("Victory")

BY_CONTROL = rules.effect("victory.control", "At the end the most Control wins, shared on a tie.")


@rules.on(CampaignEnded)
def call_time(campaign: Fallout, event: CampaignEnded) -> Ruling:
    if campaign.ended:
        return
    for game in dict.fromkeys(crew.open_game for crew in campaign.players if crew.open_game):
        message = say(
            "{} has not ended, so it counts for nothing. Record its {} first.", game, GameEnded
        )
        yield GAME_OPEN.warning(message, game)
    remaining = [crew for crew in campaign.players if not crew.left]
    most = max((crew.control for crew in remaining), default=0)
    winners = tuple(crew for crew in remaining if crew.control == most)
    yield End(BY_CONTROL, winners, f"{most} Control, the most at the end")
