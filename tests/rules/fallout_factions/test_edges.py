"""Each rule id, on both sides of its limit."""

import pytest

from rules.fallout_factions import RULES
from tests.rules.fallout_factions.support import (
    CREWS,
    KIDNAP,
    SABOTAGE,
    change,
    down,
    end,
    entry,
    g1,
    in_round,
    playing,
    prime,
    red_picks,
    sit_out,
    start,
)
from tests.support import Edge, without_an_edge

NO_CHIEF = change("Chief", "absent: true")
IN_THE_CITY = start() + red_picks("Diamond City")
RED_TO_CHOOSE = IN_THE_CITY + g1("ScenarioRolled", "roll: 8")
LEVEL = start("location: Wasteland", "Blue", "Gold")
LOOKOUTS = "player: Blue, forward: [B1, B2]"
IN_GROUPS = g1("CrewDeployed", LOOKOUTS + ", groups: [[Chief, Doc], [B3]]")
SCOUTS = "".join(
    entry("StoryActionTaken", f"player: {player}, action: Scout")
    for player in ("Red", "Red", "Blue")
)


def edge(rule, setup, event, fields, passes, trips):
    """One event, in which `?` stands for the value that passes or trips."""
    write = g1 if "game" in RULES.event_types[event].__struct_fields__ else entry
    both = (write(event, fields.replace("?", str(value))) for value in (passes, trips))
    return Edge(rule, CREWS + setup, *both)


