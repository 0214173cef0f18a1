"""The rules of every campaign about arranging a game and calling it off."""

from collections.abc import Iterable
from typing import Any

from ledger.rulebook.campaign import Campaign, require_different
from ledger.rulebook.events import GameArranged, GameCalledOff
from ledger.rulebook.messages import say
from ledger.rulebook.outcomes import Effect, Ruling
from ledger.rulebook.players import Player
from ledger.rulebook.section import Section
from ledger.rulebook.subjects import HasSubject

rules = Section("Arranged games")

NOT_ARRANGED = rules.warning("game.not-arranged", "Calling off a game that is not arranged.")
ARRANGED = rules.effect("game.arranged", "Two players have one arranged game, or none.")
rules.point(NOT_ARRANGED, at="opponent")


class Arrange(Effect):
    player: Player
    opponent: Player
    terms: GameArranged | None
    """None calls it off."""

    def apply(self, campaign: Any) -> None:
        pair = frozenset((self.player, self.opponent))
        campaign.arranged.pop(pair, None)
        if self.terms:
            campaign.arranged[pair] = campaign.position, self.terms

    def subjects(self) -> Iterable[HasSubject]:
        return [self.player, self.opponent]

    def describe(self) -> str:
        if self.terms:
            return say("{} and {} are to play on {}", self.player, self.opponent, self.terms.day)
        return f"{self.player} and {self.opponent} have no game arranged"


@rules.on(GameArranged, GameCalledOff)
def arrange(campaign: Campaign[Any, Any, Any], event: GameArranged | GameCalledOff) -> Ruling:
    player, opponent = campaign.player(event.player), campaign.player(event.opponent)
    require_different(player, opponent)
    terms = event if isinstance(event, GameArranged) else None
    if not terms and frozenset((player, opponent)) not in campaign.arranged:
        yield NOT_ARRANGED(f"{player} and {opponent} have no game to call off.", player, opponent)
    yield Arrange(ARRANGED, player, opponent, terms)
