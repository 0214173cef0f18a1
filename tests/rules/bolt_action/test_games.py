"""Weeks, the two weekly counts, the roll, Logistics Points and the score."""

import pytest

import ledger
from ledger import MalformedError
from tests.rules.bolt_action.setups import (
    THREE_GAMES,
    claim,
    close,
    entry,
    game,
    give,
    option,
    posted,
    to_week,
    waive,
)
from tests.support import BOARD, replayed, row, said, table


def side(replay, player, name="g1"):
    return row(replay, "games", game=name, player=player)


def standing(replay, player):
    return row(replay, "standings", player=player)


@pytest.mark.parametrize(
    ("result", "roll", "lp", "allowances"),
    [
        ("win", 5, (250, 150), (5, 2)),
        ("loss", 1, (150, 250), (0, 1)),
        ("draw", 1, (200, 200), (1, 1)),
        ("draw", 7, (200, 200), (3, 3)),
        ("draw", "null", (200, 200), (0, 0)),
    ],
)
def test_what_a_game_is_worth(result, roll, lp, allowances):
    replay = replayed(BOARD, game(result=result, more=f"roll: {roll}"))
    assert posted(replay, "lp.game") == list(zip(("Red", "Blue"), lp, strict=True))
    assert tuple(each["allowance"] for each in table(replay, "games")) == allowances


def test_a_fourth_game_says_why_it_pays_nothing_and_still_counts_for_the_opponent():
    replay = replayed(BOARD, THREE_GAMES, game(more="roll: 6"))
    assert posted(replay, "lp.weekly-limit") == [("Red", 0)]
    assert (side(replay, "Red")["allowance"], standing(replay, "Red")["wins"]) == (0, 4)
    assert (side(replay, "Blue")["allowance"], side(replay, "Blue")["lp"]) == (3, 150)


def test_the_counts_start_again_each_week():
    replay = replayed(BOARD, THREE_GAMES, close(1), game(more="roll: 6"))
    assert (side(replay, "Red")["lp"], side(replay, "Red")["allowance"]) == (250, 6)


def test_the_counts_follow_the_timeline_and_not_the_order_of_entry():
    later = [game(f"h{day}", more=f"date: 2019-05-{day}") for day in (14, 15, 16)]
    replay = replayed(BOARD, *later, game(more="date: 2019-05-13"))
    assert [side(replay, "Red", name)["lp"] for name in ("g1", "h16")] == [250, 0]


def test_a_mercenary_is_always_paid_and_uses_no_slot():
    hired = [game(f"h{n}", more="hired_by: Green, roll: 2") for n in (1, 2, 3)]
    assert standing(replayed(BOARD, *hired, THREE_GAMES), "Red")["lp"] == 1500
    after_three = replayed(BOARD, THREE_GAMES, hired[0])
    assert (side(after_three, "Red", "h1")["lp"], side(after_three, "Red", "h1")["allowance"]) == (
        250,
        2,
    )


def test_a_sponsor_uses_a_land_slot_and_no_lp_slot():
    hired = [game(f"h{n}", "Gold Green", more="opponent_hired_by: Red") for n in (1, 2, 3)]
    replay = replayed(BOARD, *hired, game(more="roll: 4"))
    assert (side(replay, "Red")["lp"], side(replay, "Red")["allowance"]) == (250, 0)
    assert (standing(replay, "Red")["losses"], standing(replay, "Green")["losses"]) == (0, 3)


def test_a_reroll_replaces_the_roll_for_both_sides():
    replay = replayed(BOARD, give("Red", 24), game(more="roll: 9, reroll: 3"))
    assert [each["allowance"] for each in table(replay, "games")] == [3, 1]


def test_a_reroll_without_a_roll_is_malformed():
    with pytest.raises(MalformedError, match="needs the roll"):
        replayed(BOARD, game(more="reroll: 3"))


@pytest.mark.parametrize(("land", "paid"), [("21", 25), ("21, 31, 32", 75), ("21-23, 31, 32", 100)])
def test_ports_and_airbases_pay_even_when_cut_off_up_to_a_limit(land, paid):
    assert posted(replayed(BOARD, give("Red", land), close(1)), "lp.ports") == [("Red", paid)]


def test_a_port_that_lapses_at_a_close_does_not_pay_at_it():
    assert posted(replayed(BOARD, give("Red", 21), close(1, 2)), "lp.ports") == [("Red", 25)]


def test_spending_leaves_what_was_earned_alone():
    replay = replayed(BOARD, game(), entry("LogisticsSpent", "player: Red, amount: 250"))
    assert posted(replay, "lp.spent") == [("Red", -250)]
    assert (standing(replay, "Red")["lp"], standing(replay, "Red")["lp_earned"]) == (0, 250)


def test_a_campaign_that_starts_on_a_sunday_has_a_first_week_of_one_day():
    sunday = BOARD.replace("2019-05-13", "2019-05-19")
    assert said(replayed(sunday, game(more="date: 2019-05-20"))) == {"week.open": "refused"}
    assert side(replayed(sunday, close(1), game(more="date: 2019-05-20")), "Red")["week"] == 2


def test_a_game_entered_after_its_week_closed_goes_back_into_it_with_its_claim():
    replay = replayed(BOARD, close(1), game(more="date: 2019-05-19, roll: 10"), claim("11, 21"))
    assert (replay.findings, side(replay, "Red")["week"]) == ([], 1)
    assert posted(replay, "lp.ports") == [("Red", 25)]


