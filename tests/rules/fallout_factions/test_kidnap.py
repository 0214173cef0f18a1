import pytest

from tests.rules.fallout_factions.support import (
    KIDNAP,
    against_last,
    change,
    control,
    crew,
    down,
    end,
    entry,
    g1,
    option,
    pick,
    played,
    side,
    sit_out,
    start,
    waiving,
)

FOUR_CHAMPIONS = change("B1", "role: champion") + change("B2", "role: champion")


def nab(model, fields=""):
    return g1("ChampionKidnapped", f"model: {model}, {fields}")


def resolve(model, choice):
    return g1("CaptiveResolved", f"model: {model}, choice: {choice}")


def test_a_body_is_carried_off_once_and_its_carrier_leaves_play():
    taken = KIDNAP + down("Doc") + down("Chief") + nab("Doc", "carrier: R1")
    assert against_last(taken, nab("Doc")) == {"kidnap.body"}
    assert against_last(taken, nab("Chief", "carrier: R1")) == {"model.unavailable"}
    assert against_last(taken, nab("Chief", "carrier: R2")) == set()


@pytest.mark.parametrize(
    ("fields", "points", "results"),
    [
        ("", (0, 0), ("draw", "draw")),
        ("kidnapped: [Doc], champions_out: 1", (5, 3), ("win", "loss")),
        ("kidnapped: [Doc], champions_out: 1, bodies_home: 1", (5, 6), ("loss", "win")),
        ("champions_out: 2, bodies_home: 2", (0, 9), ("loss", "win")),
        ("champions_out: 4, retreated: Red", (0, 12), ("loss", "win")),
        ("bodies_home: 1, retreated: Blue", (3, 3), ("draw", "draw")),
        ("kidnapped: [Doc, Chief], retreated: Red", (10, 3), ("win", "loss")),
    ],
)
def test_the_points_and_the_winners_control(fields, points, results):
    replay = played(FOUR_CHAMPIONS, KIDNAP, end(fields))
    sides = [side(replay, name) for name in ("Red", "Blue")]
    assert tuple(each["points"] for each in sides) == points
    assert tuple(each["result"] for each in sides) == results
    gained = control(replay, "Red"), control(replay, "Blue") - 3
    assert gained == tuple(int(result == "win") for result in results)


def test_a_retreat_loses_a_kidnap_too_by_option():
    replay = played(
        option("retreat_loses", "true"), KIDNAP, end("kidnapped: [Doc], retreated: Red")
    )
    assert pick(side(replay, "Blue"), "points", "result") == (3, "win")


@pytest.mark.parametrize(
    ("setup", "fields"),
    [
        (KIDNAP, "kidnapped: [B1]"),
        (KIDNAP, "kidnapped: [Ace]"),
        (KIDNAP, "kidnapped: [Doc, doc]"),
        (KIDNAP + sit_out("Blue", "Doc"), "kidnapped: [Doc]"),
        (change("Doc", "absent: true") + KIDNAP, "bodies_home: 2"),
        (KIDNAP, "kidnapped: [Doc], bodies_home: 1, champions_out: 1"),
        (KIDNAP + down("Doc", "body: false"), "champions_out: 2"),
        (KIDNAP + down("Doc") + nab("Doc"), "bodies_home: 2"),
        (KIDNAP + down("Doc") + nab("Doc"), "winner: Blue"),
        (KIDNAP, "kidnapped: [], winner: Blue"),
    ],
)
def test_results_that_cannot_be_true(setup, fields):
    assert "result.conflict" in against_last(setup, end(fields))


def test_stated_captives_must_be_the_recorded_ones_unless_waived():
    play = KIDNAP + down("Doc") + nab("Doc")
    assert against_last(play, end("kidnapped: [doc], champions_out: 0")) == set()
    assert against_last(play, end("kidnapped: []")) == {"result.play"}
    assert against_last(KIDNAP, down("Doc"), end("kidnapped: [Chief], champions_out: 0")) == set()
    waived = play + end(f"kidnapped: [Chief], {waiving('result.play')}")
    assert against_last(waived, resolve("Chief", "ransom")) == set()
    assert against_last(waived, resolve("Doc", "ransom")) == {"captive.unknown"}


def test_captives_pay_win_or_lose_from_the_bank_and_only_once():
    lost = FOUR_CHAMPIONS + KIDNAP + end("kidnapped: [Doc], champions_out: 3")
    ransomed = played(lost, resolve("Doc", "ransom"))
    assert [crew(ransomed, name)["caps"] for name in ("Red", "Blue")] == [50, 10]
    asked = lost + resolve("Doc", "interrogate")
    assert pick(crew(played(asked), "Red"), "xp", "caps", "losses") == (1, 30, 1)
    assert against_last(asked, resolve("Doc", "ransom")) == {"captive.unknown"}


def test_a_captive_can_be_resolved_after_it_has_left_the_roster_and_in_a_later_game():
    later = entry("ModelRemoved", "player: Blue, model: Doc") + start(game="g2")
    replay = played(KIDNAP, end("kidnapped: [Doc]"), later, resolve("Doc", "ransom"))
    assert crew(replay, "Red")["caps"] == 50


def test_every_champion_on_the_roster_recuperates_even_if_it_did_not_play():
    away = FOUR_CHAMPIONS + change("B1", "absent: true")
    replay = played(away, KIDNAP, sit_out("Blue", "B2"), end("kidnapped: [Doc]"))
    assert [crew(replay, name)["free_actions"] for name in ("Red", "Blue")] == [0, 4]


@pytest.mark.parametrize(
    ("fields", "xp"),
    [
        ("", 1),
        ("retreated: Blue", 1),
        ("winner: Blue", 1),
        ("winner: Red", 0),
        ("kidnapped: [Doc]", 0),
    ],
)
def test_the_defender_gains_xp_if_nobody_is_known_to_be_kidnapped(fields, xp):
    assert crew(played(KIDNAP, end(fields)), "Blue")["xp"] == xp


def test_a_bare_winner_stays_a_fact_when_only_bodies_were_recorded():
    replay = played(KIDNAP, down("Doc"), end("winner: Red, retreated: Blue"))
    assert pick(side(replay, "Red"), "points", "result") == (None, "win")
    assert (control(replay, "Red"), crew(replay, "Blue")["free_actions"]) == (1, 2)
