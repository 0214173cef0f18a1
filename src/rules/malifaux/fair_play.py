"""What a player cannot enter alone once a game is played, and what its report would cost."""

from collections.abc import Iterator

from ledger.rulebook import Forbidden, Section, ShutsOut
from rules.malifaux.aggregates import Malifaux, Syndicate
from rules.malifaux.cards import RED_JOKER
from rules.malifaux.events import CrewHired, GamePlayed

rules = Section("Playing fair")


@rules.guards(CrewHired)
def hire_first(campaign: Malifaux, event: CrewHired, writer: Syndicate) -> Iterator[Forbidden]:
    if campaign.turn and writer in campaign.turn.games:
        yield Forbidden(f"{writer} has played in {campaign.turn}, so it is too late to hire.")


@rules.guards(GamePlayed)
def choose_first(campaign: Malifaux, event: GamePlayed, writer: Syndicate) -> Iterator[ShutsOut]:
    for player in map(campaign.player, (event.player, event.opponent)):
        if player.loot == RED_JOKER:
            why = f"{player} has yet to choose loot for the {RED_JOKER}, which this game spends."
            yield ShutsOut(player, why + " After that, only the organiser can enter the choice.")
