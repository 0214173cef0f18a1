"""A claim that has lapsed is opened again, so that its player chooses the land themselves."""

from collections.abc import Iterable
from typing import Annotated, Any

from ledger.rulebook import (
    GAME_PLAYER,
    Effect,
    Game,
    GameEvent,
    HasSubject,
    PlayerName,
    Positive,
    Reporter,
    Ruling,
    Section,
    count,
    labelled,
    say,
)
from rules.territory.aggregates import Landholder, MapCampaign

REOPENING = Section("Claims that are reopened")
"""To list in the `sections` of a `RuleSet` whose claims lapse, with its event in `events`."""

REOPENED = REOPENING.effect(
    "claim.reopened", "Land that a ruling leaves owed can still be claimed."
)


class ClaimReopened(GameEvent, frozen=True, kw_only=True):
    """Lets a player claim from a game whose week or turn is over, within its allowance."""

    player: Annotated[PlayerName, labelled("Player", "Who may claim.")]
    amount: Annotated[Positive, labelled("Territories", "How many more they may take.")]

    reported_by = Reporter.ORGANISER


class Reopen(Effect):
    game: Game
    player: Landholder
    amount: int

    def apply(self, campaign: MapCampaign[Any, Any, Any]) -> None:
        campaign.reopened[self.game, self.player] += self.amount

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game, self.player]

    def describe(self) -> str:
        more = count(self.amount, "more territory", "more territories")
        return say("{} may claim {} from {}", self.player, more, self.game)


@REOPENING.on(ClaimReopened)
def reopen(campaign: MapCampaign[Any, Any, Any], event: ClaimReopened) -> Ruling:
    game, player = campaign.game(event.game), campaign.player(event.player)
    if player not in game.parties:
        raise GAME_PLAYER(say("{} had no part in {}.", player, game), game)
    yield Reopen(REOPENED, game, player, event.amount)
