"""What is due, step by step, and that doing only that is never refused."""

import random
from collections import Counter

import ledger
import projections
from rules.fallout_factions import RULES
from tests.campaigns import stored
from tests.rules import rounds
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
    option,
    played,
    prime,
    red_picks,
    sit_out,
    start,
)
from tests.support import replayed, row, table


def due(*entries):
    rows = table(played(*entries), "due")
    return [(each["player"], each["event"]) for each in rows if each["event"] != "GameConfirmed"]


def offer(player, event, *entries):
    return row(played(*entries), "due", player=player, event=event)


def both(event):
    return [("Red", event), ("Blue", event)]


def test_each_step_is_due_from_whoever_takes_it_and_the_end_from_nobody_who_waits():
    ends, buys = both("GameEnded"), g1("ChemsPurchased", "player: Blue, rolls: [1]")
    steps = [
        (start("by: Red"), both("LocationChosen")),
        (red_picks("Goodneighbor"), both("ScenarioRolled")),
        (g1("ScenarioRolled", "roll: 9"), [("Red", "ScenarioChosen")]),
        (g1("ScenarioChosen", "player: Red, scenario: Sabotage"), both("BattlefieldSet")),
        (g1("BattlefieldSet"), [("Red", "ModelsSatOut")]),
        (sit_out("Red", ""), [("Blue", "ModelsSatOut")]),
        (sit_out("Blue", "B3"), both("ChemsPurchased")),
        (buys, [("Red", "ChemsPurchased"), *both("CrewDeployed")]),
        (g1("CrewDeployed", "player: Red"), [("Blue", "CrewDeployed")]),
        (prime(1), both("RoundStarted") + ends),
        (in_round(2) + in_round(3), ends),
        (end(), [*both("IncomeCollected"), ("Blue", "StoryActionTaken")]),
        (
            g1("IncomeCollected", "player: Blue"),
            [("Red", "IncomeCollected"), ("Blue", "StoryActionTaken")],
        ),
        (start(opponent="Blue", game="g2"), [*both("LocationChosen"), ("Red", "IncomeCollected")]),
    ]
    journal = ""
    for event, following in steps:
        journal += event
        assert due(journal) == following


def test_a_leader_is_due_only_from_a_crew_with_no_natural_leader_available():
    journal = change("Chief", "absent: true") + start()
    assert due(journal) == [("Blue", "LeaderNominated"), *both("LocationChosen")]
    assert offer("Blue", "LeaderNominated", journal)["choices"] == {"model": ["Doc"]}


def test_an_attacker_with_no_model_to_spare_does_not_hold_up_the_defender():
    raid = start("location: Goodneighbor, scenario: Kidnap", "Gold") + g1("BattlefieldSet")
    alone = change("One", "natural_leader: true", "Gold")
    assert due(alone, raid)[0] == ("Blue", "ModelsSatOut")


def test_the_roll_says_what_it_decides_and_who_can_move_it():
    found = offer("Blue", "ScenarioRolled", start("location: Diamond City"))
    assert found["what"] == (
        "Red or Blue may roll for the Scenario of g1. Below 5, Blue chooses. Above 7, Red does. "
        "In between, it is a Skirmish. Red may move the roll by spending up to 3 Scouting Points. "
        "Blue may move the roll by spending up to 2 Scouting Points."
    )
    assert found["choices"] == {"roll": [*range(1, 11)], "scouting": ["Red", "Blue"]}
    level = start("location: Wasteland", "Blue", "Gold")
    assert offer("Blue", "ScenarioRolled", level)["choices"]["higher"] == ["Blue", "Gold"]
    assert (
        offer("Red", "ScenarioRolled", option("die", 10**6), start("location: Wasteland"))[
            "choices"
        ]
        == {}
    )


def test_the_end_knows_the_recorded_play_and_offers_the_other_figures():
    def figures(*entries):
        found = offer("Red", "GameEnded", *entries)
        assert found["choices"].pop("retreated") == ["Red", "Blue"]
        return found["entries"][0], found["choices"]

    game = {"game": "g1"}
    assert figures(SABOTAGE) == (game, {"primed": [0, 1, 2, 3, 4], "detonated": [0, 1, 2]})
    assert figures(SABOTAGE, prime(1, 3)) == ({**game, "primed": 2, "detonated": 0}, {})
    assert figures(KIDNAP, down("Doc"), down("Chief"), g1("ChampionKidnapped", "model: Doc")) == (
        {**game, "kidnapped": ["Doc"]},
        {"bodies_home": [0, 1], "champions_out": [0]},
    )
    assert figures(start(opponent="Blue", fields="location: Wasteland, scenario: Skirmish")) == (
        game,
        {"winner": ["Red", "Blue"]},
    )


