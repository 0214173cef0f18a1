"""All that one ruling leaves owed can be granted together."""

import pytest

import projections
from tests.support import replayed

# Only the middle one of three territories is free, and each player is owed it.
BOLT_ACTION = """
- CampaignStarted: {name: Test, rules: bolt-action, start: 2019-05-13}
- MapDrawn: {grid: square, columns: 3, rows: 1}
- PlayerJoined: {player: Red, capital: 1}
- PlayerJoined: {player: Blue, capital: 3}
- WeekClosed: {week: 1}
- GamePlayed: {id: g1, date: 2019-05-14, player: Red, opponent: Blue, result: win, roll: 2}
"""
MALIFAUX = """
- CampaignStarted: {name: Test, rules: malifaux, start: 2019-05-13}
- MapDrawn: {grid: square, columns: 3, rows: 1}
- PlayerJoined: {player: Red, base: 1}
- PlayerJoined: {player: Blue, base: 3}
- TurnStarted: {missions: [{loot: 1}]}
- TurnStarted: {missions: [{loot: 1}]}
- TurnStarted: {missions: [{loot: 1}]}
- GamePlayed: {id: g1, before: 6, player: Red, opponent: Blue, result: win, mission: 1}
- GamePlayed: {id: g2, before: 7, player: Blue, opponent: Red, result: win, mission: 1}
"""


@pytest.mark.parametrize(
    ("journal", "known"), [(BOLT_ACTION, 5), (MALIFAUX, 7)], ids=["bolt-action", "malifaux"]
)
def test_no_territory_is_granted_for_two_debts(journal, known):
    after = replayed(journal)
    owed = projections.settlement(after.known_at(known), after).owed
    assert [[e.territories for e in debt.suggestion.events] for debt in owed] == [[("2",)], []]
