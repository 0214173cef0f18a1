import pytest

import projections
from projections.fallout_factions import PROJECTION
from rules.fallout_factions import RULES
from tests.rules.fallout_factions.support import (
    CREWS,
    KIDNAP,
    SABOTAGE,
    change,
    end,
    entry,
    g1,
    in_round,
    option,
    played,
    prime,
    red_picks,
    sit_out,
    start,
)
from tests.support import replayed, table

EVERY_EVENT = {
    entry(
        "CrewChanged", "player: Red, tier: 3, home_turf: combat zone"
    ): "Red is now Tier 3 and at home in the Combat Zone",
    entry(
        "ModelRecruited", "player: Red, model: {name: R4, role: grunt, rating: 5}, caps: 5"
    ): "Red recruits R4 for 5 Caps",
    change("b3", "rating: 9, absent: true"): "Blue's B3 has Rating 9 and is Absent",
    entry("ModelRenamed", "player: Gold, model: One, name: Two"): "Gold renames One to Two",
    entry("ModelRemoved", "player: Red, model: R4"): "Red's R4 leaves the roster",
    entry(
        "StoryActionTaken", "player: Red, action: Barter, caps: -3, xp: 1"
    ): "Red takes the Story Action Barter: -3 Caps and +1 XP",
    start(): "Red and Blue start g1",
    g1("LeaderNominated", "player: red, model: boss"): "Red names Boss as Leader in g1",
    red_picks("Goodneighbor"): "On 2 Hits for Red and 1 Hit for Blue, Red takes g1 to Goodneighbor",
    g1("ScenarioRolled", "roll: 9"): "The scenario roll of g1 is 9",
    g1("ScenarioChosen", "player: Red, scenario: sabotage"): "Red chooses Sabotage for g1",
    g1(
        "BattlefieldSet", "major_terrain: 5"
    ): "The Battlefield of g1 is set with 5 Major Terrain pieces",
    sit_out("Red", "R1, R2"): "Red sits R1 and R2 out of g1",
    g1(
        "ChemsPurchased", "player: Blue, rolls: [9], chems: {Jet: 1}"
    ): "Blue rolls 9 for Chems in g1, buying 1 Jet",
    g1("ModelsRepositioned", "player: Red, points: 0"): "Red spends nothing on Repositioning in g1",
    g1(
        "CrewDeployed", "player: Blue, forward: [B1], groups: [[Chief, Doc], [B2]]"
    ): "Blue deploys in g1, with B1 forward, Chief and Doc in group 1, B2 in group 2",
    g1("TokenPrimed", "token: 1, model: Ace"): "Token 1 of g1 is primed by Ace",
    g1("ExplosivesTested", "token: 1, hits: 1"): "The Defender scores 1 Hit on token 1 of g1",
    in_round(2): "Round 2 of g1 begins",
    g1("TokenDetonated", "token: 1"): "Short Fuse! detonates token 1 of g1",
    g1("ReinforcementsArrived", "group: 2"): "Group 2 arrives in g1",
    g1("ChemUsed", "player: Blue, chem: Jet"): "Blue uses a dose of Jet in g1",
    g1("PloyUsed", "player: Blue, ploy: Ambush"): "Blue uses the Ploy Ambush in g1",
    end("primed: 0, retreated: Red"): "The game g1 ends with 0 tokens primed, Red having retreated",
    g1(
        "IncomeCollected", "player: Red, caps: 12, scouting: 1"
    ): "Red collects income from g1: +12 Caps and +1 Scouting Points",
    g1(
        "ModelInjured", "player: Red, model: R2, injury: Broken Leg, absent_for: 2, rating: 45"
    ): "Red's R2 is injured in g1 (Broken Leg), misses 2 games and has Rating 45",
    g1("ModelInjured", "player: Red, model: R3, dead: true"): "Red's R3 is killed in g1",
    entry(
        "StoryActionTaken", "player: Red, action: Train, model: Ace, xp: -1, health: 3"
    ): "Red takes the Story Action Train for Ace: -1 XP; Ace has Health 3",
    start(
        "location: Goodneighbor, scenario: Kidnap", game="g2"
    ): "Red and Blue start g2 in Goodneighbor, playing Kidnap",
    entry(
        "ModelIncapacitated", "game: g2, player: Blue, model: Doc"
    ): "Blue's Doc is Incapacitated in g2",
    entry("ChampionKidnapped", "game: g2, model: Doc, carrier: R1"): "Doc is kidnapped in g2 by R1",
    entry(
        "CaptiveResolved", "game: g2, model: Doc, choice: interrogate"
    ): "The Attacker of g2 interrogates Doc",
    entry(
        "PlayerJoined", "player: Grey, crew: Ghosts, models: [{name: G, role: grunt, rating: 100}]"
    ): "Grey joins with 1 model, as Ghosts",
    start("", "Green", "Grey", "g3"): "Green and Grey start g3",
    entry("ReputationRolledOff", "game: g3, loser: Grey"): "Grey loses the Roll Off in g3",
    entry("PlayerJoined", "player: Pink"): "Pink joins",
    entry(
        "CrewFormed", "player: Pink, models: [{name: P, role: grunt, rating: 9}]"
    ): "Pink forms a crew of 1 model",
    entry(
        "InjuryCarried", "player: Pink, model: P, absent_for: 2"
    ): "Pink's P is still hurt from the last season",
    entry("CampaignEnded", ""): "The campaign ends",
}


