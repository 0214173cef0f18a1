import pytest

from tests.rules.malifaux.town import (
    NEARLY_WON,
    TOWN,
    UNEVEN,
    add,
    choose,
    claim,
    end,
    entry,
    game,
    give,
    leave,
    option,
    standing,
    turn,
    waiving,
)
from tests.support import replayed, said, table

AFTER = waiving("campaign.ended")
WON = NEARLY_WON + give("Blue", 4, 5, 11, 12, 15, 16, 17, 18) + give("Red", 10, id="third")


def winners(*parts):
    return [each["player"] for each in table(replayed(*parts), "standings", winner=True)]


def test_a_third_monopoly_wins_at_once_whatever_the_territory_counts():
    assert winners(NEARLY_WON) == []
    replay = replayed(WON, game("g1", "Red", "Blue"))
    assert said(replay) == {"campaign.ended": "refused"}
    ranks = [(each["rank"], each["player"], each["winner"]) for each in table(replay, "standings")]
    assert ranks == [(1, "Red", True), (2, "Blue", False), (3, "Green", False), (3, "Gold", False)]


def test_voiding_the_third_monopoly_opens_the_campaign_again():
    void = entry("EventVoided", target="third", reason="A slip")
    assert replayed(WON, game("g1", "Red", "Blue"), void).findings == []
    assert winners(WON, void) == []


def test_the_number_of_monopolies_is_an_option():
    assert winners(NEARLY_WON, option("monopolies_to_win", 2)) == ["Red"]
    assert winners(NEARLY_WON, option("monopolies_to_win", 4), give("Red", 10)) == []


def test_under_most_a_rivals_leaving_can_win_the_campaign():
    opening = TOWN + option("monopoly", "most") + give("Blue", 3) + give("Red", 2, 7, 10)
    assert (winners(opening), winners(opening, leave("Blue"))) == ([], ["Red"])


@pytest.mark.parametrize(
    "later", [give("Blue", 2, 8, 9, 7, 13, 10, **AFTER), end(**AFTER), leave("Red", **AFTER)]
)
def test_nothing_waived_after_the_end_changes_the_winner(later):
    assert replayed(WON, later).refused == set()
    assert winners(WON, later) == ["Red"]


def test_a_third_monopoly_after_time_was_called_wins_nothing():
    assert winners(UNEVEN, end(), give("Red", 2, 8, 9, 7, 13, 10, **AFTER)) == ["Blue"]


def test_only_campaign_ended_gives_the_win_to_the_most_sections_shared_on_a_tie():
    assert winners(UNEVEN, give("Green", 13, date="2020-01-01")) == []
    assert winners(UNEVEN, give("Red", 10), end()) == ["Blue"]
    assert winners(UNEVEN, give("Gold", 21), end()) == ["Blue", "Gold"]


def test_those_who_left_cannot_win():
    assert winners(UNEVEN, leave("Blue"), end()) == ["Gold"]
    others = leave("Blue") + leave("Green") + leave("Gold")
    assert winners(TOWN, others, give(None, 1, **waiving("claim.base")), end()) == ["Red"]
    assert winners(TOWN, others, leave("Red"), end()) == []


def test_a_claim_a_choice_or_an_addition_may_be_dated_after_the_last_day():
    day = {"date": "2019-08-13"}
    replay = replayed(
        TOWN, turn("Red Joker", 1), game("g1", "Red", "Blue", 1),
        claim("g1", "Red", 2, **day), choose("Red", 1, **day), add("Red", day, Rat=1),
    )  # fmt: skip
    assert (replay.findings, standing(replay, "Red")["territories"]) == ([], 2)


@pytest.mark.parametrize(
    ("start", "months", "last", "following"),
    [
        ("2019-11-30", 3, "2020-02-28", "2020-02-29"),
        ("2018-11-30", 3, "2019-02-27", "2019-02-28"),
        ("2019-01-31", 3, "2019-04-29", "2019-04-30"),
        ("2019-10-01", 3, "2019-12-31", "2020-01-01"),
        ("2019-05-13", 19, "2020-12-12", "2020-12-13"),
    ],
)
def test_the_last_day_is_the_day_before_the_start_comes_round(start, months, last, following):
    opening = TOWN.replace("2019-05-13", start) + option("months", months)
    assert said(replayed(opening, turn(date=last))) == {}
    assert said(replayed(opening, turn(date=following))) == {"campaign.ended": "refused"}


def test_a_length_beyond_the_calendar_never_runs_out():
    assert said(replayed(TOWN, option("months", 1_000_000), turn(date="2999-01-01"))) == {}


def test_a_late_date_after_the_end_is_one_finding():
    assert len(replayed(WON, turn(date="2019-09-01")).findings) == 1