EDGES = [
    edge(
        "location.unknown",
        "",
        "BalanceAdjusted",
        "player: Red, amount: 1, reason: Gift, account: '?'",
        "control:the cit ruins",
        "control:Salem",
    ),
    edge(
        "crew.formed",
        entry("PlayerJoined", "player: Pink"),
        "CrewFormed",
        "player: ?, models: [{name: Doc, role: grunt, rating: 1}]",
        "Pink",
        "Red",
    ),
    edge("model.unknown", "", "ModelRemoved", "player: Red, model: ?", "ace", "Doc"),
    edge(
        "model.duplicate",
        "",
        "ModelRecruited",
        "player: Red, model: {name: ?, role: grunt, rating: 1}",
        "Doc",
        "ACE",
    ),
    edge("game.open", start(), "CrewChanged", "player: ?, tier: 2", "Green", "Blue"),
    edge(
        "story.free",
        KIDNAP + end(),
        "StoryActionTaken",
        "player: Blue, action: recuperate, free: true, model: ?",
        "Doc",
        "B1",
    ),
    edge(
        "setup.first-clash",
        "",
        "GameStarted",
        "id: g1, player: Red, opponent: ?, location: Combat Zone",
        "Blue",
        "Green",
    ),
    edge(
        "setup.order",
        SABOTAGE + sit_out("Red", "R1"),
        "ModelsSatOut",
        "player: ?, models: []",
        "Blue",
        "Red",
    ),
    edge(
        "leader.absent",
        change("Doc", "natural_leader: true") + NO_CHIEF + start(),
        "LeaderNominated",
        "player: Blue, model: ?",
        "Doc",
        "Chief",
    ),
    edge("leader.natural", start(), "LeaderNominated", "player: Blue, model: ?", "Chief", "Doc"),
    edge(
        "leader.champion",
        NO_CHIEF + start(),
        "LeaderNominated",
        "player: Blue, model: ?",
        "Doc",
        "B1",
    ),
    edge(
        "location.chooser",
        start(),
        "LocationChosen",
        "hits: {Red: ?, Blue: 3}, player: Red, location: Combat Zone",
        4,
        3,
    ),
    edge("scouting.limit", IN_THE_CITY, "ScenarioRolled", "roll: 1, scouting: {Red: ?}", 3, 4),
    edge("dice.range", IN_THE_CITY, "ScenarioRolled", "roll: ?", 10, 11),
    edge("dice.range", SABOTAGE, "ChemsPurchased", "player: Blue, rolls: [?]", 1, 0),
    edge("reputation.tied", LEVEL, "ScenarioRolled", "roll: 6, ?", "higher: Gold", ""),
    edge(
        "scenario.chooser",
        RED_TO_CHOOSE,
        "ScenarioChosen",
        "player: ?, scenario: Skirmish",
        "Red",
        "Blue",
    ),
    edge(
        "scenario.location",
        RED_TO_CHOOSE,
        "ScenarioChosen",
        "player: Red, scenario: ?",
        "Cattle Drive",
        "Kidnap",
    ),
    edge(
        "battlefield.tokens",
        KIDNAP,
        "BattlefieldSet",
        "search: [[0, 24], [5, 24], [36, 0], [31, 0], [?, 0]]",
        22.1,
        22,
    ),
    edge("battlefield.terrain", KIDNAP, "BattlefieldSet", "major_terrain: ?", 4, 3),
    edge(
        "sitting-out.half",
        KIDNAP,
        "ModelsSatOut",
        "player: Red, models: [R1, R2, ?]",
        "R3",
        "R3, Ace",
    ),
    edge("sitting-out.leader", KIDNAP, "ModelsSatOut", "player: Red, models: [?]", "Ace", "Boss"),
    edge(
        "model.unavailable",
        SABOTAGE + sit_out("Red", "R1"),
        "TokenPrimed",
        "token: 1, model: ?",
        "R2",
        "R1",
    ),
    edge("chems.dice", KIDNAP, "ChemsPurchased", "player: Red, rolls: [?]", "1, 1", "1, 1, 1"),
    edge(
        "chems.doses",
        KIDNAP,
        "ChemsPurchased",
        "player: Red, rolls: [1, 1], chems: {Rad-X: ?}",
        3,
        4,
    ),
    edge(
        "chems.unknown",
        KIDNAP,
        "ChemsPurchased",
        "player: Red, rolls: [1, 1], chems: {?: 1}",
        "nuka cola",
        "Buffout",
    ),
    edge(
        "balance.funds", KIDNAP, "ChemsPurchased", "player: Blue, rolls: [?], chems: {Jet: 2}", 6, 5
    ),
    edge(
        "deploy.forward",
        SABOTAGE,
        "CrewDeployed",
        "player: Blue, forward: [?]",
        "B1, B2",
        "B1, B2, B3",
    ),
    edge(
        "deploy.groups",
        SABOTAGE,
        "CrewDeployed",
        LOOKOUTS + ", groups: ?",
        "[[Chief, Doc], [B3]]",
        "[[Chief, Doc, B3], []]",
    ),
    edge("round.limit", SABOTAGE, "RoundStarted", "round: ?", 2, 3),
    edge("scenario.action", SABOTAGE, "GameEnded", "?: 0", "primed", "bodies_home"),
    edge("ploy.tokens", SABOTAGE, "GameEnded", "detonated: ?", 2, 3),
    edge(
        "ploy.timing",
        KIDNAP + down("Doc"),
        "PloyUsed",
        "player: ?, ploy: Last Gasp Effort",
        "Blue",
        "Red",
    ),
    edge("token.state", SABOTAGE, "TokenPrimed", "token: ?", 4, 5),
    edge(
        "reinforcements.round",
        SABOTAGE + in_round(2) + g1("ReinforcementsArrived", "group: 1") + in_round(3),
        "ReinforcementsArrived",
        "group: ?",
        2,
        1,
    ),
    edge("kidnap.body", KIDNAP + down("Doc"), "ChampionKidnapped", "model: ?", "Doc", "Chief"),
    edge(
        "captive.unknown",
        KIDNAP + end("kidnapped: [Doc]"),
        "CaptiveResolved",
        "model: ?, choice: ransom",
        "Doc",
        "Chief",
    ),
    edge("result.defender", KIDNAP, "GameEnded", "kidnapped: Doc, ?", "champions_out: 0", ""),
    edge("result.empty", SABOTAGE, "GameEnded", "?", "primed: 0", ""),
    edge(
        "result.empty",
        playing("Cattle Drive"),
        "GameEnded",
        "retreated: Red, ?",
        "winner: Blue",
        "",
    ),
    edge(
        "income.double",
        SABOTAGE + end("primed: 0") + g1("IncomeCollected", "player: Red, caps: 5"),
        "IncomeCollected",
        "player: Red, caps: ?",
        6,
        5,
    ),
    edge(
        "story.absent",
        change("Doc", "absent: true"),
        "StoryActionTaken",
        "player: Blue, action: Recuperate, model: ?",
        "Chief",
        "Doc",
    ),
    edge("story.actions", SCOUTS, "StoryActionTaken", "player: ?, action: Scout", "Blue", "Red"),
    edge(
        "model.reserve",
        SABOTAGE + IN_GROUPS + prime(1) + in_round(2) + g1("ReinforcementsArrived", "group: 1"),
        "ExplosivesTested",
        "token: 1, hits: 0, model: ?",
        "Doc",
        "B3",
    ),
    edge("result.play", SABOTAGE + prime(2, 4), "GameEnded", "primed: ?", 2, 3),
    edge("result.conflict", SABOTAGE, "GameEnded", "detonated: 1, primed: ?", 3, 4),
]


@pytest.mark.parametrize("each", EDGES, ids=str)
def test_a_rule_trips_just_past_its_limit(each):
    each.check()


def test_every_rule_has_an_edge():
    assert without_an_edge(RULES.sections, EDGES) == set()
