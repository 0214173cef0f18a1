"""What settling trims, falls back on and leaves owed, in each game."""

import pytest

import ledger
import projections
from ledger.engine.history import Origin
from tests.rules.malifaux import town
from tests.support import BOARD, replayed, row, table


def ruled(before, correction, *settle):
    after = ledger.Replay(before.history.followed_by([correction], [Origin()]))
    after = ledger.with_ruling(before, after, *settle)
    assert after.refused == set()
    return after, [debt.suggestion.sentence for debt in projections.settlement(before, after).owed]


def amendment(target, **changes):
    return ledger.EventAmended(target=target, set=changes, reason="The photo")


def test_an_army_list_drops_the_units_and_men_that_are_gone():
    before = replayed(
        BOARD,
        """
        - CompanyFormed:
            player: Red
            units:
              - {name: Rifles, kind: squad, quality: regular, cost: 50, men: 5}
              - {name: Mortar, kind: team, quality: regular, cost: 50, men: 2}
              - {name: Sniper, kind: team, quality: regular, cost: 50, men: 2}
            waive: [company.hq]
            note: A small one
        - GamePlayed: {id: g1, player: Red, opponent: Blue, result: win}
        - CasualtyRolled: {id: k1, game: g1, player: Red, unit: Rifles, rolls: [1, 1]}
        - CasualtyRolled: {id: k2, game: g1, player: Red, unit: Mortar, rolls: [6, 6]}
        - GamePlayed: {id: g2, player: Red, opponent: Blue, result: win}
        - ArmyFielded:
            {id: a, game: g2, player: Red, units: [{unit: Rifles, men: 3}, Mortar, Sniper]}
        - CasualtyRolled: {id: k3, game: g2, player: Red, unit: Rifles, rolls: [6, 5, 1]}
        """,
    )
    after, _ = ruled(before, amendment("k2", rolls=[1, 1]), "trim")
    assert [getattr(each, "unit", each) for each in after.history.event_named("a").units] == [
        "Rifles",
        "Sniper",
    ]
    after, _ = ruled(before, amendment("k1", rolls=[1, 1, 1]), "stand")
    assert after.history.event_named("a").units == ("Rifles", "Mortar", "Sniper")
    assert after.history.event_named("k3").rolls == (6, 5)


def test_malifaux_owes_an_expired_claim_the_loot_and_the_cache():
    before = replayed(
        town.TOWN,
        "- TurnStarted: {missions: [{loot: 5}, {loot: 1}]}",
        "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, mission: 1}",
        "- TerritoryClaimed: {game: g1, player: Red, territories: [2]}",
        "- TurnStarted: {missions: [{loot: 2}, {loot: 1}]}",
        "- CrewHired: {player: Red, opponent: Green, models: []}",
        "- GamePlayed: {id: g2, player: Blue, opponent: Green, result: draw, mission: 1}",
        "- TerritoryAssigned: {player: Green, territories: [3], reason: A gift, before: 10}",
    )
    after, owed = ruled(before, amendment("g1", result="loss"), "trim")
    assert [bool(debt.grant) for debt in projections.settlement(before, after).owed] == [1, 1, 1]
    assert owed == [
        "Blue is owed 1 section from g1.",
        "Blue is owed Fast, which was lacking against Green.",
        "Red is owed 1 soulstone of cache against Green in turn 2.",
    ]


FALLOUT = """
- CampaignStarted: {name: T, rules: fallout-factions, start: 2019-05-13}
- PlayerJoined: {player: Red, games_played: 1, models: [{name: Boss, role: champion, rating: 90}]}
- PlayerJoined:
    player: Blue
    games_played: 1
    home_turf: Goodneighbor
    models: [{name: Chief, role: champion, rating: 50}]
- GameStarted: {id: g1, player: Blue, opponent: Red}
- LocationChosen: {game: g1, hits: {Red: 2, Blue: 0}, player: Red, location: Goodneighbor}
- ScenarioRolled: {id: die, game: g1, roll: 10}
- ScenarioChosen: {game: g1, player: Red, scenario: Sabotage}
- GameEnded: {id: end, game: g1, primed: 3, detonated: 0}
- GameStarted: {id: g2, player: Red, opponent: Blue, location: Wasteland, scenario: Skirmish}
- GameEnded: {game: g2, winner: Blue}
"""


@pytest.mark.parametrize("policy", ["trim", "stand"])
@pytest.mark.parametrize("roll", [1, 5])
def test_a_fallout_game_that_cannot_end_falls_back_on_its_result(policy, roll):
    before = replayed(FALLOUT)
    assert before.refused == set()
    after, _ = ruled(before, amendment("die", roll=roll), policy)
    assert table(after, "standings") == table(before, "standings")
    played = row(after, "games", game="g1", player="Red")
    assert (played["scenario"], played["role"], played["result"]) == ("Sabotage", "attacker", "win")


@pytest.mark.parametrize("policy", ["trim", "stand"])
def test_a_fall_back_keeps_what_the_ruling_sets(policy):
    after, _ = ruled(replayed(FALLOUT), amendment("end", winner="Blue"), policy)
    assert row(after, "games", game="g1", player="Blue")["result"] == "win"
    raid = amendment("g1", location="Goodneighbor", scenario="Kidnap")
    after, _ = ruled(replayed(FALLOUT), raid, policy)
    assert row(after, "games", game="g1", player="Blue")["scenario"] == "Kidnap"


def test_fallout_owes_the_outcome_that_changes_hands():
    _, owed = ruled(replayed(FALLOUT), amendment("end", primed=0), "trim")
    assert owed == ["Blue is owed a free Modify Weapon or Modify Armor from g1."]