def test_the_deadline_is_on_the_clock_of_the_zone():
    post = game(more="posted: '2019-05-19T23:30:00Z'")
    assert said(replayed(BOARD, post)) == {}
    assert said(replayed(BOARD, option("zone", "europe/london"), post)) == {"game.late": "refused"}


def test_a_late_joiner_starts_with_a_capital_and_no_points():
    late = standing(
        replayed(BOARD, close(1), entry("PlayerJoined", "player: Grey, capital: 25")), "Grey"
    )
    assert (late["territories"], late["score"], late["lp"]) == (1, 1, 0)


def test_weeks_past_the_eighth_are_as_the_eighth():
    longer = BOARD + option("weeks", 10) + give("Blue", "2-9") + to_week(9)
    assert said(replayed(longer, game(more="roll: 7"))) == {"dice.range": "refused"}
    assert said(replayed(longer, game(more="roll: 6"), claim("2-7"))) == {}


def test_each_territory_scores_the_highest_figure_that_applies():
    assert standing(replayed(BOARD, give("Red", "2, 35, 10")), "Red")["score"] == 1 + 1 + 3 + 5
    city_capital = BOARD + entry("PlayerJoined", "player: Grey, capital: 35")
    assert standing(replayed(city_capital), "Grey")["score"] == 3
    assert standing(replayed(city_capital, give("Red", 35)), "Red")["score"] == 1 + 5


def winners(replay):
    return [each["player"] for each in table(replay, "standings", winner=True)]


def test_the_best_scores_share_the_win_and_only_after_the_end():
    level = BOARD + give("Red", 2) + give("Blue", 9) + to_week(8)
    assert winners(replayed(level)) == []
    ended = replayed(level, close(8))
    assert winners(ended) == ["Red", "Blue"]
    assert [each["rank"] for each in table(ended, "standings")] == [1, 1, 3, 3]


def test_land_that_lapses_at_the_last_close_does_not_score():
    assert winners(replayed(BOARD, give("Blue", 9), to_week(7), give("Red", 35), close(7, 8))) == [
        "Blue"
    ]


def test_a_claim_that_is_allowed_after_the_end_can_change_the_winner():
    ended = BOARD + give("Blue", 9) + to_week(8) + game(more="roll: 2") + close(8)
    replay = replayed(ended, claim("2, 3", more=waive("campaign.ended", "claim.expired")))
    assert winners(replay) == ["Red"]
    assert replay.campaign.ended_at == len(replay.history) - 1


@pytest.mark.parametrize(
    ("zone", "posted", "status"),
    [
        ("America/Chicago", "2027-07-04 11:30pm CST", 0),
        ("America/Chicago", "2027-07-04 11:30pm GMT-6", 1),
        ("Europe/London", "2027-07-04 23:30 GMT", 0),
        ("Europe/Paris", "2027-07-04 22:30 GMT", 1),
        ("America/Phoenix", "2027-07-05 12:30am MST", 1),
    ],
)
def test_the_clubs_own_abbreviation_means_its_wall_clock(campaign, write, zone, posted, status):
    opening = f"""
        - CampaignStarted:
            {{name: Summer, rules: bolt-action, start: 2027-06-28, options: {{zone: {zone}}}}}
        - MapDrawn: {{grid: square, columns: 3, rows: 1}}
        - PlayerJoined: {{player: Red, capital: 1}}
        - PlayerJoined: {{player: Blue, capital: 3}}
    """
    game = f"- GamePlayed: {{id: g, player: Red, opponent: Blue, result: win, posted: {posted}}}"
    assert campaign("check", write("whole.yaml", opening, game)).status == status
    campaign("import", "club.db", write("opening.yaml", opening))
    words = ["player=Red", "opponent=Blue", "result=win", f"posted={posted}"]
    assert campaign("record", "club.db", "GamePlayed", *words).status == status
    if not status:
        assert campaign("import", "all.db", "whole.yaml").status == 0
        assert "0 new events" in campaign("import", "all.db", "whole.yaml").out


@pytest.mark.parametrize("day", ["2027-07-04", "7/4/2027"])
def test_the_clubs_own_abbreviation_in_an_amendment(campaign, write, day):
    opening = """
        - CampaignStarted: {name: Summer, rules: bolt-action, start: 2027-06-28}
        - MapDrawn: {grid: square, columns: 3, rows: 1}
        - PlayerJoined: {player: Red, capital: 1}
        - PlayerJoined: {player: Blue, capital: 3}
        - GamePlayed: {id: g, player: Red, opponent: Blue, result: win}
    """
    campaign("import", "club.db", write("opening.yaml", opening))
    words = [f"posted={day} 11:30pm CST", "--dates", "mdy", "--reason", "As stamped", "--yes"]
    assert campaign("amend", "club.db", "g", *words).status == 0
    assert str(ledger.replay("club.db").event(5).posted) == "2027-07-04 23:30:00"


def test_a_zone_that_is_not_known_is_named():
    with pytest.raises(MalformedError, match="The zone AST is not known"):
        ledger.parse_event(
            ledger.rule_set("bolt-action"), "GamePlayed", {"posted": "2027-07-04 10:20 AM AST"}
        )
