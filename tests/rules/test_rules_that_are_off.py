"""What a rule would refuse is offered once the club has turned that rule off."""

import pytest

import projections
from tests.rules.fallout_factions import support as fallout
from tests.support import BOARD, replayed

WIN = "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 4}\n"
SETTING_UP = fallout.CREWS + fallout.start()
ROLLING = SETTING_UP + fallout.red_picks("Diamond City")
KIDNAP = fallout.CREWS + fallout.KIDNAP
FULL = KIDNAP + fallout.option("dose_limit", 0)
PLAYED = """
- CampaignStarted: {name: Test, rules: malifaux, start: 2019-05-13}
- MapDrawn: {grid: square, columns: 3, rows: 1}
- PlayerJoined: {player: Red, base: 1}
- PlayerJoined: {player: Blue, base: 3}
- TurnStarted: {missions: [{loot: 1}, {loot: 2}]}
- PickOrderChosen: {player: Red, picks: first}
- MissionPicked: {player: Red, mission: 1}
- MissionPicked: {player: Blue, mission: 1}
- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win}
"""
PICKED = PLAYED.partition("- GamePlayed")[0]
RED, BLUE = ({"game": "g1", "player": name} for name in ("Red", "Blue"))


def offered(journal, off, event, known, field):
    replay = replayed(journal + fallout.option("rules_off", off))
    return projections.choices(replay, replay.ruleset.event_types[event], known).get(field)


@pytest.mark.parametrize(
    ("rule", "journal", "event", "known", "field", "value"),
    [
        ("leader.natural", SETTING_UP, "LeaderNominated", RED, "model", "R1"),
        ("scenario.location", ROLLING, "ScenarioChosen", RED, "scenario", "Kidnap"),
        ("deploy.forward", KIDNAP, "CrewDeployed", RED, "forward", "Ace"),
        ("chems.doses", FULL, "ChemsPurchased", BLUE, "chems", "Jet"),
        ("roll.depot", BOARD, "GamePlayed", {"player": "Red"}, "reroll", 1),
        ("capital.defender", BOARD, "GamePlayed", {"player": "Red"}, "capital", "35"),
        ("mission.seats", PICKED, "GamePlayed", {"player": "Red"}, "mission", 2),
        ("mission.played", PLAYED, "GamePlayed", {"player": "Red"}, "mission", 2),
        ("recruit.bonus", BOARD, "RecruitRolled", {"player": "Red"}, "using", "1"),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value[:12] else "",
)
def test_it_is_offered_only_while_the_rule_is_off(rule, journal, event, known, field, value):
    assert value not in offered(journal, [], event, known, field)
    assert value in offered(journal, [rule], event, known, field)


def test_a_claim_that_cannot_lapse_stays_open():
    closed = BOARD + WIN + "- WeekClosed: {week: 1}\n"
    assert not projections.rows(replayed(closed), "claims")
    assert projections.rows(
        replayed(closed + fallout.option("rules_off", ["claim.expired"])), "claims"
    )


@pytest.mark.parametrize(("off", "is_offered"), [([], False), (["campaign.ended"], True)])
def test_play_is_offered_after_an_end_that_bars_nothing(off, is_offered):
    replay = replayed(PICKED + fallout.option("rules_off", off), "- CampaignEnded: {}")
    kind = replay.ruleset.event_types["ModelsAdded"]
    assert projections.can_record(replay, kind, None) is is_offered
