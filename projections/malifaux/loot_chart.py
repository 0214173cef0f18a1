"""What each loot does for the leader who carries it, for one game."""

from collections.abc import Iterator

from ledger import Replay
from projections.kit.rows import Row
from projections.kit.table import table_of
from rules.malifaux import Malifaux
from rules.malifaux.cards import LOOT_NAMES, RED_JOKER

EFFECTS = {
    "Cursed": 'The leader may take 1 unavoidable wound to spare a friend within 6" 1 damage.',
    "From the Shadows": (
        'The leader sets up anywhere over 6" from the enemy zone, but cannot interact in turn 1.'
    ),
    "Armour +1": "The leader takes 1 less from any damage, though never under 1.",
    "Prepared Field": "Charging the leader hurts as hazardous terrain does.",
    "Fast": "The leader can begin one activation of the game Fast.",
    "Hazardous Terrain": "Once the zones are settled, make one terrain piece hazardous all game.",
    "Hatred": "Name an enemy model: the leader's attack flips on it are positive.",
    "Fated": "A soulstone spent on the leader's damage prevention stops 1 more.",
    "Distracted": "The enemy leader cannot interact while your leader can see them.",
    "Companion": 'The leader may chain-activate after a friend who finishes within 6".',
    "Accomplice": 'A friend within 6" may chain-activate after the leader.',
    "Infiltration": "Name an enemy model: its attack flips on the leader are negative.",
    "Empowered": "On activating, the leader gains +1 to any one stat until they next activate.",
    RED_JOKER: "The winner chooses any loot after the game.",
}


class LootRow(Row, frozen=True):
    number: int | None
    loot: str
    effect: str
    held_by: tuple[str, ...]


@table_of(LootRow, key=("loot",))
def loot(replay: Replay[Malifaux]) -> Iterator[LootRow]:
    """What each loot does, its number on the chart, and who takes it into their next game."""
    for number, name in (*enumerate(LOOT_NAMES, 1), (None, RED_JOKER)):
        holders = tuple(player.name for player in replay.campaign.remaining if player.loot == name)
        yield LootRow(number, name, EFFECTS[name], holders)