def in_order(text, *parts):
    for part in parts:
        assert part in text
        text = text.partition(part)[2]


def test_every_event_has_its_sentence_and_says_what_it_caused():
    log = table(played(*EVERY_EVENT), "log")[5:]
    assert [each["summary"] for each in log] == list(EVERY_EVENT.values())
    assert all(each["caused"] for each in log)
    assert {each["event"] for each in log} == {each.__name__ for each in RULES.events}


def test_why_tells_a_game_round_by_round_with_its_points_and_outcomes():
    in_order(
        projections.why(played(*EVERY_EVENT), "g1"),
        "Red (Reputation 337) meets Blue (232)",
        "Sabotage with Red as the Attacker",
        "gives Blue a Chem Budget of 7",
        "Round 1 begins; Red's Ace primes token 1",
        "takes a Harm Token",
        "Round 2 begins",
        "token 1 detonates",
        "Red scores 2 for 1 detonated token; Blue scores 3 for 3 safe tokens and 6 for the retreat",
        "Blue beats Red in g1, 9 to 2",
        "control:Goodneighbor",
        "Modify Weapon or Modify Armor",
    )


def test_why_says_when_a_retreat_overruled_the_points():
    replay = played(option("retreat_loses", "yes"), SABOTAGE, end("primed: 4, retreated: Red"))
    assert "Blue beats Red in g1, 6 to 8, by the retreat" in projections.why(replay, "g1")


@pytest.mark.parametrize(
    ("subject", "ending"),
    [
        ("g2", "It is still open. Next comes: Play Round 1 of 4 (then RoundStarted or GameEnded)."),
        ("goodneighbor", "Control there is now: Blue 4."),
        ("C.I.T. Ruins", "Nobody has Control there."),
        ("B3", "B3 is a grunt of Rating 9 and Health 1, and is Absent."),
        ("R2", "R2 is a grunt of Rating 45 and Health 1, and is Absent for 2 more games."),
        ("winner", "Control in all: Blue 6, Red 3, Green 0, Gold 0, Grey 0 and Pink 0."),
        ("R4", "R4 is not on the roster of Red."),
        ("Blue", "Blue now has 6 Control, a Reputation of 232 and 10 Caps, and ranks 1."),
    ],
)
def test_why_ends_with_how_things_stand(subject, ending):
    assert projections.why(played(*EVERY_EVENT), subject).endswith(ending)


def test_the_chase_list():
    replay = played(KIDNAP, end("kidnapped: [Doc]"), start(opponent="Gold", game="g2"))
    assert list(PROJECTION.chase(replay)) == [
        "Red has yet to ransom or interrogate Doc, from g1.",
        "Gold has no Natural Leader available, and must name a Leader for g2.",
        "Red and Gold each take a Strategy Test for g2. More Hits choose the Location, "
        "and level Hits mean the Wasteland.",
        "Blue has a free Recuperate for Chief to take before its next game.",
        "Blue has a free Recuperate for Doc to take before its next game.",
        "No game yet: Green.",
    ]


def test_a_preview_traces_a_refused_scenario_back_to_the_disputed_test():
    replay = replayed(
        CREWS,
        start("location: Trinity Tower, scenario: Sabotage"),
        prime(1, 2),
        g1("ExplosivesTested", "id: t1, token: 2, hits: 1"),
        end("id: e1"),
        start("location: Trinity Tower, scenario: Kidnap", "Blue", "Red", "g2"),
        entry("EventAmended", "target: t1, set: {hits: 2}, reason: A die was cocked"),
    )
    (knock_on,) = projections.compare(replay.known_at("g2"), replay).knock_ons
    assert [each.rule for each in knock_on.refusals] == ["scenario.location"]
    assert [replay.event(each.position).id for each in knock_on.causes] == ["e1", "t1"]
