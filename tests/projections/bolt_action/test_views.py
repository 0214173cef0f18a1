"""Bolt Action's tables, sentences and service records."""

import pytest

import projections
from ledger import UsageError
from projections.bolt_action import PROJECTION
from rules.bolt_action import RULES
from tests.rules.bolt_action.setups import (
    COMPANY,
    FRONT,
    army,
    claim,
    close,
    deeds,
    entry,
    game,
    give,
    losses,
    recruit,
    red,
    rifles,
    to_week,
    unit,
    xp,
)
from tests.support import BOARD, replayed, row, table

SERVED = (
    COMPANY
    + army("Captain, Rifles")
    + deeds("Rifles", "inflicted: yes, assault_kills: 1")
    + losses("Rifles", "rolls: [1, 5]")
    + rifles("SkillRolled", "rolls: [4, 1]")
)


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (entry("PlayerJoined", "player: Grey, capital: 5"), "Grey joins, with the capital 5"),
        (
            game("g2", result="loss", more="roll: 2, venue: the club, hired_by: green"),
            "Red (hired by Green) loses to Blue at the club, and the roll is 2",
        ),
        (claim("5, 6"), "Red claims 5 and 6 with g1"),
        (red("LogisticsSpent", "amount: 5"), "Red spends 5 LP"),
        (close(1), "Week 1 is closed"),
        (
            red("CompanyFormed", "units: [], selector: Bulge"),
            "Red forms a Company from the selector Bulge",
        ),
        (army("captain, {unit: Rifles, men: 5}"), "Red takes Captain and Rifles to g1"),
        (deeds("rifles"), "Red reports the deeds of Rifles in g1"),
        (losses("Rifles", "rolls: [1, 5]"), "Red rolls casualties for Rifles in g1: 1 and 5"),
        (
            losses("Rifles", "removed: 2, saved: 1"),
            "Red rolls casualties for Rifles in g1: 1 saved of 2",
        ),
        (rifles("UnitPromoted"), "Red promotes Rifles"),
        (rifles("UnitPainted"), "Red paints Rifles"),
        (rifles("UnitDisbanded"), "Red disbands Rifles"),
        (rifles("SkillRolled", "rolls: [4, 1]"), "Red rolls 4 then 1 for a skill for Rifles"),
        (rifles("ModelsReplaced", "men: 1"), "Red buys 1 man for Rifles"),
        (recruit(unit("Fresh")), "Red rolls 6 to recruit Fresh"),
        (
            rifles("EquipmentRequisitioned", "weapons: [{name: BAR, cost: 5}]"),
            "Red requisitions 1 BAR for Rifles",
        ),
    ],
)
def test_an_event_as_a_sentence(event, sentence):
    replay = replayed(COMPANY, event)
    assert row(replay, "log", position=len(replay.history))["summary"] == sentence


def test_claims_lists_what_is_left_this_week_and_where_it_may_go():
    played = FRONT + game(more="roll: 3") + claim(4)
    assert table(replayed(played), "claims", player="Red") == [
        {"game": "g1", "player": "Red", "left": 2, "legal": ["11", "12", "13", "14"]}
    ]
    assert table(replayed(played, close(1)), "claims") == []


def test_the_chase_list_has_unused_claims_pockets_and_idle_players():
    waiting = BOARD + give("Red", 25) + close(1) + game(more="roll: 1")
    assert list(PROJECTION.chase(replayed(waiting))) == [
        "Red has 1 still to claim from g1, by 2019-05-26.",
        "Red must reconnect 25 by 2019-05-26, or lose it.",
        "No game yet in week 2: Green and Gold.",
    ]
    assert list(PROJECTION.chase(replayed(BOARD, to_week(9)))) == []


def test_why_ends_with_how_a_territory_or_player_stands():
    replay = replayed(BOARD, give("Red", 35))
    assert projections.why(replay, "35").endswith(
        "Red holds it now, and it scores 3. It is cut off, and lapses at the close of week 2."
    )
    assert projections.why(replay, "Red").endswith(
        "2 territories, a score of 4 and 0 LP, and ranks 1."
    )


def test_why_gives_a_unit_s_service_record():
    record = projections.why(replayed(SERVED), "rifles")
    steps = [
        "enlists Rifles",
        "fields 2 units",
        "1 assault kill (3)",
        "1 of 2 survives",
        "Stubborn",
    ]
    assert sorted(steps, key=record.index) == steps
    assert record.endswith("Stubborn; 0 experience to spend, and 130 points to field.")
    assert "Now, after 1 game: regular squad, 9 men" in record


def test_why_knows_a_recruit_that_never_came():
    record = projections.why(replayed(COMPANY, recruit(unit("Fresh"), "roll: 1")), "Fresh")
    assert "does not arrive on a roll of 1" in record
    assert record.endswith("It is not on the roster.")


def test_a_fallen_unit_keeps_its_record_its_account_and_its_last_game():
    replay = replayed(SERVED, xp("Rifles", 2), close(1), rifles("UnitDisbanded"))
    assert projections.why(replay, "Rifles").endswith("It was disbanded in week 2, after 1 game.")
    statement = projections.audit(replay, "red", "XP: rifles")
    assert [(each.rule, each.game, each.balance) for each in statement.lines] == [
        ("xp.earned", "g1", 5),
        ("xp.skill", None, 0),
        ("balance.adjusted", None, 2),
        ("xp.lost", None, 0),
    ]
    fallen = row(replay, "fallen")
    assert (fallen["last_game"], fallen["week"], fallen["fate"]) == ("g1", 2, "disbanded")


def test_the_account_of_a_misspelt_unit_is_an_error_with_the_nearest_name():
    with pytest.raises(UsageError, match="Did you mean Rifles"):
        projections.audit(replayed(COMPANY), "Red", "xp:Rifels")


def test_a_correction_previews_the_roster_and_traces_a_refusal_to_the_dice(campaign, write):
    later = rifles("ModelsReplaced", "men: 1")
    campaign(
        "import", "club.db", write("a.yaml", COMPANY, losses("Rifles", "id: k1, rolls: [1]"), later)
    )
    shown = campaign(
        "amend", "club.db", "k1", "rolls=5", "--reason", "A misread die", "--dry-run"
    ).out
    assert "replace.size" in shown
    assert "(k1) has rolls 5 (was 1)" in shown
    campaign("record", "club.db", "UnitPainted", "id=p1", "player=Red", "unit=Doc")
    assert (
        "Red Doc: painted yes -> no"
        in campaign("void", "club.db", "p1", "--reason", "No", "--dry-run").out
    )


@pytest.mark.parametrize(
    "command", [("show",), ("show", "games"), ("log",), ("why", "Red"), ("audit", "Red")]
)
def test_a_club_that_tracks_only_land_sees_nothing_of_companies(campaign, command):
    run = campaign(command[0], RULES.starter, *command[1:])
    assert "Red" in run.out
    assert not [word for word in ("Company", "fielded", "xp", "roster") if word in run.out]