def test_each_captive_and_each_free_action_has_its_row():
    hurt = g1("ModelInjured", "player: Blue, model: Doc, absent_for: 1")
    rows = table(played(KIDNAP, end("kidnapped: [Doc, Chief]"), hurt), "due")
    assert [each["entries"] for each in rows if each["event"] != "GameConfirmed"] == [
        [{"game": "g1", "model": "Doc"}],
        [{"game": "g1", "model": "Chief"}],
        [{"player": "Blue", "action": "Recuperate", "model": "Chief", "free": True}],
        [{"player": "Blue", "action": "Recuperate", "model": "Doc", "absent": False, "free": True}],
    ]


def test_nothing_is_due_from_a_crew_that_has_left():
    leaves = entry("PlayerLeft", "player: Red")
    assert due(KIDNAP, leaves) == [("Blue", "BattlefieldSet"), ("Blue", "GameEnded")]
    assert due(KIDNAP, end("kidnapped: [Doc]"), leaves) == [("Blue", "StoryActionTaken")] * 2
    assert due(start(), leaves) == [(None, "EventVoided")]


def event(name, **fields):
    return ledger.parse_event(RULES, name, fields)


def initiative(replay, rng):
    """Idle crews meet, after the injuries and the scouting that change what is legal."""
    with replay.reading():
        idle = [crew for crew in replay.campaign.players if not crew.open_game]
        if len(idle) < 2 or rng.random() < 0.6:
            return []
        one, other = rng.sample(idle, 2)
        events = []
        for game in [g for g in replay.campaign.games if one.name in g.parties][-1:]:
            names = {"game": game.name, "player": one.name}
            model = rng.choice(list(one.roster)).name
            events.append(event("ModelInjured", **names, model=model, absent_for=rng.randint(0, 2)))
            events.append(event("IncomeCollected", **names, caps=5, scouting=rng.randint(0, 2)))
        raid = {"location": other.home_turf, "scenario": rng.choice(["Kidnap", "Sabotage"])}
        raids = other.home_turf and one.games_played and rng.random() < 0.7
        sides = {"player": one.name, "opponent": other.name, **(raid if raids else {})}
        return [*events, event("GameStarted", id=f"g{len(replay.history)}", rematch=True, **sides)]


def limited(replay, due_row, fields):
    """Gives a choice its field's shape, and keeps to the limits that the row's sentence states."""
    rng, choices = random.Random(len(replay.history)), due_row.choices
    models = {m.model: m for m in projections.rows(replay, "roster") if m.player == due_row.player}
    crew = next(each for each in projections.rows(replay) if each.player == due_row.player)
    match due_row.event:
        case "LocationChosen":
            one, other = (
                each.player
                for each in projections.rows(replay, "games")
                if each.game == due_row.game
            )
            fields["hits"] = {one: 1, other: int(fields["location"] == "Wasteland")}
        case "ScenarioRolled" if "scouting" in choices:
            fields["scouting"] = {fields["scouting"]: 1}
        case "ChemsPurchased":
            fields["rolls"] *= crew.tier
            fields["chems"] = {fields["chems"]: int(crew.caps >= 15)}
        case "CrewDeployed" if "groups" in choices:
            rest = [name for name in choices["groups"] if name not in fields.get("forward", ())]
            fields["groups"] = [rest[::2], rest[1::2]]
        case "CrewDeployed" if "forward" in choices:
            champions = [name for name in choices["forward"] if models[name].role == "champion"]
            if champions and fields["forward"][0] not in champions:
                fields["forward"].append(rng.choice(champions))
        case "GameEnded":
            shared = [name for name in choices if name not in ("retreated", "winner")]
            for name in rng.sample(shared, max(len(shared) - 1, 0)):
                del fields[name]
    return fields


def test_doing_only_what_is_due_is_never_refused():
    scouts = "action: Scout, scouting: {Goodneighbor: 9, Combat Zone: 9}"
    opening = replayed(
        CREWS,
        entry("CrewChanged", "player: Red, home_turf: Combat Zone"),
        *(entry("StoryActionTaken", f"player: {name}, {scouts}") for name in ("Red", "Gold")),
    )
    done = Counter()
    for seed in range(4):
        with stored(opening.history.events) as book:
            done += rounds.play(book, seed, 100, initiative, rarely=["GameEnded"], limited=limited)
    assert set(done) == {
        "LeaderNominated", "LocationChosen", "ScenarioRolled", "ScenarioChosen", "BattlefieldSet",
        "ModelsSatOut", "ChemsPurchased", "ModelsRepositioned", "CrewDeployed", "RoundStarted",
        "GameEnded", "CaptiveResolved", "StoryActionTaken", "GameConfirmed",
    }  # fmt: skip
