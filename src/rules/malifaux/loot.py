"""Loot: what a win gives the leader for their next game."""

from collections.abc import Iterable

from ledger.rulebook import Effect, HasSubject, Result, Ruling, Section
from rules.malifaux.aggregates import Battle, Malifaux, Side
from rules.malifaux.cards import BLACK_JOKER, LOOT_NAMES, RED_JOKER, value_of
from rules.malifaux.events import LootChosen

rules = Section("Loot")

CHOICE = rules.refusal("loot.choice", "Choosing loot without a Red Joker in hand.", waivable=False)
USED = rules.effect("loot.used", "A player's next game spends their loot, whatever its result.")
WON = rules.effect("loot.won", "The winner takes the mission's loot. The Black Joker gives none.")
CHOSEN = rules.effect("loot.chosen", "The Red Joker becomes the loot that its winner names.")
rules.point(CHOICE, at="player")


class LootEffect(Effect):
    side: Side
    loot: str
    game: Battle | None = None

    def subjects(self) -> Iterable[HasSubject]:
        player = self.side.player
        return [thing for thing in (player, player.loot_subject, self.game) if thing]


class SpendLoot(LootEffect):
    def apply(self, campaign: Malifaux) -> None:
        self.side.loot_used = self.loot

    def describe(self) -> str:
        loot = f"the {RED_JOKER}, never chosen" if self.loot == RED_JOKER else self.loot
        return f"{self.side.player} spends {loot}"


class WinLoot(LootEffect):
    def apply(self, campaign: Malifaux) -> None:
        self.side.loot_won = self.loot

    def describe(self) -> str:
        if self.loot == RED_JOKER:
            return f"{self.side.player} wins the {RED_JOKER}, and may choose any loot"
        return f"{self.side.player} wins {self.loot} for the next game"


class ChooseLoot(WinLoot):
    def describe(self) -> str:
        return f"{self.side.player} takes {self.loot} for the {RED_JOKER}"


def named_by(card: str) -> str | None:
    if card == BLACK_JOKER:
        return None
    return card if card == RED_JOKER else LOOT_NAMES[value_of(card) - 1]


def carried(game: Battle) -> Ruling:
    """What each side brings to a game, and what the winner takes from it."""
    for side in game.sides:
        if brought := side.player.loot:
            yield SpendLoot(USED, side, brought, game)
    prize = named_by(game.mission.flips.loot) if game.mission else None
    for side in game.sides:
        if prize and side.result is Result.WIN:
            yield WinLoot(WON, side, prize, game)


@rules.on(LootChosen)
def choose(campaign: Malifaux, event: LootChosen) -> Ruling:
    player = campaign.player(event.player)
    side = player.last_side
    if side and side.loot_won == RED_JOKER:
        yield ChooseLoot(CHOSEN, side, LOOT_NAMES[event.loot - 1])
    elif side and side.loot_used == RED_JOKER:
        message = f"{player}'s {RED_JOKER} was spent by the next game."
        yield CHOICE(message, player.loot_subject, belongs_before=side.played_at)
    else:
        message = f"Only a {RED_JOKER} gives a choice, and {player} has {player.loot or 'no loot'}."
        yield CHOICE(message, player.loot_subject)
