import pytest

import projections
from ledger import MalformedError
from tests.rules.fallout_factions.support import (
    CREWS,
    KIDNAP,
    SABOTAGE,
    against_last,
    change,
    crew,
    end,
    entry,
    g1,
    pick,
    played,
    side,
    sit_out,
    start,
    waiving,
)
from tests.support import replayed, row, table

CHANGES = [
    entry("CrewChanged", "player: Blue, tier: 2"),
    entry("ModelRecruited", "player: Blue, model: {name: New, role: grunt, rating: 1}"),
    change("Doc", "rating: 1"),
    entry("ModelRemoved", "player: Blue, model: Doc"),
    entry("StoryActionTaken", "player: Blue, action: Barter"),
    start(player="Gold", game="g2"),
]


def free(action, fields=""):
    return entry("StoryActionTaken", f"player: Blue, action: {action}, free: true, {fields}")


@pytest.mark.parametrize("event", CHANGES)
def test_a_crew_changes_only_between_games(event):
    assert against_last(KIDNAP, event) == {"game.open"}
    assert against_last(KIDNAP, end(), event) == set()


def test_reputation_follows_the_roster_and_leaves_out_the_absent():
    replay = played(
        entry(
            "ModelRecruited", "player: Blue, model: {name: New, role: grunt, rating: 7}, caps: 4"
        ),
        change("Doc", "absent: true"),
        change("B1", "rating: 50, role: champion, health: 2"),
        entry("ModelRemoved", "player: Blue, model: B3"),
    )
    assert pick(crew(replay, "Blue"), "reputation", "caps") == (80 + 50 + 41 + 7, 6)
    assert pick(row(replay, "roster", model="B1"), "role", "health") == ("champion", 2)


def test_a_change_leaves_the_other_figures_alone():
    replay = played(
        change("Chief", "absent: true"),
        change("Chief", "absent: false"),
        entry("CrewChanged", "player: Blue, tier: 3"),
        entry("CrewChanged", "player: Red, home_turf: the combat zone"),
    )
    chief = row(replay, "roster", model="Chief")
    assert pick(chief, "absent", "natural_leader", "rating") == (False, True, 80)
    turfs = [pick(each, "player", "location") for each in table(replay, "map", home_turf=True)]
    assert turfs == [("Red", "Combat Zone"), ("Blue", "Goodneighbor")]
    assert [crew(replay, name)["tier"] for name in ("Red", "Blue")] == [2, 3]


def test_a_crew_cannot_join_with_two_models_of_one_name():
    twins = "[{name: A 1, role: grunt, rating: 1}, {name: a-1, role: grunt, rating: 2}]"
    assert against_last(entry("PlayerJoined", f"player: X, models: {twins}")) == {"model.duplicate"}


def test_a_story_action_posts_its_signed_changes():
    changes = "caps: -30, parts: 2, xp: 1, scouting: {diamond city: -1, Wasteland: 2}"
    replay = played(entry("StoryActionTaken", f"player: Red, action: Barter, {changes}"))
    assert pick(crew(replay, "Red"), "caps", "parts", "xp") == (0, 2, 1)
    assert projections.audit(replay, "Red", "scouting:Diamond City").closing == 3
    assert projections.audit(replay, "Red", "scouting:the wasteland").closing == 2
    overdrawn = entry("StoryActionTaken", "player: Red, action: Barter, parts: -1")
    assert against_last(overdrawn) == {"balance.funds"}


@pytest.mark.parametrize(
    ("typed", "account"),
    [
        ("control:the diamond city", "control:Diamond City"),
        ("Control: CIT ruins", "control:C.I.T. Ruins"),
        ("CHEM:radx", "chem:Rad-X"),
        ("XP", "xp"),
        ("favours", "favours"),
    ],
)
def test_an_account_is_found_however_it_is_typed(typed, account):
    gift = entry("BalanceAdjusted", f"player: Gold, account: '{typed}', amount: 2, reason: Gift")
    assert row(played(gift), "balances", player="Gold")["account"] == account


def test_titles_ignore_punctuation_and_a_leading_the():
    replay = played(start("location: the wasteland, scenario: trapped", "Blue", "Red"))
    assert pick(side(replay, "Blue"), "location", "scenario") == ("Wasteland", "Trapped!")


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (start("location: Goodneighbour"), "Did you mean Goodneighbor"),
        (start("location: Wasteland, scenario: Heist"), "Give Skirmish, Kidnap"),
        (start("scenario: Kidnap"), "needs the location"),
        (g1("LocationChosen", "hits: {Red: 1}"), "both crews"),
        (g1("ReinforcementsArrived", "group: 3"), "the limit is 2"),
        (g1("BattlefieldSet", "search: [[1, 2, 3]]"), "expected 2 values"),
    ],
)
def test_malformed_events_say_what_is_wrong(event, words):
    with pytest.raises(MalformedError, match=words):
        replayed(CREWS, event)


def test_a_free_recuperate_belongs_to_one_model_and_is_used_once():
    assert against_last(KIDNAP, end(), free("Recuperate")) == {"story.free"}
    assert against_last(KIDNAP, end(), free("Barter", "model: Doc")) == {"story.free"}
    used = KIDNAP + end() + free("Recuperate", "model: Doc")
    assert against_last(used, free("Recuperate", "model: Doc")) == {"story.free"}
    assert against_last(used, free("Recuperate", "model: Chief")) == set()


@pytest.mark.parametrize("action", ["Modify Weapon", "modify-armor"])
def test_a_free_modification_is_either_kind_for_any_model(action):
    assert crew(played(SABOTAGE, end(), free(action, "model: B1")), "Blue")["free_actions"] == 0


def test_a_paid_or_waived_action_leaves_the_free_ones():
    paid = entry("StoryActionTaken", "player: Blue, action: Recuperate, model: Doc")
    replay = played(KIDNAP, end(), paid, free("Barter", waiving("story.free")))
    assert crew(replay, "Blue")["free_actions"] == 2


def test_free_actions_lapse_with_their_model_or_that_crews_next_game():
    def left(event):
        return crew(played(KIDNAP, end(), event), "Blue")["free_actions"]

    assert left(entry("ModelRemoved", "player: Blue, model: Doc")) == 1
    assert left(start(opponent="Gold", game="g2")) == 2
    assert left(start(player="Gold", game="g2")) == 0


def test_a_crew_that_leaves_keeps_its_control_and_its_game_can_be_ended():
    gone = SABOTAGE + entry("PlayerLeft", "player: Blue")
    assert against_last(gone, sit_out("Blue", "B1")) == {"player.unknown"}
    assert crew(played(gone), "Blue")["control"] == 5
    replay = played(gone, end("retreated: Blue, winner: Blue"), start(opponent="Gold", game="g2"))
    assert pick(crew(replay, "Blue"), "wins", "control") == (1, 6)


def test_a_tier_or_a_health_may_be_nought():
    replay = played(entry("CrewChanged", "player: Blue, tier: 0"), change("B1", "health: 0"))
    assert crew(replay, "Blue")["tier"] == 0
    assert row(replay, "roster", model="B1")["health"] == 0
    assert "Blue is now Tier 0" in projections.why(replay, "Blue")
